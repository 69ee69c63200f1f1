"""What `import` prints."""

import sys
from contextlib import suppress
from dataclasses import asdict

from speedstats.analysis.summary import counted, headline, number, percent, seconds
from speedstats.cli import output
from speedstats.game.levels import level_title
from speedstats.library import ImportSummary, Library
from speedstats.library.schema import Row
from speedstats.library.undoing import PastImport, UndoneImport
from speedstats.wording.numbers import day

_MOST_IMPORTS_SHOWN = 30


def show(summary: ImportSummary, *, rival: bool, as_json: bool) -> None:
    for error in summary.errors:
        output.error(error)
    for warning in summary.warnings:
        output.warn(warning)
    if as_json:
        output.emit(summary.to_dict())
        return
    others = (
        (summary.merged, "merged from a replay and a history row"),
        (summary.duplicates, "already there"),
        (summary.removed, "left out, as you removed them"),
        (summary.failed, "failed"),
    )
    rest = "".join(f"; {count:,} {what}" for count, what in others if count)
    output.say(f"Added {counted(summary.added, 'run')}{rest}.")
    if summary.skipped:
        output.say(_skipped(summary.skipped))
    for name in summary.read_anew:
        output.say(f"You imported {name} before, with other options. The new options now count.")
    if summary.withdrawn:
        output.say(f"The earlier reading had {counted(summary.withdrawn, 'run')} that this one replaces.")
    if summary.read_anew or summary.withdrawn:
        output.say(f"To go back: speedstats imports --undo {summary.import_id}")
    if not (summary.added or rest):
        output.note("No games were found. To learn why a file in a folder is passed over, give its own name.")
    if rival and summary.players:
        output.say(f"Marked as other people's: {', '.join(sorted(summary.players))}")
    for best in summary.new_bests:
        output.say(new_best(best), bold=True)


def _skipped(kinds: dict[str, int]) -> str:
    listed = ", ".join(f"{count:,} {kind or 'other'}" for kind, count in kinds.items())
    return f"Skipped {counted(sum(kinds.values()), 'file')} with no games: {listed}."


def show_past(imports: list[PastImport], *, as_json: bool) -> None:
    if as_json:
        for past in imports:
            output.emit(asdict(past))
        return
    shown = imports[:_MOST_IMPORTS_SHOWN]
    rows = [(past.id, day(past.imported_at), f"{past.runs:,}", past.source) for past in shown]
    output.table((">Id", "Date", ">Runs", "From"), rows)
    if len(shown) < len(imports):
        output.note(f"These are the last {len(shown)} of {len(imports):,} imports. --json lists them all.")


def show_undone(undone: UndoneImport, *, as_json: bool) -> None:
    lines = [f"Took back import {undone.id}. {counted(undone.taken_out, 'run')} left the library."]
    if staying := undone.runs - undone.taken_out:
        lines.append(f"Another import also has {staying:,} of its runs. Those stay.")
    if undone.brought_back:
        lines.append(f"{counted(undone.brought_back, 'run')} of an earlier reading came back.")
    output.done(asdict(undone), " ".join(lines), as_json)


def new_best(best: Row) -> str:
    before = f", was {seconds(best['previous_s'])} s" if best["previous_s"] else ""
    return f"New {level_title(best['level'])} best: {seconds(best['time_s'])} s{before} ({best['id']})"


def watch(library: Library, folders: list[str], *, rival: bool, as_json: bool) -> None:
    with suppress(KeyboardInterrupt):
        for index, summary in enumerate(library.watch(*folders, rival=rival)):
            if index and not as_json and len(summary.ids) == 1 and not summary.errors:
                bests = [f"  {new_best(best)}" for best in summary.new_bests]
                output.say(_game_line(library.find(summary.ids[0])) + "".join(bests), bold=bool(bests))
            else:
                show(summary, rival=rival, as_json=as_json)
            if not index:
                output.note(f"Watching {', '.join(folders)}. Press Ctrl-C to stop.")
            sys.stdout.flush()


def _game_line(f: Row) -> str:
    parts = [
        f"3BV {number(f['bbbv'], 0)}",
        f"{number(f['bbbv_per_s'])} 3BV/s",
        f"efficiency {percent(f['ioe'])}",
    ]
    parts += [counted(f["one_five_clicks"], "1.5 click")] if f["one_five_clicks"] else []
    return f"{f['id']}  {headline(f)}: {', '.join(parts)}"
