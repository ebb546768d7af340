import os


# ruleid: comm-no-intent-handshake
def remove(path):
    os.remove(path)


# ok: read-only
def size(path):
    return os.path.getsize(path)


TOOLS = {"remove": remove, "size": size}


# ruleid: comm-no-intent-handshake
def handle_tool_call(name, arguments):
    return TOOLS[name](**arguments)
