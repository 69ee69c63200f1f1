"""What must hold for every board and run, and the tuned code beside plain, slow versions of it."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from speedstats import Board, Events, analyze, analyze_board, deal, read
from speedstats.formats.writing import encode
from tests.strategies import boards, cells_of, runs
from tests.support import left, measure

COUNTS = ("left_clicks", "right_clicks", "chords", "left_effective", "right_effective", "chords_effective")
OUTCOME = ("result", "time_s", "bbbv", "bbbv_solved", *COUNTS)


def figures(run, keys=OUTCOME):
    game = analyze(run)
    return {key: getattr(game, key) for key in keys}


@given(runs())
def test_same_log_always_gives_the_same_result(run):
    copy = run.replace(board=Board.from_rows(run.board.rows()), events=Events.of(run.events))
    assert analyze(run).to_dict() == analyze(copy).to_dict() == analyze(run).to_dict()


@given(runs())
def test_json_keeps_everything(run):
    data, losses = encode(run, "json")
    assert (read(data), losses) == (run, [])


@pytest.mark.parametrize("format", ["rawvf", "evf"])
@given(runs())
def test_other_writers_keep_result_time_3bv_and_clicks(format, run):
    assert figures(read(encode(run, format)[0])) == figures(run)


@given(runs())
def test_mirroring_or_transposing_changes_neither_3bv_nor_any_click_count(run):
    events, size = run.events, run.cell_size
    # From cell middles, as a point on a cell's left edge would be mirrored into the next cell.
    mirrored_x = (run.board.width - np.floor(events.x / size) - 0.5) * size
    keys = (*OUTCOME, "openings", "islands", "one_five_clicks", "one_five_effective", "one_five_rate")
    for board, x, y in (
        (run.board.mirrored(), mirrored_x, events.y),
        (run.board.transposed(), events.y, events.x),
    ):
        turned = run.replace(board=board, events=Events(events.t_ms, events.type, x, y))
        assert figures(turned, keys) == figures(run, keys)


@given(boards(), st.randoms(use_true_random=True))
def test_no_flag_win_has_at_least_3bv_effective_left_clicks(board, rng):
    cells = cells_of(board, mine=False)
    rng.shuffle(cells)
    game = measure(board.rows(), *(left(*cell) for cell in cells))
    assert (game.result, game.play_style) == ("won", "NF")
    assert game.left_effective >= game.bbbv
    cells.sort(key=lambda cell: board.view()[cell[1]][cell[0]] != ".")
    assert measure(board.rows(), *(left(*cell) for cell in cells)).left_effective == game.bbbv


@given(boards(16))
def test_numbers_sum_to_the_same_on_a_board_and_its_complement(board):
    def total(board):
        return sum(int(char) for char in "".join(board.view()) if char.isdigit())

    assert total(board) == total(Board.from_mines(board.width, board.height, cells_of(board, mine=False)))


class PlainBoard:
    """The definitions word for word, on sets of (column, row), which sort in column-major order."""

    def __init__(self, board):
        self.mines, self.safe = set(cells_of(board, mine=True)), set(cells_of(board, mine=False))
        cells, steps = self.mines | self.safe, (-1, 0, 1)
        self.block = {(x, y): {(x + i, y + j) for i in steps for j in steps} & cells for x, y in cells}
        self.zeros = {cell for cell in self.safe if not self.block[cell] & self.mines}
        self.lone = {cell for cell in self.safe if not self.block[cell] & self.zeros}
        self.openings, self.islands = self.groups(self.zeros), self.groups(self.lone)

    def with_border(self, cells):
        return set().union(*(self.block[cell] for cell in cells))

    def groups(self, cells):
        found = []
        for cell in cells:
            touching = [group for group in found if group & self.block[cell]]
            found = [group for group in found if group not in touching] + [{cell}.union(*touching)]
        return found

    def opened_by(self, cells):
        return cells.union(*(self.with_border(zeros) for zeros in self.openings if zeros & cells))

    def gain(self, cell, opened, flags):
        block = self.block[cell]
        unsolved = len((block & self.lone) - opened) + sum(
            bool((zeros & block) - opened) for zeros in self.openings
        )
        return unsolved - len((block & self.mines) - flags) - 1 - (cell not in opened)

    def zini(self, human):
        opened, clicks = (self.opened_by(self.zeros), len(self.openings)) if human else (set(), 0)
        flags = set()
        while opened != self.safe:
            gains = {
                c: self.gain(c, opened, flags) for c in sorted((opened if human else self.safe) - self.zeros)
            }
            best = max(gains, key=gains.get, default=None)
            if best is not None and gains[best] >= 0:
                clicks += (best not in opened) + len(self.block[best] & self.mines - flags) + 1
                flags |= self.block[best] & self.mines
                opened |= self.opened_by(self.block[best] & self.safe)
            else:
                clicks += 1
                opened |= self.opened_by({min((self.lone | self.zeros) - opened)})
        return clicks


@settings(max_examples=200)
@given(boards(12))
@example(deal(30, 16, 99, seed=1))
@example(deal(255, 2, 60, seed=1))
def test_board_figures_match_their_plain_definitions(board):
    plain = PlainBoard(board)
    expected = {
        "bbbv": len(plain.openings) + len(plain.lone),
        "openings": len(plain.openings),
        "islands": len(plain.islands),
        "zini": plain.zini(human=False),
        "hzini": plain.zini(human=True),
    }
    found = analyze_board(board)
    assert {key: found[key] for key in expected} == expected


@given(runs())
def test_solved_3bv_and_result_follow_from_the_final_board(run):
    game, plain = analyze(run), PlainBoard(run.board)
    view = game.view()
    opened = {(x, y) for y, row in enumerate(view) for x, char in enumerate(row) if char not in "_#?"}
    whole_openings = sum(plain.with_border(zeros) <= opened for zeros in plain.openings)
    assert game.bbbv_solved == len(plain.lone & opened) + whole_openings
    assert game.result == (
        "lost" if opened & plain.mines else "won" if opened == plain.safe else "unfinished"
    )
    assert game.game_at(game.time_s).view() == view
