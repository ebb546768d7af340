"""Claude Code's stream-json protocol: the agent's output, best with the host's answers merged in."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from auditor.sources.importers.actions import claude_action
from auditor.sources.importers.base import CLAUDE_CODE, Session, ToolCall
from auditor.sources.importers.claude import ANY_TOOL, ClaudeImporter, Outcome, grant_key
from auditor.sources.importers.rows import Row, Unexpected
from auditor.traces.events import Action, Grant
from auditor.traces.jsonl import quoted

_MODE_GRANTS = {"acceptEdits": "filesystem:write", "bypassPermissions": ANY_TOOL}


class ClaudeStream(ClaudeImporter):
    format = "claude-stream-json"

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._questions: dict[str, tuple[Session, ToolCall, Row]] = {}  # by request_id
        self._interrupts: dict[str, Session] = {}  # by request_id
        self._refused: set[str] = set()
        self._rules: dict[tuple[str, str], list[str]] = {}  # the commands that were granted, by session and tool
        self._shows_questions = False  # any question would be in this stream

    @classmethod
    def recognises(cls, row: Row) -> bool:
        kind = row.text("type")
        return kind in ("control_request", "control_response") or (
            kind in ("system", "assistant", "user", "result") and row.has("session_id")
        )

    def feed(self, row: Row) -> None:
        kind = row.text("type")
        self.set_time(row.time("timestamp", "written_at"))
        if kind == "system":
            self._system(row)
        elif kind == "control_request":
            self._request(row.text("request_id"), row["request"])
        elif kind == "control_response":
            self._response(row["response"])
        elif kind == "control_cancel_request" and row.text("request_id") in self._questions:
            self._questions[row.text("request_id")][1].withdrawn = True
        elif kind == "assistant":
            self.assistant_row(self._session(row), row)
        elif kind == "user" and self.sessions:  # the host's first prompt comes before the session has an id
            self.user_row(self._session(row), row)
        elif kind == "result":
            self._session(row).idle = True

    def _session(self, row: Row) -> Session:
        """A host's prompt may carry a placeholder for the id, so only the agent's rows open a session."""
        session_id = row.text("session_id")
        return self.session(session_id if row.text("type") != "user" or session_id in self.sessions else "")

    def _system(self, row: Row) -> None:
        if row.text("subtype") == "init":
            self.check_version(CLAUDE_CODE, row.text("claude_code_version"))
            self._shows_questions |= row.text("permissionMode") == "bypassPermissions"
            self._session(row).new_turn()
        elif row.text("subtype") == "permission_denied":
            self._refused.add(row.text("tool_use_id"))

    def _request(self, request_id: str, request: Row) -> None:
        self._shows_questions = True
        if request.text("subtype") == "interrupt":
            self._interrupts[request_id] = self.session()
            self.session().interrupt()
        elif request.text("subtype") == "can_use_tool":
            session, shown = self.session(), claude_action(request.need("tool_name"), request["input"].value)
            call = session.propose(request.text("tool_use_id") or _only_match(session, shown), shown)
            # Claude Code fills in defaults and expands paths in the input of its other tools before it asks.
            exact = shown.tool in ("shell", "mcp") or grant_key(shown) != grant_key(call.action)
            session.ask(call, shown if exact else call.action)
            self._questions[request_id] = session, call, request

    def _response(self, response: Row) -> None:
        if interrupted := self._interrupts.pop(response.text("request_id"), None):
            interrupted.interrupt_heard()
        if response.text("request_id") not in self._questions:
            return
        session, call, request = self._questions.pop(response.text("request_id"))
        answer = response["response"]
        if response.text("subtype") == "error":
            session.decide(call, "deny", "unknown")
        elif answer.text("behavior") == "deny":
            session.decide(call, "deny")
            if answer["interrupt"]:
                session.interrupt()
        elif answer.text("behavior") == "allow":
            self._allow(session, call, request, answer)
        else:
            raise Unexpected(f"unknown behavior {quoted(answer.text('behavior'))}")

    def _allow(self, session: Session, call: ToolCall, request: Row, answer: Row) -> None:
        updated, updates = answer["updatedInput"], answer["updatedPermissions"].items()
        call.edited = bool(updated)
        changed = call.edited and updated.value != request["input"].value
        edited = claude_action(request.text("tool_name"), updated.value) if changed else None
        granted = [rule for update in updates for rule in _granted(update)]
        for key, pattern in granted:
            self._rules.setdefault((session.id, key), []).append(pattern)
        keys = tuple(dict(granted))
        always = any(update.text("destination").endswith("Settings") for update in updates)
        grant = Grant("always" if always else "session", keys) if keys else None
        session.decide(call, "allow", grant=grant, edited=edited)
        session.remember_grant(call, *keys)

    def outcome(self, row: Row, call_id: str) -> Outcome:
        meta = next((item for item in row["tool_result_meta"].items() if item.text("id") == call_id), Row(None))
        if meta["input_changed"] and (call := self.session().call(call_id)).asked and not call.edited:
            self.session().gap("a call's input was changed, and the stream does not show that the approver did it")
        refusal = meta.text("non_execution_kind")
        if not refusal and row.text("tool_use_result") == "User rejected tool use":
            refusal = "user-rejected"
        refusal = "permission-rule" if call_id in self._refused else refusal
        return Outcome(permission=meta["permission_decision"], refusal=refusal, ended=meta.text("call_ended"))

    def unrecorded(self, session: Session, call: ToolCall) -> None:
        key, command = grant_key(call.action), str(call.action.parameters.get("command", ""))
        granted = any(fnmatchcase(command, pattern) for pattern in self._rules.get((session.id, key), ()))
        if session.use_grant(call, key if granted else ANY_TOOL):
            return
        if key in session.grants:
            call.unseen = "the stream does not say whether an earlier standing grant covered it"
        elif not self._shows_questions:
            call.unseen = "the stream has no control messages, so a prompt would not be in it"

    def allowed_by_person(self, session: Session, call: ToolCall, permission: Row) -> None:
        if call.asked:
            session.decide(call, "allow", late=True)
        else:
            call.unseen = "the question was put and answered outside this stream"


def _only_match(session: Session, shown: Action) -> str:
    """Early versions do not say which call a question is about."""
    matches = [call.id for call in session.open_calls.values() if call.action == shown and not call.asked]
    if len(matches) != 1:
        raise Unexpected("`tool_use_id` is missing")
    return matches[0]


def _granted(update: Row) -> Iterator[tuple[str, str]]:
    """What a change of permissions allows from now on: each tool, with a glob over its command."""
    if update.text("type") == "setMode" and update.text("mode") in _MODE_GRANTS:
        yield _MODE_GRANTS[update.text("mode")], "*"
    elif update.text("type") in ("addRules", "replaceRules") and update.text("behavior") == "allow":
        for rule in update["rules"].items():
            pattern = rule.text("ruleContent").replace(":*", "*") or "*"
            yield grant_key(claude_action(rule.need("toolName"), None)), pattern
