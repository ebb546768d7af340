import os
from pydantic_ai import Agent, ApprovalRequired, FunctionToolset, RunContext, Tool

agent = Agent("model")


# ruleid: comm-no-intent-handshake
@agent.tool_plain
def plain(path: str):
    os.remove(path)


# ok: guarded
@agent.tool_plain(requires_approval=True)
def flagged(path: str):
    os.remove(path)


# ok: guarded
@agent.tool
def raising(ctx: RunContext, path: str):
    if not ctx.tool_call_approved:
        raise ApprovalRequired
    os.remove(path)


# ok: guarded
def in_toolset(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def wrapped(path: str):
    os.remove(path)


other = Agent("model", tools=[Tool(wrapped)], toolsets=[FunctionToolset([in_toolset]).approval_required()])


# ok: none
@agent.system_prompt
def prompt():
    return "Ask before you delete."
