"""The command `clicks`."""

import sys
from contextlib import nullcontext
from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import AsJson, Details, LibraryFolder, argument, option
from speedstats.language import N_, _, joined, message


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
    from speedstats.cli import clicks_text
    from speedstats.cli.inputs import Inputs
    from speedstats.views.clicks import ask, click_summaries

    inputs = Inputs(names, library)
    games = list(inputs.each(lambda found: ask(found, moves=moves)))
    for name, game in games:
        if moves and game.figures["result"] is None:
            output.warn(joined(": ", name, message("This is only a board, so it has no clicks to judge.")))

    answers = []
    # JSON is printed as it comes, and on a screen it would run into the bar.
    quiet = as_json and sys.stdout.isatty()
    with nullcontext() if quiet else output.progress_bar(_("Finding the least clicks")) as progress:
        summaries = click_summaries([game for _name, game in games])
        for done, ((name, _game), summary) in enumerate(zip(games, summaries, strict=True), 1):
            if as_json:
                output.emit({"file": name, **summary.to_dict()})
            else:
                answers.append((name, summary))
            if progress:
                progress(done, len(games))
    clicks_text.show(answers, plan=plan, details=details)
    inputs.finish()
