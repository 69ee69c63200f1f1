"""The library's stored files and the app's routes: a few tries of each, and what the long run found."""

import json
import random
import re
import zlib
from unittest.mock import patch

import pytest

from speedstats.web.site import application
from tests.fuzz import app, stored
from tests.fuzz.seeds import seeds
from tests.fuzz.targets import damaged, is_used

_FORM = "application/x-www-form-urlencoded"
_SLOW_ROUTES = ("POST /demo", "GET /progress/report", "GET /progress/report.html")


@pytest.fixture(scope="module", autouse=True)
def sandboxed():
    with app.sandboxed():
        yield


def _route(data):
    return json.loads(data)["route"]


def _request(route, **changes):
    sound = next(data for data in seeds("requests") if _route(data) == route)
    return json.dumps(json.loads(sound) | changes).encode()


def test_every_route_but_quit_has_a_seed(library):
    routes = {
        f"{route.method} {route.resource.canonical}"
        for route in application(library, None).router.routes()
        if route.method != "HEAD"
    }
    assert routes - {"POST /quit"} == set(map(_route, seeds("requests")))


def test_a_damaged_request_is_served_or_refused():
    tries = (damaged("requests", random.Random(number)) for number in range(12))
    assert {is_used("requests", data) for data in tries if _route(data) not in _SLOW_ROUTES} == {True, False}


@pytest.mark.parametrize("kind", stored.STORES)
def test_a_stored_file_is_read_as_notepad_saves_it_and_any_damage_is_an_error(kind):
    (sound,) = seeds(kind)
    assert is_used(
        kind, sound if isinstance(stored.STORES[kind], stored.Journal) else b"\xef\xbb\xbf" + sound
    )
    nested = sound.replace(b"{", b'{"x":' + b"[" * 100_000, 1)
    assert is_used(kind, nested) == (kind == "rounds")  # a damaged round is a warning


@pytest.mark.parametrize("kind", stored.CACHES)
def test_a_damaged_cache_changes_no_answer(kind):
    (sound,) = seeds(kind)
    if kind == "click_table":  # only with a checksum is every change noticed
        assert f"{zlib.crc32(sound):08x}" in stored.CACHES[kind].path(stored.made().library).name
    else:
        zlib.decompress(sound)
    assert is_used(kind, damaged(kind, random.Random(0)))


def test_an_old_commit_with_a_wrong_field_is_named_and_a_huge_number_is_no_fault():
    assert not is_used("library_1", seeds("library_1")[0].replace(b'"Unnamed rival"', b"[0]"))
    assert is_used("library_2", re.sub(rb'"heading":\d+', b'"heading":%d' % 2**64, seeds("library_2")[0]))


def test_a_commit_at_the_end_of_time_is_damaged():
    late = re.sub(rb'"at":"[^"]*"', b'"at":"9999-12-31T23:59:59-23:59"', seeds("library_2")[0], count=1)
    assert not is_used("library_2", late)


def test_a_round_at_the_end_of_time_is_left_out():
    assert is_used(
        "rounds",
        seeds("rounds")[0].replace(b"2025-03-02", b"9999-12-31").replace(b"2025-03-03", b"9999-12-31"),
    )


def test_a_saved_ranking_with_a_name_missing_is_damaged():
    assert not is_used("saved_rankings", seeds("saved_rankings")[0].replace(b'"Cy",', b""))


def test_a_form_that_is_not_text_is_refused():
    assert not is_used("requests", _request("POST /library/names", form_as="files"))
    half_a_character = b"rules=weekly&token=+2AA-", {"Content-Type": f"{_FORM}; charset=utf-7"}
    assert (
        app.visitor().follow("POST", stored.filled_in("/contest/CONTEST/settings"), *half_a_character) == 400
    )


@pytest.mark.parametrize(
    ("line", "more"), [(b"no header", {}), (b"No: name", {}), (b"", {"Content-Encoding": "gzip"})]
)
def test_a_damaged_upload_is_refused(line, more):
    body, headers = b"--edge\r\n%s\r\n\r\n\r\n--edge--\r\n" % line, app.PARTS | more
    assert app.visitor().follow("POST", "/uploads/one", body, headers) == 422


@pytest.mark.parametrize(
    ("files", "size", "status"), [(500_000, 2**33, 204), (500_001, 1, 422), (1, 2**33 + 1, 422)]
)
def test_too_large_a_drop_is_refused_before_it_is_sent(files, size, status):
    assert app.visitor().follow("POST", f"/uploads?files={files}&bytes={size}") == status


def test_running_out_of_memory_is_no_fault_of_the_app():
    with patch("speedstats.ranking.pages.read_ranking", side_effect=MemoryError):
        assert not is_used("requests", _request("POST /ranking"))
