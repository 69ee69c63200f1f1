"""Where would I stand in a ranking?"""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from speedstats.analysis import Analysis
from speedstats.errors import FormatError, SpeedstatsError, UsageError, in_file
from speedstats.filters import Filters
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.sources import find_files
from speedstats.language import message
from speedstats.ranking import entrant
from speedstats.ranking.doubts import OddRows
from speedstats.ranking.entrant import Entrant
from speedstats.ranking.standing import Standing, stand
from speedstats.ranking.table import Ranking, read_ranking, with_pages
from speedstats.replay import references
from speedstats.ui.scope import Scope, WhyEmpty

_SAVE_A_PAGE = message(
    "open the ranking in your browser, "
    'save each page with Ctrl-S as "Webpage, Complete", and give those files'
).settled_by("save_ranking")


@dataclass(frozen=True)
class MyStanding:
    standing: Standing
    names: tuple[str, ...] = ()
    """The names on the stored games whose bests are ranked."""
    why_empty: WhyEmpty | None = None
    library_error: SpeedstatsError | None = None
    """Why the player's own names are unknown. Typed times are ranked without them."""

    def to_dict(self) -> dict[str, Any]:
        return self.standing.to_dict()


def chosen_ranking(
    scope: Scope,
    names: Sequence[str],
    *,
    plus_one: bool = False,
    nf: bool = False,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    odd_rows: OddRows | None = None,
    ignore_ranks: bool = False,
    all_styles: bool = False,
) -> Ranking:
    """The ranking in these files, or the one saved under this name, or with no name the one saved last.

    Files after the name of a saved ranking are more pages of it.
    """
    nf = nf or scope.filters.given().get("style") == "NF"
    if any("://" in name for name in names):
        raise FormatError(message("speedstats does not download rankings"), _SAVE_A_PAGE)
    saved = None
    if names_saved_ranking(names):
        from speedstats.ranking.saved import saved_ranking

        saved = saved_ranking(next(iter(names), None), scope.library)
    if saved is not None:
        saved, names = replace(saved, nf=saved.nf or nf), names[1:]
        if not names and (plus_one or columns or encoding or odd_rows or ignore_ranks):
            raise UsageError(
                message("a saved ranking keeps the times and names that it was saved with"),
                message("save it again from its file, with these settings").settled_by("save_ranking"),
            )
        if not names:
            return saved
        plus_one, nf = plus_one or saved.plus_one, saved.nf
    elif not names:
        raise UsageError(message("you have not saved a ranking yet"), _SAVE_A_PAGE)
    sources: list[str | bytes] = []
    for found in (found for name in names for found in find_files(name)):
        if isinstance(found, SpeedstatsError):
            raise found
        sources.append(references.load("-") if found.path == "-" else found.path)
    with in_file(names[0]):
        level = scope.filters.level
        ranking = read_ranking(
            *sources,
            plus_one=plus_one,
            nf=nf,
            level=level,
            columns=columns,
            encoding=encoding,
            odd_rows=odd_rows,
            ignore_ranks=ignore_ranks,
            all_styles=all_styles,
        )
        return ranking if saved is None else with_pages(saved, ranking)


def names_saved_ranking(names: Sequence[str]) -> bool:
    """Whether the first of these is no file, and so can only be a saved ranking."""
    return not names or (names[0] != "-" and not os.path.lexists(names[0]))


def my_standing(
    scope: Scope,
    ranking: Ranking,
    *,
    times: Sequence[str] | None = None,
    run: str | None = None,
    beginner: str = "8x8",
    names: Iterable[str] = (),
) -> MyStanding:
    """By one `run`, or else by the player's bests. `names` are theirs in the table.

    Each of three typed `times` takes the place of a best. An empty one leaves it, and `-` means no time.
    """
    given = list(filter(None, names))

    def placed(player: Entrant, bests: Entrant | None = None, *, is_rival: bool = False) -> Standing:
        # The names that a ranking keeps are the user's, so to a rival that row is one more opponent.
        table = replace(ranking, own_names=()) if is_rival else ranking
        return stand(table, player, [*(given or table.own_names), scope.filters.player or ""], bests)

    if run:
        figures = _figures(scope, run)
        game = entrant.from_run(figures, nf=ranking.nf, beginner=beginner)
        return MyStanding(placed(game, is_rival=bool(figures.get("rival"))))
    typed = {key: time for key, time in zip(LEVEL_KEYS, times or ("", "", ""), strict=True) if time != ""}
    tried, needs_bests = entrant.from_times(typed), len(typed) < len(LEVEL_KEYS)
    try:
        games = (scope if needs_bests else Scope(scope.library, Filters(player=scope.filters.player))).table()
    except SpeedstatsError as error:
        if needs_bests:
            raise
        return MyStanding(placed(tried), library_error=error)
    bests = entrant.from_runs(games, nf=ranking.nf, beginner=beginner)
    standing = placed(_trying(bests, tried, typed), bests, is_rival=any(games["rival"].to_pylist()))
    if not needs_bests:
        return MyStanding(standing)
    return MyStanding(standing, bests.names, None if games.num_rows or typed else scope.why_empty())


def _trying(bests: Entrant, tried: Entrant, levels: Collection[str]) -> Entrant:
    """The bests, with the tried times on these levels. What was said of a best goes with it."""
    kept = {key: time for key, time in bests.times.items() if key not in levels}
    # A remark that names no level is about the size of Beginner.
    remarks = [one for one in bests.remarks if next(iter(one.levels), "beginner") not in levels]
    return replace(bests, times=kept | tried.times, remarks=[*tried.remarks, *remarks])


def _figures(scope: Scope, run: str) -> entrant.Figures:
    if references.names_stored_run(run):  # a history row has all that a ranking needs
        return scope.library.find(run)
    with in_file(run):
        return Analysis(references.one_run(run, None).value).figures()
