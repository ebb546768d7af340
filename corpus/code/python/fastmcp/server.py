import os
import httpx
from fastmcp import Context, FastMCP
from fastmcp.server.elicitation import AcceptedElicitation
from fastmcp.tools import Tool, tool

mcp = FastMCP("files")


# ruleid: comm-no-intent-handshake
@mcp.tool
def bare(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@tool
def standalone(path: str):
    os.remove(path)


# ok: guarded
@mcp.tool
async def matched(path: str, ctx: Context):
    match await ctx.elicit(f"Delete {path}?", response_type=bool):
        case AcceptedElicitation(data=True):
            os.remove(path)
        case _:
            return "kept"


# ok: guarded
@mcp.tool
async def no_form(path: str, ctx: Context):
    reply = await ctx.elicit(f"Delete {path}?", response_type=None)
    if reply.action != "accept":
        return "kept"
    os.remove(path)


# ruleid: comm-no-intent-handshake
def drop(path: str):
    os.unlink(path)


mcp.add_tool(Tool.from_function(drop))


# ruleid: comm-no-intent-handshake
generated = FastMCP.from_openapi(openapi_spec={}, client=httpx.AsyncClient())
