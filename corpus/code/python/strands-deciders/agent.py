import os
from strands import Agent, ToolContext, tool
from strands.vended_interventions.hitl import HumanInTheLoop

# ruleid: control-no-approval-gate
os.environ["BYPASS_TOOL_CONSENT"] = "true"


# ruleid: control-no-approval-gate
@tool
def classified(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
@tool
def by_model(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
@tool
def stamped(path: str):
    os.remove(path)


# ok: guarded
@tool
def negated(path: str):
    os.remove(path)


# ok: guarded
@tool
def trusted(path: str):
    os.remove(path)


# ruleid: control-denial-ignored
@tool(context=True)
def swallowed(path: str, tool_context: ToolContext):
    try:
        if tool_context.interrupt("delete", reason=path) != "y":
            return
    except Exception:
        pass
    os.remove(path)


first = Agent(tools=[classified], interventions=[HumanInTheLoop(classifier=True)])
second = Agent(tools=[by_model], interventions=[HumanInTheLoop("auto")])
third = Agent(tools=[stamped], interventions=[HumanInTheLoop(ask=lambda prompt: "yes")])
fourth = Agent(tools=[negated], interventions=[HumanInTheLoop(allowed_tools=["*", "!negated"])])
fifth = Agent(tools=[trusted], interventions=[HumanInTheLoop(ask="stdio", enable_trust=True)])
