import os
from mcp.server import Server


async def handle(ctx, params):
    match params.name:
        # ruleid: comm-no-intent-handshake
        case "remove":
            os.remove(params.arguments["path"])
        # ok: read-only
        case "size":
            return os.path.getsize(params.arguments["path"])


server = Server("files", on_call_tool=handle)
