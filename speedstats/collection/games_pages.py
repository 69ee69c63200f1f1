"""Games: every run, in pages, and what can be done with those that are selected."""

from aiohttp import web

from speedstats.collection import text as told
from speedstats.collection.games import Only, exported, game_page
from speedstats.errors import NoReplayError, UsageError
from speedstats.language import message
from speedstats.library.queries import column_for
from speedstats.library.schema import Row
from speedstats.metrics import COLUMNS
from speedstats.replay import standing_text
from speedstats.replay import text as run
from speedstats.ui.scope import Scope
from speedstats.ui.scope_text import no_games
from speedstats.ui.visit import Notice, Visit, download, get, once, post

_PAGE_SIZE = 50
_LAST_PAGE = 10**7
_SHOWN = (
    *("started_at", "level", "result", "time_s", "bbbv", "bbbv_per_s"),
    *("ioe", "clicks", "play_style", "player"),
)


def _only(visit: Visit) -> Only:
    return Only(*(bool(visit.query.get(key)) for key in Only._fields))


def games(visit: Visit) -> web.Response:
    sort, reverse = column_for(visit.figure("sort", "started_at")), bool(visit.query.get("reverse"))
    number = int(max(1, min(visit.number("page", 1), _LAST_PAGE)))
    page = game_page(
        visit.scope, sort.name, reverse=reverse, number=number, size=_PAGE_SIZE, only=_only(visit)
    )
    return visit.page(
        "games",
        live=True,
        page=page,
        rows=list(page.games.rows()),
        sort=sort,
        reverse=reverse,
        only={key: visit.query.get(key) for key in Only._fields},
        shown=list(dict.fromkeys((*(COLUMNS[key] for key in _SHOWN), sort))),
        words=run,
        value=standing_text.value,
        why_empty=None if page.games.total else "filtered_out" if len(visit.library) else "no_games",
        no_games=no_games,
    )


def selected(visit: Visit) -> list[str]:
    if not (ids := list(dict.fromkeys(map(str, visit.form.getall("id", []))))):
        raise UsageError(message("no game is selected"), message("tick the box beside a game"))
    return ids


def _pair(visit: Visit) -> tuple[Row, Row]:
    if len(ids := selected(visit)) != 2:
        raise UsageError(message("this takes two games"), message("tick the boxes beside exactly two"))
    return visit.library.find(ids[0]), visit.library.find(ids[1])


def compare(visit: Visit) -> web.Response:
    a, b = _pair(visit)
    return visit.redirect(f"/games/{a['id']}/compare/{b['id']}")


def race(visit: Visit) -> web.Response:
    a, b = _pair(visit)
    for game in (a, b):
        if not game["replay"]:
            raise NoReplayError(run.headline(game))
    return visit.redirect(f"/games/{a['id']}?ghost={b['id']}")


def export_selected(visit: Visit) -> web.Response:
    kind = str(visit.form.get("kind", "csv"))
    return download(f"games.{kind}", exported(Scope(visit.library), kind, selected(visit)))


def export_all(visit: Visit) -> web.Response:
    kind = visit.request.match_info["kind"]
    return download(f"games.{kind}", exported(visit.scope, kind, only=_only(visit)))


def remove(visit: Visit) -> web.Response:
    back = str(visit.form.get("back", "/games"))
    ids = visit.library.remove(*selected(visit))
    return visit.redirect(back, Notice(told.removed(ids), ("/games/restore", {"id": ids, "back": back})))


def restore(visit: Visit) -> web.Response:
    ids = visit.library.restore(*selected(visit))
    return visit.redirect(str(visit.form.get("back", "/games")), Notice(told.restored(ids)))


def mark(visit: Visit) -> web.Response:
    """One game. Its Undo says again what was said before."""
    before, form = visit.library.find(selected(visit)[0]), visit.form
    counted = form["counted"] == "yes" if "counted" in form else None
    note = str(form["note"]) if "note" in form else None
    ids = visit.library.mark(before["id"], counted=counted, note=note)
    back = str(form.get("back", "/games"))
    was = {"counted": "yes" if before["counted"] else "no", "note": before["note"] or ""}
    undo = {"id": before["id"], "back": back} | {key: was[key] for key in was if key in form}
    return visit.redirect(back, Notice(told.marked(ids, counted, note), ("/games/mark", undo)))


routes = [
    get("/games", games),
    get("/games.{kind}", export_all),
    post("/games/compare", compare),
    post("/games/race", race),
    post("/games/export", export_selected),
    post("/games/mark", once(mark)),
    post("/games/remove", remove),
    post("/games/restore", restore),
]
