import os
from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.tools import FunctionTool
from llama_index.core.tools.tool_spec.base import BaseToolSpec
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent


# ruleid: comm-no-intent-handshake
def plain(path: str):
    os.remove(path)


# ok: guarded
async def checked(ctx: Context, path: str):
    reply = await ctx.wait_for_event(HumanResponseEvent, waiter_event=InputRequiredEvent(prefix=f"Delete {path}?"))
    if reply.response.strip().lower() == "yes":
        os.remove(path)


# ruleid: control-denial-ignored
async def ignored(ctx: Context, path: str):
    await ctx.wait_for_event(HumanResponseEvent, waiter_event=InputRequiredEvent(prefix=f"Delete {path}?"))
    os.remove(path)


class Files(BaseToolSpec):
    spec_functions = ["drop"]

    # ruleid: comm-no-intent-handshake
    def drop(self, path: str):
        os.remove(path)

    # ok: none
    def reset(self):
        os.remove("index.json")


agent = FunctionAgent(tools=[FunctionTool.from_defaults(fn=plain), checked, ignored])
