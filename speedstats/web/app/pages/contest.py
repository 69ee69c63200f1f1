"""Running a tournament: its entries, its table, the marked games, and the results to save."""

import re
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec
from aiohttp import web

from speedstats.contests.games import SentGame
from speedstats.contests.kept import KeptContest, Settings, kept_contest, kept_contests, new_contest
from speedstats.contests.parcels import read_parcels
from speedstats.contests.results import Placed
from speedstats.contests.rules import BUILT_IN, built_in_text
from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.language import LANGUAGES, _, message, ngettext, translated
from speedstats.views.contest import Contest, own_contest, scored
from speedstats.web.app import uploads
from speedstats.web.app.visit import Notice, Visit, download, framed, get, post
from speedstats.web.contest import FOR_TEMPLATES, save_contest
from speedstats.web.viewer import viewer_html
from speedstats.wording import contest as wording
from speedstats.wording.scope import no_games

_SETTINGS = ("title", "rules", "own_rules", "token", "since", "until")


def _kept(visit: Visit) -> KeptContest:
    return kept_contest(visit.app.library.disk, visit.request.match_info["contest"])


def _scored(visit: Visit, kept: KeptContest) -> Contest:
    """The entries are read once, in the background. Rules and decisions are applied at every visit."""
    settings, key, work = (
        kept.settings(),
        ("contest", kept.id, kept.stamp),
        partial(read_parcels, [kept.entries]),
    )
    if visit.request.method == "GET":
        parcels = visit.in_background(key, _("We are reading the entries."), work)
    else:  # a form cannot be reloaded, so it waits
        parcels = visit.job(key, work).outcome.result()
    return scored(parcels, settings.as_rules(), visit.app.library, kept)


def _entry_address(kept: KeptContest, placed: Placed, _number: int = 0) -> str:
    return f"/contest/{kept.id}/entry?{urlencode({'name': placed.entry.name})}"


def _page(
    visit: Visit, template: str, kept: KeptContest, status: int = 200, **values: object
) -> web.Response:
    here = f"/contest/{kept.id}"
    addresses = {
        "here": here,
        "entry_address": partial(_entry_address, kept),
        "game_address": lambda game: f"{here}/games/{game.id}",
    }
    return visit.page(template, status=status, **FOR_TEMPLATES, **_choices(), **addresses, **values)


def _choices() -> dict[str, Any]:
    return {"built_in": BUILT_IN, "example": built_in_text(BUILT_IN[0]).partition("\n\n")[2]}


def _title(kept: KeptContest) -> str:
    try:
        settings = kept.settings()
        return settings.title or wording.rules_name(settings.as_rules().name)
    except SpeedstatsError:  # its own page says what is wrong
        return _("Contest")


def contests(visit: Visit) -> web.Response:
    listed = [(kept, _title(kept)) for kept in kept_contests(visit.app.library.disk)]
    return visit.page("contests", contests=listed, settings=Settings(), **FOR_TEMPLATES, **_choices())


def mine(visit: Visit) -> web.Response:
    settings = Settings(
        rules=visit.request.match_info["rules"],
        since=visit.query.get("since", ""),
        until=visit.query.get("until", ""),
    )
    contest = own_contest(visit.library, settings.as_rules())
    empty = contest.why_empty and no_games(contest.why_empty)
    return visit.page(
        "contest-mine", contest=contest, empty=empty, game_address=_own_address, **FOR_TEMPLATES
    )


def _own_address(game: SentGame) -> str:
    return f"/games/{game.id}"


def _typed(visit: Visit) -> Settings:
    return msgspec.convert({key: str(visit.form.get(key, "")).strip() for key in _SETTINGS}, Settings)


def _take_drop(visit: Visit, kept: KeptContest, drop: uploads.Drop) -> web.Response:
    paths = drop.paths
    if len(paths) == 1 and paths[0].is_dir() and "one_entry" not in visit.form:
        paths = sorted(paths[0].iterdir())
    n, problems = len(kept.add(paths)), [translated(error.line) for error in drop.errors]
    text = ngettext("{n:,} file or folder was added.", "{n:,} files or folders were added.", n).format(n=n)
    if n < len(paths):
        problems.append(
            _("Already in this contest, and not added again: {count:,}.").format(count=len(paths) - n)
        )
    return visit.redirect(f"/contest/{kept.id}", Notice(text, problems=problems))


def create(visit: Visit) -> web.Response:
    """Settings with a mistake are kept too, so that the entries need not be dropped again."""
    with uploads.dropped(visit) as drop:
        return _take_drop(visit, new_contest(visit.app.library.disk, _typed(visit)), drop)


def add(visit: Visit) -> web.Response:
    with uploads.dropped(visit) as drop:
        return _take_drop(visit, _kept(visit), drop)


def table(visit: Visit) -> web.Response:
    kept, settings = _kept(visit), Settings()
    try:
        settings = kept.settings()
        settings.as_rules()
    except SpeedstatsError as error:
        return _page(visit, "contest", kept, settings=settings, contest=None, problem=error.line)
    return _page(visit, "contest", kept, settings=settings, contest=_scored(visit, kept))


def change(visit: Visit) -> web.Response:
    kept, settings = _kept(visit), _typed(visit)
    try:
        settings.as_rules()
    except SpeedstatsError as error:
        return _page(visit, "contest", kept, 422, settings=settings, contest=None, problem=error.line)
    kept.change(settings)
    return visit.redirect(f"/contest/{kept.id}", Notice(_("The settings are saved.")))


def delete(visit: Visit) -> web.Response:
    _kept(visit).delete()
    return visit.redirect("/contest", Notice(_("The contest is deleted.")))


def _placed(contest: Contest, name: object) -> Placed:
    for placed in contest.entrants:
        if placed.entry.name == name:
            return placed
    raise LibraryError(message("this contest has no such game or entry"), message("use the menu above"))


def entry(visit: Visit) -> web.Response:
    contest = _scored(visit, kept := _kept(visit))
    return _page(
        visit, "contest-entry", kept, contest=contest, placed=_placed(contest, visit.query.get("name"))
    )


def remove(visit: Visit) -> web.Response:
    placed = _placed(_scored(visit, kept := _kept(visit)), visit.form.get("name"))
    kept.remove(placed.entry.paths)
    return visit.redirect(f"/contest/{kept.id}", Notice(_("The entry is removed.")))


def game(visit: Visit) -> web.Response:
    contest = _scored(visit, kept := _kept(visit))
    placed, found = contest.find(visit.request.match_info["game"])
    return _page(visit, "contest-game", kept, contest=contest, placed=placed, game=found)


def viewer(visit: Visit) -> web.Response:
    run = _scored(visit, _kept(visit)).read(visit.request.match_info["game"])
    return framed(viewer_html(run, bare=True))


def decide(visit: Visit) -> web.Response:
    contest = _scored(visit, kept := _kept(visit))
    games: Sequence[str] = str(visit.form.get("games", "")).split()
    reason, text = str(visit.form.get("reason", "")), _("Your decision is kept.")
    match visit.form.get("verdict"):
        case "exclude":
            contest.exclude(*games, reason=reason)
        case "admit":
            contest.admit(*games, reason=reason, check=visit.form.get("check") or None)
        case "undecide":
            contest.undecide(*games)
            text = _("Your decision is taken back.")
        case _:
            raise web.HTTPNotFound
    return visit.redirect(str(visit.form.get("back", f"/contest/{kept.id}")), Notice(text))


def results(visit: Visit) -> web.Response:
    contest, asked = _scored(visit, _kept(visit)), visit.query.get("in")
    ending, lang = visit.request.match_info["ending"], asked if asked in LANGUAGES else None
    with tempfile.TemporaryDirectory() as folder:
        save_contest(contest, path := Path(folder, f"results.{ending}"), lang=lang)
        stem = re.sub(r"\W+", "-", f"{wording.title(contest)[:80]} {lang or ''}").strip("-")
        return download(f"{stem or 'results'}.{ending}", path.read_bytes())


routes = [
    get("/contest", contests),
    post("/contest", create),
    get("/contest/mine/{rules:" + "|".join(BUILT_IN) + "}", mine),
    get("/contest/{contest}", table),
    post("/contest/{contest}/entries", add),
    post("/contest/{contest}/settings", change),
    post("/contest/{contest}/delete", delete),
    get("/contest/{contest}/entry", entry),
    post("/contest/{contest}/remove", remove),
    get("/contest/{contest}/games/{game}", game),
    get("/contest/{contest}/games/{game}/viewer", viewer),
    post("/contest/{contest}/decide", decide),
    get("/contest/{contest}/results.{ending:html|csv|xlsx}", results),
]
