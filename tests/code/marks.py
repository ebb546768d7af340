"""Reads the expectations that are marked in corpus/code, and compares them with a scan.

python -m tests.code.marks [FOLDER ...]   prints every unmet mark and unmarked finding, known gaps too
--promote                                 turns known gaps that now pass into plain marks
--demote                                  turns unmet marks into known gaps
"""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

from auditor.code.result import CodeScan
from auditor.model import Site
from tests.code.support import CORPUS, REPOSITORY, cases, scan_folder

MARK = re.compile(r"^\s*(?:#|//|\{/\*) (?P<todo>todo)?(?P<kind>ruleid|ok): (?P<value>[\w-]+)")
NO_FINDING = "none"  # `ok: none`: the code need not be listed as a site


@dataclass(frozen=True)
class Mark:
    path: str
    line: int  # of the comment; the site starts on the next line
    kind: str
    value: str
    todo: bool


@dataclass(frozen=True)
class Result:
    """A mark, or a finding that no mark speaks of, with what the scan said there."""

    path: str
    line: int
    mark: Mark | None
    got: str
    met: bool = False
    noisy: bool = False  # something was reported where nothing should be

    def __str__(self) -> str:
        expected = self.mark.value if self.mark else "no finding"
        return f"{self.path}:{self.line}: expected {expected}, got {self.got}"


def marks_in(case: Path) -> list[Mark]:
    return [
        Mark(file.relative_to(case).as_posix(), number, match["kind"], match["value"], bool(match["todo"]))
        for file in sorted(case.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
        for number, text in enumerate(file.read_text(encoding="utf-8").split("\n"), 1)
        if (match := MARK.match(text))
    ]


def sites_at(mark: Mark, scan: CodeScan) -> list[Site]:
    """The sites that start on the line below the mark, or else the smallest one that holds that line."""
    line = mark.line + 1
    holding = [
        (span, site) for site in scan.sites for span in (site.location, *site.spans) if span.holds(mark.path, line)
    ]
    if starting := [site for span, site in holding if span.line == line]:
        return list(dict.fromkeys(starting))
    return [site for _, site in sorted(holding, key=lambda pair: pair[0].last_line - pair[0].line)[:1]]


def compare(case: Path, scan: CodeScan) -> list[Result]:
    results, spoken_of = [], set()
    for mark in marks_in(case):
        sites = sites_at(mark, scan)
        findings = [finding for finding in scan.findings if finding.site in sites]
        spoken_of.update(findings)
        rules = [finding.rule_id for finding in findings]
        if mark.kind == "ruleid":
            met = rules == [mark.value] and any(
                span.holds(findings[0].location.path, findings[0].location.line) for span in findings[0].site.spans
            )
        else:
            met = not rules and (mark.value == NO_FINDING or {site.verdict for site in sites} == {mark.value})
        got = "; ".join(f"{finding.rule_id} ({finding.message})" for finding in findings)
        got = got or "; ".join(f"{site.verdict} ({site.reason})" for site in sites) or "no site"
        results.append(Result(mark.path, mark.line + 1, mark, got, met, noisy=mark.kind == "ok" and bool(rules)))
    results += [
        Result(found.location.path, found.location.line, None, f"{found.rule_id} ({found.message})", noisy=True)
        for found in scan.findings
        if found not in spoken_of
    ]
    return results


def set_todo(case: Path, mark: Mark, todo: bool) -> None:
    file = case / mark.path
    lines = file.read_text(encoding="utf-8").split("\n")
    prefix = "todo" if todo else ""
    lines[mark.line - 1] = re.sub(r"(?:todo)?(ruleid|ok):", rf"{prefix}\1:", lines[mark.line - 1], count=1)
    file.write_text("\n".join(lines), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[CORPUS], help="cases, or groups of cases")
    parser.add_argument("--promote", action="store_true")
    parser.add_argument("--demote", action="store_true")
    arguments = parser.parse_args()
    met = unmet = 0
    for case in cases():
        if not any(case.is_relative_to(folder.resolve()) for folder in arguments.folders):
            continue
        shown, scan = case.relative_to(REPOSITORY), scan_folder(case)
        for failure in scan.failures:
            print(f"{shown}/{failure.path}: not analysed: {failure.reason}")
        for result in compare(case, scan):
            met, unmet, mark = met + result.met, unmet + (not result.met), result.mark
            if not result.met:
                print(f"{shown}/{result}{' [todo]' if mark and mark.todo else ''}")
            if mark and mark.todo == result.met:
                if arguments.promote if result.met else arguments.demote:
                    set_todo(case, mark, todo=not result.met)
                elif result.met:
                    print(f"{shown}/{result.path}:{result.line}: passes now; run with --promote")
    print(f"{met} met, {unmet} unmet")
    return 1 if unmet or not met else 0


if __name__ == "__main__":
    raise SystemExit(main())
