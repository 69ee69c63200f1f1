"""What `import` and `imports` print."""

import sys
from contextlib import suppress
from dataclasses import asdict

from speedstats.collection import text as wording
from speedstats.language import _
from speedstats.library import ImportSummary, Library
from speedstats.library.imports import PastImport
from speedstats.ui import terminal as output
from speedstats.ui.numbers import day, listed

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
    missing: set[str] = set()
    with suppress(KeyboardInterrupt):
        for count, summary in enumerate(library.watch(*folders, rival=rival), 1):
            is_later = count > len(folders)
            was_missing, missing = missing, {str(error.file) for error in summary.missing}
            if as_json or not is_later or summary.errors or len(summary.ids) > 1:
                show(summary, rival=bool(rival), as_json=as_json)
            else:
                _show_briefly(library, summary)
            if begun := folders if count == len(folders) else sorted(was_missing - missing):
                output.note(_("Watching {folders}. Press Ctrl-C to stop.").format(folders=listed(begun)))
            sys.stdout.flush()


def _show_briefly(library: Library, summary: ImportSummary) -> None:
    for warning in summary.warnings:
        output.warn(warning)
    for game in map(library.find, summary.ids):
        bests = map(wording.new_best, summary.new_bests)
        output.say(
            "  ".join([game["id"], wording.game_in_a_line(game), *bests]), bold=bool(summary.new_bests)
        )
