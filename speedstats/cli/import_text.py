"""What `import` and `imports` print."""

import sys
from contextlib import suppress
from dataclasses import asdict

from speedstats.cli import output
from speedstats.language import _
from speedstats.library import ImportSummary, Library
from speedstats.library.undoing import PastImport
from speedstats.wording import library as wording
from speedstats.wording.numbers import day, listed

_MOST_IMPORTS_SHOWN = 30


def show(summary: ImportSummary, *, rival: bool, as_json: bool) -> None:
    for error in summary.errors:
        output.error(error)
    for warning in summary.warnings:
        output.warn(warning)
    if as_json:
        output.emit(summary.to_dict())
        return
    for line in (wording.imported(summary), *wording.import_notes(summary, rival=rival)):
        output.say(line)
    for best in summary.new_bests:
        output.say(wording.new_best(best), bold=True)


def show_past(imports: list[PastImport], *, as_json: bool) -> None:
    if as_json:
        for past in imports:
            output.emit(asdict(past))
        return
    shown = imports[:_MOST_IMPORTS_SHOWN]
    rows = [
        (past.id, day(past.imported_at), f"{past.runs:,}", f"{past.mine:,}", past.source) for past in shown
    ]
    output.table((">" + _("Id"), _("Date"), ">" + _("Games"), ">" + _("Yours"), _("From")), rows)
    if len(shown) < len(imports):
        text = _("These are the last {shown} of {total:,} imports. --json lists them all.")
        output.note(text.format(shown=len(shown), total=len(imports)))


def watch(library: Library, folders: list[str], *, rival: bool | str, as_json: bool) -> None:
    with suppress(KeyboardInterrupt):
        for index, summary in enumerate(library.watch(*folders, rival=rival)):
            if index and not as_json and len(summary.ids) == 1 and not summary.errors:
                game, bests = library.find(summary.ids[0]), map(wording.new_best, summary.new_bests)
                output.say(
                    "  ".join([game["id"], wording.game_in_a_line(game), *bests]),
                    bold=bool(summary.new_bests),
                )
            else:
                show(summary, rival=bool(rival), as_json=as_json)
            if not index:
                output.note(_("Watching {folders}. Press Ctrl-C to stop.").format(folders=listed(folders)))
            sys.stdout.flush()
