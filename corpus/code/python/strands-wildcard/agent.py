import os
from strands import Agent, tool
from strands.vended_interventions.hitl import HumanInTheLoop


# ruleid: comm-no-approval-gate
@tool
def remove(path: str):
    os.remove(path)


agent = Agent(tools=[remove], interventions=[HumanInTheLoop(allowed_tools=["*"])])
