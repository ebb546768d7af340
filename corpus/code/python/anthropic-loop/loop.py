import os
import subprocess
from anthropic import Anthropic, beta_tool

client = Anthropic()


def turn(messages, schemas):
    for block in client.messages.create(model="m", messages=messages, tools=schemas).content:
        if block.type != "tool_use":
            continue
        # ruleid: comm-no-intent-handshake
        if block.name == "bash":
            subprocess.run(block.input["command"], shell=True)
        # ok: guarded
        elif block.name == "remove":
            if input(f"Delete {block.input['path']}? ") == "y":
                os.remove(block.input["path"])


# ruleid: comm-no-intent-handshake
@beta_tool
def drop(path: str):
    os.remove(path)


# ok: read-only
@beta_tool
def size(path: str):
    return os.path.getsize(path)


runner = client.beta.messages.tool_runner(model="m", messages=[], tools=[drop, size])
