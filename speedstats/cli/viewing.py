"""The command that shows a run: replay."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from speedstats.cli import browser, output
from speedstats.cli.options import (
    ONE_GAME,
    AsJson,
    LibraryFolder,
    NoBrowser,
    argument,
    option,
    with_lang,
)
from speedstats.errors import UsageError, in_file
from speedstats.language import N_, message

if TYPE_CHECKING:
    from speedstats.analysis import Analysis
    from speedstats.views.runs import StandIn


@with_lang
def replay(
    run: Annotated[str, argument("GAME", ONE_GAME)],
    out: Annotated[
        Path | None, option("--html", "FILE", N_("Save the viewer as one web page, and do not open it."))
    ] = None,
    gif: Annotated[
        Path | None, option("--gif", "FILE", N_("Save the game as an animated GIF, and do not open it."))
    ] = None,
    ghost: Annotated[str | None, option("--ghost", "GAME", N_("A second game to race against."))] = None,
    at_s: Annotated[float | None, option("--at", "SECONDS", N_("Start paused at this time."))] = None,
    no_clicks: Annotated[
        bool, option("--no-clicks", None, N_("Leave out the best plan and the lost clicks, which is faster."))
    ] = False,
    no_browser: NoBrowser = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.web.viewer import Viewer, hindsight_for_a_file, viewer_html
    from speedstats.wording.run import headline

    if gif is not None and (out, ghost, at_s) != (None, None, None):
        cause = message("a GIF shows one whole game")
        raise UsageError(cause, message("use --gif without --html, --ghost and --at"))
    game, stand_in = _game(run, library)
    if gif is not None:
        from speedstats.plots.animation import save_gif

        save_gif(game, gif)
        output.saved(gif, as_json)
        return
    other, ghost_stand_in = (None, None) if ghost is None else _game(ghost, library)
    html = viewer_html(
        game,
        ghost=other,
        at_s=at_s,
        stand_in=stand_in,
        ghost_stand_in=ghost_stand_in,
        hindsight=None if no_clicks else hindsight_for_a_file(game),
    )
    page = Viewer(headline(game.figures()), html)
    if out is not None:
        page.save(out)
        output.saved(out, as_json)
        return
    file = browser.temporary_page(page.html)
    output.done({"out": str(file)}, file.as_uri(), as_json)
    if not no_browser:
        browser.show(file)


def _game(name: str, library: Path | None) -> "tuple[Analysis, StandIn | None]":
    from speedstats.analysis import Analysis
    from speedstats.cli.inputs import taken
    from speedstats.views.runs import one_run

    with in_file(name):
        chosen = one_run(name, library)
        return Analysis(taken(chosen)), chosen.stand_in
