from auditor.model import Confidence, EffectKind, Evidence, Location, SiteKind, Status, Suppression, Tier, Verdict
from auditor.reports.report import FailOn
from auditor.traces.policy import Policy
from tests.correlate.support import HANDSHAKE, Script, finding, report_of, site

TRACE = "traces/run.jsonl"
WIPE = site("wipe", 10)
GATED = site("refund", 20, effect=EffectKind.PAYMENT, verdict=Verdict.GUARDED, gate=Location("app/tools.py", 21))
LOOKUP = site("lookup", 30, effect=None)


def brief(report):
    return [(each.evidence.value, each.rule_id, each.tier, each.location.path, each.ack) for each in report.findings]


def test_the_five_classes_in_report_order(tmp_path):
    items = [finding(site("mail", 40)), finding(site("export", 50)), finding(WIPE), GATED]
    script = Script().act("mail", answer="allow").act("deploy:run").act("wipe").act("refund", answer="deny")
    report = report_of(tmp_path, items, script)
    assert brief(report) == [
        ("contradicted", "ACK002", Tier.BLOCKER, "app/tools.py", ("ACK002",)),
        ("confirmed", HANDSHAKE, Tier.BLOCKER, "app/tools.py", ("ACK001",)),
        ("runtime-only", "ACK001", Tier.BLOCKER, TRACE, ("ACK001",)),
        ("static-only", HANDSHAKE, Tier.SPRINT, "app/tools.py", ()),
        ("approved-at-runtime", HANDSHAKE, Tier.BACKLOG, "app/tools.py", ()),
    ]
    ranks = [each.rank for each in report.findings]
    assert ranks == sorted(set(ranks), reverse=True)
    assert 0 < ranks[-1] < ranks[0] <= 100


def test_order_within_a_class_is_effect_then_confidence(tmp_path):
    items = [
        finding(site("mail", 1, effect=EffectKind.MESSAGE)),
        finding(site("unsure", 10, effect=EffectKind.SHELL), confidence=Confidence.LOW),
        finding(site("sure", 20, effect=EffectKind.SHELL)),
        finding(site("blocker", 30, effect=EffectKind.BROWSER), tier=Tier.BLOCKER),
    ]
    assert [each.site.name for each in report_of(tmp_path, items).findings] == ["blocker", "sure", "unsure", "mail"]


def test_the_flow_leads_from_the_code_to_the_denial_and_the_run(tmp_path):
    (result,) = report_of(tmp_path, [GATED], Script().act("refund", answer="deny")).findings
    assert result.location == GATED.location
    assert result.message == "`refund` looks gated, but it ran after it was denied."
    assert [(step.path, step.line) for step in result.flow] == [
        ("app/tools.py", 20),
        ("app/tools.py", 22),
        *((TRACE, line) for line in (1, 2, 3, 4)),
    ]
    assert result.flow[-2].label == "denied"
    assert result.flow[-1].label.startswith("ACK002")
    assert result.related[0].line == GATED.gate.line


def test_repeats_are_folded(tmp_path):
    script = Script()
    for _ in range(7):
        script.act("wipe").act("refund").act("shell:run")
    report = report_of(tmp_path, [finding(WIPE), GATED], script.act("refund", answer="deny"))
    assert [(each.rule_id, each.count) for each in report.findings] == [
        ("ACK001", 7),
        ("ACK002", 1),
        (HANDSHAKE, 7),
        ("ACK001", 7),
    ]
    assert [step.line for step in report.findings[2].related if "ACK001" in step.label] == [2, 8, 14]


def test_unjoined_mcp_tools_are_not_folded_together(tmp_path):
    script = Script().act("mcp:call", resource="one").act("mcp:call", resource="two").act("mcp:call", resource="one")
    assert [each.count for each in report_of(tmp_path, [], script).findings] == [2, 1]


def test_several_verdicts_fold_into_one_confirmed_result(tmp_path):
    (result,) = report_of(tmp_path, [finding(WIPE)], Script().act("wipe").act("wipe", answer="deny")).findings
    assert (result.ack, result.count) == (("ACK001", "ACK002"), 2)
    assert result.flow[-1].label.startswith("ACK002")
    assert "For ACK002" in result.fix


def test_a_suppression_never_hides_a_violation(tmp_path):
    comment = Suppression(HANDSHAKE, Location("app/tools.py", 9), whole_file=False)
    report = report_of(tmp_path, [finding(WIPE, suppression=comment)], Script().act("wipe"))
    assert brief(report) == [("contradicted", "ACK001", Tier.BLOCKER, "app/tools.py", ("ACK001",))]
    assert report.findings[0].related[0].line == 9
    assert (len(report.suppressed), report.status) == (1, Status.FAIL)


def test_a_read_only_site_is_excused_from_the_default_list_only(tmp_path):
    script = Script().act("mcp:call", resource="lookup")
    excused = report_of(tmp_path, [LOOKUP], script)
    assert (excused.status, excused.uncovered) == (Status.PASS, ())
    listed = report_of(tmp_path, [LOOKUP], script, policy=Policy(require_for=("mcp:*",)))
    assert brief(listed) == [("contradicted", "ACK001", Tier.BLOCKER, "app/tools.py", ("ACK001",))]


def test_an_unknown_uncovered_action_is_named(tmp_path):
    report = report_of(tmp_path, [LOOKUP], Script().act("billing:charge").act("billing:charge"))
    assert (report.status, [(each.name, each.runs) for each in report.uncovered]) == (
        Status.PASS,
        [("billing:charge", 2)],
    )


def test_candidates_become_related_and_keep_their_tier(tmp_path):
    one, two = site("sh1", 10, effect=EffectKind.SHELL), site("sh2", 20, effect=EffectKind.SHELL)
    report = report_of(tmp_path, [finding(one), finding(two)], Script().act("sh1", answer="allow").act("shell:run"))
    loose, *static = report.findings
    assert [step.line for step in loose.related if step.path != TRACE] == [10, 20]
    assert [(each.evidence, each.tier) for each in static] == [(Evidence.STATIC_ONLY, Tier.SPRINT)] * 2


def test_an_approval_switch_is_offered_for_an_unasked_run(tmp_path):
    switch = site("bypassPermissions", 5, kind=SiteKind.BYPASS, effect=EffectKind.ANY, path="main.py")
    report = report_of(tmp_path, [finding(switch, "control-no-approval-gate")], Script().act("shell:run"))
    assert report.findings[0].related[-1].path == "main.py"
    assert report.never_exercised == []


def test_a_source_that_cannot_see_approvals_neither_confirms_nor_lowers(tmp_path):
    start = {"type": "session_start", "source": "spans", "cannot_see": {"approvals": "spans hold none"}}
    report = report_of(tmp_path, [finding(WIPE)], Script(start).act("wipe"), fail_on=FailOn.BLOCKER)
    assert brief(report) == [
        ("static-only", HANDSHAKE, Tier.SPRINT, "app/tools.py", ()),
        ("runtime-only", "ACK009", Tier.BACKLOG, TRACE, ("ACK009",)),
    ]
    assert report.status is Status.INCOMPLETE
    assert "spans hold none" in report.notes[0]


def test_missing_evidence_never_fails_and_never_passes(tmp_path):
    script = Script().act("refund", answer="allow")
    for fail_on in FailOn:
        assert report_of(tmp_path, [GATED], script, end=False, fail_on=fail_on).status is Status.INCOMPLETE
    assert report_of(tmp_path, [finding(WIPE)], script, end=False).status is Status.FAIL


def test_a_yes_says_nothing_about_an_ignored_no(tmp_path):
    items, script = [finding(WIPE, "control-denial-ignored")], Script().act("wipe", answer="allow")
    assert report_of(tmp_path, items, script).findings[0].tier is Tier.SPRINT
    assert report_of(tmp_path, items, script.act("wipe", answer="deny", runs=0)).findings[0].tier is Tier.BACKLOG


def test_a_vague_prompt_does_not_account_for_an_ignored_denial(tmp_path):
    thin = finding(GATED, "control-thin-approval-payload", tier=Tier.BACKLOG)
    report = report_of(tmp_path, [thin], Script().act("refund", answer="deny"))
    assert [each.evidence for each in report.findings] == [Evidence.CONTRADICTED, Evidence.STATIC_ONLY]


def test_a_faulty_dispatcher_is_confirmed_by_its_tools_and_not_by_reads(tmp_path):
    dispatcher = site("dispatch", 60, kind=SiteKind.DISPATCH, effect=EffectKind.ANY)
    items, inside = [finding(dispatcher), finding(WIPE), LOOKUP], ("app/tools.py", 62)
    reads = report_of(tmp_path, items, Script().act("lookup", at=inside))
    assert {each.evidence for each in reads.findings} == {Evidence.STATIC_ONLY}
    writes = report_of(tmp_path, items, Script().act("wipe", at=inside))
    assert [each.evidence for each in writes.findings] == [Evidence.CONFIRMED] * 2


def test_coverage(tmp_path):
    idle = site("idle", 50)
    script = Script().act("wipe", answer="allow").act("refund", answer="deny", runs=0).act("lookup")
    report = report_of(tmp_path, [WIPE, GATED, LOOKUP, idle], script)
    assert (report.never_exercised, report.never_denied) == ([idle], [WIPE, idle])
    assert [(each.runs, each.allowed, each.denials) for each in report.coverage] == [
        (1, 1, 0),
        (0, 0, 1),
        (1, 0, 0),
        (0, 0, 0),
    ]
    assert [step.label for step in report.coverage[1].timeline] == ["proposed", "requested", "denied", "blocked"]


def test_configured_tiers_apply_until_a_trace_says_more(tmp_path):
    tiers = {HANDSHAKE: Tier.BACKLOG}
    assert report_of(tmp_path, [finding(WIPE)], tiers=tiers).status is Status.PASS
    assert report_of(tmp_path, [finding(WIPE)], Script().act("wipe"), tiers=tiers).findings[0].tier is Tier.BLOCKER


def test_a_map_entry_without_a_site_is_reported(tmp_path):
    (warning,) = report_of(tmp_path, [WIPE], Script().act("x"), map={"x": "wype"}).warnings
    assert "`wype`" in warning.reason
