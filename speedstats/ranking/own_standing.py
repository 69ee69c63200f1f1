"""Where the library's player stands: by their bests, by one game, or by times that they try."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from speedstats.analysis import Analysis
from speedstats.errors import SpeedstatsError, in_file
from speedstats.filters import Filters
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.ranking import entrant
from speedstats.ranking.entrant import Entrant
from speedstats.ranking.standing import Standing, stand
from speedstats.ranking.table import Ranking
from speedstats.replay import references
from speedstats.ui.scope import Scope, WhyEmpty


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
