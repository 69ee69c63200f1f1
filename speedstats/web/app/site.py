"""The app's routes, and what every request passes through: its language, the guard and the error page."""

import asyncio
import logging
from contextlib import nullcontext
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from speedstats.errors import LibraryError, SpeedstatsError, UsageError, file_error
from speedstats.language import LANGUAGES, message, speaking
from speedstats.library import Library
from speedstats.web.app import uploads
from speedstats.web.app.pages import (
    asking,
    coach,
    contest,
    drill,
    game,
    games,
    importing,
    owners,
    play,
    practice,
    profile,
    progress,
    ranking,
    report,
    shell,
    shortcut,
    today,
)
from speedstats.web.app.pages import library as library_page
from speedstats.web.app.visit import APP, App, Visit, Waiting, in_a_thread
from speedstats.web.server import HEADERS, Door

_PAGES = (
    progress,
    report,
    games,
    game,
    coach,
    profile,
    drill,
    play,
    practice,
    ranking,
    contest,
    shell,
    shortcut,
    today,
    importing,
    asking,
    library_page,
    owners,
    uploads,
)
# A page that is whole in itself, such as the viewer, sends its own policy instead.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_YEAR_S = 365 * 86400

_log = logging.getLogger(__name__)


def application(library: Library, door: Door) -> web.Application:
    site = web.Application(middlewares=[_in_its_language, _guard, _error_page], client_max_size=2**24)
    site[APP] = App(library, door)
    for page in _PAGES:
        site.add_routes(page.routes)
        if set_up := getattr(page, "set_up", None):
            set_up(site)
    site.router.add_static("/static", str(files("speedstats.web") / "static"))
    site.on_response_prepare.append(_add_headers)
    site.on_shutdown.append(_end_jobs)
    return site


async def _end_jobs(site: web.Application) -> None:
    site[APP].jobs.cancel_all()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in (HEADERS | {"Content-Security-Policy": _POLICY}).items():
        response.headers.setdefault(name, value)
    if request.path.endswith(".js") and response.status == 200:
        response.content_type = "text/javascript"  # Windows's registry may call it plain text


@web.middleware
async def _in_its_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The address decides, then the last choice, the browser and the caller. `to_thread` inherits it."""
    asked = request.query.get("lang", "")
    accepted = request.headers.get("Accept-Language", "").lower().split(",")
    wishes = (asked, request.cookies.get("lang", ""), *(wish.strip()[:2] for wish in accepted))
    language = next((wish for wish in wishes if wish in LANGUAGES), None)
    with speaking(language) if language else nullcontext():
        response = await handler(request)
    if asked in LANGUAGES and not response.prepared:
        response.set_cookie("lang", asked, max_age=_YEAR_S, httponly=True, samesite="Strict")
    return response


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The token in the printed address becomes a cookie, and leaves the address."""
    door = request.app[APP].door
    cookie = f"speedstats-{door.port}"  # a browser does not keep the cookies of two ports apart
    given = request.query.get("token")
    if (refusal := door.refusal(request, given or request.cookies.get(cookie, ""))) is not None:
        return refusal
    if not given or request.method != "GET" or "Upgrade" in request.headers:
        return await handler(request)
    response: web.StreamResponse
    if (opening := request.app[APP].opening) is None:
        response = Visit(request).redirect(str(request.rel_url.without_query_params("token")))
    elif request.path == "/":  # `play` and `drill` answer at once, as a script may keep no cookie
        response = await _error_page(request.clone(rel_url=opening[0]), in_a_thread(opening[1]))
    else:
        response = await handler(request)
    response.set_cookie(cookie, given, httponly=True, samesite="Lax")  # Strict fails a link in a notebook
    return response


@web.middleware
async def _error_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    visit = Visit(request)
    try:
        return await handler(request)
    except Waiting as waiting:
        return visit.page("waiting", status=202, job=waiting.job, text=waiting.text)
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed, web.HTTPForbidden):
        status, error = 404, SpeedstatsError(message("there is no such page"), message("use the menu above"))
    except web.HTTPRequestEntityTooLarge:
        status, error = 413, SpeedstatsError(message("this is too much text"), message("send it as a file"))
    except (web.HTTPException, ConnectionError):
        raise
    except SpeedstatsError as known:
        is_unknown_name = isinstance(known, LibraryError) and request.method == "GET" and request.match_info
        status, error = 400 if isinstance(known, UsageError) else 404 if is_unknown_name else 422, known
    except OSError as failure:
        status, error = 500, file_error(failure, failure.filename)
    except MemoryError:
        cause = message("there is not enough memory; close other programs, or give smaller files")
        status, error = 413, SpeedstatsError(cause)
    except Exception as fault:
        _log.exception("speedstats has a fault")
        cause = message("speedstats has a fault ({fault})", fault=repr(fault))
        status, error = 500, SpeedstatsError(cause, message("please tell us what you did"))
    return await asyncio.to_thread(visit.page, "error", status=status, problem=error.line)
