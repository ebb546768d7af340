"""Times ax-audit beside the parse floor and its peers in one run, and exits 1 if a target is missed.

docs/speed.md describes the workloads and the method.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from measure import AGENTACK, AX_AUDIT, Bench, Command, Cost, Row, report
from traces import check_rows

LANGUAGES = ("python", "typescript")
ROWS = (*LANGUAGES, *(f"diff-{language}" for language in LANGUAGES), "check", "copies", "start")
COPIES = 10
ADDITIONS = {"python": "\n\ndef added():\n    return %d\n", "typescript": "\nexport function added() { return %d; }\n"}
ONE_TOOL = """\
import shutil

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("files")


@mcp.tool()
def remove_folder(path: str) -> None:
    shutil.rmtree(path)
"""


def scan(folder: Path, *options: str) -> Command:
    """Exits 0 whatever it finds. An INCOMPLETE scan has not done all the work, and stops the benchmark."""
    return Command([AX_AUDIT, "scan", ".", "--fail-on", "never", *options], cwd=folder)


def git(repository: Path, *arguments: str) -> None:
    settings = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *settings, *arguments], cwd=repository, env=environment, check=True, capture_output=True)


class Table:
    """Each public method measures one kind of row."""

    def __init__(self, bench: Bench, workloads: Path, floor: Path, diplomat: Path | None) -> None:
        self._bench, self._workloads, self._floor_script, self._diplomat = bench, workloads, floor, diplomat
        self._cold = cache(self._measure_cold)

    def rows(self, name: str) -> Iterator[Row]:
        if name in LANGUAGES:
            return self.cold(name)
        if name.startswith("diff-"):
            return self.diff(name.removeprefix("diff-"))
        if name == "check":
            return check_rows(self._bench, self._workloads)
        return self.copies() if name == "copies" else self.start()

    def cold(self, language: str) -> Iterator[Row]:
        ours, floor = self._cold(language)
        yield Row(f"`scan` of `{language}/`", ours, "the floor", floor, 1.5)
        if self._diplomat and language == "python":
            command = Command([self._diplomat, self._workloads / language], self._bench.scratch)
            yield Row("`scan` of `python/`", ours, "diplomat-agent", *self._bench.compare(command, runs=1))

    def diff(self, language: str) -> Iterator[Row]:
        repository = Path(shutil.copytree(self._workloads / language, self._bench.scratch / f"diff-{language}"))
        for arguments in (["init"], ["add", "--force", "."], ["commit", "--message", "Workload"]):
            git(repository, *arguments)
        changed, numbers = self._file_with_a_site(repository), count()
        committed = changed.read_bytes()

        def edit() -> None:
            """Differs each time, so that no run finds its own state in the cache."""
            changed.write_bytes(committed + (ADDITIONS[language] % next(numbers)).encode())

        cold = replace(scan(repository, "--diff", "HEAD"), prepare=edit)
        warm = replace(cold, cached=True)
        self._bench.output(warm)
        *ours, floor = self._bench.compare(warm, cold, self._floor(repository))
        for cost, state in zip(ours, ("warm cache", "no cache"), strict=True):
            yield Row(f"`scan --diff` of `{language}/`, one file changed, {state}", cost, "the floor", floor, 1)

    def copies(self) -> Iterator[Row]:
        folder = self._bench.scratch / "copies"
        for number in range(COPIES):
            shutil.copytree(self._workloads / "python", folder / f"copy{number}")
        one, _ = self._cold("python")
        (ten,) = self._bench.compare(scan(folder), runs=1)
        yield Row("`scan` of ten copies of `python/`", ten, "one copy", one, 12, 1500)

    def start(self) -> Iterator[Row]:
        folder = self._bench.scratch / "small"
        folder.mkdir()
        (folder / "server.py").write_text(ONE_TOOL)
        commands = Command([AX_AUDIT, "--version"]), scan(folder), Command([AGENTACK, "--version"])
        version, small, peer = self._bench.compare(*commands, runs=5 * self._bench.runs)
        yield Row("`--version`", version, "`agentack --version`", peer, 1.5)
        yield Row("`scan` of one small file", small, "`agentack --version`", peer, 4)

    def _floor(self, folder: Path) -> Command:
        return Command([sys.executable, self._floor_script, folder])

    def _measure_cold(self, language: str) -> list[Cost]:
        commands = scan(self._workloads / language), self._floor(self._workloads / language)
        ours, floor = (self._bench.output(command).strip().rpartition("\n")[2] for command in commands)
        print(f"{language}/: {ours} The floor: {floor}", file=sys.stderr)
        return self._bench.compare(*commands)

    def _file_with_a_site(self, repository: Path) -> Path:
        """The middle one by name, or of those named after tools. A change to just any file would be too easy."""
        listed = self._bench.output(Command([AX_AUDIT, "sites", ".", "--format", "json"], cwd=repository))
        paths = sorted({site["path"] for site in json.loads(listed)["result"]["sites"]})
        sources = [path for path in paths if path.endswith((".py", ".ts"))]
        about_tools = (path for path in repository.rglob("*tool*") if path.suffix in (".py", ".ts"))
        sources = sources or sorted(path.relative_to(repository).as_posix() for path in about_tools)
        if not sources:
            sys.exit(f"{repository.name} needs a workload with a tool in it")
        return repository / sources[len(sources) // 2]


def existing(text: str) -> Path:
    if not (path := Path(text).absolute()).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", type=existing, help="holds python/, typescript/, 100k.jsonl and 1m.jsonl")
    parser.add_argument("floor", type=existing, help="a script that parses every file in the folder that it is given")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="the rows to measure (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="the fastest run counts (default: 3)")
    parser.add_argument("--diplomat", type=existing, metavar="PROGRAM", help="also time this diplomat-agent, once")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(Bench(Path(scratch), options.runs), options.workloads, options.floor, options.diplomat)
        return report(row for name in dict.fromkeys(options.rows) for row in table.rows(name))


if __name__ == "__main__":
    sys.exit(main())
