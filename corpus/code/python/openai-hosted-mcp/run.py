from openai import OpenAI

client = OpenAI()


def lookup(prompt):
    # ruleid: control-no-approval-gate
    crm = {"type": "mcp", "server_label": "crm", "server_url": "https://crm.example.com", "require_approval": "never"}
    return client.responses.create(model="model", input=prompt, tools=[crm])


def unattended(response):
    answers = []
    for item in response.output:
        if item.type == "mcp_approval_request":
            # ruleid: control-no-approval-gate
            answers.append({"type": "mcp_approval_response", "approval_request_id": item.id, "approve": True})
    return client.responses.create(model="model", previous_response_id=response.id, input=answers)


def attended(response):
    answers = []
    for item in response.output:
        if item.type == "mcp_approval_request":
            agreed = input(f"Run {item.name} {item.arguments}? ") == "y"
            # ok: none
            answers.append({"type": "mcp_approval_response", "approval_request_id": item.id, "approve": agreed})
    return client.responses.create(model="model", previous_response_id=response.id, input=answers)
