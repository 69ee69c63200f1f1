"""Commands that fill and keep the library."""

import os
from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import PATH, Scope, encoding_option, json_option, library_option, pairs, scoped
from speedstats.errors import UsageError

commands = click.Group()

_MOST_NAMED = 3


@commands.command("import", epilog="Example: speedstats import Arbiter/history stats_csv.csv old.zip")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--watch", is_flag=True, help="Go on storing each new replay in these folders.")
@click.option("--rival", is_flag=True, help="Mark the names met as other people's.")
@click.option("--level", metavar="LEVEL", help="The level of a table that gives none.")
@click.option("--column", multiple=True, metavar="KEY=HEADING", help="A table's column, such as time_s=Zeit.")
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 01/02/2025.")
@encoding_option
@library_option
@json_option
def import_(
    paths: list[str],
    watch: bool,
    rival: bool,
    level: str | None,
    column: list[str],
    day_first: bool | None,
    encoding: str | None,
    library: Path | None,
    as_json: bool,
) -> None:
    """Add replays, folders, archives and histories to the library."""
    from speedstats.workers import Workers

    columns = pairs(column, "time_s=Zeit")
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
                encoding=encoding,
                _workers=workers,
            )
    import_text.show(summary, rival=rival, as_json=as_json)
    raise click.exceptions.Exit(int(bool(summary.errors)))


@commands.command(epilog="Example: speedstats imports --undo 12")
@click.option("--undo", metavar="ID", help="Take this import back.")
@library_option
@json_option
def imports(undo: str | None, library: Path | None, as_json: bool) -> None:
    """List your imports, or take one back."""
    from speedstats.cli import import_text
    from speedstats.library import Library

    if undo is not None:
        import_text.show_undone(Library(library).undo_import(undo), as_json=as_json)
    elif past := Library(library).imports():
        import_text.show_past(past, as_json=as_json)
    else:
        output.note(Scope(library, {}).nothing_found())


@commands.command(epilog="Example: speedstats runs --level expert --sort time_s --limit 10")
@click.option("--sort", metavar="METRIC", default="started_at", help="Best first by this; else newest first.")
@click.option("--reverse", is_flag=True, help="Turn the order round.")
@click.option("--limit", type=click.IntRange(0, 2**31), metavar="N", help="Show only the first N.")
@scoped
@json_option
def runs(scope: Scope, sort: str, reverse: bool, limit: int | None, as_json: bool) -> None:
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


@commands.command(epilog="Example: speedstats export expert.csv --level expert")
@click.argument("out", type=PATH)
@scoped
@json_option
def export(scope: Scope, out: Path, as_json: bool) -> None:
    """Write the table as .parquet or .csv, or the replays to a folder."""
    from speedstats.analysis.summary import counted

    count = scope.library.export(out, **scope.filters)
    output.done({"out": str(out), "exported": count}, f"Exported {counted(count, 'run')} to {out}", as_json)


@commands.command(epilog="Example: speedstats remove last")
@click.argument("references", metavar="RUN...", nargs=-1)
@click.option("--undo", is_flag=True, help="Bring these removed runs back, or all of them.")
@library_option
@json_option
def remove(references: list[str], undo: bool, library: Path | None, as_json: bool) -> None:
    """Take runs out of the library, so that no import brings them back."""
    from speedstats.analysis.summary import headline
    from speedstats.library import Library

    if undo:
        ids = Library(library).restore(*references)
        output.done({"restored": ids}, f"Brought back {' '.join(ids) or 'nothing'}", as_json)
    elif references:
        store = Library(library)
        few = references if len(references) <= _MOST_NAMED else []
        games = dict.fromkeys(headline(store.find(name)) for name in few)
        ids = store.remove(*references)
        what = "; ".join(games) or f"{len(ids):,} runs"
        undoing = f"speedstats remove --undo {' '.join(ids)}"
        output.done({"removed": ids}, f"Removed {what}. To undo: {undoing}", as_json)
    else:
        raise UsageError("no run is named", "give an id from `speedstats runs`, last or pb:LEVEL")


@commands.command(epilog="Example: speedstats rebuild --zone Europe/Warsaw")
@click.option("--zone", metavar="ZONE", help="Change the time zone for replays that are dated in UTC.")
@library_option
@json_option
def rebuild(zone: str | None, library: Path | None, as_json: bool) -> None:
    """Compute every run again from the kept originals."""
    from speedstats.library import Library

    store = Library(library)
    errors = store.rebuild(zone=zone)
    for error in errors:
        output.error(error)
    record = {"runs": len(store), "failed": len(errors), "zone": store.zone}
    output.done(record, f"Rebuilt {record['runs']:,} runs in {store.folder}, time zone {store.zone}", as_json)
    raise click.exceptions.Exit(int(bool(errors)))


@commands.command(epilog='Example: speedstats players --rival "A. N. Other"')
@click.option("--rival", multiple=True, metavar="NAME", help="Mark a name as someone else's.")
@click.option("--mine", multiple=True, metavar="NAME", help="Mark a name as yours again.")
@library_option
@json_option
def players(rival: list[str], mine: list[str], library: Path | None, as_json: bool) -> None:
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
