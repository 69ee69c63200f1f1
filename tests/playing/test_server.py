"""The server, spoken to without a browser."""

import asyncio
import http.client
import json
import queue
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import aiohttp
import pytest

import speedstats as ss
from speedstats import EventType
from tests.made_up_language import english_in, in_made_up_language
from tests.site import running

NEW = {"op": "new", "board": "text", "text": json.dumps({"board": ["*.*", "...", "*.*"], "events": []})}
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def click(t_ms, x, y, game=1):
    events = [[t_ms, kind, 16 * x, 16 * y] for kind in (EventType.LEFT_DOWN, EventType.LEFT_UP)]
    return {"op": "mouse", "game": game, "events": events}


def talk(server, *messages, until=None, before_leaving=lambda: None):
    """The answers up to the one called `until`, or else to the end, and the closing code."""

    async def converse():
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(server.url.replace("/play?", "/play/ws?")) as ws,
        ):
            for message in messages:
                await ws.send_str(message if isinstance(message, str) else json.dumps(message))
            answers = []
            async for answer in ws:
                answers.append(answer.json())
                if answers[-1]["op"] == until:
                    break
            before_leaving()
            return answers, ws.close_code

    return asyncio.run(asyncio.wait_for(converse(), 30))


def play_page(site):
    return SimpleNamespace(url=site.url.replace("/?", "/play?"))


def status(server, target, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=15)
    connection.request("GET", target, headers=headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


def test_only_our_own_page_with_the_token_is_answered_and_the_app_opens_in_it(serve, cli):
    server = serve("play")
    url = urlsplit(server.url)
    assert urlsplit(cli("app", "--no-browser").out.strip()).netloc == url.netloc
    for path, headers, welcome in [("/", {}, 303), ("/replay/1", {}, 303), ("/play/ws", UPGRADE, 101)]:
        target = f"{path}?{url.query}"
        assert status(server, target, Origin=f"http://{url.netloc}", **headers) == welcome
        for wrong in (path, f"{path}?token=", f"{target}x", f"{path}?token=%C5%BE%ff"):
            assert status(server, wrong, **headers) == 403
        for origin in ("http://example.invalid", "null", "http://127.0.0.1:1"):
            assert status(server, target, Origin=origin, **headers) == 403
        assert status(server, target, Host=f"example.invalid:{url.port}", **headers) == 403
    assert status(server, f"/?{url.query}", Cookie="another_program=" + "x" * 20_000) == 303
    assert status(server, "/", **{"Content-Length": "many"}) == 400
    server.interrupt()


def page_at(url):
    with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(url, timeout=30) as answer:
        return answer.read().decode()


def test_play_and_drill_open_in_the_running_app_with_their_options(
    serve, cli, library, tmp_path, monkeypatch
):
    app = serve("app")
    root = app.url.partition("/?")[0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.json").write_text(NEW["text"], "utf-8")
    options = "--board", "board.json", "--left-chord", "--player", "小明", "--save", "存档"
    url = cli("play", "--no-browser", *options).out.strip()
    assert url.startswith(f"{root}/play?") and '"left_chord":true' in page_at(url)
    given = {"op": "new", "board": "given"}
    talk(SimpleNamespace(url=url), given, click(5, 1, 1), click(1005, 0, 0), until="stored")
    (saved,) = (tmp_path / "存档").iterdir()
    assert (ss.analyze(saved).player, library.read("last").board.rows()) == ("小明", ["*.*", "...", "*.*"])

    url = cli("drill", "--no-browser", "--kind", "aim", "--count", 3, "--seed", 7, "--time", 0, 5).out.strip()
    assert url.startswith(f"{root}/drill?kind=aim&count=3&seed=7&time_least=0") and "drill.js" in page_at(url)
    drill = SimpleNamespace(url=url.replace("/drill?", "/drill/ws?"))
    assert talk(drill, {"op": "next", "trainer": True}, until="round")[0][0]["of"] == 3
    app.interrupt()


def test_a_bad_message_ends_its_connection_and_harms_nothing(library, caplog):
    bad = [
        ("{", "malformed"),
        ("[" * 100_000, "malformed"),
        ({"op": "mines"}, "malformed"),
        ({"op": "mouse", "game": 1, "events": [[9000, 99, 0, 0]]}, "malformed"),
        (click(2**60, 0, 1), "malformed"),
        (click(0, 0, 0), "backwards"),
        (click(9000, 0, 0, game=2), "not being played"),
    ]
    with running(library) as site:
        server = play_page(site)
        for number, (message, cause) in enumerate(bad, 1):
            answers, code = talk(server, NEW, click(1, 1, 1), click(1 + number, 1, 0), message)
            assert (answers[-1]["op"], code) == ("error", aiohttp.WSCloseCode.POLICY_VIOLATION)
            assert cause in answers[-1]["message"]
        assert "not being played" in talk(server, click(0, 0, 0, game=0))[0][0]["message"]
        assert talk(server, " " * (2**20 + 1)) == ([], aiohttp.WSCloseCode.MESSAGE_TOO_BIG)
        assert talk(server, NEW, until="game")[0][0]["size"] == [3, 3, 4]
    assert not [record for record in caplog.records if record.exc_info]
    runs = library.runs()
    assert (list(runs.result), list(runs.clicks)) == (["unfinished"] * len(bad), [2] * len(bad))


def test_mines_are_sent_only_when_the_game_is_over(site):
    answers, _ = talk(play_page(site), NEW, click(5, 1, 1), click(1005, 0, 0), until="end")
    game, opened, lost, end = answers
    assert game == {
        "op": "game",
        "game": 1,
        "size": [3, 3, 4],
        "note": "This board is known, so the game does not count for records.",
        "timed": True,
    }
    assert opened == {"op": "cells", "cells": [[4, "4"]], "start_ms": 5, "clicks": 1}
    assert lost["cells"] == [[0, "X"], [2, "*"], [6, "*"], [8, "*"]]
    assert end["figures"]["time_s"] == 1  # by the page's stamps: the two clicks arrived together


def test_a_game_that_a_kill_kept_out_of_the_table_is_stored_at_the_next_start(serve, library):
    server = serve("play")
    with library.disk.locked():
        talk(server, NEW, click(0, 1, 1), click(9, 0, 0), until="end", before_leaving=server.kill)
    assert len(library) == 0
    with running(library):
        pass
    assert list(library.runs().result) == ["lost"]
    assert not list(library.disk.inbox.iterdir())


def test_the_server_speaks_the_language_of_the_request_or_else_its_callers(library, monkeypatch, capsys):
    urls = queue.Queue()
    monkeypatch.setattr("webbrowser.open", urls.put)

    def visit():
        url = urls.get(timeout=30)
        try:
            messages = NEW, click(5, 1, 1), click(1005, 0, 0), click(0, 0, 0, game=7)
            return [talk(SimpleNamespace(url=url + more), *messages)[0] for more in ("", "&lang=en")]
        finally:
            signal.raise_signal(signal.SIGINT)

    with ThreadPoolExecutor(1) as pool, in_made_up_language():
        visits = pool.submit(visit)
        ss.play(library=library)
    made_up, english = (
        [answer[key] for answer in answers for key in ("note", "headline") if key in answer]
        + [answer["message"].split(": ", 1)[1].split(";")[0] for answer in answers if answer["op"] == "error"]
        for answers in visits.result()
    )
    assert len(made_up) == 3
    assert english_in(f"{made_up} {capsys.readouterr().err}") == set()
    assert english[0].startswith("This board is known")


def test_a_port_in_use_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("play", "--no-browser", "--port", taken.getsockname()[1])
    [line] = outcome.errors
    assert outcome.status == 1
    assert "in use" in line and "--port" in line


@pytest.mark.parametrize("args", [("--level", "8x8/64"), ("--level", "hard-ish"), ("--bbbv", 9, 3)])
def test_a_board_that_cannot_be_dealt_is_refused_before_serving(cli, args):
    outcome = cli("play", "--no-browser", *args)
    assert (outcome.status, len(outcome.errors), outcome.out) == (2, 1, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_with_no_browser_it_says_so_and_serves_on(serve):
    server = serve("play", browser=True)
    assert server.process.stderr.readline().startswith("We could not start a browser. Open that address")
    assert status(server, f"/?{urlsplit(server.url).query}") == 303


def test_ctrl_c_at_the_very_start_ends_the_server(monkeypatch):
    submit = ThreadPoolExecutor.submit

    def interrupted(pool, function, *args):
        started = submit(pool, function, *args)
        if threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)
            signalled.append(started)
        return started

    signalled = []
    monkeypatch.setattr(ThreadPoolExecutor, "submit", interrupted)
    ss.play(browser=False)
    assert [serving.done() for serving in signalled] == [True]
