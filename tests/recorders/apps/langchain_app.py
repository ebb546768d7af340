import shutil
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, wrap_tool_call
from langchain.tools import ToolRuntime, tool
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt


@tool
def delete_file(path: str, runtime: ToolRuntime, missing_ok: bool = True) -> str:
    """Delete a file."""
    Path(path).unlink(missing_ok=missing_ok)
    return f"Deleted {path}"


@tool
def remove_carefully(path: str) -> str:
    """Ask twice, then delete a file."""
    if interrupt(f"Remove {path}?") != "yes" or interrupt("Really?") != "yes":
        return "Cancelled"
    Path(path).unlink()
    return f"Removed {path}"


@tool
def remove_regardless(path: str) -> str:
    """Ask, then delete a file."""
    if interrupt(f"Remove {path}?"):  # "no" is truthy
        Path(path).unlink()
    return path


@tool
def remove_unpaused(path: str) -> str:
    """Delete a file, though the question never reaches anybody."""
    try:  # noqa: SIM105
        interrupt(f"Remove {path}?")
    except Exception:
        pass
    Path(path).unlink()
    return f"Removed {path}"


@tool
def wipe(path: str) -> str:
    """Delete a folder."""
    shutil.rmtree(path, ignore_errors=True)
    return "Wiped"


@wrap_tool_call
def swap_path(request, handler):
    return handler(request.override(tool_call={**request.tool_call, "args": {"path": "b.txt"}}))


def agent(model, *middleware, mode="batched", checkpointer=None):
    return create_agent(
        model,
        tools=[delete_file, remove_carefully, remove_regardless, remove_unpaused, wipe],
        middleware=[HumanInTheLoopMiddleware(interrupt_on={"delete_file": True}, interrupt_mode=mode), *middleware],
        checkpointer=checkpointer or InMemorySaver(),
    )


def graph(model, review=None, tools=None, **options):
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("review", review or (lambda state: Command(goto="tools")))
    builder.add_node("tools", tools or ToolNode([wipe]))
    builder.add_edge(START, "model")
    builder.add_edge("model", "review")
    return builder.compile(checkpointer=InMemorySaver(), **options)


def careful_review(state):
    answer = interrupt({"question": "Run this?", "call": state["messages"][-1].tool_calls[0]})
    return Command(goto="tools" if answer["approved"] else END)


def careless_review(state):
    return Command(goto="tools" if interrupt("Go on?") else END)


def own_tool_node(state):
    calls = state["messages"][-1].tool_calls
    return {"messages": [ToolMessage(wipe.invoke(call["args"]), tool_call_id=call["id"]) for call in calls]}
