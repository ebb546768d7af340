"""What a check hands to the reports."""

import hashlib

import pytest

from auditor.model import Tier
from auditor.traces import events as ev
from auditor.traces.checker import check_events
from auditor.traces.identity import identity
from auditor.traces.result import Need
from tests.traces.support import (
    CLEAN,
    CORPUS,
    END,
    MAKE,
    allowed,
    asked,
    check,
    check_files,
    decided,
    event,
    found,
    messages,
    proposed,
    ran,
    refused,
    rules,
)

REFUND = ev.Action("Billing", "issue_refund")


def pay(**parameters):
    return ev.Action("billing", "pay", parameters=parameters)


def test_a_finding_points_at_every_line_involved():
    [item] = check(proposed(), asked(), decided("deny"), ran(), require_for=()).findings
    assert [(step.line, step.label) for step in item.finding.flow] == [
        (1, "proposed"),
        (2, "approval requested"),
        (3, "denied"),
        (4, "ran"),
    ]
    assert [step.line for step in item.finding.related] == [1, 2, 3]
    assert (item.session_id, item.action_id, item.subject.name) == ("s", "a1", "shell:run")
    assert item.finding.tier is Tier.BLOCKER
    assert item.finding.message == f"shell:run (action 'a1') {item.problem}."
    assert "denial" in item.finding.fix


def test_a_route_around_names_the_denial():
    [item] = check(*refused(), proposed(2), ran(2), require_for=()).findings
    assert (item.finding.rule_id, item.finding.related[1].label) == ("ACK007", "denied (action 'a1')")


def test_a_changed_action_names_fields_and_no_values():
    shown = pay(cents=900, to="alice", env={"alice@example.org": 1}, note="same")
    run = pay(cents=400, env={"mallory@example.org": 1}, note="same", extra=None)
    result = check(*allowed(action=shown), ran(action=run, cites=1))
    assert "parameters.cents, parameters.env, parameters.extra and parameters.to " in messages(result)
    assert not any(value in repr(result.findings) for value in ("900", "400", "alice", "mallory"))


@pytest.mark.parametrize(
    ("shown", "run", "same"),
    [
        (900, 900.0, True),
        ([{"a": 1e20}], [{"a": 10**20}], True),
        (1, True, False),
        (0, False, False),
        ("1", 1, False),
        (2**53 + 1, float(2**53), False),
        ([1, 2], [2, 1], False),
        ("x" * 5000, "x" * 5000, True),
        ("x" * 5000 + "a", "x" * 5000 + "b", False),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_which_values_are_the_same(shown, run, same):
    result = check(*allowed(action=pay(value=shown)), ran(action=pay(value=run), cites=1))
    assert rules(result) == ([] if same else ["ACK003"])
    assert result.actions[0].executed.sha256 == identity(pay(value=run))


def test_a_denied_number_cannot_be_rerun_as_a_float():
    assert rules(check(*refused(action=pay(cents=9)), proposed(2, pay(cents=9.0)), ran(2, pay(cents=9.0)))) == [
        "ACK007"
    ]


def test_sessions_in_one_file_do_not_mix():
    other = [proposed(session="t"), ran(session="t"), event(ev.SessionEnd, session="t")]
    result = check(*refused()[:3], *other, refused()[3])
    assert [(item.session_id, item.finding.rule_id) for item in result.findings] == [("t", "ACK001")]
    assert result.inputs[0].session_ids == ("s", "t")


def test_a_missing_end_is_about_the_session_not_its_last_action():
    [item] = check_events([*allowed(), ran(cites=1)]).findings
    assert (item.finding.location.line, item.subject, item.finding.tier) == (4, None, Tier.BACKLOG)


def test_usage_and_records():
    result = check(*allowed(), ran(cites=1), *refused(2, CLEAN), proposed(3, REFUND), ran(3, REFUND))
    assert [(use.subject.name, use.runs, use.allowed_runs, use.denials) for use in result.usage] == [
        ("shell:run", 1, 1, 1),
        ("billing:issue-refund", 1, 0, 0),
    ]
    assert result.uncovered == ("billing:issue-refund",)
    assert [(record.ran, record.allowed, record.denied, record.blocked) for record in result.actions] == [
        (True, True, False, False),
        (False, False, True, True),
        (True, False, False, False),
    ]
    assert [moment.what for moment in result.actions[1].timeline] == ["proposed", "requested", "denied", "blocked"]
    assert check_events([*allowed(), ran(cites=1), END]).actions == ()


def test_inputs_are_hashed_and_counted():
    path = CORPUS / "versions" / "schema-2.jsonl"
    [source] = check_files(path).inputs
    assert (source.path, source.event_count) == (path.name, 12)
    assert source.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    ("action", "need", "policy", "expected"),
    [
        (REFUND, Need.POLICY, {}, []),
        (REFUND, Need.REQUIRED, {}, ["ACK001"]),
        (REFUND, Need.REQUIRED, {"require_for": ()}, ["ACK001"]),
        (MAKE, Need.EXCUSED, {}, []),
        (MAKE, Need.EXCUSED, {"require_for": ("shell:*",)}, ["ACK001"]),
    ],
)
def test_the_code_refines_the_policy(action, need, policy, expected):
    assert rules(check(proposed(action=action), ran(action=action), refine=lambda _: need, **policy)) == expected


def test_refine_sees_each_subject_once_with_its_call_site():
    site, seen = ev.CallSite("tools.py", 3), []
    events = [proposed(1, call_site=site), ran(1), proposed(2), ran(2, call_site=site)]
    check(*events, refine=lambda subject: seen.append(subject) or Need.POLICY)
    assert [subject.call_site for subject in seen] == [site]


def test_an_older_denial_of_another_action_is_found_behind_the_runs_own():
    own = [proposed(2), asked(2), decided("deny", 2), ran(2)]
    assert found(check(*refused(1), *own, require_for=())) == [("ACK002", 8), ("ACK007", 8)]


def test_times_at_the_end_of_the_calendar_do_not_overflow():
    late = {"session_id": "s", "timestamp": ev.now().replace(year=9999, month=12, day=31, hour=23, minute=59)}
    allow = ev.ApprovalDecision(action_id="a1", approval_id="p1", decision="allow", **late)
    assert rules(check(proposed(), asked(), allow, ran(cites=1))) == []


def test_only_the_first_few_changed_fields_are_named():
    result = check(*allowed(action=pay(**{f"k{n:03}": n for n in range(500)})), ran(action=pay(), cites=1))
    assert "parameters.k006, parameters.k007 and others than" in messages(result)
