"""What Windows does differently, imitated. CI also has mypy check every call against Windows' own set."""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import speedstats as ss
from speedstats.cli import main
from tests.library.games import as_bytes, win, wins, zipped
from tests.system import Clock, leave_pictures_blank

NAME = "王 Murański 😀"
# Each runs in a folder that `desk` fills.
COMMANDS = (
    "analyze 扫雷/*.json --board --clicks",
    "analyze 扫雷/nothing*.avf",
    "analyze last --plot 图.png",
    "convert last 扫雷/out.rawvf",
    "import 扫雷/*",
    "runs",
    "players",
    "bests",
    "progress",
    "export 扫雷/all.csv",
    "export 导出",
    "rank 扫雷/表.csv --times 2 13 45 --save 表",
    "leaderboard --out 扫雷/club.csv",
    "compare last 扫雷/王.json",
    "review last",
    "solve last --at 1",
    "coach",
    "replay last --html 看.html",
    "metrics",
    "remove last",
    "remove --undo",
    "rebuild",
    "play --help",
)


@pytest.fixture
def desk(tmp_path, samples, library, monkeypatch):
    folder = tmp_path / "扫雷"
    ss.write(ss.read(samples / "beginner_9x9_nf_won.json").replace(player=NAME), folder / "王.json")
    table = (samples / "made_up_ranking.csv").read_text(encoding="utf-8").replace("Made-up", NAME)
    (folder / "表.csv").write_text(table, encoding="utf-8")
    library.add(folder / "王.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPEEDSTATS_DEBUG", "1")


def run_all():
    for command in COMMANDS:
        with pytest.raises(SystemExit) as ending:
            main(command.split())
        assert (command, ending.value.code) == (command, int("nothing" in command))


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_no_command_trips_on_a_consoles_code_page(desk, code_page, monkeypatch):
    leave_pictures_blank(monkeypatch)
    console = io.TextIOWrapper(io.BytesIO(), code_page, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stderr", console)
    run_all()
    assert "Mura" in console.buffer.getvalue().decode(code_page)


def open_files():
    found = set()
    for handle in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            found.add(handle.readlink())
    return found


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="open files are listed through /proc")
def test_no_command_replaces_or_deletes_a_file_that_it_has_open(desk, monkeypatch):
    touched = []

    def as_on_windows(call):
        def guarded(*paths, **options):
            touched.extend(paths)
            assert open_files().isdisjoint(Path(path).resolve() for path in paths), paths
            return call(*paths, **options)

        return guarded

    for name in ("replace", "rename"):
        monkeypatch.setattr(os, name, as_on_windows(getattr(os, name)))
    monkeypatch.setattr(Path, "unlink", as_on_windows(Path.unlink))
    run_all()
    run_all()  # now every file that is written is there already
    assert len(touched) > len(COMMANDS)


def test_a_file_that_another_program_holds_is_waited_for_and_never_half_written(tmp_path, monkeypatch):
    (target := tmp_path / "run.json").write_bytes(b"old")
    replace, clock, free_at = Path.replace, Clock(monkeypatch), 15

    def held(draft, target):
        if clock.now < free_at:
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(ss.SpeedstatsError, match="close any program"):
        ss.write(win(2), target, force=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
    ss.write(win(2), target, force=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [as_bytes(win(2))]


def test_an_unguarded_script_imports_once_with_no_fork_and_no_default_encoding(tmp_path):
    (tmp_path / "career.zip").write_bytes(zipped(wins(*range(1, 401))))  # enough to share with a worker
    (tmp_path / "script.py").write_text(
        "import os, warnings\nif hasattr(os, 'fork'): del os.fork\n"
        "warnings.filterwarnings('error', category=EncodingWarning, module='speedstats')\n"
        "import speedstats as ss\n"
        "print(ss.Library('library').add('career.zip').added == len(ss.Library('library')) > 100)\n",
        encoding="utf-8",
    )
    strict = ("-X", "warn_default_encoding", "-W", "ignore::EncodingWarning")
    done = subprocess.run([sys.executable, *strict, "script.py"], capture_output=True, cwd=tmp_path)
    assert (done.stdout.split(), done.stderr) == ([b"True"], b"")


def test_the_lists_of_names_that_are_read_in_the_systems_code_page_are_ascii():
    stubs = list(Path(ss.__file__).parent.rglob("*.pyi"))
    assert stubs and all(stub.read_bytes().isascii() for stub in stubs)
