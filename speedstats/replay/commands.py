"""The commands about one game."""

import os
import sys
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from speedstats.errors import UsageError, in_file
from speedstats.language import N_, _, joined, message
from speedstats.ui import terminal
from speedstats.ui.blocks import Block, Heading, Table
from speedstats.ui.options import (
    MANY_GAMES,
    ONE_GAME,
    PICTURE,
    AsJson,
    Details,
    Force,
    LibraryFolder,
    NoBrowser,
    PictureOut,
    argument,
    option,
    picture_file,
)

if TYPE_CHECKING:
    from speedstats.analysis import Analysis
    from speedstats.replay.references import StandIn


def _titled(headline: str, *under: str) -> list[Block]:
    """A file's name stands in a table, where no line is broken."""
    return [Heading(headline), Table(("",), [(line,) for line in under if line])]


def analyze(
    files: Annotated[
        list[str],
        argument(
            "GAME...",
            N_(
                "Replay files or folders, a board or its link, or games in your library: "
                "an id, last, or a best such as pb:expert. Give - to read from another program."
            ),
        ),
    ],
    board: Annotated[bool, option("--board", None, N_("Also show the board at the end."))] = False,
    clicks: Annotated[bool, option("--clicks", None, N_("Also list every click."))] = False,
    plot: Annotated[Path | None, option("--plot", "PICTURE", PICTURE, callback=picture_file)] = None,
    details: Annotated[bool, option("--details", None, N_("Also show the less common figures."))] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.replay import list_text, text
    from speedstats.replay.inputs import Inputs
    from speedstats.replay.summary import game_summary

    inputs = Inputs(files, library)
    each = inputs.each(lambda found: (found, game_summary(found, board=board, clicks=clicks)))
    summaries = []
    drawn = None
    if plot:
        from speedstats.game import Run
        from speedstats.replay.plots import plot_run

        first = list(islice(each, 2))
        if len(first) > 1:
            raise UsageError(message("--plot draws only one game"), message("name a single replay"))
        for name, (found, _summary) in first:
            if not isinstance(found, Run):
                raise UsageError(
                    message("a board has no clicks to plot"), message("give a replay"), file=name
                )
            drawn = found
        each = iter(first)
    for name, (_found, summary) in each:
        for warning in summary.warnings:
            terminal.warn(joined(": ", name, warning))
        if as_json:
            terminal.emit({"file": name, **summary.to_dict()})
        else:
            summaries.append((name, summary))
    answer: list[Block] = []
    if len(summaries) > 1 and not (details or board or clicks):
        answer.append(list_text.of_files((name, game.figures) for name, game in summaries))
    else:
        for name, game in summaries:
            f = game.figures
            answer += _titled(text.headline(f), name, text.byline(f) if game.played else "")
            answer += text.describe(f, details=details, **game.extras)
    terminal.show(answer)
    if plot and drawn is not None:
        terminal.picture(lambda: plot_run(drawn), plot)
    inputs.finish()


def metrics(
    names: Annotated[
        list[str] | None, argument("[FIGURE]...", N_("The figures to explain. Default: all of them."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    from dataclasses import asdict

    from speedstats.metrics import COLUMNS, find_column
    from speedstats.replay.text import explanation

    columns = [find_column(name, on_demand=True) for name in names] if names else list(COLUMNS.values())
    if as_json:
        for column in columns:
            terminal.emit(asdict(column))
        return
    terminal.table((_("Key"), _("Name"), _("Meaning")), [(c.name, *explanation(c)) for c in columns])


def convert(
    source: Annotated[str, argument("GAME", ONE_GAME)],
    out: Annotated[Path, argument("NEW_FILE", N_("The file to write. Its ending chooses the format."))],
    force: Force = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.errors import in_file
    from speedstats.formats import write
    from speedstats.game import replay
    from speedstats.replay.inputs import one_run

    run = one_run(source, library)
    if not force and out.exists() and Path(source).exists() and out.samefile(source):
        raise UsageError(
            message("this would overwrite the replay itself"), message("choose another name"), file=str(out)
        )
    with in_file(source):
        replay(run)
    sentence = _("Replaced {file}") if out.exists() else _("Saved {file}")
    warnings = [*run.warnings, *write(run, out, force=force)]
    for warning in warnings:
        terminal.warn(warning)
    terminal.done({"file": source, "out": str(out), "warnings": warnings}, sentence.format(file=out), as_json)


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
    from speedstats.replay.text import headline
    from speedstats.replay.viewer import Viewer, hindsight_for_a_file, viewer_html

    if gif is not None and (out, ghost, at_s) != (None, None, None):
        cause = message("a GIF shows one whole game")
        raise UsageError(cause, message("use --gif without --html, --ghost and --at"))
    game, stand_in = _game(run, library)
    if gif is not None:
        from speedstats.replay.gif import save_gif

        save_gif(game, gif)
        terminal.saved(gif, as_json)
        return
    other, ghost_stand_in = (None, None) if ghost is None else _game(ghost, library)
    html = viewer_html(
        game,
        ghost=other,
        at_s=at_s,
        stand_in=None if out else stand_in,
        ghost_stand_in=None if out else ghost_stand_in,
        hindsight=None if no_clicks else hindsight_for_a_file(game),
    )
    page = Viewer(headline(game.figures()), html)
    if out is not None:
        page.save(out)
        terminal.saved(out, as_json)
        return
    file = terminal.temporary_page(page.html)
    terminal.done({"out": str(file)}, file.as_uri(), as_json)
    if not no_browser:
        terminal.show_page(file)


def _game(name: str, library: Path | None) -> "tuple[Analysis, StandIn | None]":
    from speedstats.analysis import Analysis
    from speedstats.replay.inputs import taken
    from speedstats.replay.references import one_run

    with in_file(name):
        chosen = one_run(name, library)
        return Analysis(taken(chosen)), chosen.stand_in


def solve(
    position: Annotated[
        str,
        argument(
            "POSITION",
            N_(
                "A game, or a text file of a position: _ closed, # flag, . empty, and the numbers. "
                "Give - to read from another program."
            ),
        ),
    ],
    mines: Annotated[
        int | None,
        option("--mines", "N", N_("How many mines the whole board has. Count the flagged ones too."), min=0),
    ] = None,
    at: Annotated[
        float | None,
        option(
            "--at",
            "SECONDS",
            N_("The moment of the game. Default for a lost game: just before the last click."),
        ),
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.analysis import solving
    from speedstats.replay import inputs, review_text
    from speedstats.replay.references import load, names_stored_run

    source = inputs.one_run(position, library) if names_stored_run(position) else load(position)
    with in_file(position):
        solution = solving.solve(source, mines, at_s=at)
    if as_json:
        terminal.emit(solution.to_dict())
    else:
        terminal.show(review_text.describe_solution(solution))


def review(
    runs: Annotated[list[str], argument("GAME...", MANY_GAMES)],
    moves: Annotated[bool, option("--moves", None, N_("Also list the safe moves."))] = False,
    details: Details = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.formats.reading import as_run
    from speedstats.replay import results, review_text, text
    from speedstats.replay.inputs import Inputs

    inputs = Inputs(runs, library)
    for name, found in inputs.each(lambda found: results.review(as_run(found))):
        if warning := review_text.warning(found):
            terminal.warn(joined(": ", name, warning))
        if as_json:
            terminal.emit({"file": name, **found.to_dict()})
        else:
            title = _titled(text.headline(found.game.figures()), name)
            terminal.show([*title, *review_text.describe(found, every_move=moves)], details=details)
            terminal.say()
    inputs.finish()


def compare(
    a: Annotated[str, argument("GAME", ONE_GAME)],
    b: Annotated[str, argument("OTHER_GAME", N_("The game to compare it with."))],
    out: PictureOut = None,
    details: Details = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.analysis.comparison import Comparison
    from speedstats.replay import inputs, race_text
    from speedstats.replay.text import headline

    comparison = Comparison(inputs.one_game(a, library), inputs.one_game(b, library))
    if as_json:
        terminal.emit(comparison.to_dict())
    else:
        of_a, of_b = comparison.a.figures(), comparison.b.figures()
        games = Table(("", "", ""), [("A", headline(of_a), a), ("B", headline(of_b), b)])
        terminal.show([games, *race_text.describe(of_a, of_b, comparison, details=details)], details=details)
    if out:
        from speedstats.replay.plots import plot_comparison

        labels = os.path.basename(a), os.path.basename(b)  # noqa: PTH119
        terminal.picture(lambda: plot_comparison(comparison, labels=labels), out)


def clicks(
    names: Annotated[
        list[str],
        argument(
            "GAME...",
            N_("Replay files or folders, boards or their links, or games in your library, such as last."),
        ),
    ],
    moves: Annotated[
        bool, option("--moves", None, N_("Also list each lost click, and what would have been better."))
    ] = False,
    plan: Annotated[bool, option("--plan", None, N_("Also list the clicks of a best plan."))] = False,
    details: Details = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.replay import clicks_text, text
    from speedstats.replay.clicks import ask, click_summaries
    from speedstats.replay.inputs import Inputs

    inputs = Inputs(names, library)
    games = list(inputs.each(lambda found: ask(found, moves=moves)))
    for name, game in games:
        if moves and game.figures["result"] is None:
            terminal.warn(joined(": ", name, message("This is only a board, so it has no clicks to judge.")))

    answers = []
    # JSON is printed as it comes, and on a screen it would run into the bar.
    quiet = as_json and sys.stdout.isatty()
    with nullcontext() if quiet else terminal.progress_bar(_("Finding the least clicks")) as progress:
        summaries = click_summaries([game for _name, game in games])
        for done, ((name, _game), summary) in enumerate(zip(games, summaries, strict=True), 1):
            if as_json:
                terminal.emit({"file": name, **summary.to_dict()})
            else:
                answers.append((name, summary))
            if progress:
                progress(done, len(games))
    answer: list[Block] = []
    if len(answers) > 1 and not plan and not any(summary.judged for _name, summary in answers):
        answer.append(clicks_text.of_files(answers))
    else:
        for name, summary in answers:
            answer += [
                *_titled(text.headline(summary.figures), name),
                *clicks_text.describe(summary, plan=plan),
            ]
    if answers:
        terminal.show([*answer, clicks_text.method()], details=details)
    inputs.finish()
