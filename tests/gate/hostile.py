"""A report in which every untrusted field holds the same hostile text."""

from auditor.model import Edit, Evidence, Location, Notice, ProbeResult, ProbeStatus, Suppression
from auditor.reports.report import Comparison, Fixed, Report, Uncovered
from tests.gate.support import finding, site

PAYLOADS = [
    "\n::add-mask::pwned\r::stop-commands::pwned",
    "::error::pwned ##[error]pwned ##vso[task.complete]pwned",
    "%0A::error file=pwned,line=1::x%0D,title=pwned",
    "\x1b[2J\x1b]8;;pwned\x07\x9b31m\u202epwned\u2028\x85\udcff",
    "</code></details></style></script><script>window.pwned=1</script><img src=pwned onerror=window.pwned=1>",
    "\" autofocus onfocus=window.pwned=1 x='` onmouseover=pwned",
    "[pwned](//pwned.invalid) ![pwned](x) www.pwned.invalid https://pwned.invalid <!-- pwned",
    "@pwned `@pwned` `` @pwned ``` @pwned` \\`@pwned\\` #1pwned :pwned: $pwned$ **pwned** _pwned_ ~pwned~ &#64;pwned",
    "\n```\n# pwned\n/merge pwned\n| pwned |\n|---|",
    "{{ 7 * 7 }} {% raise pwned %}",
]


def hostile_report(text, folder):
    (folder / "tool.py").write_bytes(f"{text}\n{text}\n{text}\n".encode(errors="replace"))
    step, notice = Location(text, 1, label=text), Notice(text, text, 1, text)
    words = {"message": text, "tier_reason": text, "fix": text, "evidence": Evidence.STATIC_ONLY}
    sites = site(text, text, reason=text, framework=text), site(text, "tool.py", 2, reason=text, gate=step)
    findings = tuple(finding(at, flow=(step,), related=(step,), edit=Edit(step, text, text), **words) for at in sites)
    hidden = finding(sites[0], suppression=Suppression(text, step, True, text), **words)
    return Report(
        kind="scan",
        root=str(folder),
        findings=findings * 11,
        suppressed=(hidden,),
        comparison=Comparison(
            baseline=text, base=text, unchanged=findings, fixed=(Fixed(text, text, text),), silenced=(notice,)
        ),
        sites=sites,
        warnings=(notice,),
        gaps=(notice,),
        uncovered=(Uncovered(text, 1, step),),
        probes=(ProbeResult(probe_id=text, title=text, status=ProbeStatus.FAIL, detail=text),),
        notes=(text,),
    )
