import re
import subprocess
import sys

import pytest

from speedstats import Library
from tests.library.games import NOON, folder_of, history, loss, row, times, win, wins


def test_import_sums_up_and_names_the_new_best(cli, library, tmp_path):
    library.add(win(5), history(row(3, bbbv=9), row(4)))
    result = cli("import", folder_of(tmp_path, wins(2, 4, 5)))
    assert result.status == 0
    assert (
        "Added 1 game. 1 game now has both its replay and its history row. 1 game was already" in result.out
    )
    assert re.search(r"best: 2.00 s .* old best was 3.00 s", result.out)


def test_import_reports_a_bad_file_after_storing_the_rest(cli, tmp_path):
    result = cli(
        "import", folder_of(tmp_path, wins(1) | {"bad.avf": b"rubbish"}), tmp_path / "gone", "--json"
    )
    (record,) = result.records
    assert [record[key] for key in ("added", "merged", "duplicates", "failed")] == [1, 0, 0, 2]
    assert (result.status, len(result.errors)) == (1, 2)


def test_import_explains_a_games_web_address(cli):
    result = cli("import", "https://example.invalid/game/123")
    assert result.status == 1
    assert "does not open web pages" in result.errors[0]


def test_import_takes_a_tables_level_and_columns(cli, library, tmp_path):
    (tmp_path / "t.csv").write_bytes(b"Dauer;Notiz\n61,5;gut\n")
    assert cli("import", tmp_path / "t.csv", "--level", "expert", "--column", "time_s=Dauer").status == 0
    assert times(library) == [61.5]


def test_the_library_option_comes_before_the_environment(cli, library, samples, tmp_path):
    cli("import", samples / "typed.json", "--library", tmp_path)
    assert (len(Library(tmp_path)), len(library)) == (1, 0)


@pytest.mark.parametrize(
    "args",
    [
        ("import", "x.csv", "--column", "time_s"),
        ("import", "x.csv", "--level", "nonsense"),
        ("import", "--watch", "no such folder"),
        ("runs", "--sort", "nonsense"),
        ("runs", "--since", "2025-13"),
        ("export", "out.xlsx"),
        ("remove",),
        ("rebuild", "--zone", "nonsense"),
        ("players", "--rival", "nobody"),
    ],
    ids=" ".join,
)
def test_wrong_usage_is_one_line(cli, args):
    result = cli(*args)
    assert (result.status, len(result.errors), result.out) == (2, 1, "")


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ((), [3, 1, 2]),
        (("--reverse",), [2, 1, 3]),
        (("--sort", "time_s"), [2, 3, 1]),
        (("--sort", "bbbv_per_s", "--result", "won", "--limit", "1"), [2]),
        (("--level", "expert"), []),
    ],
)
def test_runs_are_filtered_sorted_and_limited(cli, library, args, expected):
    library.add(win(2), loss(1, NOON.replace(day=2)), win(3, NOON.replace(day=3)))
    assert [record["time_s"] for record in cli("runs", "--json", *args).records] == expected


def test_runs_shows_replays_and_history_rows(cli, library):
    assert "no games yet" in cli("runs").err
    ids = library.add(win(2), history(row(3))).ids
    result = cli("runs")
    assert all(id in result.out for id in ids)
    assert "2 of 2 games" in result.err


def test_pb_is_the_best_run_with_a_replay_and_says_so(cli, library):
    row_id, _ = library.add(history(row(1)), win(2)).ids
    result = cli("analyze", "pb:beginner", "--json")
    assert result.records[0]["time_s"] == 2
    assert "has no replay" in result.err
    assert "so it has no replay" in cli("analyze", row_id).errors[0]


def test_remove_undo_rebuild_and_export(cli, library, tmp_path):
    ids = library.add(win(2)).ids
    assert cli("remove", "last", "--json").records == [{"removed": ids}]
    assert cli("rebuild", "--json").records[0]["runs"] == 0
    assert cli("remove", "--undo", "--json").records == [{"restored": ids}]
    assert cli("export", tmp_path, "--json").records[0]["exported"] == 1


def test_players_lists_and_marks_names(cli, library, tmp_path):
    cli("import", "--rival", folder_of(tmp_path, wins(1)))
    library.add(win(2, player="[red]Simulated Bo"))
    whose = [(record["player"], record["rival"]) for record in cli("players", "--json").records]
    assert whose == [("[red]Simulated Bo", False), ("Simulated Ada", True)]
    assert "[red]Simulated Bo" in cli("players", "--mine", "ada").out
    assert library.rivals == ()


def test_watch_prints_a_line_for_each_new_replay(cli, monkeypatch, tmp_path):
    def one_game_and_ctrl_c(library, *folders, rival, **of_tables):
        yield library.add(win(3))
        yield library.add(win(2))
        raise KeyboardInterrupt

    monkeypatch.setattr(Library, "watch", one_game_and_ctrl_c)
    result = cli("import", "--watch", tmp_path)
    assert result.status == 0
    assert "3BV 2, 1.00 3BV/s" in result.out
    assert re.search(r"best: 2.00 s .* old best was 3.00 s", result.out)


def test_a_watch_reads_tables_as_its_options_say(cli, library, monkeypatch, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    (folder / "times.csv").write_text("Time,3BV\n61500,150\n")
    monkeypatch.setattr("speedstats.library.watch._looks", lambda stop: range(3))
    result = cli("import", "--watch", folder, "--level", "expert", "--unit", "ms")
    assert (result.status, result.errors) == (0, [])
    assert library.runs()[["level", "time_s"]].values.tolist() == [["expert", 61.5]]


def test_a_command_line_is_read_without_numpy():
    """So an import starts its workers first, and they load it at the same time."""
    script = "import sys, speedstats.cli; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_importing_and_listing_load_no_pandas(samples):
    script = (
        "import sys; from speedstats.cli import run\n"
        "assert run(['import', sys.argv[1]]) == run(['runs', '--level', 'expert', '--since', '2000']) == 0\n"
        "assert 'pandas' not in sys.modules"
    )
    child = subprocess.run([sys.executable, "-c", script, samples], capture_output=True)
    assert child.returncode == 0, child.stderr
