"""Where a player stands in a ranking, and which games a ranking leaves out."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from speedstats.formats.rankings.model import score_title
from speedstats.language import N_, _, joined, message, ngettext, translated
from speedstats.ranking.entrant import Figures, Remark
from speedstats.ranking.places import Goal, Neighbour, Place
from speedstats.replay.text import why_not_rankable
from speedstats.ui import numbers
from speedstats.ui.blocks import Block, Details, Lead, Note, Table, Text, Topics
from speedstats.ui.numbers import UNKNOWN, listed, number, percent, seconds
from speedstats.ui.scope_text import no_games, several_names

if TYPE_CHECKING:
    from speedstats.ranking.own_standing import MyStanding
    from speedstats.ranking.standing import Standing

_REMARKS = {
    "odd_order": N_("Check the order of your times. It must be Beginner, Intermediate, Expert."),
    "uses_9x9": N_("Beginner here is your 9x9 time. Most rankings accept only 8x8."),
    "unused_9x9": N_("Your 9x9 wins do not count, because Beginner is 8x8 here. You can choose 9x9."),
    "name_not_found": N_("The table does not have the name {names}. You count as a new player."),
    "listed_by_name": N_("You are already in the table, as {names}. You are not counted twice."),
    "listed_by_times": N_("One row has exactly your times, so it is yours. You are not counted twice."),
    "table_has_no_total": N_("There is no overall rank. The table has only these levels: {levels}."),
    "no_total": N_("You have no total, because you have no time for {levels}."),
    "levels_among_listed": N_("The table shows only some players. Your rank on each level is among them."),
}


def describe(standing: Standing, caveats: Iterable[str] = ()) -> list[Block]:
    """`caveats` are the caller's own, such as whose games these are."""
    level, *figures = level_heads()
    return [
        Lead(headline(standing)),
        Topics(sentences(standing)),
        Table((level, *(f">{head}" for head in figures)), level_rows(standing)),
        *map(Note, [*caveats, *notes(standing)]),
        Details([Text(details(standing))]),
    ]


def score_name(key: str) -> str:
    return translated(score_title(key))


def headline(standing: Standing) -> str:
    table = standing.ranking.title
    if (place := standing.place) is None:
        return _("You have no overall rank in {table}.").format(table=table)
    if standing.overall:
        time = _("Your total is {time} s.").format(time=seconds(place.time_s))
    else:
        level = score_name(next(iter(standing.levels)))
        time = _("Your {level} time is {time} s.").format(level=level, time=seconds(place.time_s))
    text = _by_certainty(
        place,
        exact=_("You would be number {rank} of {of} in {table}."),
        estimate=_("You would be about number {rank} of {of} in {table}."),
        bound=_("You would be number {rank} of {of} in {table}, or better."),
    )
    return numbers.sentences(
        text.format(rank=number(place.rank, 0), of=number(place.of, 0), table=table), time
    )


def _by_certainty(place: Place, *, exact: str, estimate: str, bound: str) -> str:
    """Ahead of a table's first row, only the worst rank is known."""
    if not place.estimate:
        return exact
    return estimate if place.above else bound


def name_kept(table: str, names: tuple[str, ...]) -> str:
    if not names:
        return _("Your name is no longer kept with {table}.").format(table=table)
    return _("Your name in {table} is kept: {names}.").format(table=table, names=listed(names))


def place_text(place: Place) -> str:
    text = _by_certainty(
        place,
        exact=_("{rank} of {of}"),
        estimate=_("about {rank} of {of}"),
        bound=_("{rank} of {of}, or better"),
    )
    return text.format(rank=number(place.rank, 0), of=number(place.of, 0))


def sentences(standing: Standing) -> dict[str, str]:
    """What there is to say beside the headline, by topic."""
    if (place := standing.place) is None:
        return {}
    texts = {}
    if place.percentile is not None:
        texts[_("Your place")] = _by_certainty(
            place,
            exact=_("You are ahead of {share} of the other players."),
            estimate=_("You are ahead of about {share} of the other players."),
            bound=_("You are ahead of at least {share} of the other players."),
        ).format(share=percentile_text(place.percentile))
    for topic, player in ((_("Above you"), place.above), (_("Below you"), place.below)):
        if player:
            texts[topic] = _neighbour(player)
    if goal := place.next_place:
        texts[_("Next place")] = _time_to_beat(goal)
    if (goal := place.round_rank) and goal != place.next_place:
        topic = _("First place") if goal.rank == 1 else _("Top {rank}").format(rank=number(goal.rank, 0))
        texts[topic] = _time_to_beat(goal)
    if goal := place.round_time:
        texts[_("Sub-{time}").format(time=number(goal.time_s, 0))] = _round_time(goal, place)
    if level := standing.lagging_level:
        text = _("{level} is your weakest level. Players with your total are about {gap} s faster there.")
        texts[_("Practise")] = text.format(
            level=score_name(level), gap=number(standing.behind_peers_s[level])
        )
    return texts


def percentile_text(percentile: float) -> str:
    """Never 100% while someone is ahead, nor 0% while someone is behind."""
    if 99 < percentile < 100:
        return percent(math.floor(percentile * 10) / 1000, 1)
    return percent(max(percentile, 0.1) / 100, 1) if 0 < percentile < 1 else percent(percentile / 100)


def _neighbour(player: Neighbour) -> str:
    text = _("Number {rank} is {name}, with {time} s.") if player.name else _("Number {rank} has {time} s.")
    return text.format(rank=number(player.rank, 0), name=player.name, time=seconds(player.time_s))


def _gap(gap_s: float) -> str:
    if not gap_s:
        return _("Any faster time is enough.")
    return _("You need to be {gap} s faster.").format(gap=seconds(gap_s))


def _time_to_beat(goal: Goal) -> str:
    if goal.estimate:
        text = _("Beat about {time} s. You need to be about {gap} s faster.")
        return text.format(time=seconds(goal.time_s), gap=seconds(goal.gap_s))
    return numbers.sentences(_("Beat {time} s.").format(time=seconds(goal.time_s)), _gap(goal.gap_s))


def _round_time(goal: Goal, place: Place) -> str:
    if goal.estimate:
        then = _("You would then be about number {rank}.")
    elif goal.rank == place.rank:
        then = _("You would still be number {rank}.")
    else:
        then = _("You would then be number {rank}.")
    return numbers.sentences(_gap(goal.gap_s), then.format(rank=number(goal.rank, 0)))


def _rank_range(place: Place) -> str:
    best, worst = (number(rank, 0) for rank in place.rank_range)
    return _("Your true rank is between {best} and {worst}.").format(best=best, worst=worst)


def details(standing: Standing) -> list[str]:
    """How a standing is worked out, and how sure it is."""
    texts = [_("A rank counts the players in the table, and you.")]
    if standing.overall:
        texts.append(_("If two totals are equal, the better Expert time wins, then the better Intermediate."))
    if (place := standing.place) and place.estimate:
        missing = _("The table skips some ranks. We estimate yours from the nearest rows.")
        texts.append(numbers.sentences(missing, _rank_range(place)))
    if standing.behind_peers_s:
        texts.append(
            _(
                "We took up to ten players with a total near yours. "
                "We saw how they split it among the levels. "
                '"Versus similar players" compares your times with that split. '
                "A plus means that you are slower."
            )
        )
    return texts


def level_heads() -> tuple[str, ...]:
    return (
        _("Level"),
        _("Time (s)"),
        _("Rank"),
        _("Ahead of"),
        _("To next place (s)"),
        _("Versus similar players (s)"),
    )


def level_rows(standing: Standing) -> list[tuple[str, ...]]:
    """A row under `level_heads` for each level."""
    return [
        (
            score_name(level),
            seconds(place.time_s),
            place_text(place),
            UNKNOWN if place.percentile is None else percentile_text(place.percentile),
            seconds(place.next_place.gap_s if place.next_place else None),
            number(standing.behind_peers_s.get(level), signed=True),
        )
        for level, place in standing.levels.items()
    ]


def notes(standing: Standing) -> list[str]:
    return [_note(remark) for remark in standing.remarks]


def _note(remark: Remark) -> str:
    if remark.games:
        return _left_out(remark)
    told = message(
        _REMARKS[remark.code], names=listed(remark.names), levels=listed(map(score_name, remark.levels))
    )
    return told.settled_by("beginner_9x9") if remark.code == "unused_9x9" else told


def _left_out(remark: Remark) -> str:
    game, others = remark.games[0], len(remark.games) - 1
    if remark.levels:
        text = _("Your {level} win in {time} s does not count: {why}.")
    else:
        text = _("This game of {time} s does not count: {why}.")
    level, why = listed(map(score_name, remark.levels)), _why(remark.code, game)
    more = ngettext("The same is true of {n:,} other win.", "The same is true of {n:,} other wins.", others)
    told = numbers.sentences(
        text.format(level=level, time=seconds(game["time_s"]), why=why),
        more.format(n=others) if others else None,
    )
    return joined("", told).settled_by("beginner") if remark.code == "other_beginner" else told


def _why(code: str, game: Figures) -> str:
    return {
        "unrankable": why_not_rankable(game) or "",
        "not_nf": _("this ranking takes only games that are known to be NF"),
        "other_beginner": _("this ranking uses the other size of Beginner"),
    }[code]


def whose_games(mine: MyStanding) -> list[str]:
    """What to know about the games that were ranked."""
    if mine.why_empty:
        return [no_games(mine.why_empty), message("You can also type your three times.").settled_by("times")]
    if mine.library_error:
        told = message("We could not look for your names in the table, because the library cannot be read.")
        return [told, mine.library_error.line]
    return list(filter(None, [several_names(mine.names)]))
