"""From the arguments of `rank` to a table and the times to place in it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from speedstats.analysis import Analysis
from speedstats.analysis.summary import several_names
from speedstats.cli import inputs, output
from speedstats.errors import FormatError, SpeedstatsError, UsageError, in_file
from speedstats.formats.finding import find_files
from speedstats.ranking import Ranking, read_ranking
from speedstats.ranking import entrant as entrants
from speedstats.ranking.wording import HOW_TO_GET_A_TABLE
from speedstats.views.scope import Scope
from speedstats.wording.scope import no_games


def table(
    scope: Scope,
    names: Sequence[str],
    *,
    plus_one: bool,
    nf: bool,
    columns: Mapping[str, str],
    encoding: str | None,
) -> Ranking:
    if any("://" in name for name in names):
        raise FormatError("nothing is fetched from a ranking site", HOW_TO_GET_A_TABLE)
    if not names or (len(names) == 1 and names[0] != "-" and not os.path.lexists(names[0])):
        from speedstats.ranking.saved import saved_ranking

        if (saved := saved_ranking(next(iter(names), None), scope.library)) is not None:
            if plus_one or columns:
                raise UsageError(
                    "a saved table holds true times already", "give those options when you save it"
                )
            if encoding:
                raise UsageError(
                    "a saved table keeps the names it was saved with",
                    "save it again from its file with --encoding",
                )
            return replace(saved, nf=saved.nf or nf)
        if not names:
            raise UsageError("no table is given or saved", HOW_TO_GET_A_TABLE)
    sources: list[str | bytes] = []
    for found in (found for name in names for found in find_files(name)):
        if isinstance(found, SpeedstatsError):
            raise found
        sources.append(inputs.load("-") if found.path == "-" else found.path)
    with in_file(names[0]):
        return read_ranking(
            *sources,
            plus_one=plus_one,
            nf=nf,
            level=scope.filters.get("level"),
            columns=columns,
            encoding=encoding,
        )


def _own_names(scope: Scope) -> tuple[str, ...]:
    """The names on the user's stored games. Typed times can be ranked without them."""
    from speedstats.library.queries import Filters, names

    try:
        return tuple(names(scope.library.select(Filters(player=scope.filters.get("player")), mine=True)))
    except SpeedstatsError as error:
        output.warn(f"your own names are not looked for in the table: {error}")
        return ()


def entrant(
    scope: Scope, times: Sequence[str] | None, run: str | None, *, nf: bool, beginner: str
) -> entrants.Entrant:
    if times:
        return replace(entrants.from_times(times), names=_own_names(scope))
    if run and inputs.names_stored_run(run):  # a history row has all that a ranking needs
        return entrants.from_run(scope.library.find(run), nf=nf, beginner=beginner)
    if run:
        with in_file(run):
            return entrants.from_run(Analysis(inputs.one_run(run, None)).figures(), nf=nf, beginner=beginner)
    from speedstats.library.queries import Filters

    runs = scope.library.select(Filters(**scope.filters), mine=True)
    found = entrants.from_runs(runs, nf=nf, beginner=beginner)
    if not runs.num_rows:
        output.note(f"{no_games(scope.why_empty())} Or give --times BEG INT EXP.")
    elif note := several_names(found.names):
        output.note(note)
    return found
