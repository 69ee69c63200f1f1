"""A second start, and the shortcut on the desktop."""

import configparser
import os
import shlex
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import filelock
import pytest

from speedstats import Library
from tests.library.games import folder_of
from tests.site import running
from tests.system import Clock

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="tests/windows has its shortcut")


def test_a_second_start_opens_the_first_and_a_killed_app_blocks_nothing(serve, cli, library, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: not opened.append(url))
    first = serve("app")
    second = cli("app")
    assert (second.status, second.out.strip(), opened) == (0, first.url, [first.url])
    assert "already running" in cli("app", "--no-browser").err
    if sys.platform != "win32":
        assert (library.folder / "lock-app-address").stat().st_mode & 0o077 == 0
    another = cli("app", "--library", library.folder.parent / "another", "--port", urlsplit(first.url).port)
    assert "in use" in another.errors[0]  # it wants a server of its own

    first.kill()
    third = serve("app")
    assert third.url != first.url and cli("app").out.strip() == third.url
    third.interrupt()
    assert not (library.folder / "lock-app-address").exists()


@pytest.mark.parametrize("address", [b"", b"\xff", b"99999999 token"])
def test_an_app_that_does_not_answer_is_named(cli, library, monkeypatch, address):
    clock = Clock(monkeypatch)
    clock.on_sleep = lambda: setattr(clock, "now", 100)
    folder_of(library.folder, {"lock-app-address": address})
    # With its port taken, a start that missed the lock would fail and not serve for ever.
    with filelock.FileLock(library.folder / "lock-app"), socket.create_server(("127.0.0.1", 0)) as taken:
        assert "does not answer" in cli("app", "--no-browser", "--port", taken.getsockname()[1]).errors[0]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    folder = tmp_path / "桌面"
    folder.mkdir()
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: folder)
    monkeypatch.delenv("SPEEDSTATS_START_FILE", raising=False)
    return folder


@pytest.mark.parametrize(("lang", "button", "made"), [("en", 0, 1), ("zh", 0, 1), ("en", 1, 0)])
def test_the_offer_stands_until_it_is_answered(site, page, desk, lang, button, made):
    site.open(page, f"/games?lang={lang}")
    assert list(desk.iterdir()) == []
    with page.expect_navigation():
        page.locator("#shortcut button").nth(button).press("Enter")
    assert "/games" in page.url and page.locator("#shortcut").count() == 0
    assert len(list(desk.iterdir())) == page.locator(".notice").count() == made


def make_shortcut(site, desk):
    site.fetch("/shortcut", {"back": "/pulse"})
    (made,) = desk.iterdir()
    return made


def test_it_is_offered_again_for_another_copy_and_never_without_a_desktop(site, desk, monkeypatch):
    def is_offered():
        return 'id="shortcut"' in site.fetch("/games").text

    made = make_shortcut(site, desk)
    assert not is_offered()
    monkeypatch.setenv("SPEEDSTATS_START_FILE", str(desk.parent / "newer" / "start"))
    assert is_offered()
    made.unlink()
    desk.rmdir()
    assert not is_offered()


@not_on_windows
def test_the_shortcut_of_macos_keeps_odd_names_as_text(desk, tmp_path, monkeypatch):
    start, library = tmp_path / "开 始 $HOME's", Library(tmp_path / '成绩 "`x`" 100%')
    start.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    start.chmod(0o755)
    monkeypatch.setenv("SPEEDSTATS_START_FILE", str(start))
    with running(library) as site, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        shortcut = make_shortcut(site, desk)
    assert os.fsdecode(subprocess.check_output([shortcut])).splitlines() == ["--library", str(library.folder)]


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is Linux's")
def test_the_shortcut_of_linux_keeps_odd_names_as_text(desk, tmp_path):
    entry = configparser.RawConfigParser()
    with running(Library(tmp_path / "成绩 $5 100%\nx")) as site:
        entry.read(make_shortcut(site, desk), "utf-8")
    start = [sys.executable, "-m", "speedstats", "app", "--library"]
    line = entry["Desktop Entry"]["Exec"]
    assert shlex.split(line)[:-1] == start and line.endswith(r'/成绩 \\$5 100%%\nx"')
