"""Watching a game on a laptop: the board's room, the keys, the colours, and copying a position."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import speedstats as ss
from tests.support import at, chord, left, right, run_of

WALL = ["*..*.", ".....", "....."]
WRONG_FLAG = run_of(WALL, at(0, left(0, 2)), at(2000, right(2, 0)), at(4000, chord(2, 1)))
MISFLAGGED = run_of(["*..", "..."], at(0, left(1, 1)), at(2000, right(1, 0)), at(4000, chord(1, 1)))


@pytest.fixture(autouse=True)
def laptop(page):
    page.set_viewport_size({"width": 1366, "height": 650})
    # The least clicks are another process's work, and nothing here needs them.
    page.route("**/clicks", lambda route: route.fulfill(body="null"))


def viewer_of(page):
    """Once its script has run."""
    page.frame_locator("iframe").locator("#keys kbd").first.wait_for(state="attached")
    return page.frames[1]


def visits(page, site, path):
    """The viewer as it is opened, after Back, and after a reload."""
    yield viewer_of(site.open(page, path))
    page.click("nav a[href='/games']")
    page.wait_for_url("**/games")
    page.go_back()
    yield viewer_of(page)
    page.reload()
    yield viewer_of(page)


def test_an_expert_game_is_in_view_and_its_keys_work_outside_fields(site, page, library, samples):
    library.add(samples / "expert_fl_won.evf")
    for viewer in visits(page, site, "/games/last?at=2"):
        expect(viewer.locator("#time")).to_contain_text("2.00")
        page.keyboard.press("End")
        for part in ("#board", "#result", "#controls", "#scrub", "#counters"):
            expect(viewer.locator(part)).to_be_in_viewport(ratio=0.99)
        board, card = (viewer.locator(part).bounding_box() for part in ("#board", "#screen"))
        assert board["width"] > 0.75 * card["width"]

    page.click("#figures summary")
    page.keyboard.press("Space")
    expect(viewer.locator("#play")).to_have_class("main playing")
    page.focus("#remove")
    page.keyboard.press("Home")
    expect(viewer.locator("#clicks")).to_have_text("0")
    page.focus("#give-away")
    page.keyboard.press("Space")
    name = page.locator("#give input:visible").first
    name.click()
    page.keyboard.type("p m")
    expect(name).to_have_value("p m")
    assert viewer.evaluate("[viewer.transport.playing, viewer.transport.clicks]") == [False, 0]
    expect(viewer.locator("#switch-p")).not_to_be_checked()


def test_a_large_board_is_zoomed_in_its_card_and_follows_the_pointer(site, page, library):
    rows = ["*" + "." * 59, *["." * 60] * 34, "." * 59 + "*"]
    library.add(run_of(rows, at(0, left(1, 1)), at(1000, left(58, 34))))
    in_view = """([x, y]) => {
        const stage = document.getElementById("stage"), { size } = viewer.board;
        const left = x * size - stage.scrollLeft, top = y * size - stage.scrollTop;
        return left >= 0 && top >= 0 && left < stage.clientWidth && top < stage.clientHeight;
    }"""
    for viewer in visits(page, site, "/games/last?at=0"):
        whole = viewer.evaluate("viewer.board.size")
        assert whole >= 10
        viewer.click("#zoom-in")
        page.keyboard.press("Equal")
        assert viewer.evaluate("viewer.board.size") >= 2 * whole
        assert [viewer.evaluate(in_view, cell) for cell in ((1, 1), (58, 34))] == [True, False]
        page.keyboard.press("End")
        assert [viewer.evaluate(in_view, cell) for cell in ((1, 1), (58, 34))] == [False, True]
        expect(viewer.locator("#scrub")).to_be_in_viewport(ratio=0.99)
    for _ in range(3):
        page.keyboard.press("Minus")
    assert viewer.evaluate("viewer.board.size") == whole
    expect(viewer.locator("#zoom-out")).to_be_disabled()


def test_a_chance_hides_its_flag_and_words_have_their_rings_colours(site, page, library):
    library.add(MISFLAGGED)
    drawn = """([x, y]) => {
        const { side } = viewer.board, pen = document.getElementById("overlay").getContext("2d");
        const [r, g, b, opacity] = pen.getImageData(x * side, y * side, 1, 1).data;
        return opacity === 255 ? `rgb(${r}, ${g}, ${b})` : null;
    }"""
    for viewer in visits(page, site, "/games/last?at=3"):
        page.keyboard.press("p")
        assert viewer.evaluate(drawn, (1.62, 0.25)) == viewer.evaluate(drawn, (0.12, 0.88)) is not None
        page.keyboard.press("p")
        page.keyboard.press("End")
        on_the_flag, on_the_chord = (viewer.evaluate(drawn, (2.16, y)) for y in (0.5, 1.5))
        assert on_the_flag != on_the_chord
        expect(viewer.locator("#loss .ringed", has_text="(1, 0)").first).to_have_css("color", on_the_flag)
        ring = "(words) => getComputedStyle(words, '::before').borderColor"
        assert viewer.locator("#caption .of-ring").evaluate(ring) == on_the_chord


def test_a_cell_with_two_rings_is_written_in_the_colour_of_the_upper_one(page, tmp_path):
    ss.viewer(WRONG_FLAG, at_s=99, clicks=False).save(tmp_path / "run.html")
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.locator("#caption .ringed")).to_have_text("(2, 0)")
    expect(page.locator(".ringed:not(.misflagged)", has_text="(2, 0)")).to_have_count(0)


def test_the_chart_of_a_race_is_dark_in_the_dark_theme(site, page, library):
    library.add(WRONG_FLAG)

    def is_dark():
        page.wait_for_function("() => document.getElementById('race-picture').naturalWidth")
        return (
            Image.open(io.BytesIO(page.locator("#race-picture").screenshot())).convert("L").getpixel((9, 9))
            < 60
        )

    site.open(page, "/games/last/compare/last")
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    page.click("nav a[href='/games']")
    page.wait_for_url("**/games")
    page.go_back()
    assert is_dark()
    page.reload()
    assert is_dark()


def test_a_position_is_copied_in_the_app_a_file_and_a_notebook(site, page, library, tmp_path):
    library.add(WRONG_FLAG)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shown = ss.viewer(WRONG_FLAG, at_s=3, clicks=False)
    shown.save(tmp_path / "run.html")
    (tmp_path / "notebook.html").write_text(shown._repr_html_(), "utf-8")
    picture = """async () => {
        const [copied] = await navigator.clipboard.read();
        return (await createImageBitmap(await copied.getType("image/png"))).width;
    }"""

    def viewers():
        yield from visits(page, site, "/games/last?at=3")
        page.goto((tmp_path / "run.html").as_uri())
        yield page
        page.goto((tmp_path / "notebook.html").as_uri())
        yield viewer_of(page)

    for viewer in viewers():
        viewer.click("#copy-text")
        expect(viewer.locator("#copied")).to_have_text("Copied as text.")
        text = page.evaluate("navigator.clipboard.readText()")
        assert text.split()[-3:] == ["UUFUU", "11111", "00000"]
        assert ss.solve(text).to_dict() == ss.solve(WRONG_FLAG, at_s=3).to_dict()
        page.keyboard.press("Shift+C")
        expect(viewer.locator("#copied")).to_have_text("Copied as a picture.")
        assert page.evaluate(picture) == 5 * 28

    page.add_init_script("Clipboard.prototype.write = () => Promise.reject(new Error('refused'))")
    page.goto((tmp_path / "run.html").as_uri())
    page.keyboard.press("End")
    page.click("#copy-picture")
    expect(page.locator("#by-hand img")).to_be_visible()
    page.keyboard.press("c")
    expect(page.locator("#copied")).to_contain_text("Copy this text with Ctrl+C.")
    expect(page.locator("#by-hand textarea")).to_be_focused()
    assert page.input_value("#by-hand textarea").split() == text.split()  # a loss gives no mine away
    page.click("#back")
    expect(page.locator("#by-hand > *")).to_have_count(0)
