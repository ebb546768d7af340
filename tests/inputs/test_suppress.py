import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.code.parse import parse
from auditor.code.suppress import apply_suppressions, find_suppressions, may_hold_suppressions
from auditor.model import Finding, Location, Site, SiteKind, Tier, Verdict
from tests.inputs.support import source_of

RULE = "comm-no-intent-handshake"
MARK = f"ax-audit-ignore-site:{RULE}"
FORMS = [
    ("a.py", "x = 1  # {}"),
    ("a.py", "x = 1  # noqa: E501  # {}"),
    ("a.py", "def f():\n    x = (1 +  # {}\n2)"),
    ("a.py", "class A:\n    @property\n# {}\n    def b(self): ..."),
    ("a.ts", "//{}"),
    ("a.ts", "f(/* {} */ 1);"),
    ("a.ts", "/**\n * Runs it.\n * {}\n */"),
    ("a.tsx", "const a = <p>{{/* {} */}}</p>;"),
    ("a.vue", "<script>\n// {}\n</script>"),
]
DECOYS = [
    ("a.py", 'x = "# {}"'),
    ("a.py", '"""\n# {}\n"""'),
    ("a.py", 'x = f"\\n{{a}} # {}"'),
    ("a.py", "# Write {} to accept a tool."),
    ("a.ts", "const a = `\n// {}\n`;"),
    ("a.tsx", "const a = <p>// {}</p>;"),
]


def comments_in(rel, text):
    source = source_of(rel, text)
    assert may_hold_suppressions(source.text)
    return find_suppressions(source, parse(source))


def site(first, last, path="a.py"):
    return Site(
        kind=SiteKind.TOOL,
        name=f"{first}-{last}",
        framework="any",
        location=Location(path, first),
        spans=(Location(path, first, end_line=last),),
        verdict=Verdict.UNGUARDED,
        reason="",
    )


def outcome(text, *flagged, clean=(), rel="a.py"):
    """The names of the suppressed sites, and the warnings."""
    findings = [
        Finding(rule_id=RULE, message="", location=s.location, tier=Tier.SPRINT, tier_reason="", fix="", site=s)
        for s in flagged
    ]
    known = {RULE, "control-denial-ignored"}
    findings, warnings = apply_suppressions(findings, comments_in(rel, text), [*flagged, *clean], known)
    return [f.site.name for f in findings if f.suppression], [f"{w.reason} {w.remedy}" for w in warnings]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(FORMS),
    st.booleans(),
    st.integers(0, 3),
    st.text("ab é😀,.()'\"", max_size=20).map(lambda reason: reason.strip(" ,")),
)
def test_every_form_gives_its_rule_reason_and_place(form, whole_file, blank_lines, reason):
    directive = f"ax-audit-ignore{'' if whole_file else '-site'}:{RULE}" + (f", {reason}" if reason else "")
    text = "\n" * blank_lines + form[1].format(directive)
    [found] = comments_in(form[0], text)
    assert (found.rule_id, found.whole_file, found.reason) == (RULE, whole_file, reason)
    place = found.location
    assert text.split("\n")[place.line - 1][place.column - 1 : place.end_column - 1] == directive


@pytest.mark.parametrize(("rel", "form"), DECOYS)
def test_strings_and_prose_do_not_suppress(rel, form):
    assert comments_in(rel, form.format(MARK)) == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(["# note", "@cached", '@retry(\n  ")",\n\n  times=2,  # (\n)']), max_size=4), st.booleans()
)
def test_a_comment_reaches_past_comments_and_decorators_to_one_site(between, span_has_decorators):
    above = "\n".join(["def before(): ...", f"# {MARK}", *between])
    line = above.count("\n") + 2
    target = site(3 if span_has_decorators else line, line)
    text = f"{above}\ndef target(): ...\ndef after(): ..."
    assert outcome(text, site(1, 1), target, site(line + 1, line + 1)) == ([target.name], [])


def test_a_comment_reaches_past_a_doc_comment_and_an_assignment():
    text = f"// {MARK}\n/**\n * Runs.\n */\nconst a =\n  tool();"
    assert outcome(text, site(6, 6, "a.ts"), rel="a.ts") == (["6-6"], [])


@pytest.mark.parametrize(
    "text", [f"# {MARK}\n\ndef f(): ...", f"# {MARK}\nx = 1\ndef f(): ...", f"\nx = 1  # {MARK}\nf()"]
)
def test_a_comment_that_is_not_directly_above_is_stale(text):
    suppressed, [warning] = outcome(text, site(3, 3))
    assert not suppressed and "no site is here" in warning


def test_the_smallest_site_wins_even_if_it_is_clean():
    text = f"\n\nx = 1  # {MARK}\n"
    assert outcome(text, site(1, 9), site(2, 4)) == (["2-4"], [])
    suppressed, [warning] = outcome(text, site(1, 9), clean=[site(2, 4)])
    assert not suppressed and "no such finding" in warning


def test_the_site_below_wins_over_one_that_ends_on_the_comment():
    assert outcome(f"x = 1\n# {MARK}\ny = 2", site(1, 2), site(3, 9)) == (["3-9"], [])


def test_a_file_comment_covers_its_own_file_and_rule():
    sites = site(1, 1), site(5, 6), site(7, 7, "b.py")
    assert outcome(f"\n\n# ax-audit-ignore:{RULE}", *sites) == (["1-1", "5-6"], [])
    assert outcome("# ax-audit-ignore:control-denial-ignored", *sites)[0] == []


@pytest.mark.parametrize(
    ("comment", "words"),
    [(":comm-no-intent-handshak", f"Did you mean {RULE}?"), ("", "names no rule"), (":ACK001", "runtime violation")],
)
def test_a_comment_with_no_usable_rule_is_a_warning(comment, words):
    suppressed, [warning] = outcome(f"# ax-audit-ignore{comment}", site(1, 2))
    assert not suppressed and words in warning
