"""A standing in sentences, shared by the command and the report."""

import math

from speedstats.analysis.summary import UNKNOWN, seconds
from speedstats.game.levels import level_title
from speedstats.ranking.places import Goal, Neighbour, Place
from speedstats.ranking.standing import Standing

HOW_TO_GET_A_TABLE = (
    "open the ranking in your browser and save each page with Ctrl-S "
    'as "Webpage, Complete", or copy its rows into a file; then run `speedstats rank PAGE... --save NAME`'
)


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def place_text(place: Place) -> str:
    text = f"{ordinal(place.rank)} of {place.of:,}"
    if place.estimate and place.above is None:
        return f"{text} or better"
    return f"an estimated {text}" if place.estimate else text


def headline(standing: Standing) -> str:
    title = standing.ranking.title
    if (place := standing.place) is None:
        return f"No overall rank in {title}"
    what = "A total of" if standing.overall else f"{level_title(next(iter(standing.levels)))}:"
    return f"{what} {seconds(place.time_s)} s would stand {place_text(place)} in {title}"


def sentences(standing: Standing) -> dict[str, str]:
    """What there is to say beside the headline, by topic."""
    if (place := standing.place) is None:
        return {}
    about = ("an estimated " if place.above else "at least ") * place.estimate
    best, worst = place.rank_range
    texts = {
        "Estimate": place.estimate and f"The table shows only that the rank is from {best:,} to {worst:,}.",
        "Ahead of": place.percentile is not None
        and f"{about}{percentile_text(place.percentile)} of the others.".capitalize(),
        "Above": place.above and _neighbour(place.above),
        "Below": place.below and _neighbour(place.below),
    }
    if goal := place.next_place:
        texts["Next place"] = _gap(goal)
    if (goal := place.round_rank) and goal != place.next_place:
        texts["First place" if goal.rank == 1 else f"Top {goal.rank:,}"] = _gap(goal)
    if goal := place.round_time:
        away = f"{seconds(goal.gap_s)} s away" if goal.gap_s else "Any faster time does it"
        texts[f"Sub-{goal.time_s:g}"] = (
            f"{away}, and would be {'an estimated ' * goal.estimate}{ordinal(goal.rank)}."
        )
    if level := standing.lagging_level:
        behind = standing.behind_peers_s[level]
        texts["Way up"] = (
            f"{level_title(level)} lags most: {behind:.2f} s slower than is usual for your total."
        )
    return {topic: text for topic, text in texts.items() if isinstance(text, str)}


def percentile_text(percentile: float) -> str:
    """Never 100% while someone is ahead, nor 0% while someone is behind."""
    if 99 < percentile < 100:
        return f"{math.floor(percentile * 10) / 10}%"
    return f"{max(percentile, 0.1):.1f}%" if 0 < percentile < 1 else f"{percentile:.0f}%"


def _gap(goal: Goal) -> str:
    return f"{'An estimated ' * goal.estimate}{seconds(goal.gap_s)} s away, under {seconds(goal.time_s)} s."


def _neighbour(player: Neighbour) -> str:
    return f"{ordinal(player.rank)}, {player.name + ', ' if player.name else ''}{seconds(player.time_s)} s."


LEVEL_HEADS = ("Level", "Time", "Rank", "Ahead of", "Next place", "Against peers")


def level_rows(standing: Standing) -> list[tuple[str, ...]]:
    """A row under `LEVEL_HEADS` for each level."""
    return [
        (
            level_title(level),
            seconds(place.time_s),
            place_text(place),
            UNKNOWN if place.percentile is None else percentile_text(place.percentile),
            f"{seconds(place.next_place.gap_s)} s" if place.next_place else UNKNOWN,
            f"{standing.behind_peers_s[level]:+z.2f} s" if level in standing.behind_peers_s else UNKNOWN,
        )
        for level, place in standing.levels.items()
    ]
