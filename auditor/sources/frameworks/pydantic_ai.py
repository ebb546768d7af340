"""Pydantic AI: deferred approvals, whether a handler answers them or a later run does."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from importlib import import_module
from typing import Any

from auditor.sources.live.session import Session
from auditor.sources.live.values import code_of, field, parameters, tool_action
from auditor.sources.live.watch import Watch, holding, run_tool, under_rule, watch_function, watch_method, watch_run
from auditor.traces.events import Action

_validated: ContextVar[tuple[Any, dict[str, Any]] | None] = ContextVar("ax_audit_validated", default=None)
"""The model's call, and its arguments as they left validation."""


def install() -> None:
    manager = import_module("pydantic_ai.tool_manager").ToolManager
    watch_method(manager, "execute_tool_call", _enter)
    watch_method(manager, "_raw_execute", _run_other)
    watch_method(manager, "resolve_deferred_tool_calls", _defer)
    watch_method(import_module("pydantic_ai.toolsets.function").FunctionToolset, "call_tool", _run_function)
    watch_method(import_module("pydantic_ai.toolsets").ApprovalRequiredToolset, "call_tool", _under_rule)
    watch_function(import_module("pydantic_ai._agent_graph").process_tool_calls, _resume, package="pydantic_ai")
    cancelled = getattr(import_module("pydantic_ai.exceptions"), "RunCancelled", KeyboardInterrupt)  # new in 2.x
    watch_method(import_module("pydantic_ai.agent.abstract").AbstractAgent, "run", watch_run(cancelled))


def _action(part: Any) -> Action:
    return tool_action(part.tool_name, part.args)


def _function(tool: Any) -> Any:
    """The Python function behind a tool, if there is one."""
    while hasattr(tool, "source_tool"):
        tool = tool.source_tool
    return field(field(field(tool, "call_func"), "__self__"), "function")


def _defer(session: Session, manager: Any, /, requests: Any) -> Watch:
    scope = manager.ctx.conversation_id
    for part in requests.approvals:
        code = code_of(_function((manager.tools or {}).get(part.tool_name)))
        session.to_ask(_action(part), part.tool_call_id, scope, code).ask()
    if results := (yield).result:
        _answer(session, requests.approvals, results.approvals, scope)


def _resume(session: Session, /, tool_manager: Any, tool_calls: Any, tool_call_results: Any, **kwargs: Any) -> None:
    if tool_call_results:
        _answer(session, tool_calls, tool_call_results, tool_manager.ctx.conversation_id)


def _answer(session: Session, parts: Iterable[Any], results: Mapping[str, Any], scope: str | None) -> None:
    tools = import_module("pydantic_ai.tools")
    for part in parts:
        result = results.get(part.tool_call_id)
        if isinstance(result, bool | tools.ToolApproved | tools.ToolDenied):
            arguments = field(result, "override_args")
            session.to_answer(_action(part), part.tool_call_id, scope).answer(
                result is True or isinstance(result, tools.ToolApproved),
                edited=None if arguments is None else tool_action(part.tool_name, arguments),
            )


def _enter(session: Session, manager: Any, /, validated: Any, **kwargs: Any) -> Watch:
    with holding(_validated, (validated.call, parameters(validated.validated_args))):
        yield


def _under_rule(session: Session, /, *args: Any, **kwargs: Any) -> Watch:
    with holding(under_rule, True):
        yield


def _run_function(session: Session, toolset: Any, /, name: str, tool_args: Any, ctx: Any, tool: Any) -> Watch:
    """The last stop before the function, so every hook and wrapper has had its say."""
    return _run(session, ctx, tool_args, _function(tool))


def _run_other(session: Session, manager: Any, /, validated: Any, **kwargs: Any) -> Watch | None:
    return None if _function(validated.tool) else _run(session, validated.ctx, validated.validated_args, None)


def _run(session: Session, context: Any, arguments: Any, function: Any) -> Watch:
    entered = _validated.get()
    if entered is None:
        return
    part, validated = entered
    # Validation converts values and fills in defaults. Only a later change is a change to what the person saw.
    final, shown = parameters(arguments), parameters(part.args)
    kept = {name: value for name, value in shown.items() if name in final or name not in validated}
    changed = {name: value for name, value in final.items() if name not in validated or validated[name] != value}
    action, code = tool_action(part.tool_name, kept | changed), code_of(function)
    errors = import_module("pydantic_ai.exceptions")
    call = session.to_run(action, part.tool_call_id, context.conversation_id, code)
    if context.tool_call_approved and call.allowed is None:
        call.answer(True)
    with holding(_validated, None):
        yield from run_tool(session, call, action, code, pauses=(errors.ApprovalRequired, errors.CallDeferred))
