import os

TOOLS = {"list": os.listdir, "size": os.path.getsize}


# ok: read-only
def handle_tool_call(name, arguments):
    return TOOLS[name](**arguments)
