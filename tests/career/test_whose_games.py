"""Filters and rivals never make a statistic about other games than it says."""

import shutil

import pytest

import speedstats as ss
from tests.library.games import loss, win


def test_games_chosen_by_their_ending_tell_no_win_rate(library):
    library.add(win(2), loss(3), logs_every_game=True)
    assert ss.win_rate(library.runs()).value == 0.5
    for runs in (library.runs(result="won"), library.runs(style="NF")):
        assert (ss.win_rate(runs), ss.progress(runs).win_rate) == (None, None)


def test_part_of_a_name_finds_a_rival_only_if_it_finds_none_of_yours(library):
    library.add(win(5, player="Ada L"))
    library.add(win(2, player="Adam"), rival=True)
    found = {text: list(library.runs(player=text, mine=True)["time_s"]) for text in ("Ada", "Adam", "dam")}
    assert found == {"Ada": [5], "Adam": [2], "dam": [2]}


def test_a_rivals_nf_games_are_not_your_history_on_an_nf_list(library, samples):
    library.add(samples / "run.json")
    library.add(samples / "expert_nf_won.avf", rival=True)
    table = b"Name,Expert\nA,50\n"
    assert ss.rank_history(ss.read_ranking(table, nf=True), library.runs()).empty
    assert list(ss.rank_history(table, library.runs())["time_s"]) == [46.718]


def test_a_leaderboard_of_one_level_ranks_each_named_person_apart(library):
    library.add(win(3, player="ハル"), win(2, player="バル"))
    library.add(win(1, player=None), rival=True)
    board = ss.leaderboard(library, level="beginner")
    assert [(player["rank"], player["name"]) for player in board.players] == [(1, "バル"), (2, "ハル")]
    assert [game.player for game in board.left_out] == [None]


def test_an_unknown_filter_is_our_error(library, tmp_path):
    for call in (ss.leaderboard, ss.drill, lambda **given: library.export(tmp_path / "a.csv", **given)):
        with pytest.raises(ss.SpeedstatsError, match='"lvl" cannot be used to choose games'):
            call(lvl="expert")


def test_a_level_filter_leaves_that_levels_figures_as_they_are(cli, library, sample_career):
    shutil.copytree(sample_career.folder, library.folder)
    (alone,) = cli("progress", "--level", "expert", "--json").records
    assert alone in cli("progress", "--json").records
