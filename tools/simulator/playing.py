"""One game from first click to last: which move comes next, and how it is made."""

import math
from collections.abc import Iterable
from datetime import datetime

from speedstats.game import LEVELS, Board, Events, Game, Run, deal
from speedstats.game.levels import parse_level
from tools.simulator.chance import Chance
from tools.simulator.hand import CELL_PX, Hand
from tools.simulator.mind import Mind
from tools.simulator.player import Player

PROGRAM = "speedstats simulator"
_NEAR = 3  # cells; with a safe cell this close, nobody looks for a pattern
_GUESS_MS = 450
_FLAG_COST = 0.5  # in clicks; less than 1, because a flag often serves a later chord too


def simulate(
    level: str | tuple[int, int, int],
    player: Player,
    seed: int | str,
    *,
    started_at: datetime | None = None,
    give_up_s: float = math.inf,
) -> Run:
    """A game on a level, or on (width, height, mines). The same arguments give the same run.

    The board depends on the size and the seed alone, so two players can be compared on it. Cells are
    16 px, and the first opens at t = 0. A game still going after `give_up_s` is left unfinished.
    """
    if isinstance(level, str):
        standard = LEVELS[parse_level(level)]
        level = standard.width, standard.height, standard.mines
    width, height, mines = level
    chance = Chance(f"play {seed}")
    x, y = (int(side * chance.between(0.2, 0.8)) for side in (width, height))
    board = deal(width, height, mines, seed=seed, first_click=(x, y))
    play = _Play(board, player, chance, y * width + x)
    while play.game.result == "unfinished" and play.hand.t_ms < 1000 * give_up_s:
        play.move()
    events = Events.of(play.hand.events)
    return Run(board, events, cell_size=CELL_PX, player=player.name, program=PROGRAM, started_at=started_at)


class _Play:
    def __init__(self, board: Board, player: Player, chance: Chance, first: int) -> None:
        self.board, self.player, self.chance = board, player, chance
        self.around = board.neighbours
        self.game = Game(board)
        self.hand = Hand(self.game, chance, player.pointer_speed, first)
        self.mind = Mind(self.game)

    def move(self) -> None:
        """Think, and open at least one cell."""
        player, chance, mind = self.player, self.chance, self.mind
        mind.look()
        self._indulge_habits()
        self.hand.wait(chance.duration(player.think_ms, 0.6))
        if chance.happens(player.needless_guess_rate) and mind.safe and self._guess(near_only=True):
            return
        easy = set(mind.safe)
        mines = self._read_patterns()
        if found := mind.safe - easy:
            self.hand.wait(chance.duration(player.pattern_ms, 0.45))
            if chance.happens(player.misread_rate) and mines and not player.lucky:
                self.hand.left_click(self._nearest(mines))
            else:
                self._open(self._nearest(found))
            return
        mind.count_mines()
        if mind.safe:
            self._open(self._nearest(mind.safe))
        else:
            self.hand.wait(chance.duration(_GUESS_MS, 0.45))
            self._guess(near_only=False)

    def _read_patterns(self) -> list[int]:
        """Seek a safe cell by pairs of numbers, nearer than any known one. Gives the mines found."""
        mind, known = self.mind, len(self.mind.safe)
        reach = min(map(self._distance, mind.safe), default=math.inf)
        mines: list[int] = []
        while reach > _NEAR and len(mind.safe) == known:
            numbers = sorted(
                (n for n in mind.open_questions() if self._distance(n) < reach), key=self._distance
            )
            found = next((found for found in map(mind.read_pair, numbers) if found is not None), None)
            if found is None:
                break
            mines += found
        return mines

    def _guess(self, *, near_only: bool) -> bool:
        cells = [
            cell
            for cell in sorted(self.mind.unknown)
            if self._allowed(cell) and (not near_only or self._distance(cell) <= _NEAR)
        ]
        if cells:
            self.hand.left_click(min(cells, key=lambda c: self.mind.looks_risky(c) + self._distance(c) / 100))
        return bool(cells)

    def _open(self, cell: int) -> None:
        """Open a safe cell, by a chord if one pays for its flags."""
        numbers = [n for n in self.around[cell] if self.mind.is_satisfied(n)]
        if self.player.style == "FL" and numbers:
            number = max(numbers, key=lambda n: (self._clicks_saved(n), -self._distance(n)))
            if self._clicks_saved(number) > 0 or (
                self._clicks_saved(number) == 0 and self.chance.happens(0.8)
            ):
                self._chord(number)
                return
        if self.chance.happens(self.player.slip_rate):
            cell = self.chance.pick([other for other in self.around[cell] if self._allowed(other)] or [cell])
        self.hand.left_click(cell)

    def _clicks_saved(self, number: int) -> float:
        opens = len(self.mind.safe.intersection(self.around[number]))
        return opens - 1 - _FLAG_COST * len(self._unflagged(self.around[number]))

    def _chord(self, number: int) -> None:
        flags = self._unflagged(self.around[number])
        one_five = self.chance.happens(self.player.one_five_share)
        while flags:
            flags.remove(flag := self._nearest(flags))
            self.hand.flag(flag, hold=one_five and not flags)
        self.hand.chord(number)

    def _indulge_habits(self) -> None:
        """What costs time and opens nothing."""
        player, chance = self.player, self.chance
        if chance.happens(player.wasted_click_rate):
            self._waste_click()
        if chance.happens(player.unused_flag_rate) and player.style == "FL":
            spent = [mine for mine in self._unflagged(self.mind.mines) if self._serves_no_chord(mine)]
            if spent:
                self.hand.flag(self._nearest(spent))
        if chance.happens(player.detour_rate):
            cells = [cell for cell in range(len(self.around)) if _NEAR < self._distance(cell) < 3 * _NEAR]
            self.hand.move_to(chance.pick(cells or [self.hand.cell]))

    def _waste_click(self) -> None:
        here = self.hand.cell
        cell = self.chance.pick([c for c in (here, *self.around[here]) if self.game.is_open(c)] or [here])
        # A chord on a satisfied number might open something, and so not be wasted.
        idle = not self.mind.safe.intersection(self.around[cell])
        if self.player.style == "FL" and idle and self.chance.happens(0.7):
            self.hand.chord(cell)
        else:
            self.hand.left_click(cell)

    def _serves_no_chord(self, mine: int) -> bool:
        return all(
            cell in self.mind.mines or self.game.is_open(cell)
            for number in self.around[mine]
            if number not in self.mind.mines
            for cell in (number, *self.around[number])
        )

    def _unflagged(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell in self.mind.mines and not self.game.is_flagged(cell)]

    def _allowed(self, cell: int) -> bool:
        """Luck is the one thing that looks under a closed cell."""
        return not (self.player.lucky and self.board.layout[cell])

    def _nearest(self, cells: Iterable[int]) -> int:
        return min(sorted(cells), key=self._distance)

    def _distance(self, cell: int) -> float:
        (x, y), (hand_x, hand_y) = self.board.xy(cell), self.board.xy(self.hand.cell)
        return math.sqrt((x - hand_x) ** 2 + (y - hand_y) ** 2)
