from agents import Agent, CustomTool, HostedMCPTool
from agents.mcp import MCPServerStdio
import os

# ruleid: control-no-approval-gate
missing = MCPServerStdio(params={"command": "crm"}, require_approval={"never": {"tool_names": ["find_contact"]}})

# ruleid: control-no-approval-gate
all_never = MCPServerStdio(params={"command": "erp"}, require_approval={"post_invoice": "never"})

# ok: guarded
named = MCPServerStdio(params={"command": "git"}, require_approval={"always": {"tool_names": ["push"]}})

# ok: guarded
by_name = MCPServerStdio(params={"command": "wiki"}, require_approval={"edit_page": "always", "read_page": "never"})

# ruleid: control-no-approval-gate
stamped = HostedMCPTool(
    tool_config={"type": "mcp", "server_label": "crm", "require_approval": "always"},
    on_approval_request=lambda request: {"approve": True},
)

# ok: guarded
only_reads_unasked = HostedMCPTool(
    tool_config={"type": "mcp", "server_label": "wiki", "require_approval": {"never": {"tool_names": ["read_page"]}}}
)

# ruleid: comm-no-intent-handshake
custom = CustomTool(name="system", description="Runs it", on_invoke_tool=lambda context, text: os.system(text))
agent = Agent(name="ops", tools=[stamped, only_reads_unasked, custom], mcp_servers=[missing, all_never, named, by_name])
