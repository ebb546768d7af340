from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.correlate.rank import fingerprinted
from tests.correlate.support import HANDSHAKE, Script, finding, report_of, site

KINDS = st.tuples(
    st.sampled_from([HANDSHAKE, "control-denial-ignored"]), st.sampled_from(["a.py", "b.py"]), st.sampled_from("xyz")
)


def prints(kinds, gaps, order=None):
    """The fingerprint of each of `kinds`, laid out down the files with these gaps and handed over in `order`."""
    line, findings = 0, []
    for number, ((rule_id, path, key), gap) in enumerate(zip(kinds, gaps, strict=False)):
        line += gap
        findings.append(finding(site(f"tool{number}", line, path=path), rule_id, content_key=key))
    by_name = {each.site.name: each.fingerprint for each in fingerprinted((order or list)(findings))}
    return [by_name[f"tool{number}"] for number in range(len(kinds))]


GAPS = st.lists(st.integers(1, 500), min_size=13, max_size=13)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(KINDS, max_size=12), GAPS, GAPS, KINDS)
def test_distinct_and_unmoved_by_shifts_order_and_later_additions(kinds, gaps, other_gaps, added):
    before = prints(kinds, gaps)
    assert len(set(before)) == len(kinds)
    assert prints(kinds, other_gaps, reversed) == before
    *kept, new = prints([*kinds, added], other_gaps)
    assert kept == before
    assert new not in before


def test_an_alert_keeps_its_identity_when_a_trace_confirms_it(tmp_path):
    items = [finding(site("wipe"))]
    (static,), (confirmed,) = (report_of(tmp_path, items, script).findings for script in (None, Script().act("wipe")))
    assert static.fingerprint == confirmed.fingerprint


def test_a_violation_keeps_its_identity_when_the_trace_is_recorded_again(tmp_path):
    scripts = Script().act("shell:run"), Script().act("fs:read").act("shell:run").act("shell:run")
    first, second = (report_of(tmp_path, [], script).findings[0] for script in scripts)
    assert (first.location.line, second.location.line) == (2, 4)
    assert first.fingerprint == second.fingerprint


def test_released_fingerprints_do_not_change():
    assert fingerprinted([finding(site("wipe"))])[0].fingerprint == "4c729ad4fb20c7f591f8fdacbf89aac6:1"
