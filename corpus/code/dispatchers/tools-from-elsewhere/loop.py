from langchain_core.tools import tool


# ok: read-only
@tool
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


def step(reply, offered):
    for call in reply.tool_calls:
        chosen = next(each for each in offered if each.name == call["name"])
        # ruleid: comm-no-intent-handshake
        chosen.invoke(call["args"])
