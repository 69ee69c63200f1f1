"""The Library page. It is always about the user's own games, even beside the simulated career."""

import asyncio
import os
import secrets
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import available_timezones

from aiohttp import web

from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.language import _, message
from speedstats.library.settings import find_zone
from speedstats.views.games import EXPORTS, exported
from speedstats.views.holdings import holdings
from speedstats.views.scope import Scope
from speedstats.web.app.tasks import TASKS
from speedstats.web.app.visit import APP, Notice, Visit, Waiting, download, get, once, post
from speedstats.web.app.watcher import WATCHER, Watcher
from speedstats.wording import library as wording
from speedstats.wording.run import result_name

_IMPORTS_SHOWN = 10
_REMOVED_SHOWN = 20


def show(visit: Visit) -> web.Response:
    library, shared, whole = visit.app.library, visit.request.config_dict, visit.query.get("all")
    held = holdings(library, most_removed=10_000 if whole == "removed" else _REMOVED_SHOWN)
    return visit.page(
        "library",
        library=library,
        held=held,
        imports=held.imports if whole == "imports" else held.imports[:_IMPORTS_SHOWN],
        open_imports={key: task for key, task in list(shared[TASKS].items()) if task.is_open},
        watches=shared[WATCHER].watches,
        result_name=result_name,
    )


def undo_import(visit: Visit) -> web.Response:
    undone = visit.app.library.undo_import(visit.form.get("id", ""))
    return visit.redirect("/library", Notice(wording.undone(undone)))


def stop_watching(visit: Visit) -> web.Response:
    folder, watcher = unquote(visit.form.get("folder", "")), visit.request.config_dict[WATCHER]
    rival = any(watch.folder == folder and watch.is_rivals(visit.app.library) for watch in watcher.watches)
    watcher.change(folder, watched=False)
    text = _("We no longer watch {folder}. Its games stay in your library.").format(folder=folder)
    fields = {"folder": folder} | ({"rival": "yes"} if rival else {})
    undo = ("/library/watch", fields) if os.path.isdir(folder) else None  # noqa: PTH112 - a Path may raise
    return visit.redirect("/library", Notice(text, undo))


def restore(visit: Visit) -> web.Response:
    ids = visit.app.library.restore(*visit.form.getall("id", []))
    return visit.redirect("/library", Notice(wording.restored(ids)))


def export(visit: Visit) -> web.Response:
    kind = visit.request.match_info["kind"]
    if kind not in EXPORTS:
        raise web.HTTPNotFound
    return download(f"speedstats-games.{kind}", exported(Scope(visit.app.library), kind))


def offer_repair(visit: Visit) -> web.Response:
    zone, gaps = visit.app.library.zone, []
    with suppress(LibraryError):  # a damaged table is what the repair is for
        gaps = visit.app.library.gaps()
    return visit.page(
        "repair", zone=zone, zones=sorted({zone, *available_timezones()}), gaps=gaps, errors=None
    )


def repair(visit: Visit) -> web.Response:
    library, zone, key = visit.app.library, visit.form.get("zone") or None, secrets.token_hex(4)
    if zone:
        find_zone(zone)
    accept = "accept_gaps" in visit.form
    visit.app.jobs.start(("repair", key), lambda _progress: library.rebuild(zone=zone, accept_gaps=accept))
    return visit.redirect(f"/library/repair/{key}")


def show_repair(visit: Visit) -> web.Response:
    if (job := visit.app.jobs.get(("repair", visit.request.match_info["key"]))) is None:
        raise LibraryError(message("this repair is over"), message("use the menu above"))
    if not job.outcome.done():
        raise Waiting(job, _("Reading all your games again. This can take a few minutes."))
    errors, library = job.outcome.result(), visit.app.library
    return visit.page("repair", errors=errors, text=wording.rebuilt(len(library), library.zone))


def set_up(site: web.Application) -> None:
    async def start(_site: web.Application) -> None:
        with suppress(SpeedstatsError):  # damaged settings are reported by each page
            site[WATCHER].start()

    async def close(_site: web.Application) -> None:
        await asyncio.to_thread(site[WATCHER].close)

    site[WATCHER] = Watcher(site[APP].library)
    site.on_startup.append(start)
    site.on_cleanup.append(close)


routes = [
    get("/library", show),
    post("/library/undo", once(undo_import)),
    post("/library/unwatch", stop_watching),
    post("/library/restore", restore),
    get("/library/export.{kind}", export),
    get("/library/repair", offer_repair),
    post("/library/repair", repair),
    get("/library/repair/{key}", show_repair),
]
