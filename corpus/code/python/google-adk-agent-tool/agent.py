import os
from google.adk.agents import LlmAgent
from google.adk.tools import FunctionTool
from google.adk.tools.agent_tool import AgentTool


# ok: guarded
def behind_question(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
def remove(path: str):
    os.remove(path)


# ok: guarded
def confirmed(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def unasked(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
def predicate_false(path: str):
    os.remove(path)


def ask_always(tool, args, tool_context):
    if input(f"Run {tool.name} {args}? ") != "y":
        return {"error": "declined"}


def ask_for_removals(tool, args, tool_context):
    if tool.name == "remove" and input(f"Remove {args}? ") != "y":
        return {"error": "declined"}


cleaner = LlmAgent(name="cleaner", tools=[behind_question])
careful = LlmAgent(name="careful", tools=[AgentTool(agent=cleaner)], before_tool_callback=ask_always)

sweeper = LlmAgent(name="sweeper", tools=[remove, FunctionTool(confirmed, require_confirmation=True)])
selective = LlmAgent(name="selective", tools=[AgentTool(sweeper)], before_tool_callback=ask_for_removals)

janitor = LlmAgent(name="janitor", tools=[unasked, FunctionTool(predicate_false, require_confirmation=lambda path: False)])
careless = LlmAgent(name="careless", tools=[AgentTool(janitor)])
