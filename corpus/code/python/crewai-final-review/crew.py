import os
from crewai import Task
from crewai.tools import tool


# ruleid: comm-no-intent-handshake
@tool("remove")
def remove(path: str):
    os.remove(path)


task = Task(description="Tidy up", tools=[remove], human_input=True)
