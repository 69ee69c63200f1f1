"""Where would I stand in a ranking?"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from speedstats.analysis import Analysis
from speedstats.errors import FormatError, SpeedstatsError, UsageError, in_file
from speedstats.formats.finding import find_files
from speedstats.language import message
from speedstats.ranking import Ranking, Standing, entrant, read_ranking
from speedstats.ranking.doubts import OddRows
from speedstats.ranking.standing import stand
from speedstats.views import runs
from speedstats.views.scope import Scope, WhyEmpty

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
    """The ranking in these files, or the one saved under this name, or with no name the one saved last."""
    nf = nf or scope.filters.get("style", "").upper() == "NF"
    if any("://" in name for name in names):
        raise FormatError(message("speedstats does not download rankings"), _SAVE_A_PAGE)
    if not names or (len(names) == 1 and names[0] != "-" and not os.path.lexists(names[0])):
        from speedstats.ranking.saved import saved_ranking

        if (saved := saved_ranking(next(iter(names), None), scope.library)) is not None:
            if plus_one or columns or encoding or odd_rows or ignore_ranks:
                raise UsageError(
                    message("a saved ranking keeps the times and names that it was saved with"),
                    message("save it again from its file, with these settings").settled_by("save_ranking"),
                )
            return replace(saved, nf=saved.nf or nf)
        if not names:
            raise UsageError(message("you have not saved a ranking yet"), _SAVE_A_PAGE)
    sources: list[str | bytes] = []
    for found in (found for name in names for found in find_files(name)):
        if isinstance(found, SpeedstatsError):
            raise found
        sources.append(runs.load("-") if found.path == "-" else found.path)
    with in_file(names[0]):
        level = scope.filters.get("level")
        return read_ranking(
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


def my_standing(
    scope: Scope,
    ranking: Ranking,
    *,
    times: Sequence[str] | None = None,
    run: str | None = None,
    beginner: str = "8x8",
    names: Iterable[str] = (),
) -> MyStanding:
    """By three typed `times`, or one `run`, or else the player's bests. `names` are theirs in the table."""
    names = [*names, scope.filters.get("player", "")]
    if times:
        typed = entrant.from_times(times)
        try:
            return MyStanding(stand(ranking, replace(typed, names=_own_names(scope)), names))
        except SpeedstatsError as error:
            return MyStanding(stand(ranking, typed, names), library_error=error)
    if run:
        game = entrant.from_run(_figures(scope, run), nf=ranking.nf, beginner=beginner)
        return MyStanding(stand(ranking, game, names))
    games = scope.table()
    bests = entrant.from_runs(games, nf=ranking.nf, beginner=beginner)
    return MyStanding(
        stand(ranking, bests, names), bests.names, None if games.num_rows else scope.why_empty()
    )


def _own_names(scope: Scope) -> tuple[str, ...]:
    from speedstats.library import queries

    return tuple(queries.names(scope.without(*scope.filters.keys() - {"player"}).table()))


def _figures(scope: Scope, run: str) -> entrant.Figures:
    if runs.names_stored_run(run):  # a history row has all that a ranking needs
        return scope.library.find(run)
    with in_file(run):
        return Analysis(runs.one_run(run, None).value).figures()
