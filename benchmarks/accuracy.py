"""Measures precision and recall on the published packages that `benchmarks/labels/` describes.

docs/accuracy.md has the method. The packages are downloaded and scanned; nothing in them is run.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

LABELS = Path(__file__).parent / "labels"
SCORED_RULES = {
    "comm-no-intent-handshake",
    "comm-no-approval-gate",
    "control-no-approval-gate",
    "control-denial-ignored",
    "control-false-read-only",
}
Label = dict[str, Any]


class Outcome(NamedTuple):
    kind: str  # found, missed or false alarm
    place: str


def download(label: Label, store: Path) -> Path:
    name, version = label["package"], label["version"]
    folder = store / f"{label['ecosystem']}-{name.removeprefix('@').replace('/', '-')}-{version}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=store) as temporary:
            work, from_npm = Path(temporary), label["ecosystem"] == "npm"
            wheel_only = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
            npm = ["npm", "pack", "--ignore-scripts", f"{name}@{version}"]
            pip = [sys.executable, "-m", "pip", "download", *wheel_only, f"{name}=={version}"]
            subprocess.run(npm if from_npm else pip, cwd=work, check=True, capture_output=True)
            archive = next(work.iterdir())
            if from_npm:
                shutil.unpack_archive(archive, work / "files", filter="data")
                next((work / "files").iterdir()).rename(folder)
            else:
                shutil.unpack_archive(archive, folder, "zip")
    return folder


def reported(root: Path, folder: str) -> set[tuple[str, int]]:
    command = [sys.executable, "-P", "-m", "auditor", "scan", folder, "--format", "sarif"]
    scan = subprocess.run(command, cwd=root, capture_output=True, check=False)
    if scan.returncode == 2:
        raise SystemExit(f"{root.name}: {scan.stderr.decode()}")
    lines = set()
    for result in json.loads(scan.stdout)["runs"][0]["results"]:
        if result["ruleId"] in SCORED_RULES and result["level"] != "note":
            at = result["locations"][0]["physicalLocation"]
            lines.add((unquote(at["artifactLocation"]["uri"]), at["region"]["startLine"]))
    return lines


def outcomes(label: Label, lines: set[tuple[str, int]]) -> Iterator[Outcome]:
    """A result belongs to the site with the smallest range around it; of equals, to an unguarded one that has none."""
    sites, flagged = label["sites"], set[int]()
    for path, line in sorted(lines):
        around = [
            (last - first, number in flagged, site["verdict"] != "unguarded", number)
            for number, site in enumerate(sites)
            for file, first, last in site["ranges"]
            if file == path and first <= line <= last
        ]
        if around:
            flagged.add(min(around)[-1])
        elif path in label["files"]:
            yield Outcome("false alarm", f"{path}:{line}")
    for number, site in enumerate(sites):
        place = "{}:{} {}: {}".format(*site["ranges"][0][:2], site["name"], site["why"])
        if site["verdict"] == "unguarded":
            yield Outcome("found" if number in flagged else "missed", place)
        elif number in flagged and site["verdict"] != "unclear":
            yield Outcome("false alarm", place)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", type=Path, default=sorted(LABELS.glob("*/*.json")))
    parser.add_argument("--store", type=Path, required=True, help="a folder outside the checkout for the packages")
    parser.add_argument("--verbose", action="store_true", help="list the misses and false alarms")
    options = parser.parse_args()
    options.store.mkdir(parents=True, exist_ok=True)
    totals: dict[str, Counter[str]] = {}
    for file in options.labels:
        label = json.loads(file.read_bytes())
        total = totals.setdefault(file.parent.name, Counter())
        total.update(packages=1, sites=len(label["sites"]))
        for kind, place in outcomes(label, reported(download(label, options.store), label["scan"])):
            total[kind] += 1
            if options.verbose and kind != "found":
                print(f"{kind}: {label['package']} {place}")
    for name, total in totals.items():
        precision, recall = (total["found"] / max(1, total["found"] + total[n]) for n in ("false alarm", "missed"))
        print(f"{name}: precision {precision:.3f}, recall {recall:.3f}, {dict(total)}")


if __name__ == "__main__":
    main()
