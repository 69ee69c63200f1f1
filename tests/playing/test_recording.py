"""What the page records of the mouse, in Chromium as each kind of computer runs it."""

import io

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from speedstats.game import EventType
from tests.playing.browsing import Player
from tests.waiting import PATIENCE_S

SEEDED = ("play", "--level", "expert", "--seed", 1)


@pytest.fixture(params=[1, 1.25, 1.5, 2])
def scaled_page(request, browser, chromium):
    """Scaled as by Windows. A context's `device_scale_factor` only imitates that."""
    flags = [f"--force-device-scale-factor={request.param}", "--window-size=1001,700"]
    scaled = browser.browser_type.launch(executable_path=chromium, args=flags)
    page = scaled.new_page(no_viewport=True)
    page.set_default_timeout(PATIENCE_S * 1000)
    assert page.evaluate("devicePixelRatio") == request.param
    yield page
    scaled.close()


def screen(page):
    """Without the notice that shows whenever the server is slow to answer."""
    return imread(io.BytesIO(page.screenshot(style="#waiting { display: none !important }")))


def drawn_cell(player, x, y):
    """The first and last of the screen's pixels that change when this cell is held down, as (x, y)."""
    before = screen(player.page)
    player.do(x, y, "+left")
    rows, columns = np.nonzero((screen(player.page) != before).any(axis=2))
    player.do(-1, y, "-left")
    return np.array([columns.min(), rows.min()]), np.array([columns.max(), rows.max()])


def test_the_mouse_is_recorded_where_the_screen_shows_it(scaled_page, serve, library):
    server = serve(*SEEDED)
    player = Player(scaled_page, server.url)
    ratio, side = scaled_page.evaluate("[devicePixelRatio, play.board.side]")
    first, last = drawn_cell(player, 5, 5)
    assert list(last - first + 1) == [side, side]

    for pixel in (first - 1, first, last, last + 1):
        player.mouse.click(*pixel / ratio, button="right")
    player.do(1, 1)
    player.reaches("playing")
    for step in range(side + 1):  # slowly, one pixel of the screen at a time
        player.mouse.move(*(first + np.array([step, 3])) / ratio)
    player.restart()
    server.interrupt()

    events = library.read("last").events
    pressed = events.type == EventType.RIGHT_DOWN
    assert list(events.x[pressed] // 16) == list(events.y[pressed] // 16) == [4, 5, 5, 6]
    moved = events.type == EventType.MOVE
    assert list(events.x[moved]) == list(range(5 * 16, 6 * 16 + 1))
    assert len(set(events.y[moved])) == 1


@pytest.mark.parametrize(
    ("platform", "button", "clicks"),
    [("MacIntel", "left", (1, 1)), ("MacIntel", "right", (1, 1)), ("Win32", "left", (2, 0))],
    ids=["as Chrome tells it", "as Firefox tells it", "not on Windows"],
)
def test_ctrl_click_on_a_mac_is_one_right_click(page, serve, library, platform, button, clicks):
    page.add_init_script(f"Object.defineProperty(navigator, 'platform', {{ value: '{platform}' }})")
    server = serve(*SEEDED)
    player = Player(page, server.url)
    player.do(1, 1)
    player.reaches("playing")
    page.keyboard.down("Control")
    player.do(1, 1, f"+{button} -left")
    page.keyboard.up("Control")
    player.restart()
    server.interrupt()
    [game] = library.runs().itertuples()
    assert (game.left_clicks, game.right_clicks, game.chords) == (*clicks, 0)


def test_a_coarse_clock_gets_a_warning(page, serve):
    url = serve("play").url
    for step_ms, warnings in ((1, 0), (100, 1)):
        page.add_init_script(f"performance.now = () => Math.floor(Date.now() / {step_ms}) * {step_ms}")
        Player(page, url)
        assert page.locator("#coarse-clock").count() == warnings
    expect(page.locator("#coarse-clock")).to_contain_text("in steps of 100 ms")
