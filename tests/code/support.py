from functools import cache
from pathlib import Path
from textwrap import dedent, indent

from auditor.code.options import CodeOptions
from auditor.code.result import CodeScan
from auditor.code.scan import scan
from tests.inputs.support import REPOSITORY, write

CORPUS = REPOSITORY / "corpus" / "code"


def cases() -> list[Path]:
    return sorted(path for path in CORPUS.glob("*/*") if path.is_dir())


def case_id(case: Path) -> str:
    return case.relative_to(CORPUS).as_posix()


@cache
def scan_folder(folder: Path) -> CodeScan:
    """A folder that does not change, scanned as a project of its own."""
    return scan([folder], folder, CodeOptions(), jobs=0)


def scan_files(root: Path, files: dict[str, str], **options) -> CodeScan:
    write(root, {path: dedent(text).lstrip("\n") for path, text in files.items()})
    result = scan([root], root, CodeOptions(**options), jobs=0)
    assert result.failures == ()
    return result


def verdicts(result: CodeScan) -> dict[str, str]:
    """Each site's name with the rule that it breaks, or else its verdict."""
    rules = {finding.site: finding.rule_id for finding in result.findings}
    return {site.name: rules.get(site, site.verdict.value) for site in result.sites}


UNASKED = "comm-no-intent-handshake"


def python_tool(body: str, head: str = "", decorator: str = "@function_tool") -> str:
    """A module with one tool, `act(path)`, whose body is `body`."""
    imports = "import os\nfrom agents import function_tool"
    return f"{imports}\n{head}\n{decorator}\ndef act(path: str):\n{indent(body, '    ')}\n"
