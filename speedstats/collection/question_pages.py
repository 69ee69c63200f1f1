"""The question about a table, and the form in which the user says how to read one."""

from pathlib import Path
from urllib.parse import urlencode

from aiohttp import web

from speedstats.collection import questions_text, table_form
from speedstats.collection.tasks import Task, start, task_of
from speedstats.collection.watcher import WATCHER
from speedstats.formats.histories.units import UNITS
from speedstats.library.attended_import import AttendedImport
from speedstats.library.questions import answers, rows_in_doubt
from speedstats.ui.visit import Visit, get, post


def _to_the_import(visit: Visit, table: str = "") -> web.Response:
    """A table's next question comes before those of the others."""
    query = f"?table={table}" if table else ""
    return visit.redirect(f"/library/import/{visit.request.match_info['key']}{query}")


def question_page(visit: Visit, task: Task) -> web.Response:
    waiting = task.work.held
    held = next((one for one in waiting if one.id == visit.query.get("table")), waiting[0])
    return visit.page(
        "import_question",
        held=held,
        answers=answers(held),
        in_doubt=rows_in_doubt(held),
        is_stored=task.work.is_stored(held),
        more=len(waiting) - 1,
        questions=questions_text,
    )


def of_a_watched_folder(visit: Visit) -> web.Response:
    id = visit.query.get("table")
    for watch in visit.request.config_dict[WATCHER].watches:
        if any(question.id == id for question in watch.held):
            work = AttendedImport(visit.app.library, [Path(watch.folder)], watch.rival, watched=True)
            address = start(visit, work, lambda _progress: None)  # the watcher has read it already
            return visit.redirect(f"{address}?table={id}")
    return visit.redirect("/library")


def answer(visit: Visit) -> web.Response:
    """The form names its question, so that one which is sent twice cannot answer the next."""
    task = task_of(visit)
    with task.lock:
        held = task.table(visit.form.get("table", ""))
        if held and held.doubts and visit.form.get("asked") == held.mark:
            ways = {str(place): way.options for place, way in enumerate(held.doubts[0].ways)} | {"none": None}
            if (chosen := visit.form.get("answer", "")) in ways:
                task.answer(held, ways[chosen])
    return _to_the_import(visit, held.id if held else "")


def show_form(visit: Visit) -> web.Response:
    task = task_of(visit)
    with task.lock:
        table = task.table(visit.query.get("table", ""))
    if table is None:
        return _to_the_import(visit)
    return visit.page(
        "import_table",
        table=table,
        form=table_form.filled_in(table.table, visit.query),
        questions=questions_text,
        units=UNITS,
    )


def read_as_said(visit: Visit) -> web.Response:
    task = task_of(visit)
    with task.lock:
        if table := task.table(visit.form.get("table", "")):
            form = table_form.filled_in(table.table, visit.form)
            if not form.can_be_stored:
                return visit.redirect(f"{visit.request.path}?{urlencode(list(visit.form.items()))}")
            if form.options != table.table.options:
                task.answer(table, form.options)
    return _to_the_import(visit, table.id if table else "")


routes = [
    get("/library/question", of_a_watched_folder),
    post("/library/import/{key}/answer", answer),
    get("/library/import/{key}/table", show_form),
    post("/library/import/{key}/table", read_as_said),
]
