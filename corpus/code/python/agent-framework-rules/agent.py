import os
from agent_framework import Agent, FunctionTool, MCPStreamableHTTPTool, ToolApprovalMiddleware, create_always_approve_tool_response, tool


# ruleid: comm-no-approval-gate
@tool(approval_mode="always_require")
def waved_through(path: str):
    os.remove(path)


# ok: guarded
@tool(approval_mode="always_require")
def still_asked(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
@tool(approval_mode="never_require")
def never(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
built = FunctionTool(name="system", description="Runs it", func=lambda command: os.system(command))

# ok: guarded
named = MCPStreamableHTTPTool(name="crm", url="https://crm.example.com", approval_mode={"always_require_approval": ["merge"]})

# ruleid: control-no-approval-gate
unnamed = MCPStreamableHTTPTool(name="erp", url="https://erp.example.com", approval_mode={"never_require_approval": ["find"]})


def build(client):
    loose = ToolApprovalMiddleware(auto_approval_rules=[lambda call: True])
    strict = ToolApprovalMiddleware(auto_approval_rules=[lambda call: call.name == "read_file"])
    return Agent(client, tools=[waved_through], middleware=[loose]), Agent(client, tools=[still_asked], middleware=[strict])


def unattended(result):
    for request in result.user_input_requests:
        # ruleid: control-no-approval-gate
        yield create_always_approve_tool_response(request)
