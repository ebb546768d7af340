"""The labels behind the accuracy figures, and the way in which they are scored."""

import json
from collections import Counter

from benchmarks.accuracy import LABELS, outcomes


def site(verdict, first, last):
    return {"name": "a", "why": "", "verdict": verdict, "ranges": [["a.py", first, last]]}


def test_a_result_counts_once_for_the_smallest_site_around_it():
    sites = [site("unguarded", 1, 50), site("guarded", 10, 20), site("unguarded", 60, 70), site("unclear", 80, 90)]
    lines = {("a.py", 15), ("a.py", 61), ("a.py", 62), ("a.py", 85), ("a.py", 99), ("unlabelled.py", 1)}
    kinds = Counter(kind for kind, _ in outcomes({"sites": sites, "files": ["a.py"]}, lines))
    assert kinds == {"found": 1, "missed": 1, "false alarm": 2}


def test_each_package_is_pinned_labelled_once_and_has_known_verdicts():
    labels = [json.loads(file.read_bytes()) for file in LABELS.glob("*/*.json")]
    assert len({(label["ecosystem"], label["package"]) for label in labels}) == len(labels) > 0
    assert all(label["version"][0].isdigit() for label in labels)
    verdicts = {site["verdict"] for label in labels for site in label["sites"]}
    assert verdicts == {"unguarded", "guarded", "read-only", "unclear"}
