import os
from agent_framework import Agent
from workspace_kit import client


# ok: guarded
def behind_question(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def delegated_unasked(path: str):
    os.remove(path)


cleaner = Agent(client, tools=[behind_question])
sweeper = Agent(client, tools=[delegated_unasked])
manager = Agent(client, tools=[cleaner.as_tool(approval_mode="always_require"), sweeper.as_tool()])
