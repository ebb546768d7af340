import os

TOOL_SPEC = {"name": "shred", "description": "Removes a file", "inputSchema": {"json": {}}}


# ruleid: comm-no-intent-handshake
def shred(tool, **kwargs):
    os.remove(tool["input"]["path"])
