import os
import signal
import subprocess
import sys
import time

import pytest

from auditor.code import pool
from auditor.code.pool import run_jobs
from auditor.errors import InputError
from auditor.model import Notice
from tests.inputs.support import REPOSITORY
from tests.inputs.workers import Worker

PLAIN = [f"item{number}" for number in range(600)]
ANSWERS = {item: item.upper() for item in PLAIN}


@pytest.mark.parametrize("jobs", [None, 0, 1, 2, 7])
def test_results_come_in_the_order_of_the_items(jobs):
    results, failures = run_jobs(Worker, PLAIN, jobs=jobs)
    assert (list(results.items()), failures) == (list(ANSWERS.items()), [])


def test_progress_ends_at_the_total():
    seen = []
    run_jobs(Worker, PLAIN, progress=lambda *counts: seen.append(counts))
    assert seen == sorted(seen) and seen[-1] == (600, 600)
    assert run_jobs(Worker, []) == ({}, [])


@pytest.mark.parametrize(("jobs", "fork"), [(1, True), (3, True), (2, False)])
def test_each_bad_item_is_named_and_all_others_come_back(jobs, fork, monkeypatch):
    monkeypatch.setattr(pool, "_CAN_FORK", fork)
    bad = {
        "segfault": "crashed its worker process (Segmentation fault",
        "raise": "KeyError: 'lost' (tests.inputs.workers, line",
        "exit": "exit status 0",
        "unpicklable": "could not be analysed",
        "recurse:100000": "nested too deeply",
    }
    items = list(PLAIN)
    for position, item in zip((0, 50, 51, 300, 700), bad, strict=True):
        items.insert(position, item)
    results, failures = run_jobs(Worker, items, jobs=jobs)
    assert results == ANSWERS
    assert {notice.path: bad[notice.path] in notice.reason for notice in failures} == dict.fromkeys(bad, True)


@pytest.mark.parametrize(
    ("item", "limit", "reason"), [("hang", {"seconds": 2}, "2 seconds"), ("grow", {"memory": 10**8}, "0.1 GB")]
)
def test_limits(item, limit, reason):
    results, [notice] = run_jobs(Worker, [*PLAIN[:9], item, *PLAIN[9:]], jobs=2, **limit)
    assert (results, notice.path) == (ANSWERS, item)
    assert reason in notice.reason


def test_an_unreadable_item_keeps_its_own_words():
    assert run_jobs(Worker, ["refuse"]) == ({}, [Notice("refuse", "is odd", 3, "Mend it.")])


def test_an_item_is_not_blamed_for_what_earlier_ones_left_behind():
    results, failures = run_jobs(Worker, [*PLAIN[:9], "only-when-fresh", *PLAIN[9:]], jobs=1)
    assert (len(results), failures) == (601, [])


def test_deep_recursion_has_the_stack_that_it_needs():
    assert run_jobs(Worker, ["recurse:2500"]) == ({"recurse:2500": 2500}, [])


def test_a_process_makes_one_worker_and_takes_items_in_order():
    results, _ = run_jobs(Worker, [f"who:{number}" for number in range(900)], jobs=1)
    [pid] = {pid for pid, _ in results.values()}
    assert pid != os.getpid()
    assert [count for _, count in results.values()] == list(range(1, 901))


def test_slow_items_in_one_stretch_are_shared_out():
    slow = [f"slow:{number}" for number in range(30)]
    results, _ = run_jobs(Worker, slow + PLAIN, jobs=2)
    assert len({results[item][0] for item in slow}) == 2


def test_an_error_in_setting_up_is_raised():
    def refuse():
        raise InputError("bad table", remedy="Mend it.")

    with pytest.raises(InputError, match="bad table"):
        run_jobs(refuse, PLAIN)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run_jobs(lambda: 1 / 0, PLAIN)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_no_worker_outlives_its_parent(tmp_path, ending):
    script = f"""
import signal
from auditor.code.pool import run_jobs
from tests.inputs.support import REPOSITORY
from tests.inputs.workers import Worker
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run_jobs(Worker, [{f"wait:{tmp_path}"!r}] * 2, jobs=2)
except KeyboardInterrupt:
    pass
"""
    root = REPOSITORY
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE, process_group=0) as parent:
        wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
        if ending == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        assert parent.communicate(timeout=30)[1] == b""
    wait_until(lambda: not any(is_running(path.name) for path in tmp_path.iterdir()))
