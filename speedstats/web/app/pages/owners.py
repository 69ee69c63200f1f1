"""The forms that say whose games are whose and what to call their player, and the undo of each."""

from urllib.parse import unquote

from aiohttp import web

from speedstats.errors import UsageError
from speedstats.language import _, message
from speedstats.library import Library
from speedstats.library.journal import Whose
from speedstats.library.owners import Change
from speedstats.views.holdings import waiting_games
from speedstats.web.app.pages.games import selected
from speedstats.web.app.visit import Notice, Visit, once, post, unreadable_form
from speedstats.wording import library as wording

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
    return _told(
        visit, _("{old} is now shown as {new}.").format(old=wording.player_name(name), new=to), change
    )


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
    post("/library/names", once(change_names)),
    post("/library/mine", once(choose_mine)),
    post("/library/rename", once(rename)),
    post("/library/give", once(give_import)),
    post("/library/take-back", take_back),
    post("/games/give", once(give_games)),
    post("/games/take-back", take_back),
]
