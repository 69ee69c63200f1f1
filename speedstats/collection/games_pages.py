"""Games: every run, in pages, and what can be done with those that are selected."""

from collections.abc import Sequence
from functools import partial

from aiohttp import web

from speedstats.collection import text as told
from speedstats.collection.games import Only, exported, game_list, game_page, restorable
from speedstats.errors import NoReplayError, UsageError
from speedstats.language import message
from speedstats.library import Library, queries
from speedstats.library.schema import Row, to_table, with_ids
from speedstats.metrics import COLUMNS, Column
from speedstats.replay import standing_text
from speedstats.replay import text as run
from speedstats.ui.blocks import more_like_this
from speedstats.ui.numbers import day, side_by_side
from speedstats.ui.scope_text import no_games
from speedstats.ui.visit import Notice, Visit, download, get, once, post, with_filters

_PAGE_SIZE = 50
_MOST_NAMED = 10
_LAST_PAGE = 10**7
_SHOWN = (
    *("started_at", "level", "result", "time_s", "bbbv", "bbbv_per_s"),
    *("ioe", "clicks", "play_style", "player"),
)


def _only(visit: Visit) -> Only:
    return Only(*(bool(visit.query.get(key)) for key in Only._fields))


def _order(visit: Visit) -> tuple[Column, bool]:
    sort = visit.figure("sort", "started_at", partial(queries.ordered, to_table([])))
    return queries.column_for(sort), bool(visit.query.get("reverse"))


def games(visit: Visit) -> web.Response:
    sort, reverse = _order(visit)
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
        only=(only := {key: visit.query.get(key) for key in Only._fields}),
        listed=only | {"sort": sort.name, "reverse": reverse or None},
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
    return _export(visit, str(visit.form.get("kind", "csv")), selected(visit))


def export_all(visit: Visit) -> web.Response:
    return _export(visit, visit.request.match_info["kind"])


def _export(visit: Visit, kind: str, ids: Sequence[str] | None = None) -> web.Response:
    """In the list's order."""
    sort, reverse = _order(visit)
    runs = game_list(visit.scope, sort.name, reverse=reverse, only=_only(visit)).shown
    runs = runs.select([name for name in runs.column_names if name != sort.name or sort.meaning])
    return download(f"games.{kind}", exported(visit.library, with_ids(runs, ids) if ids else runs, kind))


def remove(visit: Visit) -> web.Response:
    back = str(visit.form.get("back", "/games"))
    ticked = selected(visit)
    games = [visit.library.find(id) for id in ticked[:_MOST_NAMED]]
    ids = visit.library.remove(*ticked)
    named = [side_by_side([day(game["started_at"]), run.headline(game)]) for game in games]
    named += [more_like_this(len(ids) - _MOST_NAMED)] if len(ids) > _MOST_NAMED else []
    return visit.redirect(
        back, Notice(told.removed(ids), ("/games/restore", {"id": ids, "back": back}), named)
    )


def brought_back(library: Library, ids: Sequence[str]) -> Notice:
    """Those of these games that are still out, or with none named, all."""
    out = restorable(library)
    out = (with_ids(out, map(str, ids)) if ids else out)["id"].to_pylist()
    return Notice(told.restored(library.restore(*out) if out else []))


def restore(visit: Visit) -> web.Response:
    return visit.redirect(str(visit.form.get("back", "/games")), brought_back(visit.library, selected(visit)))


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
    get("/games", with_filters(games)),
    get("/games.{kind}", export_all),
    post("/games/compare", compare),
    post("/games/race", race),
    post("/games/export", export_selected),
    post("/games/mark", once(mark)),
    post("/games/remove", once(remove)),
    post("/games/restore", restore),
]
