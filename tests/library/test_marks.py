import shutil
from datetime import timedelta
from functools import partial

import pytest
from lxml import html

import speedstats as ss
from speedstats.errors import UsageError
from tests.library.games import NOON, history, row, stored, win

RANKING = b"Name,Beg,Int,Exp\nMade-up A,1.5,11,39\n"
NOTE = '=1+1 <b>好</b>, "x"'


def marks(library):
    return {run["time_s"]: (run["counted"], run["note"]) for run in stored(library).values()}


def fill(library, *times):
    library.add(win(time_s, NOON + timedelta(time_s)) for time_s in times)
    return library


@pytest.mark.parametrize(
    "command",
    [["bests"], ["progress"], ["rank"], ["leaderboard"], ["contest"], ["analyze", "pb:beginner"]],
    ids=lambda command: command[0],
)
def test_an_answer_is_as_if_the_game_were_not_there(cli, library, command):
    ss.save_ranking(RANKING, "club", fill(library, 2, 3, 4))
    with_it = cli(*command, "--json").records
    (id,) = cli("mark", "pb:beginner", "--not-counted", "--json").records[0]["marked"]
    marked = cli(*command, "--json").records
    library.remove(id)
    assert with_it != marked == cli(*command, "--json").records


def test_python_follows_the_column_and_a_new_best_beats_only_what_counts(library):
    fill(library, 2, 4).mark(library.runs(time=(2, 2)), counted=False)
    assert (len(library.runs(mine=True)), ss.best_per_bbbv(library.runs())["time_s"].tolist()) == (2, [4])
    assert ss.coach(library).games == ss.coach(library, runs=library.runs()).games == 1
    assert [best["previous_s"] for best in library.add(win(3)).new_bests] == [4]


def test_it_is_still_listed_with_its_note_as_text(cli, library, site, tmp_path):
    fill(library, 3, 4).mark("last", counted=False, note=f"{NOTE}\n\x1b[2J")
    assert f"[not counted] {NOTE} \\x1b[2J" in cli("runs").out
    for path in ("/games?mine=1", "/games/last"):
        text = html.fromstring(site.fetch(path).text).text_content()
        assert (text.count("Not counted"), NOTE in text) == (1, True)
    library.export(tmp_path / "games.csv")
    assert "'=1+1" in (tmp_path / "games.csv").read_text(encoding="utf-8")


def test_a_games_page_marks_it_and_undoes_that(library, site):
    (id,) = fill(library, 3).mark("last", note="old")
    for said, state in (({"counted": "no"}, (False, "old")), ({"note": ""}, (True, None))):
        page = html.fromstring(site.fetch("/games/mark", {"id": id, "back": f"/games/{id}", **said}).text)
        assert marks(library) == {3: state}
        (undo,) = page.xpath("//*[@role='status']/form")
        site.fetch(undo.action, dict(undo.fields))
        assert marks(library) == {3: (True, "old")}


def test_with_no_game_that_counts_that_is_said(cli, library):
    fill(library, 3).mark("last", counted=False)
    assert "as not counted" in cli("bests").err


@pytest.mark.parametrize("said", [{}, {"note": "x" * 501}, {"counted": "no"}])
def test_a_mistake_changes_nothing(library, said):
    with pytest.raises(UsageError):
        fill(library, 3).mark("last", **said)
    assert marks(library) == {3: (True, None)}


def test_it_stays_when_the_games_replay_comes(library):
    library.add(history(row(3)))
    library.mark("last", counted=False, note="x" * 500)
    assert (library.add(win(3)).merged, marks(library)) == (1, {3: (False, "x" * 500)})


def test_an_exported_table_brings_marks_to_new_games_only(library, tmp_path):
    fill(library, 3, 4).mark("last", counted=False, note=NOTE)
    for _ in range(2):  # the second knows the first as ours
        library.export(table := tmp_path / "games.csv")
    new, old = ss.Library(tmp_path / "new"), fill(ss.Library(tmp_path / "old"), 4)
    assert (new.add(table).errors, old.add(table).errors) == ([], [])
    assert (marks(new), marks(old)[4]) == (marks(library), (True, None))


def test_in_a_merge_the_later_mark_holds_but_never_a_friends(library, tmp_path):
    fill(library, 3, 4).mark("last", counted=False, note="here")
    other = ss.Library(shutil.copytree(library.folder, tmp_path / "laptop"))
    other.mark("last", counted=True, note="there")
    library.mark("last", note="here again")
    merge = partial(library.add, other.folder)
    merge(rival=True)
    assert marks(library)[4] == (False, "here again")
    merge()
    assert (marks(library)[4], merge().import_id) == ((True, "here again"), None)
