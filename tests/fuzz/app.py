"""Sending requests to an app of our own, which can reach nothing outside the sandbox."""

import json
import logging
import random
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from logging.handlers import BufferingHandler
from unittest.mock import Mock, patch
from urllib.parse import quote, urlencode

from speedstats.errors import SpeedstatsError
from speedstats.library import watch
from speedstats.ui.jobs import Cancelled
from speedstats.web import shortcut
from tests.fuzz import stored
from tests.fuzz.mutations import mutated
from tests.fuzz.requests import ASKS
from tests.site import running

_PATIENCE_S = 120
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
PARTS = {"Content-Type": "multipart/form-data; boundary=edge"}
_SOCKET = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
_SOCKET["Sec-WebSocket-Key"] = "A" * 22 + "=="
_open = []


@contextmanager
def sandboxed():
    """Within this, the app's desktop and temporary folder are in the sandbox, and it starts no process."""
    for name in ("desktop", "temporary", "watched/replays"):
        (stored.sandbox() / name).mkdir(parents=True, exist_ok=True)
    with (
        patch.object(shortcut, "folder", lambda: stored.sandbox() / "desktop"),
        patch.object(tempfile, "tempdir", str(stored.sandbox() / "temporary")),
        patch("loky.cpu_count", lambda: 1),
        patch("loky.ProcessPoolExecutor", lambda count, **_: ThreadPoolExecutor(count)),
        patch("speedstats.ui.jobs._reports", [Mock()]),
        ExitStack() as stack,
    ):
        _open.append(cache(lambda: stack.enter_context(_visitor())))
        stack.callback(_open.pop)
        yield


def visitor():
    """The app starts when it is first needed."""
    return _open[-1]()


@contextmanager
def _visitor():
    logging.root.addHandler(log := BufferingHandler(10**6))
    try:
        with running(stored.fresh_library()) as site:
            yield Visitor(site.app, log.buffer)
    finally:
        logging.root.removeHandler(log)


class Visitor:
    def __init__(self, app, log):
        self.app, self._log = app, log

    def ask(self, method, address, body=None, headers=None):
        """The status, and where it leads. A fault that the app logs, or that a job meets, is raised."""
        door, headers = self.app.door, dict(headers or {})
        headers["Cookie"] = f"speedstats-{door.port}={door.token}; {headers.get('Cookie', '')}"
        lines = {key: re.sub(rb"[\r\n]", b"", text.encode()) for key, text in headers.items()}
        with closing(HTTPConnection("127.0.0.1", door.port, timeout=_PATIENCE_S)) as connection:
            connection.request(method, address, body, lines)
            with connection.getresponse() as response:
                text = response.read()
        self._settle()
        assert response.status < 500, f"status {response.status} for {address[:60]}"
        is_page = not address.startswith(("/static/", "/plotly"))
        assert response.status < 400 or not is_page or text.strip(), "a refusal says why"
        return response.status, response.getheader("Location")

    def _settle(self):
        jobs = dict(self.app.jobs._jobs)
        assert not wait([job.outcome for job in jobs.values()], _PATIENCE_S).not_done, "a job hangs"
        faults = [record.exc_info[1] for record in self._log if record.exc_info]
        self._log.clear()
        for key, job in jobs.items():
            if not isinstance(fault := job.outcome.exception(), SpeedstatsError | Cancelled | None):
                self.app.jobs._jobs.pop(key, None)
                faults.append(fault)
        if faults:
            raise faults[0]

    def follow(self, method, address, body=None, headers=None):
        """The last status, after each redirect and each page that says to wait."""
        for _ in range(8):
            status, location = self.ask(method, address, body, headers)
            if status not in (202, 303):
                return status
            if location:
                assert re.match(r"/(?![/\\])", location), "a redirect stays on the site"
                address = quote(location.encode("latin-1"), safe="/?&=%+:#").partition("#")[0]
            method, body, headers = "GET", None, None
        raise AssertionError(f"no end of redirects or waiting at {address[:60]}")

    def afresh(self):
        for folder in self._watched():
            self.ask("POST", "/library/unwatch", urlencode({"folder": quote(folder)}), _FORM)
        for key in list(self.app.jobs._jobs):
            if key != "demo":  # it takes seconds to make, and no request here is for it
                self.app.jobs._jobs.pop(key, None)
        return stored.fresh_library()

    def _watched(self):
        return watch.watched_folders(self.app.library.disk)


def _quoted(text):
    return quote(stored.filled_in(text), safe="", errors="surrogateescape")


def _in_the_sandbox(key, value):
    """A folder to watch can only be one of ours."""
    return f"{stored.sandbox()}/watched/{re.sub(r'[.%]', '_', value)}" if key == "folder" else value


def _encoded(pairs):
    return "&".join(f"{key}={_quoted(value)}" for key, value in pairs)


def _multipart(parts):
    def part(name, file, data):
        head = f'name="{_quoted(name)}"' + ("" if file is None else f'; filename="{_quoted(file)}"')
        return f"--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + data + b"\r\n"

    return b"".join(part(*one) for one in parts) + b"--edge--\r\n"


def _key(site, path):
    """That of a new repair, or of a new import which has a question."""
    if "repair" in path:
        return site.ask("POST", "/library/repair")[1].rpartition("/")[2]
    site.ask("POST", "/uploads/asks", _multipart([("0", ASKS.name, ASKS.data)]), PARTS)
    return site.ask("POST", "/library/import", "drop=asks", _FORM)[1].rpartition("/")[2]


def _body(request, fields):
    if not (kind := request.get("form_as")):
        return _encoded(fields).encode(), _FORM
    values = ((key, stored.filled_in(value).encode(errors="surrogateescape")) for key, value in fields)
    return _multipart((key, "a.txt" if kind == "files" else None, value) for key, value in values), PARTS


def send(data):
    """Whether the request is served. One that is not has a status of 400 to 499, and a reason."""
    request, site = json.loads(data), visitor()
    site.afresh()
    method, path = request["route"].split()
    parts = {part: _key(site, path) if name == "KEY" else _quoted(name) for part, name in request["parts"]}
    fields, query = (
        [(k, _in_the_sandbox(k, v)) for k, v in request.get(some, [])] for some in ("fields", "query")
    )
    files = _multipart((saved_at, name, text.encode("latin-1")) for saved_at, name, text in request["files"])
    if path == "/uploads/{drop}":
        body, headers = files, PARTS
    elif method == "GET":
        body, headers, query = None, _SOCKET if path.endswith("/ws") else {}, query + fields
    else:
        body, headers = _body(request, fields)
        if request["files"]:
            site.ask("POST", "/uploads/one", files, PARTS)
    headers = headers | request.get("headers", {})
    if path == "/library/watch":  # damage on the way could lead out of the sandbox
        body, headers = _body({}, [pair for pair in fields if pair[0] != "_charset_"])
    elif body and "noise" in request:
        body = mutated(body, random.Random(request["noise"]))
    status = site.follow(method, f"{path.format_map(parts)}?{_encoded(query)}", body, headers)
    if method == "POST":
        site.ask("POST", "/uploads/one/discard")
        for page in ("/library", "/contest"):
            assert site.follow("GET", page) == 200, f"{page} is broken afterwards"
    return status < 400
