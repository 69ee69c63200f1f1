import pytest

import speedstats as ss
from tests.contests.entries import cup, game, lasting, mirrored


@pytest.fixture
def entries(tmp_path):
    return cup(tmp_path, ada=[lasting(game(1, "Ada"), 0.5), game(2, "Ada")], bo=[mirrored(game(2, "Bo"))])[0]


def findings(records, name):
    return {
        r[name]: [
            (f["check"], f["evidence"].get("turned")) for f in r["findings"] if f["check"] != "too_few_games"
        ]
        for r in records
    }


def test_it_has_the_findings_of_a_contest_and_keeps_its_places(entries, cli):
    done = cli("leaderboard", entries, "--json")
    assert [(r["rank"], r["name"]) for r in done.records] == [(1, "Ada"), (2, "Bo")]
    assert done.records[0]["beginner"] == 0.5
    expected = {"Ada": [("same_board", True), ("too_fast", None)], "Bo": [("same_board", True)]}
    assert findings(done.records, "name") == findings(ss.contest(entries).to_dicts(), "player") == expected
    assert "ada.zip!1.avf: It has 10 effective clicks" in done.err


def test_a_librarys_replays_are_checked_too(entries, library):
    library.add(entries)
    assert findings(ss.leaderboard(library).players, "name") == findings(
        ss.leaderboard(entries).players, "name"
    )


def test_only_the_chosen_games_are_checked(entries):
    assert ss.leaderboard(entries, time=(1, 999), player="Ada").findings == {}


def test_a_copied_game_is_marked_for_both_and_equal_times_share_a_rank(tmp_path, cli):
    entries, _ = cup(tmp_path, ada=[game(1, "Ada")], bo=[game(1, "Bo")])
    records = cli("leaderboard", entries, "--json").records
    assert [(r["rank"], r["name"]) for r in records] == [(1, "Ada"), (1, "Bo")]
    assert findings(records, "name") == {"Ada": [("same_game", None)], "Bo": [("same_game", None)]}


def test_a_game_that_rankings_refuse_is_named_and_does_not_count(tmp_path, cli):
    ss.write(game(1, "Ada", game_mode="assisted"), tmp_path / "helped.json")
    ss.write(game(2, None), tmp_path / "nobody.json")
    done = cli("leaderboard", tmp_path / "helped.json", tmp_path / "nobody.json", "--json")
    assert done.records == [] and "helped.json (Ada" in done.err and "it has no player's name" in done.err
