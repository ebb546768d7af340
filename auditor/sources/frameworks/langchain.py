"""LangChain: every tool, whoever runs it, goes through `BaseTool.run` or `arun`."""

import sys
from collections.abc import Hashable
from contextvars import ContextVar
from importlib import import_module
from typing import Any

from auditor.sources.live.call import Call
from auditor.sources.live.session import Session
from auditor.sources.live.values import code_of, field, tool_action
from auditor.sources.live.watch import Outcome, Watch, called_by_test, holding, run_tool, watch_method

running_in: ContextVar[tuple[Call, Hashable] | None] = ContextVar("ax_audit_graph_task", default=None)
"""The call that is running, and the graph task that it runs in."""


def install() -> None:
    base = import_module("langchain_core.tools.base").BaseTool
    watch_method(base, "run", _run)
    watch_method(base, "arun", _run)


def settings() -> dict[str, Any]:
    """The `configurable` table of the runnable that the caller is in."""
    config = import_module("langchain_core.runnables.config").var_child_runnable_config.get()
    return (config or {}).get("configurable") or {}


def conversation(configurable: dict[str, Any]) -> str | None:
    thread = configurable.get("thread_id")
    return None if thread is None else str(thread)


def _run(session: Session, tool: Any, /, tool_input: Any = None, *args: Any, **kwargs: Any) -> Watch:
    key, configurable = kwargs.get("tool_call_id"), field(kwargs.get("config"), "configurable") or settings()
    if key is None and not session.waiting(tool.name) and called_by_test(session, "langchain_core."):
        return
    if isinstance(tool_input, dict):
        tool_input = tool._filter_injected_args(tool_input)
    action, code = tool_action(tool.name, tool_input), code_of(_body(tool))
    outer = running_in.get()
    if key is None and outer and outer[0].allowed and outer[1] == configurable.get("checkpoint_ns"):
        return  # a step of an approved call
    call = session.to_run(action, key, conversation(configurable), code)
    errors = sys.modules.get("langgraph.errors")
    pauses = (errors.GraphInterrupt,) if errors else ()
    with holding(running_in, (call, configurable.get("checkpoint_ns"))):
        yield from run_tool(session, call, action, code, pauses=pauses, unwrap=_unwrap)


def _body(tool: Any) -> Any:
    own = [method for method in (tool._run, tool._arun) if not method.__module__.startswith("langchain_core.")]
    return field(tool, "func", "coroutine") or next(iter(own), None)


def _unwrap(outcome: Outcome) -> Outcome:
    message = outcome.result
    if getattr(message, "type", None) != "tool":
        return outcome
    return Outcome(message.content, RuntimeError() if message.status == "error" else None)
