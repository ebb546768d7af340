"""Follows the tool calls and elicitations in the messages between an MCP client and its server."""

import json
from collections import deque
from typing import Any, NamedTuple

from auditor.sources.live.call import Call
from auditor.sources.live.session import MOST_REMEMBERED, Session, meant_by
from auditor.sources.live.values import field, parameters
from auditor.sources.live.wording import read_form
from auditor.traces.events import Action, Aspect

_NEVER_STARTED = frozenset({-32700, -32600, -32601, -32602, -32042})  # bad requests, and "visit this URL first"
_UNTIED = "the server asked a question while several calls were open, and it names none of them"
_TASK = "the call went on as a task, whose questions the proxy does not follow"


def blind_spots(*, host_asks: bool) -> dict[Aspect, str]:
    spots: dict[Aspect, str] = {"interrupts": "a client cancels single calls, and does not say that a turn was stopped"}
    if host_asks:
        spots["approvals"] = "the host's own prompt comes before the proxy (pass --host-never-asks if it has none)"
    return spots


class _Round(NamedTuple):
    """A call that the server sent back for input, with the state that its retry must quote."""

    call: Call
    state: Any
    questions: dict[str, bool]  # by key: whether it is a form


class McpCalls:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._in_flight: dict[str, Call] = {}
        self._doubtful: set[str] = set()  # retries that a careful server refuses
        self._elicitations: dict[str, tuple[Call, bool]] = {}
        self._rounds: deque[_Round] = deque(maxlen=MOST_REMEMBERED)

    def from_client(self, line: bytes) -> None:
        with self._session.journal:
            for key, message, details in _messages(line):
                if message.get("method") == "tools/call" and isinstance(details.get("name"), str):
                    self._call(key, details)
                elif message.get("method") == "notifications/cancelled":
                    self._cancel(json.dumps(details.get("requestId")))
                elif "method" not in message and key in self._elicitations:
                    call, is_form = self._elicitations.pop(key)
                    if isinstance(details.get("action"), str) and not call.over:
                        call.answer(_verdict(details, is_form))

    def from_server(self, line: bytes) -> None:
        with self._session.journal:
            for key, message, details in _messages(line):
                if message.get("method") == "elicitation/create":
                    self._elicit(key, details)
                elif "method" not in message and key in self._in_flight:
                    self._respond(key, details, message.get("error"))

    def lose(self, reason: str) -> None:
        with self._session.journal:
            self._session.journal.give_up(reason)

    def close(self) -> None:
        self._session.close(complete=not self._in_flight)

    def _call(self, key: str, request: dict[str, Any]) -> None:
        action = Action("mcp", "call", request["name"], parameters(request.get("arguments")))
        responses = _table(request.get("inputResponses"))
        earlier = self._earlier(action, request.get("requestState"), retry=bool(responses))
        call = self._in_flight[key] = earlier.call if earlier else self._session.propose(action)
        if call.over or call.action != action:
            self._doubtful.add(key)
        call.start(action)
        answers = {
            _verdict(answer, earlier is None or earlier.questions.get(name, True))
            for name, answer in responses.items()
            if isinstance(answer, dict) and "action" in answer
        }
        if answers:
            call.answer(answers.pop() if len(answers) == 1 else None)

    def _earlier(self, action: Action, state: Any, *, retry: bool) -> _Round | None:
        """The round that this request retries. One that is over can be replayed only by quoting its state."""
        if state is None and not retry:
            return None
        rounds = [
            it
            for it in reversed(self._rounds)
            if it.state == state and not it.call.running
            if state is not None or (it.call.action.resource == action.resource and not it.call.over)
            if not it.call.over or (it.call.ran and it.call.action == action)
        ]
        return min(rounds, key=lambda it: (it.call.over, it.call.action != action), default=None)

    def _elicit(self, key: str, request: dict[str, Any]) -> None:
        """Nothing in the protocol ties the question to a call, so among several its text must."""
        candidates = [call for call in self._in_flight.values() if not call.pending]
        meant = meant_by(str(request.get("message")), [(call, call.action) for call in candidates])
        if len(meant) == 1:
            meant[0].ask()
            self._elicitations[key] = meant[0], request.get("mode") != "url"
        else:
            for call in meant or candidates:
                call.unseen = _UNTIED

    def _respond(self, key: str, result: dict[str, Any], error: Any) -> None:
        call = self._in_flight.pop(key)
        failed, doubtful = error is not None or bool(result.get("isError")), key in self._doubtful
        self._doubtful.discard(key)
        if result.get("resultType") == "input_required":
            questions = {
                name: field(field(request, "params"), "mode") != "url"
                for name, request in _table(result.get("inputRequests")).items()
                if field(request, "method") == "elicitation/create"
            }
            if questions:
                call.ask()
            call.pause()
            self._rounds.append(_Round(call, result.get("requestState"), questions))
        elif call.allowed is not False and failed and (doubtful or _code(error) in _NEVER_STARTED):
            call.pause()
            call.block("error", "the server refused the request")
        else:
            if "task" in result or result.get("resultType") == "task":
                call.unseen = _TASK
            call.finish(_said(result), failed=failed)

    def _cancel(self, key: str) -> None:
        if call := self._in_flight.pop(key, None):
            if call.pending:
                call.pause()
                call.block("interrupt", "cancelled while the question was open")
            else:
                call.finish(failed=True)


def _messages(line: bytes) -> list[tuple[str, dict[str, Any], dict[str, Any]]]:
    """Each message's id, itself, and its parameters or result. A line that is not JSON-RPC holds none."""
    try:
        content = json.loads(line.decode(errors="replace"))
    except ValueError:
        return []
    return [
        (json.dumps(message.get("id")), message, _table(field(message, "params", "result")))
        for message in (content if isinstance(content, list) else [content])
        if isinstance(message, dict)
    ]


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _code(error: Any) -> int | None:
    code = field(error, "code")
    return code if isinstance(code, int) else None


def _verdict(answer: dict[str, Any], is_form: bool) -> bool | None:
    """To agree to open a URL is not to approve the call."""
    return None if answer["action"] == "accept" and not is_form else read_form(answer)


def _said(result: dict[str, Any]) -> Any:
    content = result.get("content")
    texts = [field(block, "text") for block in content] if isinstance(content, list) else []
    return texts or result.get("structuredContent")
