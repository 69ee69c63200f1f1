"""Simulated entries, and the ways to forge a game."""

from datetime import timedelta
from functools import cache

import numpy as np

from speedstats import Events, analyze
from speedstats.contests.store import kept_contests
from tests.library.games import NOON, folder_of, zipped
from tools.encoders import avf
from tools.simulator import Player, simulate

RULES = "[beginner]\nbest = 2\nmost_s = 60\n"


@cache
def _won(number):
    runs = (simulate("beginner", Player(), 1000 * number + seed) for seed in range(1000))
    return with_real_mouse(
        next(run for run in runs if (game := analyze(run)).result == "won" and game.bbbv >= 12)
    )


def with_real_mouse(run):
    """The simulator tells of fewer moves than a real mouse does."""
    return run.replace(events=Events.of(event for event in run.events for _ in range(1 if event[1] else 4)))


def game(number, player="Ada G1", **changes):
    """An honest Beginner win. Each number has a board and an hour of its own."""
    return _won(number).replace(**{"player": player, "started_at": NOON + timedelta(hours=number)} | changes)


def lasting(run, seconds):
    """The same moves, stretched or squeezed into this time."""
    events = run.events
    t_ms = np.rint(events.t_ms * seconds / analyze(run).time_s)
    return run.replace(events=Events(t_ms, events.type, events.x, events.y))


def sped_up(run, times):
    return lasting(run, analyze(run).time_s / times)


def mirrored(run):
    events, right = run.events, run.board.width * run.cell_size - 1
    return run.replace(
        board=run.board.mirrored(), events=Events(events.t_ms, events.type, right - events.x, events.y)
    )


def transposed(run):
    events = run.events
    return run.replace(
        board=run.board.transposed(), events=Events(events.t_ms, events.type, events.y, events.x)
    )


def archive(*games):
    """A zip of runs, as Arbiter would save them, or of files' bytes."""
    return zipped({f"{n}.avf": one if isinstance(one, bytes) else avf(one) for n, one in enumerate(games, 1)})


def cup(folder, **entries):
    """A folder with a zip for each entry, and the rules beside it."""
    (folder / "rules.toml").write_text(RULES, encoding="utf-8")
    files = {f"{name}.zip": archive(*games) for name, games in entries.items()}
    return folder_of(folder / "entries", files), folder / "rules.toml"


def found(contest):
    return sorted((finding.check, finding.file) for placed in contest.entrants for finding in placed.findings)


def kept_in(library):
    """The library's only contest, with its `entries` and its `settings()`."""
    (kept,) = kept_contests(library.disk)
    return kept
