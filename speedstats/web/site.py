"""The app's routes, and what every request passes through: its language, the guard and the error page."""

import asyncio
import logging
from contextlib import nullcontext, suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from speedstats.career import pages as progress
from speedstats.career import splits_pages
from speedstats.coaching import focus_text
from speedstats.coaching import pages as coach
from speedstats.coaching import text as coach_words
from speedstats.coaching.drills import history_text
from speedstats.coaching.drills import pages as drill
from speedstats.coaching.trainings import TRAININGS
from speedstats.collection import games_pages, import_pages, library_pages, question_pages
from speedstats.collection import text as library_words
from speedstats.collection.tasks import TASKS
from speedstats.contests import pages as contest
from speedstats.errors import FileError, LibraryError, SpeedstatsError, UsageError, file_error
from speedstats.language import LANGUAGES, message, speaking
from speedstats.library import Library
from speedstats.playing import pages as play
from speedstats.ranking import pages as ranking
from speedstats.samples import sample_library
from speedstats.ui import uploads
from speedstats.ui.bundle import static_files
from speedstats.ui.languages import remember
from speedstats.ui.server import HEADERS, Door
from speedstats.ui.visit import APP, App, Visit, Waiting, get, post
from speedstats.web import game_pages, report_pages, shortcut, today
from speedstats.web.shortcut import is_offered


def pulse(visit: Visit) -> web.Response:
    """Tells an open page that the app still runs, and whether the library has changed."""
    return web.Response(text=visit.stamp)


def enter_demo(visit: Visit) -> web.Response:
    visit.app.demo = visit.app.jobs.start("demo", lambda _progress: sample_library()).outcome.result()
    response = visit.redirect("/")
    response.set_cookie("demo", str(visit.app.door.port), httponly=True, samesite="Strict")
    return response


def leave_demo(visit: Visit) -> web.Response:
    response = visit.redirect(str(visit.form.get("next", "/")))
    response.del_cookie("demo")
    return response


def choose_language(visit: Visit) -> web.Response:
    """For the terminal. The address that it leads back to sets the browser's."""
    with suppress(FileError):  # a library that cannot be written to can still be read in either
        remember(visit.app.library.disk, str(visit.form.get("lang", "")))
    return visit.redirect(str(visit.form.get("back", "/")))


def quit_app(visit: Visit) -> web.Response:
    """Quitting drops an import that runs or waits for an answer, so it asks first."""
    tasks = list(visit.request.config_dict[TASKS].items())
    unfinished = [f"/library/import/{key}" for key, task in tasks if task.is_open and not task.job.cancelled]
    if uploads.is_copying(visit):
        unfinished.append("/library")
    if unfinished and "anyway" not in visit.form:
        return visit.page("quit_question", back=unfinished[0])
    response = visit.page("quit", unfinished=unfinished)
    visit.app.door.stop.set()
    return response


_PAGES = (
    progress,
    splits_pages,
    report_pages,
    games_pages,
    game_pages,
    coach,
    drill,
    play,
    ranking,
    contest,
    shortcut,
    today,
    import_pages,
    question_pages,
    library_pages,
    uploads,
)
# A page that is whole in itself, such as the viewer, sends its own policy instead.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_FOR_TEMPLATES = {
    "coach_words": coach_words,
    "library_words": library_words,
    "offers_shortcut": is_offered,
    "practice_words": focus_text,
    "drill_history": history_text,
    "trainings": TRAININGS,
}
_YEAR_S = 365 * 86400

_log = logging.getLogger(__name__)


def application(library: Library, door: Door) -> web.Application:
    site = web.Application(middlewares=[_in_its_language, _guard, _error_page], client_max_size=2**24)
    site[APP] = App(library, door, _FOR_TEMPLATES)
    site.add_routes(routes)
    for page in _PAGES:
        site.add_routes(page.routes)
        if set_up := getattr(page, "set_up", None):
            set_up(site)
    site.router.add_get("/static/{filename}", _static)
    site.on_response_prepare.append(_add_headers)
    site.on_shutdown.append(_end_jobs)
    return site


async def _static(request: web.Request) -> web.StreamResponse:
    if (file := static_files().get(request.match_info["filename"])) is None:
        raise web.HTTPNotFound
    return web.FileResponse(file)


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
    response = Visit(request).redirect(str(request.rel_url.without_query_params("token")))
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


routes = [
    get("/pulse", pulse),
    post("/demo", enter_demo),
    post("/demo/leave", leave_demo),
    post("/language", choose_language),
    post("/quit", quit_app),
]
