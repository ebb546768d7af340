"""Claude Code's conversation rows, which its transcripts and its stream-json protocol have in common."""

import re
from typing import ClassVar

from msgspec import Struct

from auditor.sources.importers.actions import claude_action
from auditor.sources.importers.base import CLAUDE_CODE, Importer, Session, ToolCall
from auditor.sources.importers.rows import Row, Unexpected
from auditor.traces.events import Action, Aspect, BlockCause, Grant
from auditor.traces.identity import canonical_names
from auditor.traces.jsonl import quoted

ANY_TOOL = "*"

_INTERRUPTED = "[Request interrupted by user"
_FAILED_COMMAND = re.compile(r"Exit code \d").match
_SETTINGS = {"userSettings", "projectSettings", "localSettings", "flagSettings", "policySettings", "cliArg"}
_FROM_PERSON = {"user_temporary", "user_permanent"}
_REFUSERS: dict[str, BlockCause] = {"user_abort": "interrupt", "hook": "hook"}


class Outcome(Struct, frozen=True, kw_only=True):
    """What a result row says about its call. Older versions leave most of it empty."""

    permission: Row  # decision, source, and why
    refusal: str  # the kind of reason for which it did not run
    ended: str  # "stopped_before_run" or "stopped_during_run"


def grant_key(action: Action) -> str:
    """The action's name as `Grant.covers` spells it."""
    name = ":".join(canonical_names(action.tool, action.operation))
    return f"{name}:{action.resource}" if action.resource else name


class ClaudeImporter(Importer):
    def outcome(self, row: Row, call_id: str) -> Outcome:
        raise NotImplementedError

    def unrecorded(self, session: Session, call: ToolCall) -> None:
        """Account for a run about which neither the row nor an earlier question says who allowed it."""
        raise NotImplementedError

    def allowed_by_person(self, session: Session, call: ToolCall, permission: Row) -> None:
        """Account for a person's allow that only the result row reveals."""
        raise NotImplementedError

    def assistant_row(self, session: Session, row: Row) -> None:
        for block in row["message"]["content"].items():
            if block.text("type") == "tool_use":
                session.propose(block.need("id"), claude_action(block.need("name"), block["input"].value))

    def user_row(self, session: Session, row: Row) -> None:
        message = row["message"]
        results = [block for block in message["content"].items() if block.text("type") == "tool_result"]
        for block in results:
            call = session.call(block.need("tool_use_id"))
            if not call.settled:
                self._result(session, call, block, self.outcome(row, call.id))
        if _first_text(message).startswith(_INTERRUPTED):
            session.interrupt()
            session.idle = True
        elif not results and not row["isMeta"]:
            session.new_turn()

    def _result(self, session: Session, call: ToolCall, block: Row, outcome: Outcome) -> None:
        decision, text = outcome.permission.text("decision"), _first_text(block)
        if decision not in ("", "accept", "reject"):
            raise Unexpected(f"unknown decision {quoted(decision)}")
        if decision == "reject":
            _reject(session, call, outcome.permission)
        started = outcome.ended == "stopped_during_run" or not block["is_error"] or _FAILED_COMMAND(text)
        if outcome.ended == "stopped_before_run":
            session.blocked(call, "interrupt")
        elif started or (decision == "accept" and not outcome.refusal):
            self._ran(session, call, outcome.permission)
        elif decision == "reject" or call.answer == "deny" or call.withdrawn or outcome.refusal == "permission-rule":
            session.blocked(call, _REFUSERS.get(outcome.permission.text("source"), "rule"))
        elif outcome.refusal:
            session.outcome_unknown(call, "the log shows a refusal and a stop during the run in the same way")
        elif text.startswith("<tool_use_error>"):
            session.blocked(call)
        else:
            session.ran(call, "it ended in an error, which in this version can also be a refusal")

    def _ran(self, session: Session, call: ToolCall, permission: Row) -> None:
        if call.answer is None and permission.text("decision") == "accept":
            self._accept(session, call, permission)
        elif call.answer is None and not call.asked:
            self.unrecorded(session, call)
        session.ran(call)

    def _accept(self, session: Session, call: ToolCall, permission: Row) -> None:
        source, reason = permission.text("source"), permission.text("reasonType", "reason_type")
        key, rule_source = grant_key(call.action), permission.text("ruleSource", "rule_source")
        if source == "hook":
            session.decide(call, "allow", "hook", late=True)
        elif reason == "classifier":
            session.decide(call, "allow", "model", late=True)
        elif source in _FROM_PERSON and (call.asked or permission["grantScope"] or not reason):
            self.allowed_by_person(session, call, permission)
        elif reason == "mode":  # approvals were off, unless a person's standing grant set the mode
            if not session.use_grant(call, ANY_TOOL) and call.action.tool == "filesystem":
                session.use_grant(call, key)
        elif source in _FROM_PERSON or rule_source == "session":
            if session.use_grant(call, key):
                return
            if rule_source in _SETTINGS:
                session.decide(call, "allow", "rule", late=True)
            else:
                call.unseen = "it ran on a standing grant that was given outside this log"
        else:
            session.decide(call, "allow", "rule" if source == "config" else "unknown", late=True)


def _reject(session: Session, call: ToolCall, permission: Row) -> None:
    """A person's own deny rule is also logged as `user_reject`, but then with a reason."""
    by_rule = permission.text("reasonType", "reason_type") in ("rule", "subcommandResults") and not call.asked
    if call.answer is None and permission.text("source") == "user_reject" and not by_rule:
        session.decide(call, "deny", "person" if call.asked or "requests" in session.cannot_see else "unknown")


def _first_text(holder: Row) -> str:
    texts = (block.text("text") for block in holder["content"].items())
    return holder.text("content") or next(filter(None, texts), "")


class ClaudeTranscript(ClaudeImporter):
    format = "claude-transcript"
    cannot_see: ClassVar[dict[Aspect, str]] = {
        "requests": "a transcript stores neither the prompt that was shown nor the time of the answer"
    }

    @classmethod
    def recognises(cls, row: Row) -> bool:
        return row.has("type", "sessionId") or row.text("type") in ("summary", "file-history-snapshot")

    def feed(self, row: Row) -> None:
        kind = row.text("type")
        if kind not in ("user", "assistant"):
            return
        self.check_version(CLAUDE_CODE, row.text("version"))
        self.set_time(row.time("timestamp"))
        session = self.session(row.text("sessionId"))
        if kind == "assistant":
            self.assistant_row(session, row)
            session.idle = row["message"].text("stop_reason") != "tool_use" and not session.open_calls
        else:
            was_idle = session.idle
            self.user_row(session, row)
            if _first_text(row["message"]).startswith(("<command-name>", "<local-command-")):  # such as /exit
                session.idle = was_idle

    def outcome(self, row: Row, call_id: str) -> Outcome:
        rejected = "user-rejected" if row.text("toolUseResult") == "User rejected tool use" else ""
        refusal = row.text("toolDenialKind") or rejected
        return Outcome(permission=row["permissionDecision"], refusal=refusal, ended=row.text("toolCallEnded"))

    def unrecorded(self, session: Session, call: ToolCall) -> None:
        call.unseen = "the transcript has no permission decision for this call"

    def allowed_by_person(self, session: Session, call: ToolCall, permission: Row) -> None:
        always = permission.text("source") == "user_permanent"
        standing = always or permission.text("grantScope") not in ("", "once")
        session.decide(call, "allow", grant=Grant("always" if always else "session") if standing else None, late=True)
        if standing:
            session.remember_grant(call, grant_key(call.action))
