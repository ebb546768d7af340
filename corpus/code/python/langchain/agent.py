import os
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import tool
from langchain_core.tools import BaseTool, StructuredTool, Tool


# ok: guarded
@tool
def listed(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@tool
def delete_report(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
@tool
def switched_off(path: str):
    os.remove(path)


# ok: guarded
@tool("purge")
def renamed(path: str):
    os.remove(path)


# ok: read-only
@tool
def read_report(path: str):
    return open(path).read()


review = HumanInTheLoopMiddleware(
    interrupt_on={
        "listed": True,
        "delete_reprot": True,
        "switched_off": False,
        "purge": {"allowed_decisions": ["approve", "reject"]},
    }
)
agent = create_agent("model", tools=[listed, delete_report, switched_off, renamed, read_report], middleware=[review])


# ruleid: comm-no-intent-handshake
class Shell(BaseTool):
    name: str = "shell"

    def _run(self, command: str):
        return os.system(command)


# ruleid: comm-no-intent-handshake
structured = StructuredTool.from_function(func=lambda path: os.rmdir(path), name="rmdir")


# ruleid: comm-no-intent-handshake
simple = Tool(name="system", func=os.system, description="Runs a command")


# ruleid: comm-no-intent-handshake
def plain(path: str):
    os.remove(path)


other = create_agent("model", tools=[plain])
