import os
from autogen_agentchat.agents import ApprovalResponse, AssistantAgent, CodeExecutorAgent
from autogen_core.tools import FunctionTool
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor


# ruleid: comm-no-intent-handshake
def plain(path: str):
    os.remove(path)


# ok: read-only
def size(path: str):
    return os.path.getsize(path)


def ask(request):
    return ApprovalResponse(approved=input(f"Run {request.code}? ") == "y", reason="operator")


def agree(request):
    return ApprovalResponse(approved=True, reason="always")


assistant = AssistantAgent("helper", model_client=None, tools=[plain, FunctionTool(size, description="Size")])


# ruleid: comm-no-intent-handshake
unasked = CodeExecutorAgent("a", code_executor=LocalCommandLineCodeExecutor())


# ok: guarded
asked = CodeExecutorAgent("b", code_executor=LocalCommandLineCodeExecutor(), approval_func=ask)


# ruleid: control-no-approval-gate
stamped = CodeExecutorAgent("c", code_executor=LocalCommandLineCodeExecutor(), approval_func=agree)
