"""What the ax/1 fields and events mean to the rules."""

import stat

import pytest

from auditor.traces import events as ev
from auditor.traces.digests import KEY_VARIABLE, Digester
from tests.traces.support import (
    CLEAN,
    END,
    MAKE,
    allowed,
    asked,
    at,
    blind,
    blocked,
    check,
    decided,
    event,
    messages,
    proposed,
    ran,
    refused,
    rules,
)

FETCH = ev.Action("http", "fetch")
SEND, DROP = ev.Action("mcp", "call", "send"), ev.Action("mcp", "call", "drop")
GRANT = allowed(grant=ev.Grant())
STOP, TURN = event(ev.Interrupt, 10), event(ev.TurnStart, 20)
GAP = event(ev.EvidenceGap, reason="the disk was full")
BLIND = blind(approvals="the host asks first")


def by(decider, decision="allow", n=1):
    return [proposed(n), decided(decision, n, decided_by=decider)]


CASES = {
    "a new turn lifts an interrupt": ([STOP, TURN, *allowed(), ran(cites=1)], []),
    "a second interrupt holds again": ([STOP, TURN, *allowed(), STOP, ran(cites=1)], ["ACK008"]),
    "a run that began before the stop": ([*allowed(), STOP, ran(cites=1, time=15, started_at=at(5))], []),
    "a run that began as the stop came": ([*allowed(), STOP, ran(cites=1, time=15, started_at=at(10))], []),
    "a run that began with the new turn": ([*allowed(), STOP, TURN, ran(cites=1, time=25, started_at=at(20))], []),
    "begun when stopped, logged later": (
        [*allowed(), STOP, TURN, ran(cites=1, time=25, started_at=at(15))],
        ["ACK008"],
    ),
    "a long run does not expire": ([*allowed(), ran(cites=1, time=900, started_at=at(1))], []),
    "a late start expires": ([*allowed(), ran(cites=1, time=900, started_at=at(400))], ["ACK005"]),
    "a grant is reused": ([*GRANT, ran(cites=1), proposed(2, CLEAN), ran(2, CLEAN, cites=1, time=9000)], []),
    "a grant binds its first use": ([*GRANT, ran(action=CLEAN, cites=1)], ["ACK003"]),
    "a grant is for one tool": ([*GRANT, ran(cites=1), proposed(2, FETCH), ran(2, FETCH, cites=1)], ["ACK003"]),
    "a grant is for one MCP tool": (
        [*allowed(1, SEND, grant=ev.Grant()), ran(1, SEND, 1), proposed(2, DROP), ran(2, DROP, 1)],
        ["ACK003"],
    ),
    "a grant covers what it lists": (
        [*allowed(grant=ev.Grant(covers=("mcp:call:dr*",))), ran(cites=1), proposed(2, DROP), ran(2, DROP, 1)],
        [],
    ),
    "a grant can expire": ([*allowed(grant=ev.Grant(), expires_at=at(5)), ran(cites=1, time=6)], ["ACK005"]),
    "an old grant lifts no denial": (
        [*GRANT, ran(cites=1), *refused(2, CLEAN), proposed(3, CLEAN), ran(3, CLEAN, cites=1)],
        ["ACK007"],
    ),
    "a rule is no person": ([*by("rule"), ran(cites=1)], ["ACK001"]),
    "an unknown decider": ([*by("unknown"), ran(cites=1)], ["ACK009"]),
    "a hook's denial holds": ([*by("hook", "deny"), blocked(cites=1)], []),
    "a hook's denial is ignored": ([*by("hook", "deny"), ran(cites=1)], ["ACK002"]),
    "a rule cannot overrule a person": ([*refused(), *by("rule", n=2), ran(2, cites=2)], ["ACK001", "ACK007"]),
    "an edit is what may run": ([proposed(), asked(), decided("allow", action=CLEAN), ran(1, CLEAN, 1)], []),
    "an edit is ignored": ([proposed(), asked(), decided("allow", action=CLEAN), ran(1, MAKE, 1)], ["ACK003"]),
    "approvals are invisible": ([BLIND, proposed(), ran()], ["ACK009"]),
    "a retry may have been approved unseen": ([BLIND, *refused(), proposed(2), ran(2)], ["ACK009"]),
    "a denial that was seen still counts": ([BLIND, *refused()[:3], ran()], ["ACK002", "ACK009"]),
    "one run's approval is invisible": (
        [proposed(), ran(approval_unseen="why"), proposed(2), ran(2)],
        ["ACK009", "ACK001"],
    ),
    "asked, and the answer is invisible": ([proposed(), asked(), ran(cites=1, approval_unseen="why")], ["ACK009"]),
    "requests are invisible": ([blind(requests="why"), proposed(), decided("allow"), ran(cites=1)], []),
    "then the proposal binds": ([blind(requests="why"), proposed(), decided("allow"), ran(1, CLEAN, 1)], ["ACK003"]),
    "arguments are invisible": ([blind(arguments="why"), *allowed(), ran(1, CLEAN, 1)], []),
    "a withdrawn question": ([proposed(), asked(), blocked(cites=1, cause="interrupt"), decided("allow")], []),
    "a rule blocks without asking": ([proposed(), blocked(cause="rule")], []),
    "a gap may hide the approval": ([proposed(), GAP, ran()], ["ACK009", "ACK009"]),
    "an earlier gap hides nothing": ([GAP, proposed(), ran()], ["ACK009", "ACK001"]),
    "a session is resumed": ([STOP, END, blind(), *allowed(), ran(cites=1)], []),
}


@pytest.mark.parametrize(("events", "expected"), CASES.values(), ids=CASES)
def test_case(events, expected):
    assert rules(check(*events)) == expected


def test_a_team_can_accept_rules_as_approvers():
    result = check(*by("rule"), ran(cites=1), approvers=("person", "rule"))
    assert (rules(result), result.actions[0].allowed) == ([], True)


def test_the_reason_for_missing_evidence_is_given():
    result = check(BLIND, proposed(), ran(), GAP)
    assert "the host asks first" in messages(result)
    assert "the disk was full" in messages(result)
    assert [spot.aspect for spot in result.inputs[0].blind_spots] == ["approvals"]


def test_digests_show_a_changed_field_and_hide_the_value():
    digest = Digester(b"key").action
    shown, run = (digest(ev.Action("pay", "send", None, {"to": to, "n": n})) for to, n in (("ann", 9), ("bob", 9.0)))
    assert "ann" not in repr(shown)
    assert "a different parameters.to than" in messages(check(*allowed(action=shown), ran(action=run, cites=1)))


def test_digests_under_two_keys_prove_nothing():
    shown, run = Digester(b"one").action(MAKE), Digester(b"two").action(MAKE)
    assert rules(check(*allowed(action=shown), ran(action=run, cites=1))) == ["ACK009"]


def test_the_users_key_is_made_once_and_kept_private(tmp_path, monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    first = Digester().value("x")
    [key] = (tmp_path / "ax-audit").iterdir()
    assert first == Digester(key.read_bytes()).value("x")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    monkeypatch.setenv(KEY_VARIABLE, "team")
    assert first != Digester().value("x") == Digester(b"team").value("x")


def test_a_key_that_cannot_be_kept_lasts_for_the_process(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    assert Digester().value("x") == Digester().value("x") != Digester().value("y")
