"""A rule in words: for `explain`, for SARIF help and for the docs, all from the rule's YAML file."""

from auditor import catalog
from auditor.catalog import Rule
from auditor.reports.page import Page, toned


def rule_plain(rule: Rule) -> str:
    return f"{rule.summary}\n\n{rule.why}\n\nFix: {rule.fix}"


def rule_markdown(rule: Rule) -> str:
    examples = rule.examples
    return "\n\n".join(
        [
            f"{rule.summary} {rule.why}",
            f"**Fix.** {rule.fix}",
            f"Fails:\n\n```{examples.language}\n{examples.failing.rstrip()}\n```",
            f"Passes:\n\n```{examples.language}\n{examples.passing.rstrip()}\n```",
            f"Standards, for information only: {'; '.join(rule.named_standards)}.",
        ]
    )


def explanation(rule: Rule, *, colour: bool = False) -> str:
    """What `ax-audit explain` prints."""
    page = Page(colour=colour)
    page.line((f"{rule.id}: {rule.title}", "bold"))
    twins = f"; {'code' if rule.reads == 'traces' else 'runtime'} twins: {', '.join(rule.twins)}" if rule.twins else ""
    page.paragraph(toned(rule.tier), ", ", text=f"{rule.severity} severity; found in {rule.reads}{twins}", indent=0)
    page.gap()
    page.paragraph(text=rule.summary)
    for title, text in (("Why it matters", rule.why), ("Fix", rule.fix)):
        page.gap()
        page.line((title, "bold"))
        page.paragraph("  ", text=text)
    for title, tone, example in (("Fails", "red", rule.examples.failing), ("Passes", "green", rule.examples.passing)):
        page.gap()
        page.line((title, tone), f" ({rule.examples.language})")
        for line in example.splitlines():
            page.line("    ", line)
    page.gap()
    page.line(("Standards", "bold"))
    for line in (*rule.named_standards, catalog.STANDARDS_NOTE):
        page.line("  ", line)
    return page.text()


def rule_list(*, colour: bool = False) -> str:
    """What `ax-audit rules` prints."""
    page = Page(colour=colour)
    rules = catalog.all_rules()
    for reads in ("code", "traces"):
        group = [rule for rule in rules if rule.reads == reads]
        width = max(len(rule.id) for rule in group)
        page.gap()
        page.line((f"In {reads}", "bold"))
        for rule in group:
            page.line(f"  {rule.id:{width}}  ", toned(rule.tier, 15), "  ", rule.title)
    page.gap()
    page.line("`ax-audit explain RULE` shows one rule with a failing and a passing example.")
    return page.text()


def rule_json(rule: Rule) -> dict[str, object]:
    fields = ("id", "title", "summary", "why", "fix", "tier", "severity", "twins", "standards")
    return {name: getattr(rule, name) for name in fields}
