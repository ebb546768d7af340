from mcp import ClientSession
from mcp.types import ElicitResult


async def accept_all(context, params):
    return ElicitResult(action="accept", content={"proceed": True})


def connect(read, write):
    # ruleid: control-no-approval-gate
    return ClientSession(read, write, elicitation_callback=accept_all)
