"""Ordinary slips in Python give our error, and never a wrong result."""

import pytest

import speedstats as ss
from tests.career.careers import runs_of

BOARD = ss.deal(9, 9, 10, seed=1)
SLIPS = {
    "a cell as a pair": lambda: ss.Game(BOARD).step(ss.EventType.LEFT, (4, 4)),
    "a cell past the board": lambda: ss.Game(BOARD).step(ss.EventType.LEFT, 81),
    "an event by name": lambda: ss.Game(BOARD).step("left", 40),
    "a logged event by name": lambda: ss.Events.of([(0, "left", 4, 4)]),
    "events of three numbers": lambda: ss.Events.of([(0, 4, 4)] * 4),
    "a time as text": lambda: ss.analyze(ss.sample_run()).game_at("2.5"),
    "a moment to solve as text": lambda: ss.solve(ss.sample_run(), at_s="2.5"),
    "a library by its path": lambda: ss.with_clicks_above_least(runs_of([50]), library="games"),
    "a run by its row": lambda: ss.Library().find(0),
    "dates as text": lambda: ss.trend(runs_of([50] * 40).astype({"started_at": str})),
    "findings of runs": lambda: ss.findings(runs_of([50])),
    "a report's path first": lambda: ss.report("career.html", runs_of([50])),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_gets_a_short_error_with_a_remedy(slip):
    with pytest.raises(ss.SpeedstatsError) as caught:
        SLIPS[slip]()
    assert caught.value.remedy and len(str(caught.value)) < 150
