"""The rule catalogue. Each rule's YAML file is read when that rule is first asked for."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from auditor.data import data_path, load_yaml
from auditor.errors import InputError
from auditor.model import Tier

OWASP_AGENTIC = {
    "ASI02": "Tool Misuse and Exploitation",
    "ASI03": "Identity and Privilege Abuse",
    "ASI09": "Human-Agent Trust Exploitation",
    "ASI10": "Rogue Agents",
}
EU_AI_ACT = {
    12: "Record-keeping",
    13: "Transparency and provision of information to deployers",
    14: "Human oversight",
    15: "Accuracy, robustness and cybersecurity",
}
STANDARDS_NOTE = "These mappings help readers navigate. They certify nothing."


class Examples(Struct, frozen=True, forbid_unknown_fields=True):
    language: str
    failing: str
    passing: str


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    summary: str
    why: str
    fix: str
    tier: Tier
    severity: Literal["critical", "high", "medium", "low"]
    twins: tuple[str, ...]
    owasp: tuple[str, ...]
    eu_ai_act: tuple[int | str, ...]  # 14, or "Art. 14"
    examples: Examples

    @property
    def reads(self) -> str:
        """`code` or `traces`."""
        return "traces" if is_trace_rule(self.id) else "code"

    @property
    def articles(self) -> list[int]:
        return [int(str(article).split()[-1]) for article in self.eu_ai_act]

    @property
    def standards(self) -> list[str]:
        """The mappings as the JSON report lists them."""
        return [*(f"OWASP {risk}" for risk in self.owasp), *(f"EU AI Act Article {n}" for n in self.articles)]

    @property
    def named_standards(self) -> list[str]:
        """The mappings with their titles."""
        return [
            *(f"OWASP Agentic {risk}: {OWASP_AGENTIC[risk]}" for risk in self.owasp),
            *(f"EU AI Act Article {n}: {EU_AI_ACT[n]}" for n in self.articles),
        ]


def is_trace_rule(rule_id: str) -> bool:
    return rule_id.startswith("ACK")


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for kind in ("code", "ack") for path in sorted(data_path("rules", kind).glob("*.yaml"))}


def rule_ids() -> tuple[str, ...]:
    """Code rules, then trace rules. No file is read."""
    return tuple(_files())


@cache
def rule(rule_id: str) -> Rule:
    return msgspec.convert(load_yaml(_files()[rule_id]), Rule)


def all_rules() -> list[Rule]:
    return [rule(rule_id) for rule_id in rule_ids()]


def find_rule(name: str) -> Rule:
    """The rule that a person means by `name`, in any case."""
    for rule_id in rule_ids():
        if rule_id.lower() == name.lower():
            return rule(rule_id)
    remedy = suggestion(name, rule_ids()) or "Run `ax-audit rules` for the list."
    raise InputError(f"there is no rule `{name}`", remedy=remedy)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A question that offers the choice closest to a misspelt word, or nothing."""
    from difflib import get_close_matches

    by_lowered = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lowered, n=1)
    return f"Did you mean `{by_lowered[close[0]]}`?" if close else ""
