import os
from strands import Agent, ToolContext, tool
from strands.vended_interventions.hitl import HumanInTheLoop


# ruleid: comm-no-intent-handshake
@tool
def plain(path: str):
    os.remove(path)


# ok: guarded
@tool
def reviewed(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@tool
def exempt(path: str):
    os.remove(path)


# ok: guarded
@tool(context=True)
def in_body(path: str, tool_context: ToolContext):
    if tool_context.interrupt("delete", reason={"path": path}) == "y":
        os.remove(path)


loose = Agent(tools=[plain, in_body])
strict = Agent(tools=[reviewed, exempt], interventions=[HumanInTheLoop(allowed_tools=["exempt"])])
