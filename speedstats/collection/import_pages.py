"""Adding games: an import's progress, and what it did."""

import os
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path

from aiohttp import web

from speedstats.collection import question_pages, text
from speedstats.collection.games import as_it_stands, likely_players, waiting_games
from speedstats.collection.tasks import PATIENCE_S, TASKS, Task, start, task_of
from speedstats.collection.watcher import WATCHER
from speedstats.errors import SpeedstatsError, UsageError, quoted
from speedstats.files import typed_path
from speedstats.formats.sources import NO_REPLAYS_HERE
from speedstats.language import Message, _, message, ngettext
from speedstats.library import ImportSummary
from speedstats.library.attended_import import AttendedImport
from speedstats.library.imports import PastImport
from speedstats.library.questions import Question
from speedstats.library.watch import give_back
from speedstats.ui import uploads
from speedstats.ui.blocks import Block, Lead, Text
from speedstats.ui.jobs import Cancelled
from speedstats.ui.visit import Visit, get, post
from speedstats.workers import OnProgress


def _start(visit: Visit, work: AttendedImport, run: Callable[[OnProgress], None]) -> web.Response:
    response = visit.redirect(start(visit, work, run))
    response.del_cookie("demo")  # they will want to see their own games next
    return response


def import_drop(visit: Visit) -> web.Response:
    drop = uploads.dropped(visit)
    work = AttendedImport(visit.app.library, drop.paths, "rival" in visit.form, drop.folder)
    work.summary.errors += drop.errors

    def run(progress: OnProgress) -> None:
        with drop:
            work.run(progress)

    return _start(visit, work, run)


def watch_folder(visit: Visit) -> web.Response:
    """The folder is imported first, in sight. If that is cancelled, it is not watched."""
    typed = str(visit.form.get("folder", "")).strip().strip('"')  # "Copy as path" adds quotes
    folder = typed_path(typed) if typed.isprintable() else ""
    if not (Path(folder).is_absolute() and os.path.isdir(folder)):  # noqa: PTH112 - a Path may raise
        raise UsageError(
            message("there is no folder {folder}", folder=quoted(typed, 200)),
            message("open the folder, and copy its whole address from the top of the window"),
        )
    folder, rival = os.path.normpath(folder), "rival" in visit.form
    library, watcher = visit.app.library, visit.request.config_dict[WATCHER]
    work = AttendedImport(library, [Path(folder)], rival, watched=True)

    def run(progress: OnProgress) -> None:
        work.run(progress)
        work.summary.errors = [error for error in work.summary.errors if error.cause != NO_REPLAYS_HERE]
        if rival:
            give_back(library.disk, folder)
        watcher.change(folder, watched=True, rival=rival)
        if watch := watcher.watch_of(folder):
            watch.hold(work.held)

    return _start(visit, work, run)


def _state(task: Task) -> str:
    if task.job.cancelled:
        return _("Stopping, and taking back what was added.")
    n = task.work.games_read
    return ngettext("{n:,} game is read so far.", "{n:,} games are read so far.", n).format(n=n)


def show(visit: Visit) -> web.Response:
    task = task_of(visit)
    if not task.job.outcome.done():
        return visit.page("import_running", task=task, state=_state(task))
    if isinstance(failure := task.job.outcome.exception(), Cancelled):
        return visit.page("import_cancelled")
    if failure:
        raise failure
    with task.lock:
        if task.held:
            return question_pages.question_page(visit, task)
    library, id = visit.app.library, task.work.summary.import_id
    past = next((past for past in library.imports() if past.id == id), None)
    if id and not past:
        return visit.page("import_cancelled", taken_back=task.work.source)
    summary, waiting = as_it_stands(task.work.summary, library), waiting_games(library)
    return visit.page(
        "import_done",
        task=task,
        summary=summary,
        answer=_answer(task, summary, past),
        notes=_notes(task),
        by_cause=_by_cause(summary.errors),
        past=past,
        waiting=waiting if summary.players.intersection(waiting) else None,
        name_questions=[
            group for group in likely_players(library) if summary.players.intersection(group.names)
        ],
    )


def _answer(task: Task, summary: ImportSummary, past: PastImport | None) -> list[Block]:
    is_claimed = past and past.mine == past.runs and summary.added
    lead, *rest = text.describe_import(
        summary, rival=bool(task.work.rival) and not is_claimed, with_ids=False
    )
    if not task.watches:
        return [lead, *rest]
    if not (task.has_asked or summary.ids or summary.duplicates or summary.removed or summary.errors):
        lead = Lead(_("There are no games in this folder yet."))
    watched = _("We now watch this folder. While speedstats runs, each game that you save there is added.")
    return [lead, Text([watched]), *rest]


def _notes(task: Task) -> list[tuple[str, Question | None]]:
    """Each warning, with the table whose columns it invites the user to name."""
    tables = {one.table.name: one for one in task.work.own_tables}

    def table_of(note: str) -> Question | None:
        if isinstance(note, Message) and note.hint and note.hint.code == "columns":
            return next((one for name, one in tables.items() if note.startswith(f"{name}: ")), None)
        return None

    return [(note, table_of(note)) for note in task.work.summary.warnings]


def _by_cause(errors: list[SpeedstatsError]) -> list[list[SpeedstatsError]]:
    """So that a thousand files with one fault do not hide the one with another."""
    groups: dict[object, list[SpeedstatsError]] = {}
    for error in errors:
        groups.setdefault(getattr(error.cause, "forms", error.cause), []).append(error)
    return list(groups.values())


def progress(visit: Visit) -> web.Response:
    task = task_of(visit)
    job = task.job
    share = job.done / job.total if job.total > 1 and not job.cancelled else None
    return web.json_response({"finished": job.outcome.done(), "share": share, "text": _state(task)})


def cancel(visit: Visit) -> web.Response:
    task = task_of(visit)
    task.job.cancelled = True
    task.job.ends_within(PATIENCE_S)
    return visit.redirect(f"/library/import/{visit.request.match_info['key']}")


def set_up(site: web.Application) -> None:
    async def take_back_the_unfinished(_site: web.Application) -> None:
        wait([task.job.outcome for task in site[TASKS].values()], 10)  # the app has cancelled them

    site[TASKS] = {}
    site.on_cleanup.append(take_back_the_unfinished)


routes = [
    post("/library/import", import_drop),
    post("/library/watch", watch_folder),
    get("/library/import/{key}", show),
    get("/library/import/{key}/progress", progress),
    post("/library/import/{key}/cancel", cancel),
]
