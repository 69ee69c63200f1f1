"""The Library page, and saying whose games are whose. It is always about the user's own library."""

import asyncio
import os
import secrets
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import available_timezones

from aiohttp import web

from speedstats.collection import text as wording
from speedstats.collection.games import EXPORTS, exported, holdings, waiting_games
from speedstats.collection.games_pages import brought_back, selected
from speedstats.collection.tasks import TASKS
from speedstats.collection.watcher import WATCHER, Watcher
from speedstats.errors import LibraryError, SpeedstatsError, UsageError
from speedstats.filters import Filters
from speedstats.language import _, message
from speedstats.library import Library
from speedstats.library.journal import Whose
from speedstats.library.owners import Change
from speedstats.library.settings import find_zone
from speedstats.replay.text import result_name
from speedstats.ui.names import player_name
from speedstats.ui.visit import (
    APP,
    Notice,
    Visit,
    download,
    get,
    once,
    post,
    result_of,
    unreadable_form,
)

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
    library, id = visit.app.library, str(visit.form.get("id", ""))
    if id.isdecimal() and id not in {str(past.id) for past in library.imports()}:  # as after Back
        return visit.redirect("/library", Notice(_("This import is not in your library any more.")))
    return visit.redirect("/library", Notice(wording.undone(library.undo_import(id))))


def stop_watching(visit: Visit) -> web.Response:
    folder, watcher = unquote(visit.form.get("folder", "")), visit.request.config_dict[WATCHER]
    rival = any(watch.folder == folder and watch.is_rivals(visit.app.library) for watch in watcher.watches)
    watcher.change(folder, watched=False)
    text = _("We no longer watch {folder}. Its games stay in your library.").format(folder=folder)
    fields = {"folder": folder} | ({"rival": "yes"} if rival else {})
    undo = ("/library/watch", fields) if os.path.isdir(folder) else None  # noqa: PTH112 - a Path may raise
    return visit.redirect("/library", Notice(text, undo))


def restore(visit: Visit) -> web.Response:
    return visit.redirect("/library", brought_back(visit.app.library, visit.form.getall("id", [])))


def export(visit: Visit) -> web.Response:
    kind, library = visit.request.match_info["kind"], visit.app.library
    if kind not in EXPORTS:
        raise web.HTTPNotFound
    return download(f"speedstats-games.{kind}", exported(library, library.select(Filters()), kind))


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
    errors = result_of(job, _("Reading all your games again. This can take a few minutes."))
    library = visit.app.library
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


_OWNERS: dict[str, Whose] = {"me": "me", "rival": "rival", "unknown": "unknown"}


def _library(visit: Visit) -> Library:
    """The Library page is about the user's own games, even beside the simulated career."""
    return visit.app.library if visit.request.path.startswith("/library") else visit.library


def _told(visit: Visit, text: str, change: Change | None = None) -> web.Response:
    page = "/" + visit.request.path.split("/")[1]
    back = str(visit.form.get("back", page))
    undo = change and (f"{page}/take-back", {"change": str(change.id), "back": back})
    return visit.redirect(back, Notice(text, undo))


def _names(visit: Visit) -> list[str]:
    """A name is sent percent-encoded, as a form would lose a tab or a line end in it."""
    if not (names := list(dict.fromkeys(map(unquote, visit.form.getall("name", []))))):
        raise UsageError(message("no name is chosen"), message("go back and tick the names first"))
    return names


def change_names(visit: Visit) -> web.Response:
    library, names = _library(visit), _names(visit)
    changes = {
        "mine": (library.mark_mine, _("These names are now yours: {names}")),
        "rival": (library.mark_rivals, _("The games under these names are now a rival's: {names}")),
        "same": (library.join_names, _("These names are now one player: {names}")),
        "apart": (library.part_names, _("These names are now shown one by one: {names}")),
    }
    if visit.form.get("are") not in changes:
        raise unreadable_form()
    change, text = changes[visit.form["are"]]
    return _told(visit, text.format(names=wording.some_names(names)), change(*names))


def choose_mine(visit: Visit) -> web.Response:
    library = _library(visit)
    mine, waiting = [] if "none" in visit.form else _names(visit), waiting_games(library)
    if not waiting:
        return _told(visit, _("You have answered this already."))
    own = sum(waiting[name] for name in mine)
    return _told(visit, wording.chosen(own, waiting.total() - own), library.choose_mine(*mine))


def rename(visit: Visit) -> web.Response:
    name, to = _names(visit)[0], str(visit.form.get("to", "")).strip()
    change = _library(visit).rename(name, to, among=_OWNERS.get(visit.form.get("among", "")))
    return _told(visit, _("{old} is now shown as {new}.").format(old=player_name(name), new=to), change)


def _rival(visit: Visit) -> bool | str:
    if visit.form.get("to") not in ("me", "rival"):
        raise unreadable_form()
    return visit.form["to"] == "rival" and (str(visit.form.get("rival", "")).strip() or True)


def _given(visit: Visit, change: Change, rival: bool | str) -> web.Response:
    return _told(visit, wording.given(change, rival=bool(rival)), change if change.games else None)


def give_import(visit: Visit) -> web.Response:
    rival = _rival(visit)
    return _given(visit, _library(visit).give_import(visit.form.get("id", ""), rival=rival), rival)


def give_games(visit: Visit) -> web.Response:
    rival = _rival(visit)
    return _given(visit, _library(visit).give(*selected(visit), rival=rival), rival)


def take_back(visit: Visit) -> web.Response:
    try:
        id = int(visit.form.get("change", ""))
    except ValueError:
        raise unreadable_form() from None
    _library(visit).take_back(id)
    return _told(visit, _("That change is taken back."))


routes = [
    get("/library", show),
    post("/library/undo", once(undo_import)),
    post("/library/unwatch", stop_watching),
    post("/library/restore", restore),
    get("/library/export.{kind}", export),
    get("/library/repair", offer_repair),
    post("/library/repair", repair),
    get("/library/repair/{key}", show_repair),
    post("/library/names", once(change_names)),
    post("/library/mine", once(choose_mine)),
    post("/library/rename", once(rename)),
    post("/library/give", once(give_import)),
    post("/library/take-back", take_back),
    post("/games/give", once(give_games)),
    post("/games/take-back", take_back),
]
