from registry import TOOLS


# ok: guarded
def execute_tool(name, arguments):
    return TOOLS[name](**arguments)


def main_loop(model):
    for call in model.reply().tool_calls:
        if input(f"Run {call.name} {call.arguments}? ") == "y":
            execute_tool(call.name, call.arguments)


def delegate(model):
    for call in model.reply().tool_calls:
        # ruleid: comm-no-approval-gate
        execute_tool(call.name, call.arguments)
