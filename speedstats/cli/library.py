"""Commands that fill and keep the library."""

import os
from pathlib import Path
from typing import Annotated

import typer

from speedstats.cli import output
from speedstats.cli.options import Json, LibraryFolder, Scope, scoped
from speedstats.errors import UsageError, quoted

app = typer.Typer()


@app.command("import", epilog="Example: speedstats import Arbiter/history stats_csv.csv old.zip")
def import_(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, zips, histories; - is stdin.")
    ],
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on storing each new replay in these folders.")
    ] = False,
    rival: Annotated[bool, typer.Option("--rival", help="Mark the names met as other people's.")] = False,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help="The level of a table that has none.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="KEY=HEADING", help="A table's column, such as time_s=Zeit."),
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read a date such as 01/02/2025.")
    ] = None,
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """Add replays, folders, zips and histories to the library."""
    from speedstats.workers import Workers

    columns = dict(map(_column, column or ()))
    if watch and not all(map(os.path.isdir, paths)):
        raise UsageError(
            "--watch needs folders that exist", "give the folder where the game saves its replays"
        )
    with Workers() as workers:
        if not watch and any(map(os.path.isdir, paths)):
            workers.start("speedstats.analysis.intake")
        from speedstats.cli import import_text, inputs
        from speedstats.library import Library

        if watch:
            import_text.watch(Library(library), paths, rival=rival, as_json=as_json)
            return
        sources = [inputs.load(path) if path == "-" else path for path in paths]
        with output.progress_bar("Importing") as progress:
            summary = Library(library).add(
                *sources,
                rival=rival,
                level=level,
                columns=columns,
                day_first=day_first,
                progress=progress,
                _workers=workers,
            )
    import_text.show(summary, rival=rival, as_json=as_json)
    raise typer.Exit(int(bool(summary.errors)))


def _column(text: str) -> tuple[str, str]:
    key, _, heading = text.partition("=")
    if not heading:
        raise UsageError(f"--column {quoted(text)} names no heading", "write it like time_s=Zeit")
    return key, heading


@app.command(epilog="Example: speedstats runs --level expert --sort time_s --limit 10")
@scoped
def runs(
    scope: Scope,
    sort: Annotated[
        str, typer.Option(metavar="METRIC", help="Best first by this; newest first by date.")
    ] = "started_at",
    reverse: Annotated[bool, typer.Option("--reverse", help="Turn the order round.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="Show only the first N.")] = None,
    as_json: Json = False,
) -> None:
    """List stored runs."""
    from speedstats.cli import run_text
    from speedstats.library import queries

    chosen = scope.library.select(queries.Filters(**scope.filters))
    shown = queries.ordered(chosen, sort, reverse, limit)
    rows = (row for batch in shown.to_batches(2000) for row in batch.to_pylist())
    if not chosen.num_rows:
        output.note(scope.nothing_found())
    elif as_json:
        rivals = scope.library.rivals
        for row in rows:
            output.emit(row | {"rival": row["player"] in rivals})
    else:
        run_text.show_stored(rows, queries.column_for(sort))
        output.note(f"{shown.num_rows:,} of {chosen.num_rows:,} runs")


@app.command(epilog="Example: speedstats export expert.csv --level expert")
@scoped
def export(
    scope: Scope,
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="A .parquet or .csv for the table; a folder for replays.")
    ],
    as_json: Json = False,
) -> None:
    """Write the table, or the original replays."""
    count = scope.library.export(out, **scope.filters)
    _done({"out": str(out), "exported": count}, f"Exported {count:,} to {out}", as_json)


@app.command(epilog="Example: speedstats remove last")
def remove(
    references: Annotated[
        list[str] | None, typer.Argument(metavar="RUN...", help="Ids, last or pb:LEVEL.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring these removed runs back, or all of them.")
    ] = False,
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """Take runs out of the library, so that no import brings them back."""
    from speedstats.library import Library

    if undo:
        ids = Library(library).restore(*references or ())
        _done({"restored": ids}, f"Brought back {' '.join(ids) or 'nothing'}", as_json)
    elif references:
        ids = Library(library).remove(*references)
        _done({"removed": ids}, f"Removed. To undo: speedstats remove --undo {' '.join(ids)}", as_json)
    else:
        raise UsageError("no run is named", "give an id from `speedstats runs`, last or pb:LEVEL")


@app.command(epilog="Example: speedstats rebuild --zone Europe/Warsaw")
def rebuild(
    zone: Annotated[
        str | None,
        typer.Option("--zone", metavar="ZONE", help="Change the time zone for replays dated in UTC."),
    ] = None,
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """Compute every run again from the kept originals."""
    from speedstats.library import Library

    store = Library(library)
    errors = store.rebuild(zone=zone)
    for error in errors:
        output.error(error)
    record = {"runs": len(store), "failed": len(errors), "zone": store.zone}
    _done(record, f"Rebuilt {record['runs']:,} runs in {store.folder}, time zone {store.zone}", as_json)
    raise typer.Exit(int(bool(errors)))


@app.command(epilog='Example: speedstats players --rival "A. N. Other"')
def players(
    rival: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Mark a name as someone else's.")
    ] = None,
    mine: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Mark a name as yours again.")
    ] = None,
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """List the names in the library, and say which are other people's."""
    from speedstats.library import Library

    store = Library(library)
    if rival:
        store.mark_rivals(*rival)
    if mine:
        store.mark_mine(*mine)
    rows = store.players()
    if not rows:
        output.note(Scope(library, {}).nothing_found())
    elif as_json:
        for row in rows:
            output.emit(row)
    else:
        output.table(
            ("Name", "Whose", ">Runs", "First", "Last"),
            [
                (
                    r["player"] or "(no name)",
                    "rival" if r["rival"] else "yours",
                    f"{r['runs']:,}",
                    *map(output.day, (r["first"], r["last"])),
                )
                for r in rows
            ],
        )


def _done(record: dict[str, object], sentence: str, as_json: bool) -> None:
    if as_json:
        output.emit(record)
    else:
        output.say(sentence)
