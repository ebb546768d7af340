import shutil

from mcp.server.fastmcp import Context, FastMCP

mcp = FastMCP("disk")


class DiskTools:
    # ok: none
    def discard(self, folder: str) -> None:
        shutil.rmtree(folder)


@mcp.tool()
# ok: guarded
async def remove_folder(folder: str, ctx: Context) -> str:
    answer = await ctx.elicit(f"Remove {folder}?", schema=None)
    if answer.action != "accept":
        return "kept"
    DiskTools().discard(folder)
    return "removed"
