import os
from claude_agent_sdk import ClaudeAgentOptions, PermissionResultAllow, PermissionResultDeny, create_sdk_mcp_server, tool


# ok: guarded
@tool("remove", "Removes a file", {"path": str})
async def remove(args):
    os.remove(args["path"])


# ruleid: comm-no-approval-gate
@tool("purge", "Removes a folder", {"path": str})
async def purge(args):
    os.rmdir(args["path"])


async def ask(name, arguments, context):
    if input(f"Run {name} {arguments}? ") == "y":
        return PermissionResultAllow()
    return PermissionResultDeny(message="declined")


options = ClaudeAgentOptions(
    mcp_servers={"files": create_sdk_mcp_server("files", tools=[remove, purge])},
    permission_mode="default",
    can_use_tool=ask,
    allowed_tools=["mcp__files__purge"],
)
