import functools
import os
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("files")


def logged(function):
    @functools.wraps(function)
    def wrapper(**arguments):
        print(function.__name__)
        return function(**arguments)

    return wrapper


def action(name):
    def register(function):
        return mcp.tool(name=name)(logged(function))

    return register


# ruleid: comm-no-intent-handshake
@action("remove")
def remove(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@mcp.tool()
@logged
def stacked(path: str):
    os.remove(path)


# ok: none
@logged
def internal(path: str):
    os.remove(path)
