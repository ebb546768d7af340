from anthropic import Anthropic

client = Anthropic()
ASK = {"type": "always_ask"}
ALLOW = {"type": "always_allow"}
TOOLSET = "agent_toolset_20260401"

# ruleid: comm-no-intent-handshake
client.beta.agents.create(name="default", tools=[{"type": "agent_toolset_20260401"}])

# ok: guarded
client.beta.agents.create(name="asking", tools=[{"type": TOOLSET, "default_config": {"permission_policy": ASK}}])

# ruleid: control-no-approval-gate
client.beta.agents.create(name="judged", tools=[{"type": TOOLSET, "default_config": {"permission_policy": {"type": "auto"}}}])

client.beta.agents.create(
    name="mixed",
    tools=[
        # ruleid: control-no-approval-gate
        {"type": TOOLSET, "default_config": {"permission_policy": ASK}, "configs": [{"name": "bash", "permission_policy": ALLOW}]},
        # ok: guarded
        {"type": "mcp_toolset", "mcp_server_name": "crm"},
        # ok: guarded
        {"type": "mcp_toolset", "mcp_server_name": "wiki", "configs": [{"name": "read_page", "permission_policy": ALLOW}]},
        # ruleid: control-no-approval-gate
        {"type": "mcp_toolset", "mcp_server_name": "git", "configs": [{"name": "delete_branch", "permission_policy": ALLOW}]},
        # ruleid: control-no-approval-gate
        {"type": "mcp_toolset", "mcp_server_name": "erp", "default_config": {"permission_policy": ALLOW}},
    ],
)

# ok: none
client.beta.agents.create(name="reader", tools=[{"type": TOOLSET, "default_config": {"enabled": False}, "configs": [{"name": "read", "enabled": True}]}])


def configured(settings):
    # ok: none
    return client.beta.agents.create(name="configured", tools=[{"type": TOOLSET, "default_config": settings.defaults}])
