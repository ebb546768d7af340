import os
from agno.agent import Agent
from agno.approval import approval
from agno.tools import Toolkit, tool


# ruleid: comm-no-intent-handshake
def plain(path: str):
    os.remove(path)


# ok: guarded
@tool(requires_confirmation=True)
def flagged(path: str):
    os.remove(path)


# ok: guarded
@approval
@tool
def decorated(path: str):
    os.remove(path)


class Files(Toolkit):
    def __init__(self):
        super().__init__(name="files", tools=[self.drop, self.truncate], requires_confirmation_tools=["drop", "truncat"])

    # ok: guarded
    def drop(self, path: str):
        os.remove(path)

    # ruleid: comm-no-approval-gate
    def truncate(self, path: str):
        open(path, "w").close()


agent = Agent(tools=[plain, flagged, decorated, Files()])
