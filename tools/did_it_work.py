"""How often simulated players are told of a change: by "Did it work?", and unasked by the coach.

It prints the figures of docs/reference/methods.md.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from speedstats import analyze
from speedstats.analysis import headings
from speedstats.analysis.clicks import clicks_of
from speedstats.analysis.headings import Sums
from speedstats.coaching.changes import changed
from speedstats.coaching.effect import LEAST_WINS, Periods, Win, effect
from speedstats.coaching.trainings import TRAININGS
from tools.simulator import Player, simulate

_BBBV = {"beginner": 15, "intermediate": 60}
_WINS_A_DAY, _PLAYERS = 10, 400


def pool(player: Player, seeds: Iterable[int], level: str = "intermediate") -> Sums:
    """Simulated wins for players to draw theirs from."""
    games = [analyze(simulate(level, player, seed)) for seed in seeds]
    games = [game for game in games if game.time_s]
    sums = np.concatenate([headings.sums_of(headings.as_arrays(clicks_of(game.replay))) for game in games])
    return headings.on_boards(sums, np.array([game.bbbv for game in games], float), _BBBV[level])


def _wins(drawn: Sums, figure: str) -> list[Win]:
    pairs = enumerate(np.transpose(headings.tally(drawn, figure)).tolist())
    return [Win(a, b, date(2025, 1, 1) + timedelta(n // _WINS_A_DAY)) for n, (a, b) in pairs]


def _worst(drawn: Sums, wins: Sums) -> str:
    """The figure in which these wins were unluckiest, which is the hardest case."""

    def bad_luck(figure: str) -> float:
        (amounts, out_of), (ours, our_out_of) = (headings.tally(games, figure) for games in (wins, drawn))
        usual = amounts.sum() / max(out_of.sum(), 1e-9)
        return float((ours - usual * our_out_of).sum() / max((amounts - usual * out_of).std(), 1e-9))

    return max(TRAININGS, key=bad_luck)


def false_alarms(wins: Sums, *, earlier: int, choosing: int, later: int, players: int = _PLAYERS) -> float:
    """The share of unchanged players who ever see "better" or "worse", looking after every win."""
    rng, told = np.random.default_rng(0), 0
    for _ in range(players):
        drawn = [rng.choice(wins, count) for count in (earlier, choosing, later)]
        figure = _worst(drawn[1], wins)
        first, chose, since = (_wins(some, figure) for some in drawn)
        verdicts = (effect(Periods(first, chose, since[:n])).verdict for n in range(LEAST_WINS, later + 1))
        told += any(verdict in ("better", "worse") for verdict in verdicts)
    return told / players


def gains_seen(wins: Sums, better: Sums, figure: str, *, before: int, since: int) -> float:
    rng, periods = np.random.default_rng(0), ((wins, before), (wins, 100), (better, since))
    players = (
        [_wins(rng.choice(source, count), figure) for source, count in periods] for _ in range(_PLAYERS)
    )
    return sum(effect(Periods(*player)).verdict == "better" for player in players) / _PLAYERS


def changes_told(then: Sums, now: Sums, wins: int, named: str = "", players: int = _PLAYERS) -> float:
    """The share of players whom the coach tells of a change in a heading whose name starts so."""
    rng = np.random.default_rng(0)
    found = (changed(rng.choice(now, wins), rng.choice(then, wins)) for _ in range(players))
    return sum(any(one[0].startswith(named) for one in told) for told in found) / players


def main() -> None:
    player = Player(lucky=True)
    wins = pool(player, range(500))
    gains = {
        "wasted": pool(replace(player, wasted_click_rate=player.wasted_click_rate / 2), range(500, 700)),
        "hesitation": pool(replace(player, pattern_ms=player.pattern_ms / 2), range(700, 900)),
    }
    for earlier, choosing in ((0, 10), (0, 30), (100, 100)):
        share = false_alarms(wins, earlier=earlier, choosing=choosing, later=100)
        print(f"unchanged, {earlier} earlier wins, chosen by {choosing}: {share:.1%}")
    for count in (20, 50, 150):
        print(f"unasked, {count} wins a year, unchanged: {changes_told(wins, wins, count):.1%}", end="")
        print(*(f"; {name} halved: {changes_told(wins, gains[name], count, name):.0%}" for name in gains))
    for figure, better in gains.items():
        for before in (10, 100):
            shares = [
                f"{gains_seen(wins, better, figure, before=before, since=n):.0%}" for n in (10, 30, 100)
            ]
            print(f"{figure} halved, {before} wins before, and 10, 30 or 100 since:", *shares)


if __name__ == "__main__":
    main()
