import json


class Session:
    def __init__(self, tools):
        self.tools = tools

    # ruleid: comm-no-intent-handshake
    def execute_tool(self, name, arguments):
        return self.tools[name](**arguments)

    # ruleid: comm-no-intent-handshake
    def answer(self, tool_call):
        method = getattr(self.tools, tool_call.function.name)
        return method(**json.loads(tool_call.function.arguments))

    # ok: none
    def visit(self, node):
        return getattr(self, "visit_" + node.name)(node)
