import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import speedstats as ss
from speedstats.analysis.click_columns import CLICK_COLUMNS, PARTS
from speedstats.library import click_files, clicks
from tests.library.games import NOON, history, loss, row, win


def game(number):
    return win(number + 1, NOON + timedelta(days=number))


@pytest.fixture
def runs(library):
    library.add(*map(game, range(4)), loss(2.5, NOON + timedelta(days=5)))
    return library.runs()


def on_disk(library):
    """The games as another program finds them."""
    found = pd.concat(map(pd.read_parquet, library.disk.clicks.iterdir()))
    return sorted(found["id"][found["click"] == 0])


def worked_out(library, *args):
    told = [0]
    library.click_table(*args, progress=lambda done, total: told.append(done))
    return told[-1]


def assert_adds_up(library):
    runs = library.runs().dropna(subset="replay").set_index("id")
    table = library.click_table()
    games = table.groupby("id", sort=False)
    assert games.size().to_dict() == runs["clicks"].to_dict()
    for kind, column in (("left", "left_clicks"), ("right", "right_clicks"), ("chord", "chords")):
        assert (table["kind"] == kind).groupby(table["id"]).sum().to_dict() == runs[column].to_dict()
    assert games["effective"].sum().to_dict() == runs["clicks_effective"].to_dict()
    assert games["bbbv"].sum().to_dict() == runs["bbbv_solved"].to_dict()
    assert (games[list(PARTS)].sum().sum(axis=1) / 1000).to_dict() == runs["time_s"].to_dict()
    assert table[list(PARTS)].min().min() >= 0


def test_the_samples_rows_are_their_own_click_tables_and_add_up(library, samples):
    library.add([file for file in samples.iterdir() if file.name != "career.zip"])
    assert len(library) > 8
    assert_adds_up(library)
    for run in library.runs().dropna(subset="replay").itertuples():
        assert_frame_equal(library.click_table(run).drop(columns="id"), ss.analyze(run).click_table())


def test_real_games_of_every_format_add_up(corpus, library):
    library.add(corpus / "formats", corpus / "peer_written", sorted(corpus.glob("career/replays/*/*"))[::20])
    assert len(library) > 130
    assert_adds_up(library)


def test_chosen_games_and_columns_come_in_the_order_asked(library, runs, monkeypatch):
    monkeypatch.setattr(click_files, "_GROUP_ROWS", 3)
    library.add(history(row(9, NOON + timedelta(days=9))))
    whole = library.click_table()
    assert (list(whole), list(whole["id"].unique())) == (list(CLICK_COLUMNS), list(runs["id"]))
    chosen = library.runs().iloc[[4, 5, 0, 4]]
    expected = whole[["id", "t_ms", "kind"]].iloc[[8, 9, 0, 1]].reset_index(drop=True)
    for given in (chosen, chosen["id"], list(chosen["id"]), chosen.itertuples(), chosen.set_index("id")):
        assert_frame_equal(library.click_table(given, ["t_ms", "kind"]), expected)
    assert_frame_equal(library.click_table(runs[:0]), whole[:0])
    with pytest.raises(ss.SpeedstatsError, match=r"no column .*verdic.*verdict"):
        library.click_table(runs, ["verdic"])
    with pytest.raises(ss.SpeedstatsError, match="has no id"):
        library.click_table(runs[["time_s"]])


def test_an_empty_library_has_the_columns_and_gets_no_folder(library):
    assert list(library.click_table()) == list(CLICK_COLUMNS)
    assert not library.folder.exists()


def test_only_new_games_are_worked_out_and_the_files_stay_few(library, runs, monkeypatch):
    monkeypatch.setattr(click_files, "_MOST_SMALL_FILES", 2)
    assert [worked_out(library, runs[:count]) for count in (1, 2, 2, 3, 4, 5, 5)] == [1, 1, 0, 1, 1, 1, 0]
    assert len(list(library.disk.clicks.iterdir())) <= 3
    assert on_disk(library) == sorted(runs["id"])


def test_the_files_follow_removals_and_undos_at_once(library, runs):
    added = library.add(game(7))
    library.click_table()
    library.undo_import(added.import_id)
    assert on_disk(library) == sorted(runs["id"])
    library.remove(runs.iloc[0])
    assert on_disk(library) == sorted(runs["id"][1:])
    assert worked_out(library) == 0
    library.restore(runs.iloc[0])
    assert (worked_out(library), on_disk(library)) == (1, sorted(runs["id"]))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:]],
)
def test_a_damaged_file_is_made_anew(library, runs, damage):
    expected = library.click_table()
    (file,) = library.disk.clicks.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert_frame_equal(library.click_table(), expected)
    assert (worked_out(library), on_disk(library)) == (0, sorted(runs["id"]))


def test_old_columns_and_a_syncs_copy_go_but_the_users_file_stays(library, runs, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(click_files, "_EDITION", "earlier")
        library.click_table()
    assert worked_out(library) == 5
    (file,) = library.disk.clicks.iterdir()
    file.with_stem(f"{file.stem} (copy)").write_bytes(file.read_bytes())
    (own := file.with_stem("mine")).write_bytes(b"mine")
    assert (worked_out(library), own.read_bytes()) == (0, b"mine")
    own.unlink()
    assert on_disk(library) == sorted(runs["id"])


def test_an_interruption_keeps_what_was_done(library, runs, monkeypatch):
    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(clicks, "_TASK_CLICKS", 1)
    with pytest.raises(KeyboardInterrupt):
        library.click_table(progress=stop)
    assert worked_out(library) == 3


def test_two_that_ask_at_once_both_get_it_and_it_is_stored_once(library, runs):
    both = Barrier(2)

    def ask(_):
        return ss.Library(library.folder).click_table(progress=lambda *_: both.wait(60))

    with ThreadPoolExecutor(2) as pool:
        assert_frame_equal(*pool.map(ask, range(2)))
    assert on_disk(library) == sorted(runs["id"])


def test_a_game_that_is_removed_meanwhile_is_not_stored(library, runs):
    library.click_table(progress=lambda *_: library.remove(runs.iloc[0]))
    assert on_disk(library) == sorted(runs["id"][1:])


def test_a_library_that_cannot_be_written_to_still_answers(library, runs, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    library.click_table(runs[:2])
    monkeypatch.setattr("filelock.FileLock", refuse)
    assert_adds_up(library)
    assert on_disk(library) == sorted(runs["id"][:2])


@pytest.mark.parametrize(("name", "read"), [("clicks.parquet", pd.read_parquet), ("clicks.csv", pd.read_csv)])
def test_export_writes_the_chosen_games_clicks_and_may_be_repeated(library, runs, cli, tmp_path, name, read):
    for _ in range(2):
        assert "Saved 8 clicks" in cli("export", tmp_path / name, "--clicks", "--result", "won").out
    found, expected = read(tmp_path / name), library.click_table(runs[:4])
    assert list(found) == list(expected)
    assert_frame_equal(found[["id", "effective", *PARTS]], expected[["id", "effective", *PARTS]])
    (tmp_path / name).write_text("my own")
    assert "already exists" in cli("export", tmp_path / name, "--clicks").err
    assert "saved as a table" in cli("export", tmp_path, "--clicks").err
    assert "inside the library" in cli("export", library.disk.clicks / name, "--clicks").err


def test_the_table_is_made_and_read_without_pandas(library, runs):
    code = "import sys, speedstats as ss; own = ss.Library(); own.select_clicks(); own.select_clicks('last')"
    subprocess.run([sys.executable, "-c", f"{code}; sys.exit('pandas' in sys.modules)"], check=True)


def test_a_row_in_any_form_names_its_game(library, runs, tmp_path):
    (other := ss.Library(tmp_path / "other")).add(game(9))
    other.runs()
    one, by_id = runs.iloc[[2]], runs.set_index("id").iloc[[2]]
    forms = [one, by_id, *(form for t in (one, by_id) for form in (t.iloc[0], next(t.itertuples())))]
    for form in (*forms, one.to_dict("records")[0]):
        assert library.find(form)["time_s"] == ss.analyze(library.read(form)).time_s == 3
        assert ss.review(form).game.time_s == ss.analyze(form).time_s == 3
        assert ss.analyze_board(form)["bbbv"] == ss.least_clicks(form).least_clicks == 2
        assert ss.solve(form, at_s=1).probabilities
        for save in (ss.write, ss.convert):
            save(form, file := tmp_path / f"{save.__name__}.json")
            assert ss.analyze(file).time_s == 3
        assert library.restore(*library.remove(form)) == [runs["id"][2]]
    assert library.give(one, rival=True).games == 1
    with pytest.raises(ss.SpeedstatsError, match="has 5 games"):
        library.read(runs)
    with pytest.raises(ss.SpeedstatsError, match="in no library"):
        ss.analyze({"id": "nosuchgame"})


def test_read_sees_at_once_what_another_process_has_changed(library, runs, monkeypatch):
    assert ss.analyze(library.read("last")).result == "lost"
    with monkeypatch.context() as patch:
        patch.setattr("speedstats.library.recent._last", [])  # as another process has its own
        library.remove("last")
    assert ss.analyze(library.read("last")).result == "won"
    with pytest.raises(ss.SpeedstatsError, match="no such game"):
        library.read(runs.iloc[4])
