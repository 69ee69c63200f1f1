"""Play and the drills as pages of the app."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.language import speaking
from speedstats.replay.text import headline
from tests.coaching.test_drill_page import WALL, cell_with, next_round
from tests.playing.browsing import Player
from tests.playing.test_server import UPGRADE, status
from tests.support import at, left, run_of


def address(site, path):
    return f"{site.root}{path}&token={site.app.door.token}"


def lose_a_game(page, url):
    player = Player(page, url)
    page.click("#more")
    page.fill("#text", json.dumps({"board": ["*.*", "...", "*.*"], "events": []}))
    page.keyboard.press("Enter")
    page.wait_for_function("() => play.board.width === 3")
    player.reaches("ready")
    player.do(1, 1)
    player.do(0, 0)
    player.reaches("lost")
    expect(page.locator("#game-page")).to_be_visible()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_game_is_stored_and_leads_to_its_page(site, page, library, lang):
    lose_a_game(page, address(site, f"/play?lang={lang}"))
    (run_id,) = library.runs()["id"]
    with speaking(lang):
        assert page.inner_text("#headline") == headline(ss.analyze(library.read(run_id)).figures())
    assert page.get_attribute("#game-page", "href") == f"/games/{run_id}"
    assert page.get_attribute("nav [aria-current]", "href") == "/play"


def test_a_game_played_in_the_simulated_career_goes_to_the_users_own(site, page, library, tmp_path):
    site.app.demo = ss.Library(tmp_path / "demo")
    page.context.add_cookies([{"name": "demo", "value": str(site.app.door.port), "url": site.root}])
    lose_a_game(page, address(site, "/play?level=beginner"))
    (run_id,) = library.runs()["id"]
    assert len(site.app.demo) == 0
    page.click("#game-page button")
    page.wait_for_url(f"**/games/{run_id}")
    assert "demo" not in [cookie["name"] for cookie in page.context.cookies()]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_drill_is_prepared_and_answered_and_the_trainer_is_one_link_away(site, page, library, lang):
    library.add(run_of(WALL, at(0, left(0, 2)), at(800, left(1, 0))))
    player = Player(page, address(site, f"/drill?kind=losses&lang={lang}"), "intro")
    message, boxes = next_round(player)
    player.do(*cell_with(0, message, boxes["place"]))
    player.reaches("done")
    expect(page.locator("#headline")).to_have_class("won")
    page.reload()
    player.reaches("intro")
    assert page.locator("#others").get_attribute("href") == "/drill?kind=losses"
    page.click("#kinds [href*=one-five]")
    page.wait_for_url("**/drill?kind=one-five&seed=*")
    player.reaches("intro")
    assert next_round(player)[1].keys() == {"flag", "number"}
    assert len(library) == 1


def test_the_drill_command_opens_at_an_address_that_gives_its_drill(serve, page, site, library):
    library.add(run_of(WALL, at(0, left(0, 2)), at(ms, left(1, 0))) for ms in (800, 900))
    player = Player(page, serve("drill", "--kind", "losses", "--time", 0, 5).url, "intro")
    url = urlsplit(page.url)
    assert url.path == "/drill"
    assert parse_qs(url.query).keys() == {"kind", "count", "seed", "time_least", "time_most"}
    from_command = next_round(player)
    page.goto(address(site, f"/drill?{url.query}"))
    player.reaches("intro")
    assert next_round(player) == from_command


def test_play_opens_in_the_running_app_and_its_settings_stay_with_its_page(serve, cli, page, library):
    app = serve("app")
    player = Player(page, cli("play", "--no-browser", "--seed", 7).out.strip())
    assert (urlsplit(page.url).port, page.input_value("#seed")) == (urlsplit(app.url).port, "7")
    page.click("nav [href='/coach']")
    expect(page.locator(".empty")).to_be_visible()
    page.click("nav [href='/play']")
    player.reaches("ready")
    assert page.input_value("#seed") == ""
    lose_a_game(page, page.url)
    app.interrupt()
    assert list(library.runs().result) == ["lost"]


@pytest.mark.parametrize("path", ["/play/ws?", "/drill/ws?kind=one-five&"])
def test_each_websocket_is_guarded(site, path):
    target = f"{path}token={site.app.door.token}"
    assert status(site, target, **UPGRADE) == 101
    assert status(site, path, **UPGRADE) == 403
    assert status(site, target, Origin="http://other.invalid", **UPGRADE) == 403


@pytest.mark.parametrize(
    "path", ["/play?level=hard", "/drill?kind=chess", "/drill?count=0", "/drill?count=x"]
)
def test_a_mistyped_address_gets_a_page_that_says_so(site, path):
    answer = site.fetch(path)
    assert (answer.status, 'id="problem"' in answer.text) == (400, True)
