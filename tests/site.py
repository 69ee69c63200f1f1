"""The app in this process, on the test's own library."""

import threading
from contextlib import contextmanager
from http.cookiejar import CookieJar
from queue import Queue
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from speedstats.ui import server
from speedstats.ui.visit import APP
from speedstats.web.site import application
from tests.waiting import PATIENCE_S


class Running:
    def __init__(self, site):
        self.app, self.url = site[APP], site[APP].door.url()
        self.root = self.url.partition("/?")[0]
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.fetch(f"/pulse?token={self.app.door.token}")

    def fetch(self, path, form=None, headers=None):
        """GET, or with a `form` POST, as a browser that has opened the printed address."""
        data = None if form is None else urlencode(form, doseq=True).encode()
        try:
            response = self._opener.open(Request(self.root + path, data, headers or {}), timeout=PATIENCE_S)
        except HTTPError as error:
            response = error
        with response:
            body = response.read()
        text = body.decode(errors="replace")
        return SimpleNamespace(
            status=response.status, headers=response.headers, url=response.url, body=body, text=text
        )

    def open(self, page, path="/"):
        page.goto(f"{self.root}{path}{'&' if '?' in path else '?'}token={self.app.door.token}")
        return page


@contextmanager
def running(library):
    sites, ready = [], Queue()

    def build(door):
        sites.append(application(library, door))
        return sites[0]

    thread = threading.Thread(target=server.serve, args=[build, 0, ready.put])
    thread.start()
    ready.get(timeout=PATIENCE_S)
    try:
        yield Running(sites[0])
    finally:
        sites[0][APP].door.stop.set()
        thread.join()
