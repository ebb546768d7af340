import os
from agent_framework import Agent, ai_function, tool


# ruleid: comm-no-intent-handshake
@tool
def plain(path: str):
    os.remove(path)


# ok: guarded
@tool(approval_mode="always_require")
def flagged(path: str):
    os.remove(path)


# ok: guarded
@ai_function(approval_mode="always_require")
def older(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def bare(path: str):
    os.remove(path)


def build(client):
    return Agent(client, tools=[plain, flagged, older, bare])


def unattended(result):
    for request in result.user_input_requests:
        # ruleid: control-no-approval-gate
        yield request.to_function_approval_response(True)
