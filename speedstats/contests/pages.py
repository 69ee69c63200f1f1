"""Running a tournament: its entries, its table, the marked games, and the results to save."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from zoneinfo import available_timezones

import msgspec
from aiohttp import web
from msgspec.structs import replace

from speedstats.contests import rules_form, store
from speedstats.contests import text as wording
from speedstats.contests.contest import Contest, own_contest, scored
from speedstats.contests.entries import Parcel, plain, sent_by_level, without_token
from speedstats.contests.export import FOR_TEMPLATES, save_contest
from speedstats.contests.results import Placed
from speedstats.contests.rules import BUILT_IN, built_in_text
from speedstats.contests.store import (
    ContestSettings,
    KeptContest,
    contest_named,
    contests_stamp,
    kept_contest,
    kept_contests,
    new_contest,
)
from speedstats.errors import LibraryError, SpeedstatsError, UsageError, quoted
from speedstats.game import LEVELS
from speedstats.language import LANGUAGES, _, message, ngettext, translated
from speedstats.replay.viewer import viewer_html
from speedstats.ui import uploads
from speedstats.ui.scope_text import no_games
from speedstats.ui.visit import Notice, Page, Visit, download, framed, get, once, post, result_of

_SETTINGS = ("title", "rules", "own_rules", "token", "since", "until", "zone")
_PARCELS = web.AppKey("parcels", dict[object, Parcel])
"""The entries that have been read, so that a late one is read alone."""


def set_up(site: web.Application) -> None:
    site[_PARCELS] = {}


def _kept(visit: Visit) -> KeptContest:
    return kept_contest(visit.app.library.disk, visit.request.match_info["contest"])


def _scored(visit: Visit, kept: KeptContest) -> Contest:
    """The entries are read once, in the background. Rules and decisions are applied at every visit."""
    settings, work = kept.settings(), partial(kept.read, visit.request.config_dict[_PARCELS])
    job = visit.app.jobs.start(("contest", kept.id), work, kept.stamp)
    if visit.request.method == "GET":
        parcels = result_of(job, _("We are reading the entries."))
    else:  # a form cannot be reloaded, so it waits
        parcels = job.outcome.result()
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
        "game_address": lambda id: f"{here}/games/{id}",
    }
    return visit.page(template, status=status, **FOR_TEMPLATES, **_choices(), **addresses, **values)


@cache
def _choices() -> dict[str, Any]:
    return {
        "built_in": {name: rules_form.fields_of(ContestSettings(rules=name)) for name in BUILT_IN},
        "example": built_in_text(BUILT_IN[0]).partition("\n\n")[2],
        "rules_form": rules_form,
        "zones": available_timezones(),
        "rule_levels": LEVELS,
        "without_token": without_token,
    }


def _title(kept: KeptContest) -> str:
    try:
        settings = kept.settings()
        return settings.title or wording.rules_name(settings.as_rules().name)
    except SpeedstatsError:  # its own page says what is wrong
        return _("Contest")


def _mine_address(kept: KeptContest) -> str | None:
    """Where the library's games are scored by this contest's rules, if they are its own."""
    with suppress(SpeedstatsError):
        if (settings := kept.settings()).rules not in BUILT_IN and settings.as_rules():
            return f"/contest/mine/{rules_form.FORM}?{urlencode(rules_form.fields_of(settings), doseq=True)}"
    return None


def contests(visit: Visit) -> web.Response:
    listed = [(kept, _title(kept), _mine_address(kept)) for kept in kept_contests(visit.app.library.disk)]
    return visit.page("contests", contests=listed, settings=ContestSettings(), **FOR_TEMPLATES, **_choices())


def mine(visit: Visit) -> web.Response:
    settings = ContestSettings(
        rules=visit.request.match_info["rules"],
        own_rules=rules_form.text_of(visit.query)
        if "expert.best" in visit.query
        else built_in_text(BUILT_IN[0]),
        since=visit.query.get("since", ""),
        until=visit.query.get("until", ""),
    )
    page = partial(visit.page, "contest-mine", settings=settings, **FOR_TEMPLATES, **_choices())
    try:
        rules = settings.as_rules()
    except SpeedstatsError as error:
        return page(status=422, contest=None, problem=rules_form.problem(error, settings))
    contest = own_contest(visit.library, rules)
    empty = contest.why_empty and no_games(contest.why_empty)
    return page(contest=contest, empty=empty, game_address="/games/{}".format)


def _typed(visit: Visit) -> ContestSettings:
    typed = {key: str(visit.form.get(key, "")).strip() for key in _SETTINGS}
    if typed["rules"] == rules_form.FORM:
        typed["own_rules"] = rules_form.text_of(visit.form)
    return msgspec.convert(typed, ContestSettings)


def _entries_in(visit: Visit, kept: KeptContest, drop: uploads.Drop) -> list[Path]:
    """A folder has an entry for each thing in it, unless those are one player's levels."""
    paths, token = drop.paths, None
    with suppress(SpeedstatsError):  # the contest's page says what is wrong
        token = kept.settings().as_rules().token
    if len(paths) == 1 and paths[0].is_dir():
        inner = sorted(paths[0].iterdir())
        return paths if "one_entry" in visit.form or sent_by_level(inner, token) else inner
    if paths[1:] and all(map(Path.is_dir, paths)) and (entry := sent_by_level(paths, token)):
        # The next player's folders have the same names.
        name = re.sub(r"\W+", "_", without_token(entry.player or "", token))[:60].strip("_")
        (folder := Path(tempfile.mkdtemp(dir=drop.folder), name or "_")).mkdir()
        for path in paths:
            path.rename(folder / path.name)
        return [folder]
    return paths


def _take_drop(visit: Visit, kept: KeptContest, drop: uploads.Drop) -> web.Response:
    paths = _entries_in(visit, kept, drop)
    n, problems = len(kept.add(paths)), [translated(error.line) for error in drop.errors]
    text = ngettext("{n:,} file or folder was added.", "{n:,} files or folders were added.", n).format(n=n)
    if n < len(paths):
        problems.append(
            _("Already in this contest, and not added again: {count:,}.").format(count=len(paths) - n)
        )
    return visit.redirect(f"/contest/{kept.id}", Notice(text, lines=problems))


def create(visit: Visit) -> web.Response:
    """Settings with a mistake are kept too, so that the entries need not be dropped again."""
    disk, settings = visit.app.library.disk, _typed(visit)
    # In the terminal a name stands for one contest.
    titles = chain([settings.title], (f"{settings.title} ({n})" for n in count(2)))
    title = next(title for title in titles if not (title and contest_named(disk, title)))
    with uploads.dropped(visit) as drop:
        return _take_drop(visit, new_contest(disk, replace(settings, title=title)), drop)


def add(visit: Visit) -> web.Response:
    with uploads.dropped(visit) as drop:
        return _take_drop(visit, _kept(visit), drop)


def table(visit: Visit) -> web.Response:
    kept, settings = _kept(visit), ContestSettings()
    try:
        settings = kept.settings()
        settings.as_rules()
    except SpeedstatsError as error:
        return _refusal(visit, kept, settings, error, 200)
    contest = _scored(visit, kept)
    pairs = store.unanswered(kept, contest.entrants, contest.rules.token)
    return _page(
        visit,
        "contest",
        kept,
        settings=settings,
        contest=contest,
        pairs=pairs,
        is_loose=store.is_loose,
    )


def _refusal(
    visit: Visit, kept: KeptContest, settings: ContestSettings, error: SpeedstatsError, status: int
) -> web.Response:
    problem = rules_form.problem(error, settings)
    return _page(visit, "contest", kept, status, settings=settings, contest=None, problem=problem)


def change(visit: Visit) -> web.Response:
    kept, settings = _kept(visit), _typed(visit)
    try:
        settings.as_rules()
        if (
            settings.title
            and plain(settings.title) != plain(_title(kept))
            and contest_named(kept.disk, settings.title)
        ):
            cause = message("another contest is called {name}", name=quoted(settings.title))
            raise UsageError(cause, message("choose another name"))
    except SpeedstatsError as error:
        return _refusal(visit, kept, settings, error, 422)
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


def second(visit: Visit) -> web.Response:
    """What becomes of two entries: `name`, and the later `other`."""
    contest = _scored(visit, kept := _kept(visit))
    first, other = (_placed(contest, visit.form.get(key)).entry for key in ("name", "other"))
    here, undo = f"/contest/{kept.id}", None
    match visit.form.get("answer"):
        case "replace" if first is not other:
            entries = [placed.entry for placed in contest.entrants]
            store.replace_entry(kept, first, other, entries, contest.rules.token)
            text = _("{new} has replaced {old}. Your decisions still hold.")
        case "join":
            contest.join(first.name, other.name)
            text = _("{old} and {new} are now one entry.")
            undo = None if contest.is_joined(first.name) else (f"{here}/part", {"name": first.name})
        case "both":
            store.keep_both(kept, first, other)
            text = _("{old} and {new} stay two entries.")
        case _:
            raise web.HTTPNotFound
    return visit.redirect(here, Notice(text.format(old=first.name, new=other.name), undo))


def part(visit: Visit) -> web.Response:
    contest = _scored(visit, kept := _kept(visit))
    contest.part(_placed(contest, visit.form.get("name")).entry.name)
    return visit.redirect(f"/contest/{kept.id}", Notice(_("The entries are apart again.")))


def rename(visit: Visit) -> web.Response:
    contest = _scored(visit, kept := _kept(visit))
    placed = _placed(contest, visit.form.get("name"))
    contest.rename(placed.entry.name, str(visit.form.get("player", "")))
    return visit.redirect(_entry_address(kept, placed), Notice(_("The name is saved.")))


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


def _form(path: str, page: Page) -> web.RouteDef:
    return post(path, once(page, lambda library: contests_stamp(library.disk)))


routes = [
    get("/contest", contests),
    _form("/contest", create),
    get("/contest/mine/{rules:" + "|".join([*BUILT_IN, rules_form.FORM]) + "}", mine),
    get("/contest/{contest}", table),
    _form("/contest/{contest}/entries", add),
    _form("/contest/{contest}/settings", change),
    _form("/contest/{contest}/delete", delete),
    get("/contest/{contest}/entry", entry),
    _form("/contest/{contest}/remove", remove),
    _form("/contest/{contest}/second", second),
    _form("/contest/{contest}/part", part),
    _form("/contest/{contest}/rename", rename),
    get("/contest/{contest}/games/{game}", game),
    get("/contest/{contest}/games/{game}/viewer", viewer),
    _form("/contest/{contest}/decide", decide),
    get("/contest/{contest}/results.{ending:html|csv|xlsx}", results),
]
