import os
from anthropic import beta_async_tool
from autogen_ext.teams.magentic_one import MagenticOne
from fastmcp.tools import Tool, tool
from google.adk.tools import LongRunningFunctionTool
from llama_index.core.agent.workflow import AgentWorkflow
from workspace_kit import client


# ruleid: comm-no-intent-handshake
@tool
def standalone(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def from_function(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@beta_async_tool
async def in_runner(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def in_workflow(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def long_running(path: str):
    os.remove(path)


# ok: none
def unregistered(path: str):
    os.remove(path)


made = Tool.from_function(from_function)
workflow = AgentWorkflow.from_tools_or_functions([in_workflow])
job = LongRunningFunctionTool(func=long_running)

# ruleid: comm-no-intent-handshake
team = MagenticOne(client=client)
