import pytest

from auditor.code.options import CodeOptions
from auditor.code.scan import scan_change
from tests.code.support import UNASKED, scan_files, verdicts

FACTORY = """
    import os
    from deepagents import create_deep_agent
    def wipe(path):
        os.remove(path)
    def build(pauses=None):
        return create_deep_agent(tools=[wipe], interrupt_on=pauses)
"""
CAREFUL = "from factory import build\nbuild({'wipe': True})\n"
CARELESS = "from factory import build\nbuild()\n"


@pytest.mark.parametrize(
    ("callers", "expected"),
    [
        ({"app.py": CAREFUL}, "guarded"),
        ({"app.py": CARELESS}, UNASKED),
        ({"app.py": CAREFUL, "batch.py": CARELESS}, "comm-no-approval-gate"),
        ({"app.py": CAREFUL, "tests/test_app.py": CARELESS}, "guarded"),
        ({"app.py": CAREFUL, "site.py": "def build(): pass\nbuild()\n"}, "guarded"),
        ({"app.py": CAREFUL, "site.py": "def publish(pages): pages.build()\n"}, "guarded"),
        ({"app.py": "import factory as f\nf.build(pauses={'wipe': True})\n"}, "guarded"),
        ({"app.py": "from factory import build as make\nmake({'wipe': True})\n"}, "guarded"),
        ({"app.py": CAREFUL, "batch.py": "from factory import build as make\nmake()\n"}, "comm-no-approval-gate"),
        ({f"app{number}.py": CAREFUL for number in range(20)}, "guarded"),
    ],
)
def test_a_factory_is_judged_by_its_callers_in_other_files(tmp_path, callers, expected):
    assert verdicts(scan_files(tmp_path, {"factory.py": FACTORY, "pyproject.toml": "", **callers})) == {
        "wipe": expected
    }


@pytest.mark.parametrize(("name", "before"), [("app.py", CAREFUL.encode()), ("batch.py", None)])
def test_a_change_to_a_caller_alone_brings_a_finding(tmp_path, name, before):
    scan_files(tmp_path, {"factory.py": FACTORY, "pyproject.toml": "", "app.py": CAREFUL, name: CARELESS})
    old, new = scan_change([tmp_path], tmp_path, CodeOptions(), {name: before}, jobs=0)
    assert (len(old.findings), len(new.findings)) == (0, 1)


def test_a_factory_is_followed_however_long_the_tool_that_it_makes(tmp_path):
    code = f'''
        import os
        from google.adk.agents import LlmAgent
        def make_eraser(root):
            def erase(path: str):
                """Remove a file. {"Check it twice. " * 500}"""
                os.remove(path)
            return erase
        def build(root):
            eraser = make_eraser(root)
            return LlmAgent(name="a", tools=[eraser])
    '''
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {"erase": "comm-no-intent-handshake"}


def test_a_factory_whose_tool_has_a_default_name_gives_one_site(tmp_path):
    code = """
        import fs from "fs";
        export function makeEraser(options) {
          return tool({ name: options.name ?? "eraser", description: "d", inputSchema: {},
            callback: (input) => fs.rmSync(input.path) });
        }
        export const eraser = makeEraser(settings.eraser);
    """
    result = scan_files(tmp_path, {"a.ts": code})
    assert [(site.name, site.verdict.value) for site in result.sites] == [("eraser", "unguarded")]


def test_a_callback_that_a_factory_may_leave_out_gets_a_warning(tmp_path):
    code = """
        import os
        from google.adk.agents import LlmAgent
        from house import settings
        def erase(path: str):
            os.remove(path)
        def make_check(pauses):
            if not pauses:
                return None
            def check(tool, args, tool_context):
                return None if input(f"{tool.name} {args}? ") == "y" else {"error": "refused"}
            return check
        agent = LlmAgent(name="a", tools=[erase], before_tool_callback=make_check(settings.pauses))
    """
    result = scan_files(tmp_path, {"app.py": code})
    assert verdicts(result) == {"erase": "guarded"}
    assert ["a policy can skip" in warning.reason for warning in result.warnings] == [True]
