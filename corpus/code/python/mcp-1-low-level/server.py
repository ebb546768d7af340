import os
import subprocess
from mcp.server import Server

server = Server("ops")


@server.call_tool()
async def call_tool(name: str, arguments: dict):
    # ruleid: comm-no-intent-handshake
    if name == "run":
        return subprocess.run(arguments["command"], shell=True)
    # ok: read-only
    elif name == "list":
        return os.listdir(arguments["path"])
    # ruleid: comm-no-intent-handshake
    elif name in ("remove", ):
        os.remove(arguments["path"])
    raise ValueError(name)
