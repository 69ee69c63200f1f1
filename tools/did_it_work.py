"""How often "Did it work?" says "better" to simulated players. It prints the figures of docs/drills.md."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from speedstats import review
from speedstats.career.selection import Floats
from speedstats.coaching.effect import LEAST_WINS, Periods, Win, effect
from speedstats.coaching.habits import MORE_IS_BETTER, tallies
from speedstats.coaching.steps import play_of
from speedstats.coaching.trainings import TRAININGS
from tools.simulator import Player, simulate

_FIGURES = list(TRAININGS)
_WINS_A_DAY, _PLAYERS = 10, 400


def pool(player: Player, seeds: Iterable[int], level: str = "intermediate") -> Floats:
    """Simulated wins for players to draw theirs from: by win, by figure, the amount and what it is out of."""
    reviews = (review(simulate(level, player, seed)) for seed in seeds)
    found = (tallies(one.game.to_dict(), play_of(one.game.replay, one.moves)) for one in reviews)
    return np.array([[win[figure] for figure in _FIGURES] for win in found], np.float64)


def _is_better(figure: str, *periods: list[Win]) -> bool:
    return effect(Periods(*periods), more_is_better=figure in MORE_IS_BETTER).verdict == "better"


def _wins(drawn: Floats, figure: str) -> list[Win]:
    pairs = enumerate(drawn[:, _FIGURES.index(figure)].tolist())
    return [Win(a, b, date(2025, 1, 1) + timedelta(n // _WINS_A_DAY)) for n, (a, b) in pairs]


def _worst(drawn: Floats, wins: Floats) -> str:
    """The figure in which these wins were unluckiest, which is the hardest case."""
    usual = wins[..., 0].sum(0) / np.maximum(wins[..., 1].sum(0), 1e-9)
    spread = np.maximum((wins[..., 0] - usual * wins[..., 1]).std(0), 1e-9)
    signs = [-1 if figure in MORE_IS_BETTER else 1 for figure in _FIGURES]
    return _FIGURES[int((signs * (drawn[..., 0] - usual * drawn[..., 1]).sum(0) / spread).argmax())]


def false_alarms(wins: Floats, *, earlier: int, choosing: int, later: int, players: int = _PLAYERS) -> float:
    """The share of unchanged players who ever see "better", looking after every win."""
    rng, told = np.random.default_rng(0), 0
    for _ in range(players):
        drawn = [rng.choice(wins, count) for count in (earlier, choosing, later)]
        figure = _worst(drawn[1], wins)
        first, chose, since = (_wins(some, figure) for some in drawn)
        told += any(_is_better(figure, first, chose, since[:n]) for n in range(LEAST_WINS, later + 1))
    return told / players


def gains_seen(wins: Floats, better: Floats, figure: str, *, before: int, since: int) -> float:
    rng, periods = np.random.default_rng(0), ((wins, before), (wins, 100), (better, since))
    players = (
        [_wins(rng.choice(source, count), figure) for source, count in periods] for _ in range(_PLAYERS)
    )
    return sum(_is_better(figure, *player) for player in players) / _PLAYERS


def main() -> None:
    player = Player(lucky=True)
    wins = pool(player, range(500))
    gains = {
        "wasted_clicks": pool(
            replace(player, wasted_click_rate=player.wasted_click_rate / 2), range(500, 700)
        ),
        "hesitation": pool(replace(player, pattern_ms=player.pattern_ms / 2), range(700, 900)),
    }
    for earlier, choosing in ((0, 10), (0, 30), (100, 100)):
        share = false_alarms(wins, earlier=earlier, choosing=choosing, later=100)
        print(f"unchanged, {earlier} earlier wins, chosen by {choosing}: {share:.1%}")
    for figure, better in gains.items():
        for before in (10, 100):
            shares = [
                f"{gains_seen(wins, better, figure, before=before, since=n):.0%}" for n in (10, 30, 100)
            ]
            print(f"{figure} halved, {before} wins before, and 10, 30 or 100 since:", *shares)


if __name__ == "__main__":
    main()
