"""The `splits` command."""

from pathlib import Path
from typing import Annotated

from speedstats.language import N_, _
from speedstats.ui import terminal
from speedstats.ui.blocks import Heading
from speedstats.ui.options import ONE_GAME, AllWins, AsJson, Details, argument, option, picture_file, scoped
from speedstats.ui.scope import Scope


@scoped
def splits(
    scope: Scope,
    run: Annotated[str | None, argument("[GAME]", ONE_GAME)] = None,
    out: Annotated[
        Path | None,
        option(
            "--out",
            "PICTURE",
            N_("Also save a map of where you are slow, as .png, .svg or .pdf."),
            callback=picture_file,
        ),
    ] = None,
    all_wins: AllWins = False,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.career import splits_text as text
    from speedstats.career.splits import split_wins, splits_of, wins_like
    from speedstats.career.splits_map import slow_map
    from speedstats.replay.inputs import one_game
    from speedstats.ui import scope_text

    library, game = scope.library, None if run is None else one_game(run, scope.library.folder)
    if (runs := scope_text.own_runs(scope)).empty:
        return
    if game:
        wins = wins_like(library, runs, game, all_wins=all_wins)
    else:
        wins = split_wins(library, runs, scope.filters.level, None, all_wins=all_wins)
    if wins.empty:
        terminal.note(text.no_wins_like() if game else text.no_wins())
        return
    with terminal.progress_bar(_("Looking at your games")) as told:
        found = splits_of(library, wins, told)
    found = found.beside(game) if game else found
    if out:  # first, as a closed pipe ends the command
        from speedstats.career.splits_plots import draw_map

        terminal.picture(lambda: draw_map(slow_map(library, wins)), out)
    if as_json:
        for record in found.to_dicts():
            terminal.emit(record)
    else:
        answer = text.describe(found, None if game else text.edge(slow_map(library, wins)))
        terminal.show([Heading(scope_text.only(scope.filters)), *answer], details=details)
