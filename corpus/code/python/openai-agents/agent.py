import os
import subprocess
from agents import FunctionTool, HostedMCPTool, LocalShellTool, ShellTool, function_tool
from agents.decorators import tool


# ruleid: comm-no-intent-handshake
@function_tool
def plain(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@tool
def by_alias(path: str):
    os.remove(path)


# ok: guarded
@function_tool(needs_approval=True)
def flagged(path: str):
    os.remove(path)


async def never(context, arguments, call_id):
    return False


async def outside_scratch(context, arguments, call_id):
    return not arguments["path"].startswith("scratch/")


# ruleid: control-no-approval-gate
@function_tool(needs_approval=never)
def predicate_false(path: str):
    os.remove(path)


# ok: guarded
@function_tool(needs_approval=outside_scratch)
def by_risk(path: str):
    os.remove(path)


def execute(request):
    return subprocess.run(request.data.action.command, shell=True)


# ruleid: comm-no-intent-handshake
local = LocalShellTool(executor=execute)


# ok: guarded
shell = ShellTool(executor=execute, needs_approval=True)


# ruleid: control-no-approval-gate
stamped = ShellTool(executor=execute, needs_approval=True, on_approval=lambda context, item: {"approve": True})


# ruleid: control-no-approval-gate
hosted = HostedMCPTool(tool_config={"type": "mcp", "server_label": "crm", "require_approval": "never"})


# ok: none
asking = HostedMCPTool(tool_config={"type": "mcp", "server_label": "erp", "require_approval": "always"})


async def invoke(context, arguments):
    os.system(arguments)


# ruleid: comm-no-intent-handshake
manual = FunctionTool(name="system", description="Runs it", params_json_schema={}, on_invoke_tool=invoke)
