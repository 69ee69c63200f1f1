"""A figure is rounded alike wherever it stands, and a gap is that of the figures beside it."""

from datetime import datetime

import pytest

from speedstats import COLUMNS
from speedstats.career import bests_text, captions
from speedstats.career.bests import records
from speedstats.career.intervals import Estimate
from speedstats.career.today import SittingWins
from speedstats.coaching import focus_text
from speedstats.coaching.effect import Effect
from speedstats.coaching.focus import Worked
from speedstats.library.practice import Focus
from speedstats.replay import account_text, race_text, standing_text
from speedstats.ui.blocks import Table
from tests.career.careers import runs_of


def worked_on(figure, before, since):
    change = Estimate(since - before, since - before - 0.1, since - before + 0.1)
    focus = Focus(figure, "expert", "FL", datetime(2025, 1, 1), ())
    return Worked(focus, Effect("no_change_yet", before, since, 20, 20, 0, change))


@pytest.mark.parametrize(
    ("median_s", "usual_s", "said"),
    [
        (1.236, 1.274, "0.03 s faster than usual"),
        (1.236, 1.244, "The same as usual"),
        (1.235, 1.234, "0.01 s slower than usual"),
    ],
)
def test_a_sitting_beside_the_usual(median_s, usual_s, said):
    assert bests_text.beside_usual(SittingWins("beginner", None, 5, 1, "a", median_s, usual_s)) == said


def test_two_games_side_by_side():
    game = dict.fromkeys(COLUMNS) | {"result": "won", "level": "expert"}
    a = game | {"time_s": 50.123, "bbbv_per_s": 2.236, "ioe": 0.814}
    b = game | {"time_s": 50.12, "bbbv_per_s": 2.274, "ioe": 0.786}
    [table] = (block for block in race_text.describe(a, b, None, details=False) if isinstance(block, Table))
    gaps = {label: gap for label, *_, gap in table.rows if gap != "-"}
    assert gaps == {"Time": "+0.003", "3BV/s": "-0.03", "Efficiency": "+2%"}


@pytest.mark.parametrize("key", ["bbbv_per_s", "qg"])
def test_a_record_beside_the_one_before(key):
    values = [2.236, 2.274] if COLUMNS[key].better == "higher" else [2.274, 2.236]
    found = records(runs_of([50, 50], **{key: values}), "expert", key)
    assert [row[2] for row in bests_text.records_table(found.column, found.rows).rows] == ["-", "0.03"]


def test_a_change_beside_before_and_since():
    worked = worked_on("pauses", 1.274, 1.236)
    assert focus_text.describe(worked)[1].rows[0] == ("Pauses", "1.27 s", "1.24 s")
    assert "The estimated change is -0.03 s." in focus_text.method(worked)


def test_the_parts_of_a_gap_add_up_as_they_are_shown():
    assert account_text.adding_up([1.004, 2.003, 0.002]) == [1.01, 2, 0]
    assert account_text.adding_up([1.006, 2.007, -0.004]) == [1, 2.01, 0]


@pytest.mark.parametrize(("key", "value", "text"), [("stnb", 81.26, "81.3"), ("correctness", 0.876, "88%")])
def test_a_column_is_alike_in_a_game_a_record_and_a_picture(key, value, text):
    found = records(runs_of([50], **{key: [value]}), "expert", key)
    (row,) = bests_text.records_table(found.column, found.rows).rows
    assert {standing_text.value({key: value}, key), row[1], captions.figure_value(value, found.column)} == {
        text
    }
