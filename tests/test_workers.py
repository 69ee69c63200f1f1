import os
import shutil
import subprocess
import sys
import time
from unittest.mock import Mock

import loky
import pytest

import speedstats as ss
from speedstats.workers import Workers
from tests.library.games import as_bytes
from tests.limits import set_limit
from tools.simulator import Player, simulate

MANY = 500  # more than are held at a time, so that a worker's answers are needed


def doubled(number):
    return 2 * number, os.getpid()


def dies_in_a_worker(parent):
    if os.getpid() != parent:
        os._exit(1)
    return "done"


def test_outcomes_keep_their_order_and_the_work_is_shared():
    with Workers(1) as workers:
        done = list(workers.map(doubled, range(MANY)))
    assert [(task, outcome) for task, (outcome, _) in done] == [(n, 2 * n) for n in range(MANY)]
    assert len({pid for _, (_, pid) in done}) == 2


def test_one_task_needs_no_worker():
    with Workers(1) as workers:
        assert list(workers.map(doubled, [1])) == [(1, (2, os.getpid()))]


def test_the_last_task_does_not_wait_in_a_workers_queue():
    with Workers(1) as workers:
        *_, (_, (_, pid)) = workers.map(doubled, range(3))
    assert pid == os.getpid()


def test_workers_go_on_while_the_caller_is_busy(tmp_path):
    paths = [tmp_path / str(number) for number in range(MANY)]
    with Workers(1) as workers:
        next(outcomes := workers.map(lambda path: time.sleep(0.1) or path.touch(), paths))
        deadline = time.monotonic() + 60
        while not paths[16].exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        outcomes.close()
    assert paths[16].exists() and not paths[20].exists()


def test_a_dead_worker_gets_one_line():
    with Workers(1) as workers, pytest.raises(ss.SpeedstatsError, match="stopped before its work was done"):
        list(workers.map(dies_in_a_worker, [os.getpid()] * MANY))


def test_a_worker_that_cannot_start_gets_one_line(cli, samples, monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(loky, "ProcessPoolExecutor", Mock(side_effect=PermissionError("refused")))
    [line] = cli("clicks", samples / "run.json", samples / "beginner_nf_won.mvf").errors
    assert "could not start a second process (refused)" in line


def test_a_tasks_error_is_raised_as_itself():
    with Workers(1) as workers, pytest.raises(TypeError, match="NoneType"):
        list(workers.map(doubled, [1, None, *range(MANY)]))


def test_an_unguarded_script_runs_once(tmp_path):
    (tmp_path / "task.py").write_text("import os\ndef pid(_): return os.getpid()\n", encoding="utf-8")
    (tmp_path / "script.py").write_text(
        "from speedstats.workers import Workers\n"
        "from task import pid\n"
        "with open(__file__ + '.log', 'a') as log: log.write('ran')\n"
        "with Workers(1) as workers: print(len({found for _, found in workers.map(pid, range(500))}))\n",
        encoding="utf-8",
    )
    child = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, check=True)
    assert child.stdout.split() == [b"2"]
    assert (tmp_path / "script.py.log").read_bytes() == b"ran"


def test_no_task_is_taken_up_while_a_large_one_is_held():
    taken = []
    with Workers(1) as workers:
        tasks = (taken.append(number) or number for number in range(20))
        for task, _ in workers.map(doubled, tasks, is_large=lambda _: True):
            assert taken[-1] == task


def test_workers_end_when_their_parent_dies():
    script = (
        "import os\n"
        "from speedstats.workers import Workers\n"
        "workers = Workers(1)\n"
        "print(len({pid for _, pid in workers.map(lambda _: os.getpid(), range(500))}), flush=True)\n"
        "os._exit(0)\n"
    )
    # The output ends only when no worker is left to hold it open.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).stdout.split() == [
        b"2"
    ]


@pytest.mark.parametrize(
    "line", ["import games", "rebuild", "coach", "clicks games", "leaderboard games", "contest games"]
)
def test_a_command_answers_the_same_with_a_worker(cli, library, samples, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    set_limit(monkeypatch, clicks_in_a_task=20)
    (games := tmp_path / "games" / "entry").mkdir(parents=True)
    for number in range(12):
        padding = b" " * 2**20 * (number % 2)  # or so few small files would be one task
        (games / f"{number}.json").write_bytes(as_bytes(simulate("beginner", Player(), number)) + padding)
    (games / "1 cut off.avf").write_bytes((samples / "expert_nf_won.avf").read_bytes()[:200])
    shared, submit = [], loky.ProcessPoolExecutor.submit

    def sharing(*args):
        shared.append(submit(*args))
        return shared[-1]

    def answer(cores):
        shutil.rmtree(library.folder, ignore_errors=True)
        if "games" not in line:
            library.add(games)
        monkeypatch.setattr(loky, "cpu_count", lambda: cores)
        return cli(*line.split(), "--json")

    monkeypatch.setattr(loky.ProcessPoolExecutor, "submit", sharing)
    alone = answer(1)
    assert alone.records and not shared
    assert answer(2) == alone
    assert len(shared) > 1 and not any(task.exception() for task in shared)
