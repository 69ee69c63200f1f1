"""Every order of presses and releases, on each kind of cell, and what the trainer calls it."""

from itertools import permutations, product
from typing import get_args

import pytest

import speedstats as ss
from speedstats.coaching.drills import text as wording
from speedstats.coaching.drills.trainers import Attempt, Exercise, Fault, Outcome
from speedstats.game.engine import OFF_BOARD

# The top row is closed, and the others are open.
BOARD = ss.Board.from_rows(["*..", "...", "..."])
CELLS = {"mine": 0, "closed": 1, "number": 3, "other_number": 4, "blank": 8, "off": OFF_BOARD}
TYPES = {
    f"{sign}{button[0]}": ss.EventType[f"{button}_{way}"]
    for button in ("LEFT", "RIGHT", "MIDDLE")
    for sign, way in (("+", "DOWN"), ("-", "UP"))
}

FLAG_MISSED = {
    "closed": "flag_on_wrong_cell",
    "number": "flag_on_open_cell",
    "other_number": "flag_on_open_cell",
    "blank": "flag_on_open_cell",
    "off": "flag_off_board",
}
"""By where the right button goes down."""
CHORD = {
    "number": None,
    "other_number": None,
    "mine": "chord_on_flag",
    "closed": "chord_on_closed_cell",
    "blank": "chord_on_wrong_cell",
    "off": "chord_off_board",
}
"""By where the first button comes up."""
ORDERS = {
    "+R +L -L -R": lambda a, _b, c, _d: FLAG_MISSED.get(a, CHORD[c]),
    "+R +L -R -L": lambda a, _b, c, _d: FLAG_MISSED.get(a, CHORD[c]),
    "+R -R +L -L": lambda a, _b, _c, _d: FLAG_MISSED.get(a, "released_early"),
    "+L +R -L -R": lambda *_: "left_first",
    "+L +R -R -L": lambda *_: "left_first",
    # A left click that ends off the board is no click, so the attempt starts after it.
    "+L -L +R -R": lambda _a, b, c, _d: FLAG_MISSED.get(c, "released_early") if b == "off" else "no_flag",
}


def outcome(order, places):
    attempt = Attempt(Exercise(BOARD, frozenset(range(3, 9)), CELLS["mine"], CELLS["number"]))
    for n, (event, place) in enumerate(zip(order.split(), places, strict=True)):
        if found := attempt.step(100 * n, ss.EventType.MOVE, CELLS[place]) or attempt.step(
            100 * n, TYPES[event], CELLS[place]
        ):
            return found
    return None


def test_the_table_has_every_order():
    orders = map(" ".join, permutations(["+L", "-L", "+R", "-R"]))
    assert set(ORDERS) == {o for o in orders if all(o.index(f"+{b}") < o.index(f"-{b}") for b in "LR")}


@pytest.mark.parametrize("order", ORDERS)
def test_each_order_on_each_kind_of_cell_has_its_name(order):
    for places in product(CELLS, repeat=4):
        assert outcome(order, places).fault == ORDERS[order](*places), places


@pytest.mark.parametrize(
    ("order", "places", "expected"),
    [
        ("+R +L -L", "mine off number", Outcome(None, 200)),
        ("+R +L -L", "mine number mine", Outcome("chord_on_flag", 200)),
        ("+R -R", "mine number", Outcome("released_early", held_ms=100)),
        ("+M -M", "number number", Outcome("other_chord")),
        ("+R +M -M", "mine number number", Outcome("other_chord")),
        ("-L -R +R +L -L", "off off mine number number", Outcome(None, 200)),
        ("+R -L", "mine number", None),
    ],
)
def test_times_the_middle_button_and_releases_left_from_the_round_before(order, places, expected):
    assert outcome(order, places.split()) == expected


def test_each_miss_has_a_sentence_of_its_own():
    faults = get_args(Fault)
    assert len({wording.one_five_fault(Outcome(fault, held_ms=1)) for fault in faults}) == len(faults)
