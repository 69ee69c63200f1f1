import json
import tempfile

import pytest

import speedstats as ss
from speedstats.replay import text as wording
from tests.replay.test_frames import last_view
from tests.support import at, left, run_of, whole_left

BOARD = ["*.*", "...", "*.."]


@pytest.fixture(scope="module")
def game(samples):
    return ss.analyze(samples / "expert_fl_won.evf")


@pytest.fixture
def watch(page, tmp_path):
    def show(run, ghost=None, at_s=0, ending=""):
        ss.viewer(run, ghost, at_s=at_s, clicks=False).save(tmp_path / "run.html")
        page.goto((tmp_path / "run.html").as_uri() + ending)

    return show


def rows(page):
    return page.evaluate("viewer.board.rows()")


def now_ms(page):
    return page.evaluate("viewer.transport.ms")


def test_scrubbing_to_the_end_gives_the_final_board_and_figures(page, watch, game):
    watch(game)
    box = page.locator("#scrub").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 9, box["y"], steps=4)
    page.mouse.up()
    assert rows(page) == last_view(game)
    assert page.locator("#counters dd").all_inner_texts()[:8] == [
        f"{game.bbbv}/{game.bbbv}",
        wording.number(game.bbbv_per_s),
        f"{game.time_s:.2f} s",
        str(game.clicks),
        wording.number(game.clicks_per_s),
        wording.percent(game.ioe),
        str(game.one_five_clicks),
        str(game.clicks - game.clicks_effective),
    ]


def test_a_time_in_the_address_shows_the_engines_board_in_either_direction(page, watch, game):
    for t_ms in (40_000, 12_300, 55_500):
        watch(game, ending=f"#t={t_ms / 1000}")
        page.wait_for_function(f"() => viewer.transport.ms === {t_ms}")
        assert rows(page) == game.replay.game_at(t_ms).view()


def test_steps_tell_apart_clicks_in_one_millisecond(page, watch):
    watch(run_of(BOARD, *(at(0, whole_left(*cell)) for cell in ((1, 0), (1, 1), (1, 2)))), at_s=-1)
    seen = []
    for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 3:
        page.keyboard.press(key)
        seen.append("".join(row[1] for row in rows(page)))
    assert seen == ["2__", "23_", "231", "23_", "2__", "___"]


def test_it_plays_on_load_and_stops_at_the_end(page, watch):
    run = run_of(BOARD, left(1, 1), left(1, 0))
    watch(run, at_s=None)
    page.wait_for_function("() => !viewer.transport.playing")
    assert rows(page) == ss.analyze(run).view()


def test_speed_keys_stop_at_a_tenth_and_at_eight(page, watch, game):
    watch(game)
    for key, speed in (("ArrowUp", "8"), ("ArrowDown", "0.1")):
        for _ in range(8):
            page.keyboard.press(key)
        assert page.input_value("#speed") == speed


def test_marks_are_a_click_away(page, watch, game):
    watch(game)
    clicks = game.click_table()
    wasted = clicks[~clicks["effective"]]["t_ms"].tolist()
    page.click("#kind-wasted button:last-child")
    assert now_ms(page) == wasted[0]
    assert page.inner_text("#caption").startswith("Wasted")
    page.keyboard.press("Shift+Digit2")
    assert now_ms(page) == wasted[-1]

    t_ms = int(clicks[clicks["one_five"]]["t_ms"].iloc[5])
    box = page.locator("#timeline").bounding_box()
    page.mouse.click(box["x"] + box["width"] * (t_ms + 250) / (game.replay.time_ms + 250), box["y"] + 67)
    assert now_ms(page) == t_ms
    assert page.inner_text("#timing-title") == f"1.5 click: 6 of {game.one_five_clicks}"


def test_a_slow_one_five_click_shows_both_buttons_and_gives_the_speed_back(page, watch, game):
    watch(game)
    page.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector("#left.down + #right.down")) window.both = viewer.transport.speed;
    }).observe(document.getElementById("mouse"), { attributes: true, subtree: true })""")
    page.click("#slowly")
    page.wait_for_function("() => !viewer.transport.playing")
    assert page.evaluate("window.both") == 0.1
    assert page.input_value("#speed") == "1"


def test_a_ghost_tints_what_only_it_has_opened(page, watch):
    slow, fast = (run_of(BOARD, at(0, left(1, 1)), at(t_ms, left(1, 0))) for t_ms in (5000, 1000))
    tint = """() => {
        const canvas = document.getElementById("overlay");
        return canvas.getContext("2d").getImageData(canvas.width / 3 + 3, 3, 1, 1).data[3];
    }"""
    watch(slow, fast, at_s=3)
    assert page.evaluate(tint) > 0
    page.keyboard.press("g")
    assert page.evaluate(tint) == 0
    page.keyboard.press("End")
    assert page.inner_text("#gap") == "4.00 s behind"


def test_a_run_on_another_board_is_a_pace_line_and_fits_a_phone(page, watch, game, samples):
    page.set_viewport_size({"width": 390, "height": 800})
    watch(game, samples / "expert_fl_lost.avf", at_s=999)
    assert page.inner_text("#ghost h2 span") == "The other game"
    assert page.inner_text("#gap") == "Got further"
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_notebook_frame_shows_names_as_text_and_offers_no_closing(page):
    name = '</script><b id="bold">"雷" & co'
    run = run_of(BOARD, left(1, 1), player=name)
    page.set_content(ss.viewer(run, run)._repr_html_())
    frame = page.frame_locator("iframe")
    assert frame.locator("header p").inner_text() == frame.locator("#ghost .small").first.inner_text() == name
    assert frame.locator("#bold").count() == 0
    frame.locator("#keys kbd").first.wait_for()
    assert frame.get_by_text("Close").count() == 0


def test_escape_asks_to_close_a_frame_that_lies_over_its_page(page):
    page.set_content(ss.viewer(run_of(BOARD, left(1, 1)))._repr_html_().replace('name="embedded"', ""))
    page.evaluate("addEventListener('message', ({ data }) => { window.told = data; })")
    frame = page.frame_locator("iframe")
    frame.get_by_text("Close").wait_for()
    frame.locator("#forward").press("Escape")
    page.wait_for_function("() => window.told === 'close-viewer'")


def test_a_real_expert_game_is_small_and_asks_the_network_for_nothing(page, watch, tmp_path, corpus):
    game = ss.analyze(corpus / "formats" / "expert_flagging.avf")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    watch(game, at_s=999)
    assert rows(page) == last_view(game)
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert (tmp_path / "run.html").stat().st_size < 500_000


def test_replay_writes_a_stored_run_with_its_ghost(cli, library, samples, tmp_path):
    library.add(samples / "run.json")
    out = tmp_path / "雷.html"
    assert cli("replay", "last", "--ghost", samples / "run.json", "--at", 0.5, "--html", out).status == 0
    data = json.loads(out.read_text(encoding="utf-8").split('id="data">')[1].split("</script>")[0])
    assert (data["at_s"], data["ghost"]["same_board"]) == (0.5, True)


def test_replay_opens_a_temporary_page_unless_told_not_to(cli, samples, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", opened.append)
    outcome = cli("replay", samples / "run.json")
    assert opened == outcome.out.split() == [path.as_uri() for path in tmp_path.glob("*.html")]
    assert "could not start your browser" in outcome.err
    assert cli("replay", samples / "run.json", "--no-browser").out.startswith("file://")
    assert len(opened) == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--at", "nan"], "not a time"), (["--html", "run.avf"], ".html"), (["--ghost", "no.avf"], "no.avf")],
)
def test_bad_input_is_one_line_and_writes_nothing(cli, samples, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    outcome = cli("replay", samples / "run.json", "--html", "run.html", *options)
    (line,) = outcome.errors
    assert outcome.status
    assert words in line
    assert not list(tmp_path.iterdir())
