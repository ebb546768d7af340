from agent_framework import MCPStdioTool
from agents import Agent, ApplyPatchTool, ComputerTool
from agents.mcp import MCPServerStdio
from google.adk.tools import McpToolset
from workspace_kit import computer, connection, editor


# ruleid: comm-no-intent-handshake
patches = ApplyPatchTool(editor=editor)


# ok: guarded
reviewed_patches = ApplyPatchTool(editor=editor, needs_approval=True)


# ruleid: comm-no-intent-handshake
desktop = ComputerTool(computer=computer)


# ok: none
asking = MCPServerStdio(params={"command": "crm-server"}, require_approval="always")


# ruleid: control-no-approval-gate
silent = MCPServerStdio(params={"command": "erp-server"}, require_approval="never")
agent = Agent(name="ops", tools=[patches, reviewed_patches, desktop], mcp_servers=[asking, silent])


# ok: none
adk = McpToolset(connection_params=connection, require_confirmation=True)


# ok: none
microsoft = MCPStdioTool(name="crm", command="crm-server", approval_mode="always_require")
