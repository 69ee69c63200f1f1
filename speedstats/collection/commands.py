"""Commands that fill and keep the library."""

from __future__ import annotations

import os
import re
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from speedstats.errors import UsageError
from speedstats.language import N_, _, message, ngettext
from speedstats.ui import terminal
from speedstats.ui.options import AsJson, Encoding, Force, LibraryFolder, argument, option, pairs, scoped
from speedstats.ui.scope import Scope

if TYPE_CHECKING:
    from speedstats.library import ImportSummary, Library

_MOST_IMPORTS_SHOWN = 30

RivalsName = Annotated[
    str | None, option("--name", "NAME", N_("With --rival: all the games are this one rival's."))
]


def _rival(is_rival: bool, name: str | None) -> bool | str:
    if name and not is_rival:
        raise UsageError(message("--name names a rival"), message("add --rival"))
    return name or is_rival


def import_(
    paths: Annotated[
        list[str],
        argument("FILE...", N_("Replays, histories, folders, archives (zip, RAR, 7z), or another library.")),
    ],
    watch: Annotated[
        bool, option("--watch", None, N_("Keep running, and add each new replay in these folders."))
    ] = False,
    rival: Annotated[bool, option("--rival", None, N_("These are other people's games."))] = False,
    name: RivalsName = None,
    level: Annotated[
        str | None, option("--level", "LEVEL", N_("The level of the games, if a table does not say it."))
    ] = None,
    column: Annotated[
        list[str] | None,
        option("--column", "KEY=HEADING", N_("Say what a column of a table is, such as time_s=Zeit.")),
    ] = None,
    day_first: Annotated[
        bool | None,
        option(
            "--day-first/--month-first",
            None,
            N_("In a date such as 01/02/2025, the day is first, or the month is first."),
        ),
    ] = None,
    year_first: Annotated[
        bool, option("--year-first", None, N_("In a date such as 24/01/14, the year is first."))
    ] = False,
    unit: Annotated[
        str | None,
        option("--unit", "UNIT", N_("The unit of a table's times: s, ms, cs, min, min.sec or h:min.")),
    ] = None,
    won: Annotated[
        str | None, option("--won", "WORD", N_("What a table's result column has for a win."))
    ] = None,
    ignore: Annotated[
        list[str] | None, option("--ignore", "HEADING", N_("Do not read this column of a table."))
    ] = None,
    odd_rows: Annotated[
        str | None, option("--odd-rows", "keep|skip", N_("What to do with rows that are hard to believe."))
    ] = None,
    sheet: Annotated[
        list[str] | None, option("--sheet", "NAME", N_("This sheet of a workbook lists games, and no other."))
    ] = None,
    encoding: Encoding = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.workers import Workers

    whose = _rival(rival, name)
    of_tables: dict[str, Any] = {
        "level": level,
        "columns": pairs(column, "time_s=Zeit"),
        "day_first": day_first,
        "encoding": encoding,
        "year_first": year_first,
        "unit": unit,
        "ignore": ignore or (),
        "won": won,
        "odd_rows": odd_rows,
        "sheets": sheet or (),
    }
    if watch and not all(map(os.path.isdir, paths)):
        raise UsageError(
            message("--watch needs a folder that exists"),
            message("give the folder where the game saves its replays"),
        )
    with Workers() as workers:
        if not watch and any(map(os.path.isdir, paths)):
            workers.start("speedstats.analysis.intake")
        from speedstats.library import Library
        from speedstats.replay.references import load

        if watch:
            _watch(Library(library), paths, rival=whose, as_json=as_json, **of_tables)
            return
        sources = [load(path) if path == "-" else path for path in paths]
        with terminal.progress_bar(_("Importing")) as progress:
            summary = Library(library).add(
                *sources, rival=whose, progress=progress, _workers=workers, **of_tables
            )
    _show_import(summary, rival=rival, as_json=as_json)
    raise typer.Exit(int(bool(summary.errors)))


def _show_import(summary: ImportSummary, *, rival: bool, as_json: bool) -> None:
    from speedstats.collection.text import describe_import

    for error in summary.errors:
        terminal.error(error)
    for warning in summary.warnings:
        terminal.warn(warning)
    if as_json:
        terminal.emit(summary.to_dict())
    else:
        terminal.show(describe_import(summary, rival=rival))


def _watch(
    library: Library, folders: list[str], *, rival: bool | str, as_json: bool, **of_tables: Any
) -> None:
    from speedstats.collection.text import game_in_a_line, new_best
    from speedstats.ui.numbers import listed

    missing: set[str] = set()
    with suppress(KeyboardInterrupt):
        for count, summary in enumerate(library.watch(*folders, rival=rival, **of_tables), 1):
            was_missing, missing = missing, {str(error.file) for error in summary.missing}
            if as_json or count <= len(folders) or summary.errors or len(summary.ids) > 1:
                _show_import(summary, rival=bool(rival), as_json=as_json)
            else:
                for warning in summary.warnings:
                    terminal.warn(warning)
                bests = [*map(new_best, summary.new_bests)]
                for game in map(library.find, summary.ids):
                    terminal.say("  ".join([game["id"], game_in_a_line(game), *bests]), bold=bool(bests))
            if begun := folders if count == len(folders) else sorted(was_missing - missing):
                terminal.note(_("Watching {folders}. Press Ctrl-C to stop.").format(folders=listed(begun)))
            sys.stdout.flush()


def imports(
    undo: Annotated[str | None, option("--undo", "ID", N_("Take this import back."))] = None,
    rival: Annotated[
        str | None, option("--rival", "ID", N_("This import's games are other people's."))
    ] = None,
    mine: Annotated[str | None, option("--mine", "ID", N_("This import's games are yours."))] = None,
    name: RivalsName = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection import text as wording
    from speedstats.library import Library
    from speedstats.ui import scope_text

    whose = _rival(rival is not None, name)
    if sum(id is not None for id in (undo, rival, mine)) > 1:
        raise UsageError(
            message("only one thing can be done at a time"), message("give one of --undo, --rival and --mine")
        )
    if (id := mine if rival is None else rival) is not None:
        change = Library(library).give_import(id, rival=whose)
        terminal.done({"changed": change.games}, wording.given(change, rival=bool(whose)), as_json)
    elif undo is not None:
        undone = Library(library).undo_import(undo)
        terminal.done(asdict(undone), wording.undone(undone), as_json)
    elif not (past := Library(library).imports()):
        scope_text.note_no_games(Scope(Library(library)))
    elif as_json:
        for one in past:
            terminal.emit(asdict(one))
    else:
        terminal.show(wording.describe_imports(past[:_MOST_IMPORTS_SHOWN]))
        if len(past) > _MOST_IMPORTS_SHOWN:
            text = _("These are the last {shown} of {total:,} imports. --json lists them all.")
            terminal.note(text.format(shown=_MOST_IMPORTS_SHOWN, total=len(past)))


@scoped
def runs(
    scope: Scope,
    sort: Annotated[
        str,
        option(
            "--sort",
            "FIGURE",
            N_("Put the best first, by this figure or formula. Default: the newest first."),
        ),
    ] = "started_at",
    reverse: Annotated[bool, option("--reverse", None, N_("Turn the order round."))] = False,
    limit: Annotated[
        int | None, option("--limit", "N", N_("Show only the first N games."), min=0, max=2**31)
    ] = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection.games import game_list
    from speedstats.replay.list_text import of_library
    from speedstats.ui import scope_text

    games = game_list(scope, sort, reverse=reverse, limit=limit)
    if not games.total:
        scope_text.note_no_games(scope)
    elif as_json:
        for row in games.rows():
            terminal.emit(row)
    else:
        terminal.show([of_library(games.rows(), games.sorted_by)])
        text = ngettext("{shown:,} of {n:,} game", "{shown:,} of {n:,} games", games.total)
        terminal.note(text.format(shown=games.shown.num_rows, n=games.total))


@scoped
def export(
    scope: Scope,
    out: Annotated[
        Path, argument("OUT", N_("A .csv or .parquet file for a table, or a folder for the replays."))
    ],
    clicks: Annotated[
        bool, option("--clicks", None, N_("Save a row for each click, and not for each game."))
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    with terminal.progress_bar(_("Looking at your games")) if clicks else nullcontext() as progress:
        count = scope.library.export(
            out, force=force, clicks=clicks, progress=progress, **scope.filters.typed()
        )
    if clicks:
        text = ngettext("Saved {n:,} click to {file}", "Saved {n:,} clicks to {file}", count)
    else:
        text = ngettext("Saved {n:,} game to {file}", "Saved {n:,} games to {file}", count)
    terminal.done({"out": str(out), "exported": count}, text.format(n=count, file=out), as_json)


def remove(
    references: Annotated[
        list[str] | None,
        argument("GAME...", N_("Games in your library: an id, last, or a best such as pb:expert.")),
    ] = None,
    undo: Annotated[
        bool, option("--undo", None, N_("Bring these games back. With no games named, bring all back."))
    ] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection import text as wording
    from speedstats.library import Library

    store = Library(library)
    if undo:
        ids = store.restore(*(references or ()))
        terminal.done({"restored": ids}, wording.restored(ids), as_json)
    elif references:
        games = [] if references[1:] else [store.find(references[0])]
        ids = store.remove(*references)
        terminal.done({"removed": ids}, wording.removed(ids, games), as_json)
    else:
        remedy = message("give its id, last, or a best such as pb:expert").settled_by("runs")
        raise UsageError(message("no game is named"), remedy)


def give(
    references: Annotated[
        list[str], argument("GAME...", N_("Games in your library: an id, last, or a best such as pb:expert."))
    ],
    rival: Annotated[
        bool, option("--rival/--mine", None, N_("They are other people's games, or yours."))
    ] = True,
    name: RivalsName = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection import text as wording
    from speedstats.library import Library

    change = Library(library).give(*references, rival=_rival(rival, name))
    terminal.done({"changed": change.games}, wording.given(change, rival=rival), as_json)


def mark(
    references: Annotated[
        list[str], argument("GAME...", N_("Games in your library: an id, last, or a best such as pb:expert."))
    ],
    counted: Annotated[
        bool | None,
        option(
            "--counted/--not-counted", None, N_("Count them, or keep them out of your bests and statistics.")
        ),
    ] = None,
    note: Annotated[
        str | None, option("--note", "TEXT", N_('Your note, in at most 500 letters. "" takes it away.'))
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection import text as wording
    from speedstats.library import Library

    store = Library(library)
    ids = store.mark(*references, counted=counted, note=note)
    games = [] if ids[1:] else [store.find(ids[0])]
    terminal.done({"marked": ids}, wording.marked(ids, counted, note, games), as_json)


def rebuild(
    zone: Annotated[
        str | None,
        option(
            "--zone", "ZONE", N_("Change your time zone. It is used for replays that have only UTC time.")
        ),
    ] = None,
    accept_gaps: Annotated[
        bool, option("--accept-gaps", None, N_("The files that the library misses are lost for good."))
    ] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection.text import rebuilt
    from speedstats.library import Library

    store = Library(library)
    errors = store.rebuild(zone=zone, accept_gaps=accept_gaps)
    for error in errors:
        terminal.error(error)
    count = len(store)
    record = {"runs": count, "failed": len(errors), "zone": store.zone}
    terminal.done(record, rebuilt(count, store.zone), as_json)
    raise typer.Exit(int(bool(errors)))


Names = list[str] | None


def players(
    rival: Annotated[Names, option("--rival", "NAME", N_("This name is someone else's."))] = None,
    mine: Annotated[Names, option("--mine", "NAME", N_("This name is yours."))] = None,
    same: Annotated[
        Names,
        option("--same", "NAME", N_("These names are one player. The first one is shown. Give two or more.")),
    ] = None,
    apart: Annotated[
        Names, option("--apart", "NAME", N_("Show this player's names one by one again."))
    ] = None,
    join: Annotated[
        bool, option("--join", None, N_("Show names that are spelled alike as one player."))
    ] = False,
    rename: Annotated[
        tuple[str, str] | None, option("--rename", "NAME NEW", N_("Show this name as a new one."))
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.collection.text import describe_players
    from speedstats.library import Library
    from speedstats.ui import scope_text

    store = Library(library)
    for names, change in (
        (apart, store.part_names),
        (same, store.join_names),
        (rival, store.mark_rivals),
        (mine, store.mark_mine),
    ):
        if names:
            change(*names)
    if rename:
        store.rename(*rename)
    for group in store.name_questions() if join else ():
        if group.spelled_alike:
            store.join_names(*group.names)
    is_a_person = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if is_a_person and not (as_json or apart or same or rival or mine or join or rename):
        _ask(store)
    rows = store.players()
    if not rows:
        scope_text.note_no_games(Scope(store))
    elif as_json:
        for row in rows:
            terminal.emit(row)
    else:
        terminal.show(describe_players(rows))
        if any(group.spelled_alike for group in store.name_questions()):
            terminal.note(
                message("Some names are spelled alike. You can show them as one.").settled_by("join")
            )


def _ask(library: Library) -> None:
    from speedstats.collection.text import name_question

    while questions := library.name_questions():
        group = questions[0]
        numbered = {str(number): name for number, name in enumerate(group.names, 1)}
        for number, name in numbered.items():
            terminal.say(f"{number:>3}  {name}")
        terminal.say(name_question(group), bold=True)
        if group.owner == "unknown":
            terminal.say(_("Type their numbers, or 0 for none. To answer later, press Enter."))
            typed = re.findall(r"\d+", sys.stdin.readline())
            if not typed or not {*typed} <= {"0", *numbered}:
                return
            library.choose_mine(*(numbered[number] for number in typed if number != "0"))
            continue
        terminal.say(_("Type y for yes, or n for no. To answer later, press Enter."))
        answer = sys.stdin.readline().strip().lower()[:1]
        if answer not in ("y", "n"):
            return
        (library.join_names if answer == "y" else library.part_names)(*group.names)
