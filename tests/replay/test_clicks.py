import json

import pytest

import speedstats as ss
from tests.library.games import as_bytes
from tests.support import left, right, run_of

RING = ["...", ".*.", "..."]
AROUND = [(x, y) for y in range(3) for x in range(3) if (x, y) != (1, 1)]


@pytest.fixture
def saved(tmp_path):
    def save(name, *actions):
        (tmp_path / name).write_bytes(as_bytes(run_of(RING, *actions)))
        return tmp_path / name

    return save


@pytest.fixture
def won(saved):
    return saved("won.json", *(left(*cell) for cell in AROUND))


def words(text):
    return " ".join(text.split())


def test_a_run_is_shown_beside_the_least_and_zini(cli, won):
    out = words(cli("clicks", won).out)
    assert "Least clicks 5 proven Your clicks 8 3 clicks more ZiNi 5 equal to the least" in out
    assert "Best efficiency 160% yours was 100%" in out


def test_the_plan_in_json_is_a_run_that_wins(cli, won):
    (record,) = cli("clicks", won, "--json").records
    assert (record["file"], record["least_clicks"], record["proven"]) == (str(won), 5, True)
    document = json.loads(won.read_bytes())
    document["events"] = [{"t_ms": 100 * n, **click} for n, click in enumerate(record["plan"])]
    game = ss.analyze(json.dumps(document).encode())
    assert (game.result, game.clicks) == ("won", 5)


def test_moves_lists_each_lost_click_and_says_that_it_is_hindsight(cli, saved):
    lost = saved("lost.json", left(1, 0), left(1, 0), right(0, 0), left(1, 1))
    out = words(cli("clicks", lost, "--moves").out)
    assert "hindsight" in out and "the game was not won" in out
    assert "0.200 (1, 0) 1 a click that changed nothing no click" in out
    (record,) = cli("clicks", lost, "--moves", "--json").records
    assert [(c["t_ms"], c["x"], c["y"], c["clicks"]) for c in record["lost"]] == [
        (200, 1, 0, 1),
        (300, 0, 0, 2),
    ]
    assert record["above_least"] is None


def test_a_bare_board_gets_its_plan_and_has_no_moves(cli, samples):
    done = cli("clicks", samples / "expert_board.mbf", "--moves")
    assert "1. left click" in words(done.out) and "only a board" in done.err and done.status == 0
    (record,) = cli("clicks", samples / "expert_board.mbf", "--json").records
    assert record["clicks"] is None and record["least_clicks"] <= record["zini"]


def test_many_games_keep_their_order_and_a_bad_one_loses_nothing(cli, saved, won):
    files = [won, saved("a.json", left(0, 0), left(0, 0)), "missing.avf", saved("b.json", left(1, 0))]
    done = cli("clicks", *files, "--moves", "--json")
    assert [record["lost_clicks"] for record in done.records] == [3, 1, 0]
    assert (done.status, len(done.errors)) == (1, 1)
    assert "won 8 5 5 8 3 100% 160% yes" in words(cli("clicks", *files).out)


def test_a_stored_game_is_found_by_name(cli, library, won):
    library.add(won)
    assert cli("clicks", "last", "--json").records[0]["above_least"] == 3
