import gettext
import html
import io
import re
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import speedstats as ss
from speedstats.cli import run
from speedstats.language import speaking
from tests.made_up_language import MadeUp, english_in


@pytest.fixture(scope="module")
def sample(sample_career):
    return sample_career


@pytest.fixture(scope="module")
def runs(sample):
    return sample.runs()


@pytest.fixture(scope="module")
def few(runs):
    return runs[runs["rankable"] & (runs["level"] == "expert")].tail(8)


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


def test_the_page_leads_with_the_bests_and_needs_no_other_file(runs, tmp_path):
    page = ss.report(runs, tmp_path / "生涯.html")
    assert (tmp_path / "生涯.html").read_bytes() == page.encode()
    titles = ["Personal bests", "Findings", "Bests", "Expert", "Beginner", "Intermediate", "Activity"]
    assert re.findall("<h2>(.*?)</h2>", page) == titles
    assert ss.findings(ss.progress(runs, "expert"))["Trend"] in words(page[: page.index("<h2>Bests")])
    assert f"Sum of the three levels: {ss.best_total(runs).total_s}" in words(page)
    assert set(re.findall(r'(?:src|href)="(#|[^,"]*)', page)) == {"#", "data:image/png;base64"}


def wrong_clock(runs):
    return runs.assign(started_at=runs["started_at"].mask(runs.index == runs.index[0], datetime(2002, 1, 1)))


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (lambda runs: runs.head(0), "Import your replays"),
        (lambda runs: runs.head(1), "Your one win took"),
        (lambda runs: runs.assign(result="lost", rankable=False), "no win in 8 games"),
        (lambda runs: runs.assign(started_at=runs["started_at"].mask(runs["rankable"])), "Expert: 8 wins"),
        (lambda runs: runs.assign(player=pd.Series(index=runs.index, dtype="string")), "Minesweeper career"),
        (wrong_clock, "8 games, from 2026-"),
    ],
    ids=["empty", "one game", "only losses", "no dates", "no name", "wrong clock"],
)
def test_a_thin_career_gets_a_sentence_and_no_nan(few, change, sentence):
    text = words(ss.report(change(few)))
    assert sentence in text
    assert not re.search(r"\b(nan|NaN|NaT|inf)\b|<NA>|None", text)


def test_a_history_of_bare_times_is_enough(library, tmp_path):
    rows = "".join(f"2025-03-{day:02},expert,{90 - day}.5\n" for day in range(1, 11))
    (tmp_path / "times.csv").write_text("date,level,time\n" + rows, encoding="utf-8")
    library.add(tmp_path / "times.csv")
    assert "choose to count every win" in words(ss.report(library.runs()))  # with no 3BV, no win is rankable
    text = words(ss.report(library.runs(), all_wins=True))
    assert "Expert: 10 wins, best 80.50 s" in text
    assert not re.search(r"\b(nan|NaN|NaT|None)\b|<NA>", text)


def test_a_name_is_text_whatever_its_characters(few):
    name = '</title><script>"扫雷" & {{ 7*7 }}'
    page = ss.report(few.head(2).assign(player=[name + "\u202e", "<b>`x"]))
    assert "<script" not in page
    assert "<b>`" not in page
    assert not re.search(
        "different names|rival|speedstats (players|replay)", words(page)
    )  # those are for its owner
    assert name + "\\u202e" in words(page)


def test_a_name_that_is_not_a_page_is_refused_and_the_file_kept(few, tmp_path):
    (tmp_path / "game.avf").write_bytes(b"precious")
    with pytest.raises(ss.SpeedstatsError, match=r"end its name with \.html"):
        ss.report(few, tmp_path / "game.avf")
    assert (tmp_path / "game.avf").read_bytes() == b"precious"


def test_a_record_with_no_date_is_in_the_table_of_records(few):
    best = few["time_s"] == few["time_s"].min()
    undated = few.assign(started_at=few["started_at"].mask(best), time_s=few["time_s"].mask(best, 41.23))
    assert "41.23" in words(ss.report(undated)).partition("Latest records")[2].partition("How is this")[0]


def test_a_faster_win_that_is_left_out_is_named_as_in_the_terminal(few):
    runs = few.assign(rankable=few["time_s"] > few["time_s"].min())
    assert "1 faster win is left out" in words(ss.report(runs))


def test_a_ranking_of_three_levels_says_why_one_level_has_no_total(few):
    section = words(ss.report(few, ranking=ss.sample_ranking()).partition("<h2>Ranking")[2])
    assert "no time for Beginner, Intermediate" in section
    assert "Where would I stand?" in section
    assert "Am I climbing?" not in section


def test_the_page_has_the_same_findings_in_any_language(few):
    english = ss.report(few)
    with speaking(MadeUp()):
        page = ss.report(few)
        assert "Form" in ss.findings(ss.progress(few))
    assert page.count("<dt>") == english.count("<dt>")
    assert re.findall('<section id="(.*?)"', page) == ["opening", "findings", "bests", "expert", "activity"]
    assert english_in(words(page), *few["player"]) == set()


def test_the_page_names_the_language_that_it_speaks(few):
    class Chinese(gettext.NullTranslations):
        def pgettext(self, context, message):
            return "zh-Hans" if context.startswith("this language's code in HTML") else message

    assert '<html lang="en">' in ss.report(few.head(0))
    with speaking(Chinese()):
        assert '<html lang="zh-Hans">' in ss.report(few.head(0))


def test_the_best_of_a_selection_is_not_called_yours_and_each_section_says_what_it_covers(sample):
    page = ss.report(sample.runs("expert", until="2026-02"), ranking=ss.sample_ranking())
    text = words(page)
    assert not re.search(
        "Personal bests|Your best|wins, best \\d|Latest records|Next record|You still need|You played in",
        text,
    )
    assert '"now" is the end of this period' in text
    assert "This counts only the chosen games" in text
    assert text.count("Only: Expert, up to 2026-02") == page.count("<section")


def test_games_chosen_by_their_time_show_no_trend_or_form(sample):
    text = words(ss.report(sample.runs("beginner", time=(0, 8))))
    assert "cannot show your trend or your form" in text
    assert not re.search("usual time|getting (faster|slower)\\.|Trend|Barriers|Averages", text)


def test_advice_whose_replay_is_not_at_hand_has_nothing_to_watch(sample, few, library):
    coaching = ss.coach(sample, games=20)
    page = ss.report(few.head(1), coaching=coaching, library=library)
    assert coaching.advice[0].title in page and coaching.advice[0].moment.command not in page
    assert "<script" not in page


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo") / "demo.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("loky.cpu_count", lambda: 1)
        assert run(["demo", "--no-browser", "--out", str(out)]) == 0
    return out.as_uri()


@pytest.mark.parametrize("width", [390, 1280])
def test_the_bests_and_a_picture_come_first_and_nothing_sticks_out(page, demo, runs, width):
    page.set_viewport_size({"width": width, "height": 844})
    page.goto(demo)
    text = page.inner_text("body")
    before = text[: text.index(page.locator("figcaption").first.inner_text())]
    assert len(before.split()) < 100
    assert all(str(time) in before for time in ss.bests(runs)["time_s"])
    assert page.locator("img").first.bounding_box()["y"] < 700
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("#opening .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize(("theme", "least", "most"), [("light", 220, 255), ("dark", 0, 50)])
def test_the_page_and_its_pictures_follow_the_theme(page, demo, theme, least, most):
    page.emulate_media(color_scheme=theme)
    page.goto(demo)
    for part in (page.locator("header"), page.locator("img").first):
        shades = np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("L"))
        assert least <= np.median(shades) <= most
        assert np.ptp(shades) > 150


def test_each_watch_of_the_demo_opens_its_game_at_its_moment(page, demo, sample):
    advice = ss.coach(sample, games=60).advice
    page.goto(demo)
    buttons = page.get_by_role("button", name="Watch this moment").all()
    assert len(buttons) == len(advice) > 0
    for button, one in zip(buttons, advice, strict=True):
        button.click()
        viewer = page.frame_locator("dialog iframe")
        expect(viewer.locator("h1")).to_contain_text(str(sample.find(one.moment.id)["time_s"]))
        clock = viewer.locator("#time")  # it shows as many decimals as the game's time has
        expect(clock).to_have_text(re.compile("[1-9]"))
        assert float(clock.inner_text()) == pytest.approx(one.moment.at_s, abs=0.0051)
        expect(page.locator("dialog p")).to_contain_text(one.moment.shows)
        page.get_by_role("button", name="Close").click()
        expect(page.locator("dialog iframe")).to_have_count(0)
