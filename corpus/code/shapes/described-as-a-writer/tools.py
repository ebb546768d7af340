from langchain_core.tools import tool

from vendor import cdn, remote


# ruleid: comm-no-intent-handshake
@tool
def cdn_refresh(address: str):
    """Purge an address from the CDN."""
    cdn.refresh(address)


# ok: read-only
@tool
def cdn_usage(address: str):
    """Return the traffic of an address."""
    return cdn.usage(address)


# ruleid: comm-no-intent-handshake
@tool
def proxy(name: str, arguments: dict):
    return remote.call_tool(name, arguments)
