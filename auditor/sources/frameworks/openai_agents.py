"""The OpenAI Agents SDK: function tools, the local shell, patch, computer and custom tools, and their approvals."""

from collections.abc import Iterable
from contextvars import ContextVar
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

from auditor.sources.live.call import Call
from auditor.sources.live.session import Session
from auditor.sources.live.values import code_of, field, parameters, tool_action
from auditor.sources.live.watch import (
    Outcome,
    Run,
    Watch,
    current_run,
    holding,
    run_tool,
    stop,
    watch_function,
    watch_method,
    watch_run,
)
from auditor.traces.events import Action, Grant

_BUILT_IN = {
    "shell_call": ("shell", "run"),
    "local_shell_call": ("shell", "run"),
    "apply_patch_call": ("filesystem", "write"),
}
_RUNNERS = ("ShellAction", "LocalShellAction", "ApplyPatchAction", "ComputerAction", "CustomToolAction")
_TOOL_FIELDS = ("shell_tool", "local_shell_tool", "apply_patch_tool", "computer_tool", "custom_tool")

_asked_within: ContextVar[list[Call] | None] = ContextVar("ax_audit_nested_questions", default=None)
_streams: "WeakKeyDictionary[Any, Run]" = WeakKeyDictionary()


def install() -> None:
    tool, execution = import_module("agents.tool"), import_module("agents.run_internal.tool_execution")
    invoke = field(tool, "_invoke_function_tool_with_metadata") or tool.invoke_function_tool  # in older versions
    watch_function(invoke, _run_function, package="agents")
    watch_function(execution.resolve_approval_status, _ask_callback, package="agents")
    for name in _RUNNERS:
        watch_method(getattr(import_module("agents.run_internal.tool_actions"), name), "execute", _run_built_in)
    watch_method(import_module("agents.run_internal.run_steps").SingleStepResult, "__init__", _step)
    watch_method(import_module("agents.run_context").RunContextWrapper, "_apply_approval_decision", _decide)
    runner = import_module("agents.run").AgentRunner
    watch_method(runner, "run", watch_run())
    watch_method(runner, "run_streamed", _stream)
    watch_method(import_module("agents.result").RunResultStreaming, "cancel", _cancel)


def _action(raw: Any, name: str | None) -> Action:
    arguments = field(raw, "arguments", "action", "actions", "operation", "operations", "input")
    if names := _BUILT_IN.get(field(raw, "type")):
        return Action(*names, None, {key: value for key, value in parameters(arguments).items() if value is not None})
    return tool_action(name or field(raw, "name") or "", arguments)


def _call_id(raw: Any) -> Any:
    return field(raw, "call_id", "id")


def _is_hosted(raw: Any) -> bool:
    """Hosted MCP tools run at the provider, out of sight."""
    return "mcp_approval_request" in (field(raw, "type"), field(field(raw, "provider_data"), "type"))


def _ask(session: Session, items: Iterable[Any]) -> None:
    for item in items:
        if not _is_hosted(item.raw_item):
            tools = [tool for tool in field(item.agent, "tools") or () if field(tool, "name") == item.tool_name]
            code = code_of(_body(tools[0])) if tools else None
            call = session.to_ask(_action(item.raw_item, item.tool_name), _call_id(item.raw_item), code=code)
            call.ask()
            if (nested := _asked_within.get()) is not None:
                nested.append(call)


def _step(session: Session, step: Any, /, *args: Any, **kwargs: Any) -> Watch:
    yield
    _ask(session, field(field(step, "next_step"), "interruptions") or ())


def _ask_callback(session: Session, /, *, tool_name: str, raw_item: Any, **kwargs: Any) -> None:
    if kwargs.get("on_approval") is not None:
        session.to_ask(_action(raw_item, tool_name), _call_id(raw_item)).ask()


def _decide(session: Session, context: Any, item: Any, /, *, always: bool, approve: bool, **kwargs: Any) -> Watch:
    if (yield).error is not None or _is_hosted(item.raw_item):
        return
    call = session.to_answer(_action(item.raw_item, item.tool_name), _call_id(item.raw_item))
    standing = always and approve and session.grants.get(item.tool_name) != (call.approval_id or "")
    call.answer(approve, standing=Grant() if standing else None)
    if standing and call.allowed and call.approval_id:
        session.grants[item.tool_name] = call.approval_id


def _to_run(session: Session, context: Any, tool: Any, action: Action, key: str) -> Call:
    """The run's state may hold an approval that was given for all calls, or before the state was saved."""
    call = session.to_run(action, key, code=code_of(_body(tool)))
    if callable(field(tool, "needs_approval")):
        call.waived_by = "rule"
    if call.allowed is None and context.is_tool_approved(field(tool, "qualified_name", "name"), key):
        if tool.name in session.grants and not call.pending:
            call.cite(session.grants[tool.name])
        else:
            call.answer(True)
    return call


def _body(tool: Any) -> Any:
    return field(tool, "__wrapped__", "on_invoke_tool", "executor")


def _run_function(session: Session, /, *, function_tool: Any, context: Any, arguments: str) -> Watch:
    action = tool_action(function_tool.name, arguments)
    call = _to_run(session, context, function_tool, action, context.tool_call_id)
    nested: list[Call] = []

    def unwrap(outcome: Outcome) -> Outcome | None:
        if any(inner.pending for inner in nested):  # an agent that serves as a tool has paused
            return None
        if not hasattr(outcome.result, "is_sdk_generated_error"):
            return outcome
        return Outcome(outcome.result.output, RuntimeError() if outcome.result.is_sdk_generated_error else None)

    with holding(_asked_within, nested):
        yield from run_tool(session, call, action, code_of(_body(function_tool)), unwrap=unwrap)


def _run_built_in(session: Session, runner: type, /, *, context_wrapper: Any, **kwargs: Any) -> Watch:
    """These runners ask and act in one function, so only its end shows which it did."""
    planned = field(kwargs, "call", "action")
    tool, key = field(planned, *_TOOL_FIELDS), _call_id(planned.tool_call)
    if context_wrapper.is_tool_approved(tool.name, key) is False:
        return
    action = _action(planned.tool_call, tool.name)
    call = _to_run(session, context_wrapper, tool, action, key)

    def unwrap(outcome: Outcome) -> Outcome | None:
        if field(outcome.result, "type") == "tool_approval_item":
            return None
        call.acted = context_wrapper.is_tool_approved(tool.name, key) is not False and not call.pending
        return Outcome()

    yield from run_tool(session, call, action, code_of(_body(tool)), unwrap=unwrap)


def _stream(session: Session, /, *args: Any, **kwargs: Any) -> Watch:
    run = Run(current_run.get())
    with holding(current_run, run):
        outcome = yield
    if task := field(outcome.result, "run_loop_task"):
        _streams[task] = run


def _cancel(session: Session, result: Any, /, mode: str = "immediate") -> None:
    task = result.run_loop_task
    if mode == "immediate" and task is not None and not task.done() and task in _streams:
        stop(session, _streams[task])
