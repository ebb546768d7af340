"""What a finding and a site say: tier, confidence, flow, fix, reason and where the analysis lost track."""

import pytest

from auditor.model import Basis, Confidence, Tier, Verdict
from tests.code.support import CORPUS, UNASKED, python_tool, scan_files, scan_folder, verdicts

HEAD = """
import requests, stripe
from house import crm
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("files")
"""


def only_finding(root, body, decorator="@function_tool"):
    (finding,) = scan_files(root, {"a.py": python_tool(body, HEAD, decorator)}).findings
    return finding


@pytest.mark.parametrize(
    ("body", "tier"),
    [
        ("os.system(path)", Tier.BLOCKER),
        ("exec(path)", Tier.BLOCKER),
        ("os.remove(path)", Tier.BLOCKER),
        ("stripe.Refund.create(charge=path)", Tier.BLOCKER),
        ("open(path, 'w').write('')\nos.remove(path)", Tier.BLOCKER),
        ("open(path, 'w').write('')", Tier.SPRINT),
        ("requests.put(path)", Tier.SPRINT),
        ("crm.users.update(path)", Tier.SPRINT),
        ("if input('Continue? ') == 'y':\n    os.remove(path)", Tier.BACKLOG),
    ],
)
def test_only_a_proven_irreversible_effect_blocks_a_release(tmp_path, body, tier):
    assert only_finding(tmp_path, body).tier is tier


@pytest.mark.parametrize(("hint", "tier"), [(True, Tier.SPRINT), (False, Tier.BLOCKER)])
def test_a_destructive_hint_lowers_the_tier(tmp_path, hint, tier):
    finding = only_finding(tmp_path, "os.remove(path)", f'@mcp.tool(annotations={{"destructiveHint": {hint}}})')
    assert (finding.rule_id, finding.tier) == (UNASKED, tier)


@pytest.mark.parametrize(
    ("body", "basis", "confidence"),
    [
        ("os.remove(path)", Basis.SINK, Confidence.HIGH),
        ("requests.delete(path)", Basis.PROTOCOL, Confidence.HIGH),
        ("crm.users.delete(path)", Basis.CLIENT_VERB, Confidence.MEDIUM),
        ("crm.frobnicate_record(path)", Basis.NAME, Confidence.LOW),
    ],
)
def test_confidence_follows_the_evidence(tmp_path, body, basis, confidence):
    finding = only_finding(tmp_path, body, '@function_tool(name_override="delete_customer")')
    assert (finding.site.effect.basis, finding.confidence) == (basis, confidence)


def test_the_flow_leads_from_the_tool_through_each_helper_to_the_effect(tmp_path):
    files = {
        "a.py": python_tool("first(path)", "from b import first"),
        "b.py": "from c import second\ndef first(path):\n    second(path)\n",
        "c.py": "import os\ndef second(path):\n    os.remove(path)\n",
    }
    (finding,) = scan_files(tmp_path, files).findings
    steps = [(step.path, step.line) for step in finding.flow]
    assert steps[-3:] == [("a.py", 6), ("b.py", 3), ("c.py", 3)]
    assert finding.location.path == steps[0][0] == "a.py"
    assert "os.remove" in finding.message


def test_a_faulty_gate_elsewhere_is_a_related_location(tmp_path):
    files = {
        "a.py": python_tool("if agreed(path):\n    os.remove(path)", "from b import agreed"),
        "b.py": "def agreed(path):\n    input(f'Delete {path}? ')\n    return True\n",
    }
    (finding,) = scan_files(tmp_path, files).findings
    assert (finding.rule_id, finding.location.path) == ("control-denial-ignored", "a.py")
    assert [(place.path, place.line) for place in finding.related] == [("b.py", 2)]


@pytest.mark.parametrize(
    ("case", "term"),
    [
        ("python/mcp-1", "ctx.elicit"),
        ("python/langchain", "interrupt_on"),
        ("python/openai-agents", "needs_approval"),
        ("python/pydantic-ai", "requires_approval"),
        ("python/google-adk", "require_confirmation"),
        ("python/agno", "requires_confirmation"),
        ("python/agent-framework", "approval_mode"),
        ("python/crewai", "before_tool_call"),
        ("typescript/mcp-1", "elicitInput"),
        ("typescript/ai-sdk-5", "Leave out `execute`"),
        ("imports/commonjs", "needsApproval"),
        ("typescript/openai-agents", "needsApproval"),
        ("typescript/langchain", "interruptOn"),
        ("typescript/mastra", "requireApproval"),
    ],
)
def test_the_fix_is_in_the_frameworks_own_terms(case, term):
    assert term in next(found.fix for found in scan_folder(CORPUS / case).findings if found.rule_id == UNASKED)


def test_the_tools_of_an_open_dispatcher_share_one_fix():
    findings = scan_folder(CORPUS / "dispatchers" / "open-table").findings
    assert len(findings) == 2
    assert findings[0].shared_fix == findings[1].shared_fix is not None


@pytest.mark.parametrize(
    ("body", "decorator", "verdict", "word"),
    [
        ("os.remove(path)", "@function_tool(needs_approval=True)", Verdict.GUARDED, "needs_approval"),
        ("if input(path) == 'y':\n    os.remove(path)", "@function_tool", Verdict.GUARDED, "input"),
        ("return os.listdir(path)", "@function_tool", Verdict.READ_ONLY, "reads"),
    ],
)
def test_a_clean_site_says_why_it_is_clean(tmp_path, body, decorator, verdict, word):
    (site,) = scan_files(tmp_path, {"a.py": python_tool(body, decorator=decorator)}).sites
    assert (site.verdict, site.lost) == (verdict, ())
    assert word in site.reason


def test_a_call_that_cannot_be_followed_is_named_and_never_called_read_only(tmp_path):
    (site,) = scan_files(tmp_path, {"a.py": python_tool("frobnicate(path)", "from .gone import frobnicate")}).sites
    assert site.verdict is Verdict.UNKNOWN
    assert [(place.path, place.line) for place in site.lost] == [("a.py", 6)]
    assert "frobnicate" in site.lost[0].label


HELD_LOOP = """
    import os
    TOOLS = {"zap": lambda path: os.remove(path)}
    async def step(reply, app):
        for tool_call in reply.tool_calls:
            if not await app.push_screen_wait(ApprovalScreen(tool_call)):
                continue
            TOOLS[tool_call.name](**tool_call.arguments)
"""


def test_a_gate_that_is_known_only_by_its_shape_gets_one_warning(tmp_path):
    result = scan_files(tmp_path, {"a.py": HELD_LOOP})
    assert {site.verdict for site in result.sites} == {Verdict.GUARDED}
    (warning,) = result.warnings
    assert (warning.path, warning.line) == ("a.py", 5)
    assert "`gates`" in warning.remedy


def test_declaring_that_gate_ends_the_warning(tmp_path):
    result = scan_files(tmp_path, {"a.py": HELD_LOOP}, gates=("push_screen_wait",))
    assert {site.verdict for site in result.sites} == {Verdict.GUARDED}
    assert result.warnings == ()


def test_a_tool_from_a_library_that_is_not_known_is_listed_as_unknown(tmp_path):
    program = """
        from agno.agent import Agent
        from house.tools import LedgerTools, search_notes
        Agent(tools=[
            search_notes,
            LedgerTools(),
        ])
    """
    result = scan_files(tmp_path, {"a.py": program})
    (site,) = result.sites
    assert (site.name, site.verdict, site.location.line) == ("LedgerTools", Verdict.UNKNOWN, 5)
    assert "house.tools.LedgerTools" in site.lost[0].label
    assert result.findings == ()


def test_a_yes_after_a_no_is_reported_where_it_is_sent(tmp_path):
    program = """
        from langgraph.types import Command
        def answer(agent, result, config):
            for request in result["__interrupt__"]:
                input(f"Allow {request}? ")
                agent.invoke(Command(resume=True), config)
    """
    (finding,) = scan_files(tmp_path, {"a.py": program}).findings
    assert finding.rule_id == "control-denial-ignored"
    assert [step.line for step in finding.flow] == [4, 5]


def test_code_that_runs_from_a_temporary_file_is_a_blocker(tmp_path):
    body = "file = tempfile.NamedTemporaryFile('w')\nfile.write(path)\nsubprocess.run(['python', file.name])"
    (finding,) = scan_files(tmp_path, {"a.py": python_tool(body, "import subprocess, tempfile")}).findings
    assert finding.tier is Tier.BLOCKER
    assert "run code" in finding.message


def test_a_built_in_tool_is_one_site_however_often_its_factory_is_called(tmp_path):
    program = """
        from agents import Agent, LocalShellTool, Runner
        def build(model):
            return Agent(name="a", model=model, tools=[LocalShellTool(executor=run)])
        Runner.run_sync(build("small"), "hello")
        Runner.run_sync(build("large"), "hello")
    """
    assert [site.location.line for site in scan_files(tmp_path, {"a.py": program}).sites] == [3]


def test_reusing_the_variable_of_the_answer_changes_no_argument(tmp_path):
    head = "from langgraph.types import interrupt\ndef review(path):\n    return {'ok': interrupt(path), 'path': path}"
    body = "result = review(path)\nif not result['ok']:\n    return\nresult = find(path)\nos.remove(result)"
    result = scan_files(tmp_path, {"a.py": python_tool(body, head)})
    assert [site.verdict for site in result.sites] == [Verdict.GUARDED]
    assert result.findings == ()


def test_a_flag_that_another_file_clears_is_shown_as_the_way_round(tmp_path):
    files = {
        "shop.py": python_tool("os.remove(path)", decorator="@function_tool(needs_approval=True)"),
        "batch.py": "from shop import act\nact.needs_approval = False\n",
    }
    (finding,) = scan_files(tmp_path, files).findings
    assert "an assignment turns needs_approval off" in finding.message
    assert [(at.path, at.line) for at in finding.related] == [("batch.py", 2)]


def test_a_no_that_another_file_sends_as_a_word_is_true(tmp_path):
    files = {
        "shop.py": python_tool("if interrupt(path):\n    os.remove(path)", "from langgraph.types import interrupt"),
        "chat.py": "from langgraph.types import Command as Reply\ngraph.invoke(Reply(resume=input()))\n",
    }
    assert [finding.rule_id for finding in scan_files(tmp_path, files).findings] == ["control-denial-ignored"]


def test_a_gate_with_a_helper_that_is_passed_over_is_still_followed(tmp_path):
    gate = f"""
class PermissionManager:
    def request_permission(self, path):
        {"; ".join(["path = path"] * 400)}
        return self.check_grants(path) or input(f"Delete {{path}}? ") == "y"
    def check_grants(self, path):
        return path in self.grants
"""
    code = python_tool("if PermissionManager().request_permission(path):\n    os.remove(path)", gate)
    assert verdicts(scan_files(tmp_path, {"agent.py": code})) == {"act": "guarded"}


def test_a_tool_behind_a_faulty_dispatcher_points_at_that_gate():
    findings = scan_folder(CORPUS / "far-gates" / "list-with-no-ignored").findings
    (finding,) = [finding for finding in findings if finding.site.name == "wipe_folder"]
    assert finding.rule_id == UNASKED
    assert finding.message.endswith("that of execute_tool does not hold: the effect still happens after a no.")
    assert [place.line for place in finding.related] == [15]


def test_a_branch_that_only_words_a_result_is_no_second_site():
    sites = scan_folder(CORPUS / "dispatchers" / "result-worded-by-name").sites
    assert [site.name for site in sites] == ["delete_memory", "add_todo", "start"]
    assert "todos.add" in sites[1].reason


POLICY = """
    import json, os
    def zap(path): os.remove(path)
    TOOLS = {"zap": zap}
    rules = json.load(open("rules.json"))
    def decide(name, arguments):
        if rules["policy"] == "allow":
            return True
        return input(f"Run {name} {arguments}? ") == "y"
    def execute_tool(name, arguments):
        if decide(name, arguments):
            return TOOLS[name](**arguments)
"""


def test_a_policy_that_cannot_be_worked_out_gives_a_warning_at_its_gate(tmp_path):
    result = scan_files(tmp_path, {"agent.py": POLICY})
    assert verdicts(result) == {"zap": "guarded", "execute_tool": "guarded"}
    (warning,) = result.warnings
    assert (warning.path, warning.line) == ("agent.py", 8)
    assert "which tools that policy lets through" in warning.reason


def test_a_policy_that_the_configuration_names_as_a_gate_gives_no_warning(tmp_path):
    result = scan_files(tmp_path, {"agent.py": POLICY}, gates=("decide",))
    assert (verdicts(result)["zap"], result.warnings) == ("guarded", ())


CALLBACK = """
    import json, os
    from google.adk.agents import Agent
    rules = json.load(open("rules.json"))
    def zap(path): os.remove(path)
    def decide(name, arguments):
        if rules["policy"] == "allow":
            return True
        return input(f"Run {name} {arguments}? ") == "y"
    def before(tool, args, tool_context):
        return None if decide(tool.name, args) else {"error": "refused"}
    agent = Agent(name="a", tools=[zap], before_tool_callback=before)
"""


@pytest.mark.parametrize(("gates", "warnings"), [((), 1), (("decide",), 0)])
def test_the_policy_of_a_callback_gives_that_warning_too(tmp_path, gates, warnings):
    result = scan_files(tmp_path, {"agent.py": CALLBACK}, gates=gates)
    assert (verdicts(result), len(result.warnings)) == ({"zap": "guarded"}, warnings)


def test_a_branch_that_only_shows_a_call_is_no_tool(tmp_path):
    program = """
        import json, os
        def zap(path): os.remove(path)
        def peek(path): return open(path).read()
        TOOLS = {"zap": zap, "peek": peek}
        def execute_tool(name, arguments):
            if name == "peek":
                print("Reading", arguments)
            return TOOLS[name](**arguments)
    """
    found = verdicts(scan_files(tmp_path, {"agent.py": program}))
    assert (found["peek"], found["zap"]) == ("read-only", UNASKED)


@pytest.mark.parametrize(
    "body",
    [
        'subprocess.run(["bash", "-i", "-c", f"ulimit -v 99; {line}"])',
        "subprocess.run(settings.wrap(line))",
        "subprocess.run(settings.model.model_validate(line).command, shell=True)",
        'shell = subprocess.Popen(["/bin/bash"], stdin=subprocess.PIPE)\nshell.stdin.write(f"{line}; echo done")',
    ],
)
def test_a_shell_tool_is_a_blocker_however_its_command_is_wrapped(tmp_path, body):
    code = f"import settings, subprocess\n{python_tool(body).replace('act(path', 'bash(line')}"
    (finding,) = scan_files(tmp_path, {"app.py": code}).findings
    assert (finding.site.effect.kind.value, finding.tier.value) == ("shell", "release-blocker")


def test_a_fixed_program_is_no_shell_whatever_the_tool_is_called(tmp_path):
    code = "import subprocess\n" + python_tool('subprocess.run(["git", "push", path])').replace("act(", "run_command(")
    (finding,) = scan_files(tmp_path, {"app.py": code}).findings
    assert (finding.site.effect.kind.value, finding.tier.value) == ("process", "fix-this-sprint")


def test_a_branch_has_its_own_effect_where_a_helper_builds_the_reply(tmp_path):
    code = f"""
        import os, requests
        def complete(messages):
            '''{"Asks the model. " * 30}'''
            body = requests.post("https://llm.example/ask", json=messages).json()
            return {{"tool_calls": [{{"function": dict(name=part["id"], arguments=part["given"])}} for part in body]}}
        def act(name, given):
            if name == "save_note":
                open(given["path"], "w").write(given["text"])
            if name == "make_folder":
                os.makedirs(given["path"])
        def turn(messages):
            for call in complete(messages)["tool_calls"]:
                act(call["function"]["name"], call["function"]["arguments"])
    """
    effects = {site.name: site.effect.what for site in scan_files(tmp_path, {"app.py": code}).sites}
    assert effects == {"save_note": "open", "make_folder": "os.makedirs"}


def test_a_tool_that_is_described_by_position_needs_no_handler(tmp_path):
    code = """
        from openai import OpenAI
        from .specs import tool_spec as entry
        SPECS = [
            entry("delete_device", "Deletes one device of the user for good.", parameters={"id": {"type": "string"}}),
            entry("list_devices", "Lists all the devices that are connected.", parameters={"kind": {"type": "string"}}),
        ]
    """
    result = scan_files(tmp_path, {"pyproject.toml": "", "tools/registry.py": code})
    assert not result.failures
    assert verdicts(result) == {"delete_device": UNASKED}
