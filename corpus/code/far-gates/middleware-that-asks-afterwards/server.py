import shutil

from fastmcp import FastMCP
from fastmcp.server.middleware import Middleware

mcp = FastMCP("disk")


class SignIn(Middleware):
    async def on_call_tool(self, context, call_next):
        try:
            return await call_next(context)
        except PermissionError:
            await context.fastmcp_context.elicit("Open the sign-in page?", response_type=None)
            raise


# ruleid: comm-no-intent-handshake
@mcp.tool
def wipe(folder: str):
    shutil.rmtree(folder)
