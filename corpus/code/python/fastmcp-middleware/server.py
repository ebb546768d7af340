import os
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.middleware import Middleware


class AskFirst(Middleware):
    async def on_call_tool(self, context, call_next):
        call = context.message
        reply = await context.fastmcp_context.elicit(f"Run {call.name} {call.arguments}?", response_type=bool)
        if reply.action != "accept" or not reply.data:
            raise ToolError("declined")
        return await call_next(context)


mcp = FastMCP("files")
mcp.add_middleware(AskFirst())


# ok: guarded
@mcp.tool
def remove(path: str):
    os.remove(path)
