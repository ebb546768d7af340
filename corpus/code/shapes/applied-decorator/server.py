import os

from mcp.server.fastmcp import FastMCP

app = FastMCP("files")


def erase(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
app.tool(name="erase-file")(erase)
