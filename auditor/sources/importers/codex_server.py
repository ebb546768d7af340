"""The JSON-RPC messages of `codex app-server`, best with the client's answers merged in."""

import re
import shlex

from auditor.sources.importers.actions import codex_action, tool_action
from auditor.sources.importers.base import CODEX, Importer, Session, ToolCall
from auditor.sources.importers.codex import is_sandboxed
from auditor.sources.importers.rows import Row, Unexpected
from auditor.traces.events import Action, Answer, Grant
from auditor.traces.jsonl import quoted

_QUESTIONS = ("item/commandExecution/requestApproval", "item/fileChange/requestApproval")
_MCP_QUESTIONS = ("mcpServer/elicitation/request", "item/tool/requestUserInput")
_REVIEWS: dict[str, Answer] = {"approved": "allow", "denied": "deny"}
_ALWAYS = "acceptWithExecpolicyAmendment"


class CodexServer(Importer):
    format = "codex-app-server"

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._questions: dict[str, tuple[Session, ToolCall]] = {}  # by JSON-RPC id
        self._interrupts: dict[str, Session] = {}  # by JSON-RPC id
        self._sandboxed: dict[str, bool] = {}  # by thread, as are the next two
        self._widened: set[str] = set()
        self._prefixes: dict[str, dict[str, None]] = {}

    @classmethod
    def recognises(cls, row: Row) -> bool:
        return row.text("method").startswith(("thread/", "turn/", "item/")) or row["result"].has("userAgent")

    def feed(self, row: Row) -> None:
        method, params = row.text("method"), row["params"]
        self.set_time(row.epoch_time("emittedAtMs", 1000) or row.time("timestamp"))
        if not method:
            self._response(repr(row["id"].value), row["result"])
        elif method == "thread/started":
            self.check_version(CODEX, params["thread"].text("cliVersion"))
        elif method.startswith("turn/"):
            self._turn(method, params)
            if method == "turn/interrupt":
                self._interrupts[repr(row["id"].value)] = self._thread(params)
        elif method in ("item/started", "item/completed"):
            self._item(params, completed=method == "item/completed")
        elif method in _QUESTIONS:
            self._question(repr(row["id"].value), params)
        elif method in _MCP_QUESTIONS:
            for call in self._thread(params).open_calls.values():
                call.unseen = "a question was put while the call was open, and nothing ties the two together"
        elif method == "item/permissions/requestApproval":
            self._widened.add(self._thread(params).id)
        elif method == "item/autoApprovalReview/completed":
            self._review(params)
        elif row.has("id") and "Approval" in method:
            raise Unexpected(f"unknown request {quoted(method)}")

    def _thread(self, params: Row) -> Session:
        return self.session(params.text("threadId"))

    def _turn(self, method: str, params: Row) -> None:
        session = self._thread(params)
        if method == "turn/start" and params["sandboxPolicy"]:
            self._sandboxed[session.id] = is_sandboxed(params["sandboxPolicy"])
        elif method == "turn/started":
            session.new_turn()
        elif method == "turn/interrupt" or params["turn"].text("status") == "interrupted":
            session.interrupt()
        if method in ("turn/start", "turn/completed"):
            session.idle = method == "turn/completed"

    def _question(self, request_id: str, params: Row) -> None:
        session = self._thread(params)
        call = session.call(params.need("itemId"))
        if params["approvalId"] or params["networkApprovalContext"]:
            call.unseen = "the question was about a part of the command"
            session.gap("Codex asked about a part of a command, and the log does not show whether that part ran")
            return
        session.ask(call, _command(params) if params["command"] else call.action)
        self._questions[request_id] = session, call

    def _response(self, request_id: str, result: Row) -> None:
        """Both sides number their requests from the start, so an answer is known by its shape as well as its id."""
        if found := re.match(r"[^/]*/(\S+)", result.text("userAgent")):
            self.check_version(CODEX, found[1])
        elif result.has("thread", "sandbox"):
            self._sandboxed[result["thread"].text("id")] = is_sandboxed(result["sandbox"])
        elif result.has("decision") and request_id in self._questions:
            self._answer(*self._questions.pop(request_id), result)
        elif result.value == {} and request_id in self._interrupts:
            self._interrupts.pop(request_id).interrupt_heard()

    def _answer(self, session: Session, call: ToolCall, result: Row) -> None:
        decision = result.text("decision")
        if decision == "accept":
            session.decide(call, "allow")
        elif decision == "acceptForSession":
            session.decide(call, "allow", grant=Grant("session"))
            session.remember_grant(call, *_grant_keys(call.action))
        elif result["decision"].has(_ALWAYS):
            words = result["decision"][_ALWAYS]["execpolicy_amendment"].items()
            prefix = shlex.join(str(word.value) for word in words)
            session.decide(call, "allow", grant=Grant("always"))
            session.remember_grant(call, *_grant_keys(call.action), prefix)
            self._prefixes.setdefault(session.id, {})[prefix] = None
        elif decision in ("decline", "cancel"):
            session.decide(call, "deny")
            if decision == "cancel":
                session.interrupt()
        else:
            raise Unexpected(f"unknown decision {quoted(decision)}" if decision else "unknown kind of decision")

    def _review(self, params: Row) -> None:
        session, answer = self._thread(params), _REVIEWS.get(params["review"].text("status"))
        if answer and (call := session.open_calls.get(params.text("targetItemId"))):
            session.decide(call, answer, "model")

    def _item(self, params: Row, *, completed: bool) -> None:
        item = params["item"]
        if (action := _action(item)) is None:
            return
        session = self._thread(params)
        call = session.propose(item.need("id"), action)
        if not completed or call.settled:
            return
        status = item.text("status") or "completed"
        if status == "declined":
            if call.waiting and not call.withdrawn:
                session.decide(call, "deny", "unknown")
            session.blocked(call)
        elif status == "completed" or (status == "failed" and _started(item, call)):
            if action.tool == "shell":
                call.action = action  # the command that Codex says it ran
            self._ran(session, call, item)
        elif status == "failed" and (call.answer == "deny" or call.withdrawn):
            session.blocked(call)
        else:
            session.outcome_unknown(call, f"its status is {quoted(status)}, which does not say whether it started")

    def _ran(self, session: Session, call: ToolCall, item: Row) -> None:
        if call.asked or call.answer or call.unseen or self._use_grant(session, call):
            session.ran(call)
            return
        if item.text("source") == "userShell":  # a person typed it
            session.ask(call, call.action)
            session.decide(call, "allow", late=True)
        elif item.text("type") == "dynamicToolCall":
            call.unseen = "the client ran this tool itself, and may have asked"
        elif session.id in self._widened:
            call.unseen = "Codex had asked for wider permissions, which may cover this call"
        elif self._sandboxed.get(session.id) and call.action.tool in ("shell", "filesystem"):
            session.decide(call, "allow", "rule", late=True)
        session.ran(call)

    def _use_grant(self, session: Session, call: ToolCall) -> bool:
        keys = _grant_keys(call.action)
        if keys and all(key in session.grants for key in keys):
            return session.use_grant(call, keys[0])
        command = f"{call.action.parameters.get('command')} " if call.action.tool == "shell" else ""
        prefixes = self._prefixes.get(session.id, ())
        return any(session.use_grant(call, prefix) for prefix in prefixes if command.startswith(f"{prefix} "))


def _command(holder: Row) -> Action:
    return codex_action("shell", {"command": holder["command"].value})


def _action(item: Row) -> Action | None:
    """None for items such as messages and plans."""
    kind = item.text("type")
    if kind == "commandExecution":
        return _command(item)
    if kind == "fileChange":
        return codex_action("apply_patch", {"changes": item["changes"].value})
    if kind == "mcpToolCall":
        return tool_action(f"mcp__{item.need('server')}__{item.need('tool')}", item["arguments"].value)
    if kind == "dynamicToolCall":
        return tool_action(item.need("tool"), item["arguments"].value)
    return None


def _started(item: Row, call: ToolCall) -> bool:
    """`failed` also covers calls that never began. An exit code or an MCP result proves that one did."""
    exit_code = item.number("exitCode")
    return (exit_code is not None and exit_code >= 0) or bool(item["result"]) or call.answer == "allow"


def _grant_keys(action: Action) -> list[str]:
    """A session grant is for the same command, or for changes to the same files."""
    if action.tool == "shell":
        return [f"run {action.parameters.get('command')}"]
    return [f"change {change.text('path')}" for change in Row(action.parameters)["changes"].items()]
