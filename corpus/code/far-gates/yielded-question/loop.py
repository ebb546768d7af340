class ConfirmCall:
    def __init__(self, call):
        self.call = call


# ok: guarded
def execute_tools(tool_calls, tools):
    for call in tool_calls:
        if (yield ConfirmCall(call)) == "deny":
            continue
        tools[call.name](**call.arguments)
