"""What belongs to no one page: the pulse, the simulated career, and quitting."""

from aiohttp import web

from speedstats.samples import sample_library
from speedstats.web.app import uploads
from speedstats.web.app.tasks import TASKS
from speedstats.web.app.visit import Visit, get, post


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


routes = [
    get("/pulse", pulse),
    post("/demo", enter_demo),
    post("/demo/leave", leave_demo),
    post("/quit", quit_app),
]
