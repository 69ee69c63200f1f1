import io
import os
import subprocess
import sys
import zipfile

import pytest

import speedstats as ss
from speedstats.formats.reading import split
from speedstats.workers import Workers
from tests.library.archives import rar5, seven_zip

NAME = "王小明"


def zip_of(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


@pytest.fixture
def replay(desk, samples):
    path = desk / "初级" / f"{NAME}.json"
    ss.write(ss.read(samples / "beginner_9x9_nf_won.json").replace(player=NAME), path)
    return path


def test_analyze_expands_a_wildcard_and_names_the_player(speedstats, replay):
    [game] = speedstats("analyze", r"初级\*.json", "--json")
    assert (game["player"], game["result"], game["level"]) == (NAME, "won", "beginner_9x9")
    speedstats("analyze", replay, r"初级\没有.avf", status=1)


def test_zip_rar_and_7z_are_imported_by_workers_and_make_a_report(speedstats, desk, samples):
    with zipfile.ZipFile(samples / "career.zip") as career:
        days = [career.read(name) for name in career.namelist()[:15]]
    (desk / "比赛").mkdir()
    for first, (ending, pack) in enumerate({"zip": zip_of, "rar": rar5, "7z": seven_zip}.items()):
        members = {f"高级/第{number}天.evfs": day for number, day in enumerate(days[first::3])}
        (desk / "比赛" / f"{NAME}.{ending}").write_bytes(pack(members))
    games = sum(len(list(split(day))) for day in days)

    # Every Python that starts leaves a mark: the command, the tracker that loky runs, and each worker.
    (marks := desk / "marks").mkdir()
    (marks / "sitecustomize.py").write_text("import os\nopen(f'{__file__}.{os.getpid()}.pid', 'w').close()\n")
    search_path = os.pathsep.join([str(marks), *filter(None, [os.environ.get("PYTHONPATH")])])
    [summary] = speedstats("import", "比赛", "--json", PYTHONPATH=search_path)
    assert (summary["added"], summary["failed"]) == (games, 0)
    assert len(list(marks.glob("*.pid"))) > 2 or os.cpu_count() == 1
    assert len(ss.Library()) == games

    speedstats("report", "报告.html")
    assert '<img src="data:image/png' in (desk / "报告.html").read_text(encoding="utf-8")


def test_workers_do_a_share_of_the_work():
    with Workers(1) as workers:
        assert len({pid for _, pid in workers.map(lambda _: os.getpid(), range(200))}) == 2


def test_a_quoted_folder_that_ends_in_a_backslash_is_found(desk, replay):
    command = f'"{sys.executable}" -m speedstats import "{replay.parent}\\"'  # as PowerShell passes it
    assert subprocess.run(command, input=b"", capture_output=True, timeout=300).returncode == 0
    assert list(ss.Library().runs().player) == [NAME]
