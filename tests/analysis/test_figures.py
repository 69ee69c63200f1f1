import json
import re
from datetime import datetime

import pytest

from speedstats import COLUMNS, Board, SpeedstatsError, analyze, analyze_board
from tests.support import at, left, left_down, left_up, measure, move, right_down, right_up, whole_left


@pytest.fixture
def game():
    return measure(
        ["*..", "...", "..*"],
        at(0, left_down(2, 0)),
        at(40, left_up(2, 0)),
        at(500, right_down(0, 0)),
        at(560, move(1, 1)),
        at(600, left_down(1, 1)),
        at(640, left_up(1, 1)),
        at(660, right_up(1, 1)),
        at(900, whole_left(0, 2)),
        player="Simulated player",
        program="Simulator",
        started_at=datetime(2026, 3, 1, 19, 4, 11),
        utc_offset_min=60,
    )


def test_short_win_with_a_one_five_click_that_opens_nothing(game):
    assert (game.result, game.time_s, game.bbbv) == ("won", 0.86, 2)
    assert (game.left_clicks, game.right_clicks, game.chords) == (2, 1, 1)
    assert (game.one_five_clicks, game.one_five_effective, game.one_five_ms) == (1, 0, 140)
    assert game.view() == ["#1.", "121", ".1_"]


def test_to_dict_holds_every_column_as_plain_json(game):
    found = game.to_dict()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert found == {name: getattr(game, name) for name in COLUMNS} | {
        "started_at": "2026-03-01T19:04:11",
        "why_not_rankable": "custom",
        "warnings": [],
    }


def test_figures_have_their_declared_types(game):
    types = {"int": int, "float": float, "text": str, "bool": bool, "datetime": datetime}
    known = {name: type(value) for name, value in game.figures().items() if value is not None}
    assert known == {name: types[COLUMNS[name].type] for name in known}


def test_bare_board_has_the_boards_figures_alone():
    assert analyze_board(Board.from_rows([".*.*..."])) == {
        "level": "custom",
        "width": 7,
        "height": 1,
        "mines": 2,
        "bbbv": 3,
        "openings": 1,
        "islands": 2,
        "zini": 3,
        "hzini": 3,
    }


def test_error_in_the_game_names_the_file(tmp_path):
    path = tmp_path / "idle.json"
    path.write_text(
        '{"board": [".*"], "events": [{"t_ms": 0, "type": "right", "x": 1, "y": 0}]}', encoding="utf-8"
    )
    with pytest.raises(SpeedstatsError, match=r"idle\.json: events: no cell is opened"):
        analyze(path)


def words_of(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


def test_analysis_shows_itself_in_a_notebook(game):
    assert repr(game) == "<Analysis: Custom 3x3/2, won in 0.86 s>"
    page = game._repr_html_()
    assert "<svg" in page
    for part in (
        "Simulated player, 2026-03-01 19:04",
        "2.33 3BV/s",
        "Clicks 4",
        "Wasted clicks 1",
        "1.5 clicks 1",
    ):
        assert part in words_of(page)


def test_loss_with_nothing_known_shows_no_none():
    page = measure([".*"], whole_left(1, 0))._repr_html_()
    assert "0 of 1 3BV solved" in page and "1.5 clicks unknown" in words_of(page)
    assert "None" not in page


def test_users_text_stays_text_in_a_notebook():
    text = "<i>A&B</i>"
    page = measure([".*"], left(0, 0), player=text, program=text, warnings=(text,))._repr_html_()
    assert page.count("&lt;i&gt;A&amp;B&lt;/i&gt;") == 3
    assert "<i>" not in page
