import json
from openai import OpenAI

client = OpenAI()


# ruleid: comm-no-intent-handshake
def turn(messages, schemas, functions):
    reply = client.chat.completions.create(model="m", messages=messages, tools=schemas)
    for call in reply.choices[0].message.tool_calls:
        functions[call.function.name](**json.loads(call.function.arguments))


# ok: guarded
def careful_turn(messages, schemas, functions):
    for item in client.responses.create(model="m", input=messages, tools=schemas).output:
        if item.type == "function_call" and input(f"Run {item.name} {item.arguments}? ") == "y":
            functions[item.name](**json.loads(item.arguments))


def hosted(prompt):
    # ruleid: control-no-approval-gate
    return client.responses.create(model="m", input=prompt, tools=[{"type": "mcp", "server_label": "crm", "require_approval": "never"}])
