from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.library.games import win


def test_the_token_becomes_a_cookie_that_no_script_or_other_site_gets(site, page):
    site.open(page, "/pulse")
    (cookie,) = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], "token" in page.url) == (True, "Lax", False)


@pytest.mark.parametrize("path", ["/pulse", "/static/site.js", "/pulse?token=wrong"])
def test_nothing_is_served_without_the_token(site, path):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(site.root + path)


@pytest.mark.parametrize(
    "header", [{"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Host": "other.invalid"}]
)
def test_another_sites_request_is_refused(site, header):
    assert site.fetch(f"/quit?token={site.app.door.token}", {}, header).status == 403
    assert not site.app.door.stop.is_set()


def test_an_unknown_address_gets_a_page_with_a_policy(site):
    answer = site.fetch("/nothing")
    assert (answer.status, "there is no such page" in answer.text) == (404, True)
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_pulse_follows_the_library(site, library):
    before = site.fetch("/pulse").text
    library.add(win(2))
    assert site.fetch("/pulse").text != before


def test_a_page_whose_app_has_quit_says_so(site, browser):
    with browser.new_context() as context:
        page = site.open(context.new_page(), "/nothing")
        assert "has stopped" in site.fetch("/quit", {}).text
        expect(page.get_by_text("speedstats is not running")).to_be_visible()
