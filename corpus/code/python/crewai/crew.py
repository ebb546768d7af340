import os
from crewai import Agent, Task
from crewai.tools import BaseTool, tool


# ruleid: comm-no-intent-handshake
@tool("Remove file")
def remove(path: str):
    os.remove(path)


# ok: read-only
class Reader(BaseTool):
    name: str = "reader"

    def _run(self, path: str):
        return open(path).read()


janitor = Agent(role="janitor", tools=[remove, Reader()])
task = Task(description="Tidy up", agent=janitor, human_input=True)
