"""The ways of playing. Each marks and counts one thing while the game is played."""

from dataclasses import dataclass

from speedstats.errors import UsageError, one_of, quoted
from speedstats.game import Game
from speedstats.game.engine import OFF_BOARD
from speedstats.language import N_, _, message
from speedstats.playing.messages import CELL_SIZE, CellMark, Counted, MouseEvent
from speedstats.playing.slips import Finder, JustClicked, Slip, detours, idle_flags, wasted_clicks

USUAL, EFFICIENCY = "usual", "efficiency"


@dataclass(frozen=True)
class Way:
    name: str
    """In the list of ways."""
    counter: str = ""
    """The label of what it counts."""
    note: str = ""
    find: Finder | None = None


WAYS = {
    USUAL: Way(N_("No marks")),
    "wasted": Way(
        N_("Mark wasted clicks"),
        N_("Wasted clicks"),
        N_("Each click that changes nothing gets a red mark."),
        wasted_clicks,
    ),
    "flags": Way(
        N_("Mark unused flags"),
        N_("Unused flags"),
        N_("A flag gets a red mark if you remove it, or if no chord can use it any more."),
        idle_flags,
    ),
    "path": Way(
        N_("Mark extra mouse trips"),
        N_("Extra mouse trips"),
        N_("When your mouse goes far out of its way, the place where it turned gets a red mark."),
        detours,
    ),
    EFFICIENCY: Way(
        N_("Play for efficiency"),
        N_("Wasted clicks"),
        N_("Win with as few clicks as you can. Time does not matter."),
        wasted_clicks,
    ),
}


def way_of(code: str) -> Way:
    if code not in WAYS:
        cause = message("{way} is not a way of playing", way=quoted(code))
        raise UsageError(cause, one_of(WAYS))
    return WAYS[code]


class Count:
    """What a way has found in one game."""

    def __init__(self, way: Way) -> None:
        self._way, self._clicks = way, 0
        self._pointer: list[complex] = []
        self.slips: list[Slip] = []

    def follow(self, game: Game, event: MouseEvent) -> None:
        """After each event."""
        if self._way.find is None:
            return
        here = complex(*event[2:]) / CELL_SIZE
        self._pointer.append(here)
        if len(game.clicks) > self._clicks:
            pointer = self._pointer if self._clicks else [here]  # the way to the first click is free
            self.slips = self._way.find(JustClicked(game, pointer, self.slips))
            self._clicks, self._pointer = len(game.clicks), [here]

    def shown(self, game: Game) -> Counted:
        """A mark for each slip, in order, so that the page can flash the newest."""
        cells = [slip.cell for slip in self.slips if slip.cell != OFF_BOARD]
        marks = [CellMark(look="slip", box=(*game.board.xy(cell), 1, 1), text="") for cell in cells]
        return Counted(_(self._way.counter), len(self.slips), marks)
