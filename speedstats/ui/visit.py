"""One request as a page sees it: whose library, which games, and the ways to answer."""

import asyncio
import io
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar
from urllib.parse import quote, urlencode

from aiohttp import web
from aiohttp.typedefs import Handler
from multidict import MultiDict, MultiMapping

from speedstats.errors import SpeedstatsError, UsageError, quoted
from speedstats.filters import Filters
from speedstats.game.levels import CUSTOM, LEVELS
from speedstats.language import LANGUAGES, N_, Message, _, message
from speedstats.library import Library, originals, queries, schema
from speedstats.library.seen import stamp_of
from speedstats.metrics.columns import FOLLOWED
from speedstats.ui import bundle, names, numbers
from speedstats.ui.html import drawn, render
from speedstats.ui.jobs import Job, Jobs
from speedstats.ui.scope import Scope
from speedstats.ui.server import Door
from speedstats.workers import OnProgress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LINKS = {
    "accept_gaps": ("/library/repair", N_("Repair the library")),
    "all_wins": ("/progress?all_wins=1", N_("Count every win")),
    "claim": ("/library#imports", N_("Your imports")),
    "give_away": ("/library#imports", N_("Your imports")),
    "import": ("/library", N_("Add games")),
    "import_file": ("/library", N_("Add games")),
    "imports": ("/library#imports", N_("Your imports")),
    "join": ("/library#names", N_("Names")),
    "name_import": ("/library#imports", N_("Your imports")),
    "players": ("/library#names", N_("Names")),
    "rank": ("/ranking", N_("Add a ranking")),
    "rebuild": ("/library/repair", N_("Repair the library")),
    "remove": ("/games", N_("All games")),
    "runs": ("/games", N_("All games")),
    "work_on": ("/coach#focus", N_("Coach")),
    "save_ranking": ("/ranking", N_("Add a ranking")),
}


def link_for(text: object) -> tuple[str, str] | None:
    """An address and its label. A setting that a page asks about in a form of its own has none."""
    if isinstance(text, Message) and text.hint and text.hint.code in _LINKS:
        address, label = _LINKS[text.hint.code]
        return address, _(label)
    return None


T = TypeVar("T")

_RANGES = ("time", "bbbv")
FILTER_FIELDS = (
    *(name for name in Filters.__annotations__ if name not in _RANGES),
    *(f"{name}_{end}" for name in _RANGES for end in ("least", "most")),
)
_MOST_NOTICES = 50
_PATIENCE_S = 1.0
_FOR_TEMPLATES: dict[str, object] = {
    "drawn": partial(drawn, address="/games/{}".format, link_for=link_for),
    "followed": FOLLOWED,
    "languages": LANGUAGES,
    "levels": lambda: [(level, names.level_name(level)) for level in (*LEVELS, CUSTOM)],
    "link_for": link_for,
    "names": names,
    "numbers": numbers,
}


@cache
def _scripts() -> str:
    """The JavaScript of the app's own pages, whose words each page carries."""
    return "".join(bundle.static_text(name) for name in bundle.static_files() if name.startswith("site"))


@dataclass(frozen=True)
class Notice:
    """What a form did, shown on the page that it leads to."""

    text: str
    undo: tuple[str, Mapping[str, str | list[str]]] | None = None
    """The address and the fields of a form that takes it back."""
    lines: Sequence[str] = ()
    """Listed under it."""


@dataclass
class App:
    """What outlives a request."""

    library: Library
    door: Door
    for_templates: Mapping[str, object]
    """What the features' shared parts of a page need."""
    jobs: Jobs = field(default_factory=Jobs)
    notices: OrderedDict[str, Notice] = field(default_factory=OrderedDict)
    demo: Library | None = None
    """The simulated career, once someone has asked to see it."""
    last_form: tuple[object, str] | None = None
    """For `once`: the latest form with the library as it left it, and the address that it led to."""
    form_lock: threading.Lock = field(default_factory=threading.Lock)


APP = web.AppKey("app", App)


class Waiting(Exception):
    """The page's work is not done yet."""

    def __init__(self, job: Job[Any], text: str) -> None:
        self.job, self.text = job, text


def result_of(job: Job[T], text: str) -> T:
    """Or its error. If the job takes long, the user gets a page with `text` and the progress."""
    if not job.ends_within(_PATIENCE_S):
        raise Waiting(job, text)
    return job.outcome.result()


def _stamp(library: Library) -> str:
    disk, journal = library.disk, ""
    with suppress(SpeedstatsError):  # the page that reports it needs a stamp too
        journal = originals.fingerprint(originals.commit_stamps(disk))  # a sync may bring no table
    return f"{stamp_of(str(disk.table))} {stamp_of(str(disk.settings))} {journal}"


@dataclass
class Visit:
    request: web.Request
    form: MultiMapping[Any] = field(default_factory=MultiDict)
    faults: dict[str, UsageError] = field(default_factory=dict)
    """By field, the filters that this page leaves out and marks in its form."""

    @property
    def app(self) -> App:
        return self.request.config_dict[APP]

    @property
    def query(self) -> MultiMapping[str]:
        return self.request.query

    @property
    def is_demo(self) -> bool:
        return self.app.demo is not None and self.request.cookies.get("demo") == str(self.app.door.port)

    @property
    def library(self) -> Library:
        """The one that this browser is looking at. The user's own games go to `app.library` alone."""
        return self.app.demo if self.app.demo is not None and self.is_demo else self.app.library

    @cached_property
    def stamp(self) -> str:
        """It changes whenever the library does."""
        return f"{self.is_demo} {_stamp(self.library)}"

    @property
    def chosen(self) -> dict[str, str]:
        """The filters in force, as they were typed."""
        fields = (key for key in FILTER_FIELDS if key not in self.faults)
        return {key: text for key in fields if (text := self.query.get(key, "").strip())}

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.library, self._filters(self.chosen))

    def _filters(self, typed: Mapping[str, str]) -> Filters:
        filters: dict[str, Any] = {key: text for key, text in typed.items() if key in Filters.__annotations__}
        for name in _RANGES:
            if typed.keys() & (ends := {f"{name}_least": 0.0, f"{name}_most": float("inf")}):
                filters[name] = tuple(self.number(key, end) for key, end in ends.items())
        return Filters(**filters)

    def without_bad_filters(self) -> "Visit":
        for name in Filters.__annotations__:
            typed = {key: text for key, text in self.chosen.items() if key.partition("_")[0] == name}
            try:
                if typed:
                    queries.select(schema.to_table([]), self._filters(typed))
            except UsageError as error:
                self.faults |= dict.fromkeys(typed, error)
        return self

    def figure(self, key: str, default: str, check: Callable[[str], object]) -> str:
        """What the macro `figure_choice` was set to, unless `check` refuses that."""
        text = self.query.get(key, "").strip() or self.query.get("own", "").strip() or default
        try:
            check(text)
        except UsageError as error:
            self.faults["own"] = error
            return default
        return text

    def number(self, key: str, default: float) -> float:
        """A number from the form or the address."""
        text = str(self.form.get(key) or self.query.get(key, "")).strip()
        try:
            return float(re.sub("[,，。．]", ".", text)) if text else default
        except ValueError:
            cause = message("{text} is not a number", text=quoted(text))
            raise UsageError(cause, message("type a number such as 45.5")) from None

    def url(self, path: str | None = None, **changes: object) -> str:
        """This page's address with some values changed, or another page's with the same filters."""
        kept = self.chosen if path else {k: v for k, v in self.query.items() if k not in ("notice", "lang")}
        query = urlencode({k: v for k, v in (kept | changes).items() if v not in (None, "")}, doseq=True)
        return (path or quote(self.request.path)) + (f"?{query}" if query else "")

    def job(self, key: Hashable, work: Callable[[OnProgress], T]) -> Job[T]:
        """Work that is done once for this library as it stands. Its result must hold no sentence."""
        return self.app.jobs.start((key, self.is_demo), work, self.stamp)

    def in_background(self, key: Hashable, text: str, work: Callable[[OnProgress], T]) -> T:
        """The result of a `job`. Until it is there, the user gets a page with `text` and the progress."""
        return result_of(self.job(key, work), text)

    def page(self, template: str, *, status: int = 200, **values: object) -> web.Response:
        """The value `script` names a module of the page that is not one of the site's, for its words."""
        own = bundle.modules_of(str(values["script"])) if "script" in values else {}
        source = _scripts() + "".join(own.values())
        notice = self.app.notices.get(self.query.get("notice", ""))
        shared = {"visit": self, "notice": notice, "catalogue": bundle.catalogue(source)}
        html = render(f"{template}.html", **_FOR_TEMPLATES | dict(self.app.for_templates) | shared | values)
        return web.Response(text=html, content_type="text/html", status=status)

    def redirect(self, url: str, notice: Notice | None = None) -> web.Response:
        """The answer to a form. `url` may be the user's, so it cannot lead away from this site."""
        if not url.startswith("/") or url.startswith(("//", "/\\")) or not url.isprintable():
            url = "/"
        if notice:
            self.app.notices[key := secrets.token_hex(4)] = notice
            if len(self.app.notices) > _MOST_NOTICES:
                self.app.notices.popitem(last=False)
            url += f"{'&' if '?' in url else '?'}notice={key}"
        return web.Response(status=303, headers={"Location": url})


def download(
    name: str, data: bytes | BinaryIO, content_type: str = "application/octet-stream"
) -> web.Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return web.Response(body=data, content_type=content_type, headers=headers)


def png(figure: "Figure") -> web.Response:
    figure.savefig(picture := io.BytesIO(), format="png", dpi=180)  # sharp on a dense screen
    return web.Response(body=picture.getvalue(), content_type="image/png")


def framed(viewer_html: str) -> web.Response:
    """A viewer for a frame in one of our pages. It names what it may load itself."""
    policy = {"Content-Security-Policy": "frame-ancestors 'self'"}
    return web.Response(text=viewer_html, content_type="text/html", headers=policy)


Page = Callable[[Visit], web.StreamResponse]


def once(form: Page, stamp: Callable[[Library], object] = _stamp) -> Page:
    """For a form that redirects. Sent again with nothing changed, as by a double click, it does no work."""

    def page(visit: Visit) -> web.StreamResponse:
        def state() -> object:
            return visit.request.path, list(visit.form.items()), stamp(app.library), stamp(visit.library)

        app = visit.app
        with app.form_lock:
            if app.last_form and app.last_form[0] == state():
                return visit.redirect(app.last_form[1])
            response = form(visit)
            app.last_form = (state(), to) if (to := response.headers.get("Location")) else None
            return response

    return page


def with_filters(page: Page) -> Page:
    """For a page with the form of filters. Elsewhere, as in an export, a bad filter is refused."""
    return lambda visit: page(visit.without_bad_filters())


def unreadable_form() -> UsageError:
    return UsageError(message("the form could not be read"), message("go back and try again"))


async def _form(request: web.Request) -> MultiMapping[Any]:
    """Every field is text that can be stored. Files come through `uploads`."""
    if request.content_type.startswith("multipart/"):
        raise unreadable_form()
    try:
        form = await request.post()
        "".join(f"{key}{value!s}" for key, value in form.items()).encode()
    except (ValueError, LookupError, web.RequestPayloadError):
        raise unreadable_form() from None
    return form


def in_a_thread(page: Page) -> Handler:
    """A page is a plain function. It runs beside the server's own thread, which must stay free for play."""

    async def handler(request: web.Request) -> web.StreamResponse:
        return await asyncio.to_thread(page, Visit(request, await _form(request)))

    return handler


def get(path: str, page: Page) -> web.RouteDef:
    """It must change nothing that is stored."""
    return web.get(path, in_a_thread(page))


def post(path: str, page: Page) -> web.RouteDef:
    return web.post(path, in_a_thread(page))
