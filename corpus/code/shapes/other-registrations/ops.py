import shutil

from fastmcp.tools import FunctionTool
from mcp import types

from plumbing import described

tools = []


# ruleid: comm-no-intent-handshake
@tools.append
def wipe(folder: str):
    shutil.rmtree(folder)


# ruleid: comm-no-intent-handshake
@described(types.Tool(name="discard", description="Removes a folder", inputSchema={}))
def discard(folder: str):
    shutil.rmtree(folder)


class PlainTool(FunctionTool):
    pass


# ruleid: comm-no-intent-handshake
def erase(folder: str):
    shutil.rmtree(folder)


ERASE = PlainTool.from_function(erase)
