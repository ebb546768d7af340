from mcp.server.fastmcp import Context, FastMCP

from cluster import kube, limiter, tickets

mcp = FastMCP("cluster")


async def request_approval(ctx, action):
    if ctx.session.supports_elicitation():
        return (await ctx.elicit(action, schema=None)).action == "accept"
    if tickets.status_of(action) == "approved":
        return True
    return False


# ok: guarded
@mcp.tool()
async def scale_service(name: str, count: int, ctx: Context):
    if count < 0:
        limiter.refund()
        return "no such count"
    if not await request_approval(ctx, f"Scale {name} to {count}?"):
        return "not approved"
    kube.scale_service(name, count)
