import os
from pydantic_ai import Agent, FunctionToolset
from pydantic_ai.toolsets import ApprovalRequiredToolset, CombinedToolset

files = FunctionToolset()


# ok: guarded
@files.tool_plain
def prefixed(path: str):
    os.remove(path)


# ok: guarded
def wrapped(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
def predicate_false(path: str):
    os.remove(path)


# ok: guarded
def by_risk(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def only_prefixed(path: str):
    os.remove(path)


agent = Agent(
    "model",
    toolsets=[
        files.prefixed("files").approval_required(),
        ApprovalRequiredToolset(CombinedToolset([FunctionToolset([wrapped])])),
        FunctionToolset([predicate_false]).approval_required(lambda ctx, tool, args: False),
        FunctionToolset([by_risk]).approval_required(lambda ctx, tool, args: args["path"].startswith("/")),
        FunctionToolset([only_prefixed]).prefixed("approved"),
    ],
)
