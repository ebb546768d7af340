"""Writes docs/rules.md and docs/standards.md from the files in rules/. Run: python scripts/rule_docs.py"""

from pathlib import Path

from auditor import catalog
from auditor.catalog import Rule
from auditor.reports.rule_text import rule_markdown

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = "<!-- Generated from rules/ by scripts/rule_docs.py. Edit those files, then run it. -->"


def link(rule_id: str, page: str = "") -> str:
    return f"[`{rule_id}`]({page}#{rule_id.lower()})"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def overview(rules: list[Rule], twins: str) -> str:
    rows = [[link(rule.id), rule.summary, rule.tier, ", ".join(map(link, rule.twins))] for rule in rules]
    return table(["rule", "what it reports", "default tier", twins], rows)


def rules_page() -> list[str]:
    rules = catalog.all_rules()
    return [
        "# Rules",
        GENERATED,
        "`ax-audit rules` lists the rules, and `ax-audit explain RULE` prints one. A twin is the rule that shows the "
        "same fault on the other side, in code or in a trace.",
        "## In code",
        overview([rule for rule in rules if rule.reads == "code"], "runtime twins"),
        "A site gets at most one of the rules other than `control-thin-approval-payload`: the most specific. A proven "
        "path to an irreversible effect (shell, code, delete, payment, deploy) raises the tier to `release-blocker`, "
        "unless an MCP tool declares it with `destructiveHint`. [Traces](cross-reference.md) and the "
        "[configuration](configuration.md#tiers) can also change a tier.",
        "## In traces",
        overview([rule for rule in rules if rule.reads == "traces"], "code twins"),
        "The trace format and these nine rules come from the AgentAck project; [traces.md](traces.md) has the details.",
        *(f"## {rule.id}\n\n**{rule.title}** ({rule.severity} severity). {rule_markdown(rule)}" for rule in rules),
    ]


def standards_page() -> list[str]:
    def rules_with(wanted: object) -> str:
        rules = [rule for rule in catalog.all_rules() if wanted in (*rule.owasp, *rule.articles)]
        return ", ".join(link(rule.id, "rules.md") for rule in rules)

    return [
        "# Standards mapping",
        GENERATED,
        f"{catalog.STANDARDS_NOTE} A PASS is no evidence of compliance, and these articles of the AI Act apply only to "
        "systems that it classes as high-risk. `ax-audit explain`, each JSON finding's `standards` and each SARIF "
        "rule's tags carry the same mappings.",
        "## OWASP Top 10 for Agentic Applications (2026)",
        table(["risk", "title", "rules"], [[k, title, rules_with(k)] for k, title in catalog.OWASP_AGENTIC.items()]),
        "No rule addresses the other six risks.",
        "## EU AI Act (Regulation 2024/1689)",
        table(
            ["article", "title", "rules"], [[str(n), title, rules_with(n)] for n, title in catalog.EU_AI_ACT.items()]
        ),
    ]


def pages() -> dict[Path, str]:
    made = {"rules.md": rules_page(), "standards.md": standards_page()}
    return {DOCS / name: "\n\n".join(blocks) + "\n" for name, blocks in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
