"""Time and memory at ten times the size: boards up to 255x255, long logs and long tables."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import speedstats as ss
from benchmarks import careers
from benchmarks.harness import corpus, cost, verdict
from tools.make_samples import made_up_ranking

_SIDES = (80, 255)
_ON_A_RUN = ("analyze --clicks --board", "convert {} out.evf --force", "review", "replay --html out.html")


def _won(board: ss.Board) -> ss.Run:
    """A win by a player who knows the board, and clicks its closed safe cells row by row."""
    game, events = ss.Game(board), []
    for cell, mine in enumerate(board.layout):
        if not mine and not game.is_open(cell):
            game.step(ss.EventType.LEFT, cell)
            events.append((100 * len(events), ss.EventType.LEFT, *board.xy(cell)))
    return ss.Run(board, ss.Events.of(events))


def _dealt(share: float, side: int) -> ss.Run:
    return _won(ss.deal(side, side, round(share * side * side), seed=1, first_click=(0, 0)))


def _lattice(side: int) -> ss.Run:
    """A mine in every 3x3 block leaves no 0, which gives ZiNi the most to choose from."""
    spots = range(1, side, 3)
    return _won(ss.Board.from_mines(side, side, [(x, y) for x in spots for y in spots]))


def _slowed(times: int) -> ss.Run:
    """The twenty-minute game with more pointer moves."""
    run = ss.read(corpus() / "formats/v4_60x36_twenty_minutes.evf")
    events = run.events
    repeats = np.where(events.type == ss.EventType.MOVE, times, 1)
    columns = (events.t_ms, events.type, events.x, events.y)
    return run.replace(events=ss.Events(*(np.repeat(column, repeats) for column in columns)))


def _writer(make: Callable[[int], ss.Run]) -> Callable[[Path, int], object]:
    return lambda file, size: ss.write(make(size), file, force=True)


# For each: how a file of some size is written, its ending, the two sizes, and the commands.
_CASES = {
    "a board as dense as Expert": (_writer(partial(_dealt, 0.2)), ".json", _SIDES, _ON_A_RUN),
    "a board of great floods": (_writer(partial(_dealt, 0.05)), ".json", _SIDES, _ON_A_RUN),
    "a board with no opening": (_writer(_lattice), ".json", _SIDES, _ON_A_RUN),
    "a long JSON run": (_writer(_slowed), ".json", (1, 10), (*_ON_A_RUN, "analyze --plot out.png")),
    "a long RAWVF": (_writer(_slowed), ".rawvf", (1, 10), ("analyze",)),
    "a history": (careers.history_of, ".csv", (8_275, 82_750), ("import",)),
    "a ranking": (
        lambda file, size: file.write_bytes(made_up_ranking(size)),
        ".csv",
        (100_000, 1_000_000),
        ("rank --times 3 20 70",),
    ),
}


def _least_cost(command: str, file: Path) -> list[float]:
    words = command.split() if "{}" in command else [*command.split(), "{}"]
    library = file.parent / "library"
    args = [
        file if word == "{}" else file.parent / word if word.startswith("out.") else word for word in words
    ]
    costs = []
    for _ in range(2):
        shutil.rmtree(library, ignore_errors=True)
        costs.append(cost(*args, "--library", library))
    return [min(values) for values in zip(*costs, strict=True)]


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        for what, (write, ending, sizes, commands) in _CASES.items():
            files = [Path(name, f"{size}{ending}") for size in sizes]
            for file, size in zip(files, sizes, strict=True):
                write(file, size)
            for command in commands:
                (small_s, small_mb), (large_s, large_mb) = (_least_cost(command, file) for file in files)
                label = f"{command.split()[0]}{' --plot' * ('--plot' in command)} on {what}, tenfold"
                yield verdict(f"{label}: time", large_s, small_s, 10)
                yield verdict(f"{label}: memory", large_mb, small_mb, 10, "MB")
