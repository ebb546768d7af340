import os

from mistralai.extra.run.context import RunContext
from pipecat.services.openai import OpenAILLMService

context = RunContext(model="model")


# ruleid: comm-no-intent-handshake
def remove(path: str):
    os.remove(path)


# ok: guarded
def erase(path: str):
    os.remove(path)


# ok: read-only
async def size(params, path: str):
    return os.path.getsize(path)


# ok: none
def tidy(path: str):
    os.remove(path)


context.register_func(remove)
context.register_func(erase, requires_confirmation=True)
OpenAILLMService().register_direct_function(size)
