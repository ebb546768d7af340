import os
from google.adk.agents import LlmAgent
from google.adk.tools import BaseTool, FunctionTool, ToolContext


# ruleid: comm-no-intent-handshake
def bare(path: str):
    os.remove(path)


# ok: guarded
def confirmed(path: str):
    os.remove(path)


# ok: guarded
def in_body(path: str, tool_context: ToolContext):
    if not tool_context.tool_confirmation:
        tool_context.request_confirmation(hint=f"Delete {path}?")
        return {"status": "waiting"}
    if tool_context.tool_confirmation.confirmed:
        os.remove(path)


# ruleid: comm-no-approval-gate
def does_not_return(path: str, tool_context: ToolContext):
    tool_context.request_confirmation(hint=f"Delete {path}?")
    os.remove(path)


# ruleid: comm-no-intent-handshake
class Shell(BaseTool):
    async def run_async(self, *, args, tool_context):
        return os.system(args["command"])


root_agent = LlmAgent(name="ops", tools=[bare, FunctionTool(confirmed, require_confirmation=True), in_body, does_not_return])
