from datetime import datetime, timedelta

import pandas as pd
import pytest

from tests.library.games import (
    BOARD,
    NOON,
    as_bytes,
    counts,
    folder_of,
    history,
    loss,
    row,
    snapshot,
    stored,
    times,
    win,
    wins,
)
from tests.support import at, left, run_of

LATER = NOON + timedelta(hours=1)
either_order = pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])


@either_order
@pytest.mark.parametrize("late_s", [0, 1])
@pytest.mark.parametrize("start", [NOON, datetime(2024, 12, 31, 23, 59, 59, 900_000)])
def test_a_row_and_its_replay_are_one_run_with_the_replays_figures(library, order, late_s, start):
    first, second = [history(row(2.5, start, late_s=late_s)), win(2.5, start)][::order]
    (id,) = library.add(first).ids
    assert counts(library.add(second)) == (0, 1, 0, 0)
    assert counts(library.add(first, second)) == (0, 0, 2, 0)
    before = stored(library)
    assert [before[id][key] for key in ("left_clicks", "started_at", "in_history")] == [2, start, True]
    library.disk.table.unlink()
    assert stored(library) == before


@either_order
def test_a_row_and_its_replay_meet_in_one_import(library, order):
    assert counts(library.add([history(row(2)), win(2)][::order])) == (1, 1, 0, 0)


@either_order
@pytest.mark.parametrize("other", [row(2, late_s=3), row(2.01), row(2, bbbv=3)], ids=["date", "time", "3BV"])
def test_a_row_that_differs_is_another_game(library, order, other):
    assert counts(library.add([history(other), win(2)][::order])) == (2, 0, 0, 0)


def test_a_loss_is_not_a_winning_row(library):
    assert counts(library.add(history(row(2)), loss(2))) == (2, 0, 0, 0)


@either_order
def test_a_row_takes_only_one_replay(library, order):
    for source in [history(row(2)), win(2), win(2.001)][::order]:
        library.add(source)
    assert sorted(run["in_history"] for run in stored(library).values()) == [False, True]


@either_order
def test_a_replay_takes_only_one_row(library, order):
    for source in [history(row(2), row(2, late_s=1)), win(2)][::order] * 2:
        library.add(source)
    assert sorted(bool(run["replay"]) for run in stored(library).values()) == [False, True]


def test_a_later_export_adds_only_its_new_rows(library):
    library.add(history(row(2), row(2), row(3)))
    assert counts(library.add(history(row(2), row(2), row(2, LATER), row(3)))) == (1, 0, 3, 0)


def test_what_a_history_cannot_tell_is_null(library):
    library.add(history(row(2)))
    (run,) = stored(library).values()
    assert (run["one_five_clicks"], run["replay"], run["logs_every_game"]) == (None, None, False)
    assert (run["bbbv_per_s"], run["started_at"]) == (1, NOON)


def test_a_bad_row_is_reported_by_line_and_the_rest_are_stored(library):
    (error,) = library.add(history(row(2), row(3).replace("3.00", "soon"), row(4))).errors
    assert "line 3" in str(error)
    assert times(library) == [2, 4]


def test_a_history_that_went_through_a_spreadsheet_is_the_same_games(library):
    clean = history(row(2.5), row(3.25))
    library.add(clean)
    saved = "My games\n\n" + clean.decode().replace(",", ";").replace(".", ",").upper()
    assert counts(library.add(saved.encode("utf-16"))) == (0, 0, 2, 0)


def test_what_the_user_said_of_a_table_holds_in_a_rebuild(library):
    library.add(b"Dauer;Date\n61,5;01/02/2025\n", level="expert", columns={"time_s": "Dauer"}, day_first=True)
    before = stored(library)
    assert [(r["level"], r["time_s"], r["started_at"].month) for r in before.values()] == [
        ("expert", 61.5, 2)
    ]
    library.disk.table.unlink()
    assert stored(library) == before


@either_order
def test_a_removed_game_stays_out_in_its_other_form(library, order):
    first, second = [history(row(2)), win(2)][::order]
    library.remove(*library.add(first).ids)
    assert library.add(second).removed == 1
    assert len(library) == 0


def test_a_replay_left_out_for_a_removal_comes_back_with_the_undo(library, tmp_path):
    first, _ = library.add(history(row(2), row(3))).ids
    library.remove(first)
    assert library.add(folder_of(tmp_path, wins(2))).removed == 1
    library.restore(first)
    assert library.read(first).player == "Simulated Ada"
    assert counts(library.add(tmp_path)) == (0, 0, 1, 0)


def test_a_replay_that_replaces_a_lost_one_keeps_the_runs_date_and_name(library):
    library.add(win(2))
    library.add(history(row(2)))
    (library.disk.files / "000001.zip").unlink()
    library.add(as_bytes(win(2, None, None)))
    run = library.find("last")
    assert (run["started_at"], run["player"], run["in_history"]) == (NOON, "Simulated Ada", True)


@either_order
def test_the_corpus_career_is_8275_runs(library, corpus, tmp_path, order):
    first, second = [corpus / "career" / "replays", corpus / "career" / "stats_csv.csv"][::order]
    assert library.add(first).errors == []
    assert counts(library.add(second))[1:] == (2000, 0, 0)
    assert counts(library.add(first, second)) == (0, 0, 10275, 0)
    frame = pd.read_parquet(library.folder / "runs")
    assert len(frame) == frame["id"].nunique() == 8275
    library.disk.table.unlink()
    assert library.rebuild() == []
    rebuilt = pd.read_parquet(library.folder / "runs")
    pd.testing.assert_frame_equal(*(f.set_index("id").sort_index() for f in (rebuilt, frame)))
    assert library.export(tmp_path) == 2000
    originals = snapshot(corpus / "career" / "replays")
    assert set(snapshot(tmp_path).values()) == set(originals.values())


def test_the_corpus_formats_are_36_runs(library, corpus):
    assert counts(library.add(corpus / "formats")) == (36, 0, 2, 0)


def test_the_corpus_minesweeper_x_history_is_273_runs(library, corpus):
    assert counts(library.add(corpus / "histories" / "minesweeper_x_stats.txt")) == (273, 0, 0, 0)
    assert len(library.runs(result="won")) == 17
    assert library.runs()["logs_every_game"].all()


def one_click(start, cell=(0, 7), *more):
    return run_of(BOARD, at(0, left(*cell)), *more, started_at=start)


@pytest.mark.parametrize("gap_s", [0.4, 60])
@pytest.mark.parametrize(
    "clicks",
    [[(0, 7)], [(0, 0)], [(0, 0), at(700, left(0, 0))]],
    ids=["lost", "abandoned", "abandoned later"],
)
def test_two_games_that_end_on_the_first_click_are_two_games(library, clicks, gap_s):
    first, second = (one_click(NOON + timedelta(seconds=0.25 + s), *clicks) for s in (0, gap_s))
    assert counts(library.add(first)) == counts(library.add(second)) == (1, 0, 0, 0)
    before = stored(library)
    assert counts(library.add(first, second, first.replace(player="Simulated Bo"))) == (0, 0, 3, 0)
    library.rebuild()
    assert stored(library).keys() == before.keys()


@pytest.mark.parametrize("start", [NOON, None], ids=["whole seconds", "no date"])
def test_a_one_click_game_with_a_coarser_stamp_is_the_same_game(library, start):
    assert counts(library.add(one_click(NOON + timedelta(seconds=0.6)), one_click(start))) == (1, 0, 1, 0)


def test_two_games_of_two_clicks_with_the_same_time_are_two_games(library):
    games = win(0.25, NOON + timedelta(seconds=0.5)), win(0.25, NOON + timedelta(seconds=3.5))
    assert (counts(library.add(games)), counts(library.add(games))) == ((2, 0, 0, 0), (0, 0, 2, 0))
