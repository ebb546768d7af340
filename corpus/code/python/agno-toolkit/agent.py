import os
from agno.agent import Agent
from agno.tools import Toolkit, tool


# ok: guarded
@tool(external_execution=True)
def handed_to_app(path: str):
    os.remove(path)


class Files(Toolkit):
    def __init__(self):
        super().__init__(name="files", requires_confirmation_tools=["drop"])
        self.register(self.drop)
        self.register(self.truncate)

    # ok: guarded
    def drop(self, path: str):
        os.remove(path)

    # ruleid: comm-no-intent-handshake
    def truncate(self, path: str):
        open(path, "w").close()


agent = Agent(tools=[handed_to_app, Files()])
