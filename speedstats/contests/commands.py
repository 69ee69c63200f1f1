"""The commands that rank players by their replays: contest and leaderboard."""

from pathlib import Path
from typing import Annotated

import typer

from speedstats.errors import UsageError
from speedstats.language import N_, _, message
from speedstats.ui import terminal
from speedstats.ui.options import (
    AsJson,
    Beginner,
    Force,
    LibraryFolder,
    argument,
    option,
    pairs,
    scoped,
)
from speedstats.ui.scope import Scope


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
        str | None,
        option(
            "--token", "TEXT", N_("Count only games that have this in the player's name or the token field.")
        ),
    ] = None,
    since: Annotated[
        str | None,
        option("--since", "DATE", N_("Only games from this year, month or day on, such as 2025-03.")),
    ] = None,
    until: Annotated[
        str | None, option("--until", "DATE", N_("Only games up to the end of this year, month or day."))
    ] = None,
    zone: Annotated[
        str | None,
        option(
            "--zone",
            "ZONE",
            N_("The time zone of the dates, such as Asia/Shanghai. Default: your library's."),
        ),
    ] = None,
    name: Annotated[
        str | None,
        option("--name", "NAME", N_("The contest whose decisions count, as it is called in the app.")),
    ] = None,
    join: Annotated[
        list[str] | None, option("--join", "ENTRY", N_("These entries are one player's. Give two or more."))
    ] = None,
    part: Annotated[
        str | None,
        option("--part", "ENTRY", N_("Show the entries that were joined to this one apart again.")),
    ] = None,
    rename: Annotated[
        tuple[str, str] | None,
        option("--rename", "ENTRY NAME", N_("Put right the name of this entry's player.")),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        option(
            "--exclude", "GAME", N_("Do not count this game. Give its number, its file, or a whole entry.")
        ),
    ] = None,
    admit: Annotated[
        list[str] | None,
        option("--admit", "GAME", N_("Count this game, or all the marked games of an entry.")),
    ] = None,
    reason: Annotated[
        str,
        option(
            "--reason", "TEXT", N_("Why you exclude or admit it. The results show this."), show_default=False
        ),
    ] = "",
    undecide: Annotated[
        list[str] | None, option("--undecide", "GAME", N_("Take back your decision on this game or entry."))
    ] = None,
    watch: Annotated[str | None, option("--watch", "GAME", N_("Watch this game in your browser."))] = None,
    out: Annotated[
        list[Path] | None, option("--out", "FILE", N_("Also save the results, as .html, .csv or .xlsx."))
    ] = None,
    force: Force = False,
    details: Annotated[
        bool, option("--details", None, N_("Also show the rules, every finding, and the counted games."))
    ] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.contests import contest as view
    from speedstats.contests.export import checked_format, save_contest
    from speedstats.contests.text import describe
    from speedstats.library import Library
    from speedstats.ui.scope_text import no_games

    for path in out or ():
        checked_format(path, force=force)
    if exclude and admit:
        cause = message("--exclude and --admit cannot be used together")
        raise UsageError(cause, message("give only one of them"))
    if exclude or admit:
        view.checked_reason(reason)
    with terminal.progress_bar(_("Reading the entries")) as progress:
        results = view.contest(
            *paths or (),
            rules=rules,
            token=token,
            since=since,
            until=until,
            library=Library(library),
            progress=progress,
            name=name,
            zone=zone,
        )
    if part:
        results = results.part(part)
    if join:
        results = results.join(*join)
    if rename:
        results = results.rename(*rename)
    if undecide:
        results = results.undecide(*undecide)
    if exclude:
        results = results.exclude(*exclude, reason=reason)
    if admit:
        results = results.admit(*admit, reason=reason)
    for error in results.errors:
        terminal.error(error)
    if results.why_empty:
        terminal.note(no_games(results.why_empty))
    elif as_json:
        for record in results.to_dicts():
            terminal.emit(record)
    else:
        terminal.show(describe(results, details=details), details=details)
    for path in out or ():
        save_contest(results, path, force=force)
        terminal.note(_("Saved {file}").format(file=path))
    if watch:
        from speedstats.replay.viewer import viewer

        page = terminal.temporary_page(viewer(results.read(watch)).html)
        terminal.note(page.as_uri())
        terminal.show_page(page)
    raise typer.Exit(int(bool(results.errors)))


@scoped
def leaderboard(
    scope: Scope,
    paths: Annotated[
        list[str] | None,
        argument("[FOLDER]...", N_("Folders or archives of replays. Default: your library.")),
    ] = None,
    out: Annotated[Path | None, option("--out", "TABLE.csv", N_("Also save it as a table."))] = None,
    force: Force = False,
    alias: Annotated[
        list[str] | None, option("--alias", "SPELLING=NAME", N_("Count two spellings as one player."))
    ] = None,
    beginner: Beginner = "8x8",
    details: Annotated[bool, option("--details", None, N_("Show every finding of the checks."))] = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.contests.leaderboard import leaderboard_of
    from speedstats.contests.text import describe_leaderboard, leaderboard_remarks
    from speedstats.formats.overwriting import check_replaceable

    if out and out.suffix.lower() != ".csv":
        raise UsageError(
            message("a leaderboard is saved as a CSV file"), message("end the name with .csv"), file=str(out)
        )
    if out:
        check_replaceable(out, force=force)  # before the long work
    aliases = pairs(alias, "Ada L=Ada")
    with terminal.progress_bar(_("Reading the replays")) as progress:
        board = leaderboard_of(paths or (), scope.library, beginner, aliases, scope.filters, progress)
    for error in board.errors:
        terminal.error(error)
    if as_json:
        for player in board.players:
            terminal.emit(player)
    else:
        terminal.show(describe_leaderboard(board))
    terminal.show_aside(leaderboard_remarks(board), details=details)
    if out:
        board.write(out, force=force)
        terminal.note(_("Saved {file}").format(file=out))
    raise typer.Exit(int(bool(board.errors)))
