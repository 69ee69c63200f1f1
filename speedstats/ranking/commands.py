"""The command that finds a player's place in a ranking."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from speedstats.errors import UsageError
from speedstats.language import N_, _, joined, message
from speedstats.ui import terminal
from speedstats.ui.options import (
    AsJson,
    Beginner,
    Details,
    Encoding,
    PictureOut,
    argument,
    option,
    pairs,
    scoped,
)
from speedstats.ui.scope import Scope

if TYPE_CHECKING:
    from speedstats.ranking.table import Ranking


def _with_kept_names(scope: Scope, ranking: "Ranking", name: str, names: list[str] | None) -> "Ranking":
    """Keep the names that were given, unless they are those of a chosen player, who may be a rival."""
    from speedstats.ranking import store
    from speedstats.ranking.text import name_kept

    if (kept := store.saved_ranking(name, scope.library)) is None:
        return ranking
    if names is None or scope.filters.player:
        return replace(ranking, own_names=kept.own_names)
    own_names = store.keep_own_names(name, names, scope.library)
    terminal.note(name_kept(name, own_names))
    return replace(ranking, own_names=own_names)


@scoped
def rank(
    scope: Scope,
    tables: Annotated[
        list[str] | None,
        argument(
            "[TABLE]...",
            N_(
                "A CSV file, an Excel file, saved web pages, or the name of a saved ranking. "
                "Give - to paste rows. Default: the ranking that you saved last."
            ),
        ),
    ] = None,
    times: Annotated[
        tuple[str, str, str] | None,
        option(
            "--times",
            "BEG INT EXP",
            N_("Rank these three times, and not your bests. Write - for a level with no time."),
        ),
    ] = None,
    run: Annotated[str | None, option("--run", "GAME", N_("Rank this one game."))] = None,
    plus_one: Annotated[
        bool, option("--plus-one", None, N_("The times in the table have one second added."))
    ] = False,
    nf: Annotated[bool, option("--nf", None, N_("The table is for games without flags."))] = False,
    all_styles: Annotated[
        bool, option("--all-styles", None, N_("The table is for all games, though its title says NF."))
    ] = False,
    odd_rows: Annotated[
        str | None, option("--odd-rows", "keep|skip", N_("What to do with rows that are hard to believe."))
    ] = None,
    ignore_ranks: Annotated[
        bool, option("--ignore-ranks", None, N_("Use only the times of the table, and not its ranks."))
    ] = False,
    beginner: Beginner = "8x8",
    names: Annotated[
        list[str] | None,
        option("--name", "NAME", N_("Your name in the table, if you are in it. A saved ranking keeps it.")),
    ] = None,
    column: Annotated[
        list[str] | None,
        option("--column", "KEY=HEADING", N_("Say what a column of the table is, such as total=Summe.")),
    ] = None,
    encoding: Encoding = None,
    save: Annotated[
        str | None, option("--save", "NAME", N_("Keep this ranking for next time, under this name."))
    ] = None,
    out: PictureOut = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.ranking.own_standing import my_standing
    from speedstats.ranking.store import chosen_ranking, names_saved_ranking, save_ranking
    from speedstats.ranking.text import describe, whose_games

    if times and run:
        raise UsageError(
            message("--times and --run cannot be used together"), message("give only one of them")
        )
    ranking = chosen_ranking(
        scope,
        tables or [],
        plus_one=plus_one,
        nf=nf,
        columns=pairs(column, "total=Summe"),
        encoding=encoding,
        odd_rows=odd_rows,  # type: ignore[arg-type]
        ignore_ranks=ignore_ranks,
        all_styles=all_styles,
    )
    for error in ranking.errors:
        terminal.error(error)
    for warning in ranking.warnings:
        terminal.warn(joined(": ", ranking.title, warning))
    if save:
        save_ranking(ranking, save, scope.library)
        terminal.note(_("Saved as {name}. From now on, rank and report use this ranking.").format(name=save))
    kept_as = (save or ranking.title).lower() if save or names_saved_ranking(tables or []) else None
    if kept_as:
        ranking = _with_kept_names(scope, ranking, kept_as, names)
    mine = my_standing(scope, ranking, times=times, run=run, beginner=beginner, names=names or ())
    for note in whose_games(mine):
        terminal.note(note)
    if as_json:
        terminal.emit(mine.to_dict())
    else:
        terminal.show(describe(mine.standing), details=details)
    if out:
        from speedstats.ranking.plots import plot_rank

        runs = None if times or run else scope.own_runs()
        terminal.picture(lambda: plot_rank(mine.standing, runs, beginner=beginner), out)
    raise typer.Exit(int(bool(ranking.errors)))
