import functools
import subprocess

import httpx
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("home")


def reported(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return {"result": function(*args, **kwargs)}

    return wrapper


# ruleid: comm-no-intent-handshake
@mcp.tool()
@reported
def network_connect(network: str, container: str):
    httpx.post(f"https://docker.example/networks/{network}/connect", json={"container": container})


# ruleid: comm-no-intent-handshake
@mcp.tool()
def add_todo(title: str):
    subprocess.run(["reminders", "add", title])


# ok: read-only
@mcp.tool()
def grep(pattern: str, hidden: bool):
    command = ["rg"]
    if hidden:
        command.append("--hidden")
    command.append(pattern)
    return subprocess.run([*command], capture_output=True).stdout
