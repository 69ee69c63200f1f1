import html
import re
from datetime import datetime

import pandas as pd
import pytest

import speedstats as ss
from speedstats.language import speaking
from tests.made_up_language import MadeUp, english_in


@pytest.fixture(scope="module")
def runs():
    return ss.sample_library().runs()


@pytest.fixture(scope="module")
def few(runs):
    return runs[runs["rankable"] & (runs["level"] == "expert")].tail(8)


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


def test_the_page_leads_with_the_findings_and_needs_no_other_file(runs, tmp_path):
    page = ss.report(runs, tmp_path / "生涯.html")
    assert (tmp_path / "生涯.html").read_bytes() == page.encode()
    titles = ["Findings", "Bests", "Expert", "Beginner", "Intermediate", "Activity"]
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
        (lambda runs: runs.assign(started_at=runs["started_at"].mask(runs["rankable"])), "You have 8 wins"),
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
    assert "Your best is 80.50 s" in text
    assert not re.search(r"\b(nan|NaN|NaT|None)\b|<NA>", text)


def test_a_name_is_text_whatever_its_characters(few):
    name = '</title><script>"扫雷" & {{ 7*7 }}'
    page = ss.report(few.head(2).assign(player=[name + "\u202e", "<b>`x"]))
    assert "<script" not in page
    assert "<b>" not in page
    assert "<b>`x" in words(page)
    assert name + "\\u202e" in words(page)


def test_a_name_that_is_not_a_page_is_refused_and_the_file_kept(few, tmp_path):
    (tmp_path / "game.avf").write_bytes(b"precious")
    with pytest.raises(ss.SpeedstatsError, match=r"end its name with \.html"):
        ss.report(few, tmp_path / "game.avf")
    assert (tmp_path / "game.avf").read_bytes() == b"precious"


def test_a_record_with_no_date_is_in_the_table_of_records(few):
    best = few["time_s"] == few["time_s"].min()
    undated = few.assign(started_at=few["started_at"].mask(best), time_s=few["time_s"].mask(best, 41.23))
    assert "41.23" in words(ss.report(undated)).partition("Latest records")[2].partition("Barriers")[0]


def test_a_ranking_of_three_levels_says_why_one_level_has_no_total(few):
    section = words(ss.report(few, ranking=ss.sample_ranking()).partition("<h2>Ranking")[2])
    assert "no time for Beginner, Intermediate" in section
    assert "Where would I stand?" in section
    assert "Am I climbing?" not in section


def test_the_page_has_the_same_findings_in_any_language(few):
    english = ss.report(few)
    with speaking(MadeUp()):
        page = ss.report(few)
        assert "Trend" in ss.findings(ss.progress(few))
    assert page.count("<dt>") == english.count("<dt>")
    assert re.findall('<section id="(.*?)"', page) == ["findings", "bests", "expert", "activity"]
    assert english_in(words(page), *few["player"]) == set()
