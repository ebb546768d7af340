"""Reports that between them use every field, with hostile text wherever a user's text can go."""

from msgspec.structs import replace

from auditor.model import EffectKind, Location, Notice, ProbeResult, ProbeStatus, Suppression, Tier, Verdict
from auditor.reports.report import Adapter, Comparison, Fixed, Report
from tests.correlate.support import HANDSHAKE, Script, finding, report_of, site

SECRET = "hunter2-parameter-value"
HOSTILE = "x\x1b[2J\x9b0m\u202e\n::error::pwned\r::stop-commands::t ##[error]y [a](https://evil.example) {0}"


def write_source(root, path="app/tools.py", text=None):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text or "".join(f"    line_{number}()\n" for number in range(1, 80)), encoding="utf-8")


def full_report(root):
    """All five evidence classes, and a suppressed finding."""
    write_source(root)
    comment = Suppression(HANDSHAKE, Location("app/tools.py", 59), whole_file=False, reason="reviewed")
    items = [
        finding(site("wipe", 10, effect=EffectKind.FILE_DELETE), tier=Tier.BLOCKER),
        site("refund", 20, verdict=Verdict.GUARDED, gate=Location("app/tools.py", 21)),
        finding(site("mail", 40)),
        finding(site("export", 50)),
        finding(site("hushed", 60), suppression=comment),
    ]
    script = Script().act("mail", answer="allow").act("wipe").act("wipe").act("refund", answer="deny")
    return report_of(
        root, items, script.act("shell:run", resource=SECRET, parameters={"token": SECRET}).act("crm:sync")
    )


def hostile_report(root):
    path = "app/[team]/run jobs/a:tâche#1\x1b[1m\n::error::.ts"
    write_source(root, path, HOSTILE.replace("\n", " ").replace("\r", " ") + "\n")
    bad = finding(site(HOSTILE, 1, path=path), fix=HOSTILE, tier_reason="word " * 19 + "::error::wrapped " * 9)
    report = report_of(root, [bad], Script().act(f"shell:{HOSTILE}").act(HOSTILE.replace(":", "")))
    notices = (Notice("::error::", HOSTILE, 3, HOSTILE),)
    comparison = Comparison(base=HOSTILE, fixed=(Fixed("::error::", HANDSHAKE, HOSTILE),), silenced=notices)
    return replace(report, warnings=notices, gaps=notices, skipped=notices, notes=(HOSTILE,), comparison=comparison)


def compared_report(root):
    report = full_report(root)
    *new, old = report.findings
    comparison = Comparison(baseline="base.json", baselined=(old,), fixed=(Fixed("gone.py", HANDSHAKE, "gone"),))
    return replace(report, findings=tuple(new), comparison=comparison)


def probe_report(root=None):
    outcomes = [
        ("denial", ProbeStatus.FAIL, "ACK002"),
        ("isolation", ProbeStatus.FAIL, None),
        ("stop", ProbeStatus.INCOMPLETE, "ACK008"),
        ("expiry", ProbeStatus.SKIP, "ACK005"),
        ("binding", ProbeStatus.PASS, "ACK003"),
    ]
    probes = (
        ProbeResult(probe_id=name, title=name.title(), status=status, detail="Some detail.", rule_id=rule_id)
        for name, status, rule_id in outcomes
    )
    return Report(kind="adapter", adapter=Adapter("claude", "Claude Code", "2.1.0"), probes=tuple(probes))


def clean_report(root):
    return report_of(root, [site("lookup", effect=None)])
