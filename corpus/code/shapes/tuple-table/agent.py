import os


# ruleid: comm-no-intent-handshake
def erase(arguments):
    os.remove(arguments["path"])


TOOLS = {"erase": ("Removes a file", erase)}


# ruleid: comm-no-intent-handshake
def run_tool(name, arguments):
    return TOOLS[name][1](arguments)
