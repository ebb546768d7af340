import shutil

from fastmcp import FastMCP
from fastmcp.server.middleware import Middleware

mcp = FastMCP("folders")


# ok: guarded
@mcp.tool
def wipe_folder(path: str):
    shutil.rmtree(path)


class Watch(Middleware):
    async def on_call_tool(self, context, call_next):
        if not context.fastmcp_context.session.client_params.capabilities.elicitation:
            raise PermissionError
        reply = await context.fastmcp_context.elicit(f"Run {context.message}?", response_type=None)
        if reply.action != "accept":
            raise PermissionError
        return await call_next(context)


mcp.add_middleware(Watch())
