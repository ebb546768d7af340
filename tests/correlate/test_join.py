import pytest
from msgspec.structs import replace

from auditor.correlate.join import Joiner
from auditor.model import EffectKind, Location, SiteKind, Verdict
from auditor.traces.events import CallSite
from auditor.traces.identity import canonical_names
from auditor.traces.result import Need, Subject
from tests.correlate.support import finding, site

REFUND = site("refund_order", 10, effect=EffectKind.PAYMENT, aliases=("do_refund",))
BUILD = site("build", 20, effect=EffectKind.SHELL)
LOOKUP = site("lookupOrder", 30, effect=None)
DISPATCHER = site("on_tool_call", 50, kind=SiteKind.DISPATCH, effect=EffectKind.SHELL)
SITES = [REFUND, BUILD, LOOKUP, DISPATCHER]


def subject(name, resource=None, at=None):
    tool, _, operation = name.partition(":")
    return Subject(*canonical_names(tool, operation or "call"), resource, CallSite(*at) if at else None)


@pytest.fixture
def join(tmp_path):
    return lambda action, sites=SITES, names=None, findings=(): Joiner(sites, findings, names or {}, tmp_path).join(
        action
    )


@pytest.mark.parametrize(
    "action",
    [
        subject("refund_order"),
        subject("RefundOrder"),
        subject("billing:refund-order"),
        subject("mcp:call", "refund_order"),
        subject("mcp:invoke", "mcp__my_shop__refundOrder"),
        subject("mcp:call", "shop/refund_order"),
        subject("mcp__shop__refund_order"),
        subject("do_refund"),
    ],
)
def test_names(join, action):
    assert (join(action).site, join(action).by) == (REFUND, "name")


@pytest.mark.parametrize(
    ("name", "action"), [("execute_command", "execute_command"), ("bash", "Bash:exec"), ("write_file", "fs:write_file")]
)
def test_names_that_the_trace_reader_rewrites(join, name, action):
    tool = site(name, 70)
    assert join(subject(action), [*SITES, tool]).site == tool


def test_only_an_mcp_resource_is_a_name(join):
    assert join(subject("crm:update", "refund_order")).site is None


def test_a_vague_operation_does_not_match_a_method(join):
    tool = site("sql", 70, aliases=("_run", "__call__"))
    assert join(subject("jobs:run"), [tool]).site is None
    assert join(subject("weather"), [tool, site("call", 80)]).site is None
    assert join(subject("shell:run"), [site("run", 80), BUILD]).site == BUILD


def test_order_is_map_call_site_name_effect(join):
    at_lookup = ("app/tools.py", 31)
    sites = [*SITES, named := site("shell", 70)]
    assert join(subject("shell:run", at=at_lookup), sites, {"shell:run": "refund_order"}).site == REFUND
    assert join(subject("shell:run", at=at_lookup), sites).site == LOOKUP
    assert join(subject("shell:run"), sites).site == named
    assert (join(subject("shell:run")).site, join(subject("shell:run")).by) == (BUILD, "effect")


@pytest.mark.parametrize("key", ["billing:refund", "Billing:*", "billing", "billing:refund:eu_*"])
def test_keys_of_the_map(join, key):
    assert join(subject("billing:refund", "eu-1"), names={key: "app/tools.py::refund_order"}).site == REFUND


def test_the_most_exact_key_wins(join):
    names = {"billing:*": "build", "billing:refund": "refund_order"}
    assert join(subject("billing:refund"), names=names).site == REFUND


def test_several_candidates_are_not_guessed_between(join):
    twin = site("refund_order", path="other/tools.py")
    result = join(subject("refund_order"), [REFUND, twin])
    assert (result.site, result.candidates) == (None, (REFUND, twin))
    assert join(subject("refund_order"), [REFUND, twin], {"refund_order": "other/tools.py::refund_order"}).site == twin
    shells = [BUILD, site("test", 70, effect=EffectKind.SHELL)]
    assert join(subject("shell:run"), shells).candidates == tuple(shells)


def test_the_effect_cannot_overrule_the_name(join):
    twins = [site("deploy", 1), site("deploy", 1, path="b.py")]
    result = join(subject("deploy:run"), [*twins, site("ship", 70, effect=EffectKind.DEPLOY)])
    assert (result.site, result.candidates) == (None, tuple(twins))


@pytest.mark.parametrize(
    "path",
    ["app/tools.py", "./app/tools.py", "{root}/app/tools.py", "/ci/job/app/tools.py", r"C:\job\app\tools.py"],
)
def test_call_sites_from_anywhere(join, tmp_path, path):
    assert join(subject("x", at=(path.format(root=tmp_path), 12))).site == REFUND


def test_call_sites_in_other_files(join, tmp_path):
    (tmp_path / "vendor/app").mkdir(parents=True)
    (tmp_path / "vendor/app/tools.py").touch()
    assert join(subject("x", at=("vendor/app/tools.py", 12))).site is None
    assert join(subject("x", at=("/venv/site-packages/lib/tools.py", 12)), [site("t", path="tools.py")]).site is None


def test_the_function_corrects_a_line_that_has_moved(join):
    assert join(subject("x", at=("app/tools.py", 21, "do_refund"))).site == REFUND


def test_the_innermost_site_holds_the_call(join):
    outer = site("outer", 1, height=100)
    assert join(subject("x", at=("app/tools.py", 12)), [outer, REFUND]).site == REFUND


def test_a_call_site_in_a_dispatcher_still_finds_the_tool(join):
    inside = ("app/tools.py", 52)
    assert (join(subject("refund_order", at=inside)).site, join(subject("refund_order", at=inside)).via) == (
        REFUND,
        DISPATCHER,
    )
    assert join(subject("plugin", at=inside)).site == DISPATCHER


def test_the_shared_fix_names_the_dispatcher(join):
    findings = [finding(REFUND, shared_fix=Location("app/tools.py", 52))]
    assert join(subject("refund_order"), findings=findings).via == DISPATCHER


def test_two_dispatches_in_one_function(join):
    second = replace(DISPATCHER, location=Location("app/tools.py", 54))
    findings = [finding(REFUND, shared_fix=second.location)]
    found = join(subject("refund_order", at=("app/tools.py", 52)), [*SITES, second], findings=findings)
    assert (found.site, found.via) == (REFUND, second)
    assert join(subject("plugin", at=("app/tools.py", 52)), [*SITES, second]).candidates == (DISPATCHER, second)


def test_policy_refinement(tmp_path):
    unknown = site("mystery", 60, effect=None, verdict=Verdict.UNKNOWN)
    gated = site("route", 80, kind=SiteKind.DISPATCH, effect=EffectKind.ANY, verdict=Verdict.GUARDED)
    need = Joiner([*SITES, unknown, gated], (), {}, tmp_path).need
    assert need(subject("refund_order")) is Need.REQUIRED
    assert need(subject("mcp:call", "lookup_order")) is Need.EXCUSED
    assert need(subject("mystery")) is need(subject("elsewhere")) is Need.POLICY
    assert need(subject("plugin", at=("app/tools.py", 52))) is Need.REQUIRED
    assert need(subject("plugin", at=("app/tools.py", 82))) is Need.POLICY
