import os
from agents import Agent, function_tool


# ok: guarded
@function_tool
def behind_question(path: str):
    os.remove(path)


# ok: guarded
@function_tool
def two_levels_down(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@function_tool
def delegated_unasked(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@function_tool
def also_handed_off(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@function_tool
def also_run_directly(path: str):
    os.remove(path)


helper = Agent(name="helper", tools=[two_levels_down])
cleaner = Agent(name="cleaner", tools=[behind_question, helper.as_tool("help", "Helps")])
sweeper = Agent(name="sweeper", tools=[delegated_unasked])
archivist = Agent(name="archivist", tools=[also_handed_off])
janitor = Agent(name="janitor", tools=[also_run_directly])
