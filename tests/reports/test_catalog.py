import pytest

from auditor import catalog
from auditor.config import Config
from auditor.pipeline import audit
from scripts import rule_docs

CODE_RULES = [rule for rule in catalog.all_rules() if rule.reads == "code"]


def test_the_generated_docs_are_current():
    for path, text in rule_docs.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run: python scripts/rule_docs.py"


def test_files_are_named_after_their_rules_and_twins_are_mutual():
    assert (len(CODE_RULES), len(catalog.rule_ids())) == (7, 16)
    for rule_id in catalog.rule_ids():
        rule = catalog.rule(rule_id)
        assert rule.id == rule_id
        assert all(rule_id in catalog.rule(twin).twins for twin in rule.twins)


def scan_example(folder, rule, text):
    path = folder / {"python": "agent.py", "typescript": "agent.ts"}[rule.examples.language]
    path.write_text(text, encoding="utf-8")
    report = audit([path], root=folder, config=Config())
    assert (report.gaps, report.warnings) == ((), ())
    return [finding.rule_id for finding in report.findings]


@pytest.mark.parametrize("rule", CODE_RULES, ids=lambda rule: rule.id)
def test_the_failing_example_breaks_that_rule_alone(tmp_path, rule):
    assert scan_example(tmp_path, rule, rule.examples.failing) == [rule.id]


@pytest.mark.parametrize("rule", CODE_RULES, ids=lambda rule: rule.id)
def test_the_passing_example_breaks_none(tmp_path, rule):
    assert scan_example(tmp_path, rule, rule.examples.passing) == []
