"""The answer to the offer of a shortcut on the desktop."""

from aiohttp import web

from speedstats.language import _
from speedstats.web.app import desktop
from speedstats.web.app.visit import Notice, Visit, post


def make(visit: Visit) -> web.Response:
    desktop.make_shortcut(visit.app.library)
    notice = Notice(_("The shortcut is on your desktop. Double-click it to start speedstats."))
    return visit.redirect(str(visit.form.get("back", "/")), notice)


def decline(visit: Visit) -> web.Response:
    desktop.decline(visit.app.library)
    return visit.redirect(str(visit.form.get("back", "/")))


routes = [post("/shortcut", make), post("/shortcut/decline", decline)]
