import os
from fastmcp import FastMCP
from fastmcp.apps.approval import Approval

mcp = FastMCP("files")
mcp.add_provider(Approval())


# ruleid: comm-no-intent-handshake
@mcp.tool
def remove(path: str):
    os.remove(path)
