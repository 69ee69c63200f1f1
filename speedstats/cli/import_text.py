"""What `import` prints."""

import sys
from contextlib import suppress

from speedstats.analysis.summary import counted, headline, number, percent, seconds
from speedstats.cli import output
from speedstats.game.levels import level_title
from speedstats.library import ImportSummary, Library
from speedstats.library.schema import Row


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
    if not (summary.added or rest):
        output.note("No games were found. To learn why a file in a folder is passed over, give its own name.")
    if rival and summary.players:
        output.say(f"Marked as other people's: {', '.join(sorted(summary.players))}")
    for best in summary.new_bests:
        output.say(new_best(best), bold=True)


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
