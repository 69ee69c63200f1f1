"""The best plan and the lost clicks in the viewer."""

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.language import _, speaking
from speedstats.replay.hindsight import hindsight_data
from tests.replay.test_viewer_story import pixel
from tests.support import left, right, run_of

RING = ["...", ".*.", "..."]
AROUND = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]
ONE_BY_ONE = run_of(RING, *(left(*cell) for cell in AROUND))


def data_of(run, **limit):
    return hindsight_data(ss.analyze(run), ss.lost_clicks(run, **limit))


def rows(page):
    return page.evaluate("viewer.board.rows()")


@pytest.fixture
def watch(page, tmp_path):
    def show(run, **options):
        ss.viewer(run, at_s=0, **options).save(tmp_path / "run.html")
        page.goto((tmp_path / "run.html").as_uri())

    return show


def test_the_better_clicks_open_the_cell_that_a_needless_click_opened():
    data = data_of(ONE_BY_ONE)
    assert [line[1] for line in data["lines"]] == ["5", "3"]
    assert len(data["lost"]) == 3
    for mark in data["lost"]:
        assert mark["rings"][0]["cell"] in mark["better"]["opens"]
        assert set(mark["better"]["looks"]) == {"1"}
        assert "In hindsight" in mark["text"]


def test_the_better_clicks_use_the_flags_that_are_there():
    run = run_of(RING, left(1, 0), right(1, 1), left(0, 0), question_marks=True)
    (mark,) = data_of(run)["lost"]
    assert "right" not in [step["type"] for step in mark["better"]["steps"]]
    assert 0 in mark["better"]["opens"]


def test_a_click_that_changed_nothing_has_no_better_one():
    (mark,) = data_of(run_of(RING, left(1, 0), left(1, 0)))["lost"]
    assert mark["text"] == "1 click lost. The click on (1, 0) changed nothing."
    assert mark["better"] == {"steps": [], "opens": [], "looks": ""}


def test_a_sum_above_the_number_of_marks_is_explained():
    data = data_of(run_of(RING, left(1, 0), right(0, 0)))
    assert (data["lines"][1][1], len(data["lost"])) == ("2", 1)
    assert "counts twice" in data["note"] and "counts twice" not in data_of(ONE_BY_ONE)["note"]


def test_what_the_work_limit_left_open_is_said():
    data = data_of(ONE_BY_ONE, work_limit=0)
    assert "not proven" in data["lines"][0][2]
    assert data["lines"][1][1] == "at least 0"
    assert "8 clicks were too hard to judge." in data["note"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_plan_is_stepped_through_to_a_win_and_the_game_keeps_its_place(page, watch, lang):
    watch(ONE_BY_ONE, lang=lang)
    game = rows(page)
    page.keyboard.press("b")
    assert rows(page) == ["___"] * 3
    for _step in range(5):
        page.keyboard.press("ArrowRight")
    assert rows(page) == ["111", "1#1", "111"]
    assert (page.inner_text("#clicks"), page.inner_text("#efficiency")) == ("5", "160%")
    with speaking(lang):
        assert page.inner_text("#plan") == _("Back to the game")
    page.click("#plan")
    assert rows(page) == game
    expect(page.locator("#plan-words")).to_be_hidden()


def test_a_lost_click_stops_before_it_and_shows_the_better_ones(page, watch):
    watch(ONE_BY_ONE)
    page.keyboard.press("b")  # choosing a mark also leaves the plan
    marks = data_of(ONE_BY_ONE)["lost"]
    for mark in marks:
        page.keyboard.press("6")
        assert page.inner_text("#caption") == mark["text"]
        assert page.inner_text("#clicks") == str(mark["click"])
        x, y = AROUND[mark["click"]]
        assert pixel(page, "overlay", x + 0.5, y + 0.5) is not None  # tinted, as the better clicks open it
        assert "".join(rows(page)).count("1") == mark["click"] + len(mark["better"]["opens"])
    page.keyboard.press("Shift+6")
    assert page.inner_text("#caption") == marks[1]["text"]
    page.keyboard.press("ArrowRight")
    assert "".join(rows(page)).count("1") == marks[1]["click"] + 1
    assert "lost" not in page.inner_text("#caption")


def test_the_clicks_can_be_left_out(cli, tmp_path):
    (tmp_path / "run.json").write_text(
        '{"board": ["...", ".*."], "events": [{"t_ms": 0, "type": "left", "x": 0, "y": 0}]}', encoding="utf-8"
    )
    for options, has_card in (((), True), (("--no-clicks",), False)):
        cli("replay", tmp_path / "run.json", "--html", tmp_path / "run.html", *options)
        html = (tmp_path / "run.html").read_text(encoding="utf-8")
        assert ('id="hindsight"' in html) == has_card
        assert "connect-src" not in html
