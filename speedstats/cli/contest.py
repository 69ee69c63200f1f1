"""The command that scores a tournament."""

from typing import Annotated

import typer

from speedstats.cli import output
from speedstats.cli.options import AsJson, LibraryFolder, argument, option, with_lang
from speedstats.language import N_, _


@with_lang
def contest(
    paths: Annotated[
        list[str] | None,
        argument(
            "[ENTRY]...",
            N_("The players' archives or folders, or one folder that has them all. Default: your own games."),
        ),
    ] = None,
    rules: Annotated[
        str | None,
        option(
            "--rules", "NAME_OR_FILE", N_("`golden-sheep`, `weekly`, or a rules file. Default: the first.")
        ),
    ] = None,
    token: Annotated[
        str | None, option("--token", "TEXT", N_("Count only games that have this in the player's name."))
    ] = None,
    since: Annotated[
        str | None,
        option("--since", "DATE", N_("Only games from this year, month or day on, such as 2025-03.")),
    ] = None,
    until: Annotated[
        str | None, option("--until", "DATE", N_("Only games up to the end of this year, month or day."))
    ] = None,
    details: Annotated[
        bool, option("--details", None, N_("Also show the rules, every finding, and the counted games."))
    ] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.cli import contest_text
    from speedstats.library import Library
    from speedstats.views import contest as view

    with output.progress_bar(_("Reading the entries")) as progress:
        results = view.contest(
            *paths or (),
            rules=rules,
            token=token,
            since=since,
            until=until,
            library=Library(library),
            progress=progress,
        )
    for error in results.errors:
        output.error(error)
    contest_text.show(results, details=details, as_json=as_json)
    raise typer.Exit(int(bool(results.errors)))
