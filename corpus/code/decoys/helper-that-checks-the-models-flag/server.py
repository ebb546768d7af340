import shutil

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("disk")


def require_confirmation(confirmed, action):
    if not confirmed:
        raise ValueError(f"Pass confirmed=true to {action}")


# ruleid: comm-no-intent-handshake
@mcp.tool()
def wipe(folder: str, confirmed: bool = False):
    require_confirmation(confirmed, "wipe")
    shutil.rmtree(folder)
