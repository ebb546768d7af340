"""Every case of corpus/code gives what its marks say."""

from pathlib import PurePath

import pytest
from ruamel.yaml import YAML

from auditor.code.options import CodeOptions
from auditor.code.scan import scan
from auditor.model import Verdict
from tests.code.marks import compare, marks_in
from tests.code.support import REPOSITORY, case_id, cases, scan_folder

each_case = pytest.mark.parametrize("case", cases(), ids=case_id)
FRAMEWORKS = [YAML(typ="safe").load(file) for file in sorted((REPOSITORY / "rules" / "frameworks").glob("*.yaml"))]


def faults(case):
    return [r for r in compare(case, scan_folder(case)) if not r.met and not (r.mark and r.mark.todo)]


@each_case
def test_nothing_is_missing(case):
    assert marks_in(case)
    assert scan_folder(case).failures == ()
    assert [str(fault) for fault in faults(case) if not fault.noisy] == []


@each_case
def test_nothing_is_noisy(case):
    assert [str(fault) for fault in faults(case) if fault.noisy] == []


@each_case
def test_known_gaps_are_still_gaps(case):
    closed = [f"{r.path}:{r.line}" for r in compare(case, scan_folder(case)) if r.met and r.mark.todo]
    assert closed == [], "run `python -m tests.code.marks --promote`"


@each_case
def test_the_fast_path_agrees_with_parsing_every_file(case):
    assert scan([case], case, CodeOptions(), jobs=0, exhaustive=True) == scan_folder(case)


@each_case
def test_every_site_and_finding_explains_itself(case):
    result = scan_folder(case)
    assert all(site.reason.endswith(".") for site in result.sites)
    assert all(site.lost for site in result.sites if site.verdict is Verdict.UNKNOWN)
    for finding in result.findings:
        assert finding.site in result.sites
        assert finding.fix and finding.tier_reason and finding.content_key
        for step in (*finding.flow, *finding.related):
            assert step.label
            assert 1 <= step.line <= len((case / step.path).read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize(
    ("framework", "language"),
    [(spec["name"], language) for spec in FRAMEWORKS for language in ("python", "typescript") if language in spec],
)
def test_every_framework_has_failing_and_passing_fixtures_in_each_of_its_languages(framework, language):
    seen = {
        site.verdict
        for case in cases()
        for site in scan_folder(case).sites
        if site.framework == framework and (PurePath(site.location.path).suffix == ".py") == (language == "python")
    }
    assert Verdict.UNGUARDED in seen
    assert seen & {Verdict.GUARDED, Verdict.READ_ONLY}
