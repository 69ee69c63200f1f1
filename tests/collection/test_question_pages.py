"""The questions about a table, the form for its columns, and a watched folder's questions."""

import os
import re
import time

import pytest

from tests.collection.test_import_pages import LANGUAGES, answer, drop, finished
from tests.site import running
from tests.waiting import follow, soon

NO_LEVEL = "Date,Time,3BV\n2025-01-01,61.5,150\n"
NO_ORDER = "Date,Level,Time,3BV\n01/02/2025,expert,61.5,150\n"


def questions(site):
    return re.findall(r'href="(/library/question.*?)"', site.fetch("/library").text)


def watch(site, folder):
    return finished(site, site.fetch("/library/watch", {"folder": folder}))


def copy_in(path, text):
    """With an older date, as a copy has. A table that was saved just now is first given ten seconds."""
    path.write_text(text)
    os.utime(path, (time.time() - 60,) * 2)


def send_form(site, page, **fields):
    path, table = re.search(r'href="(/library/import/\w+/table)\?table=(\w+)"', page.text).groups()
    return site.fetch(path, {"table": table, **fields})


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "watched").mkdir()
    return tmp_path / "watched"


@LANGUAGES
def test_the_form_reads_a_table_as_it_is_told_and_keeps_its_state_in_the_address(site, page, library, lang):
    table = "Tag,Zeit,Ende,Wer\n01/02/2025,61500,gut,陳小明\n03/02/2025,9000,aus,陳小明\n"
    asked = drop(site, {"a.csv": table.encode("big5")})
    follow(site.open(page, f"{asked.url.removeprefix(site.root)}?lang={lang}"), "#to-form")
    said = {"c0": "started_at", "c1": "time_s", "c2": "result", "c3": "player", "level": "expert"}
    for name, value in (said | {"unit": "ms", "dates": "day", "encoding": "big5"}).items():
        page.select_option(f"#{name}", value)
    page.fill("#won", "gut")
    follow(page, "#try")
    page.select_option("#dates", "month")
    follow(page, "#try")
    assert "2025-01-02" in page.inner_text("#as-read")
    page.go_back()
    page.reload()
    assert all(text in page.inner_text("#as-read") for text in ("2025-02-01", "61.50", "陳小明"))
    assert len(library) == 0
    page.click("#save")
    assert page.get_attribute("#import-done", "data-added") == "2"
    games = library.runs().sort_values("time_s")[["time_s", "result", "player"]]
    assert games.values.tolist() == [[9.0, "lost", "陳小明"], [61.5, "won", "陳小明"]]


def test_the_note_of_unused_columns_leads_to_the_form_which_replaces_the_games(site, library):
    files = {"a.csv": b"Date,Level,Time,Board,Net\n2025-01-01,expert,61.5,150,60.5\n"}
    done = drop(site, files)
    assert re.search(r"are not used[^<]*<a href=\"/library/import/\w+/table", done.text)
    for _ in range(2):  # the second is a double click
        done = send_form(site, done, c2="none", c3="bbbv", c4="time_s")
        assert "<h1>Added 1 game.</h1>" in done.text and "are not used" not in done.text
    assert library.runs()[["time_s", "bbbv"]].values.tolist() == [[60.5, 150]]
    assert len(library.imports()) == 1


def test_a_table_that_is_dropped_again_can_be_read_anew(site, library):
    files = {"a.csv": b"Date,Level,Time,Board\n2025-01-01,expert,61.5,150\n"}
    drop(site, files)
    send_form(site, drop(site, files), c3="bbbv")
    assert list(library.runs()["bbbv"]) == [150]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"c1": "none"}, "say which column has the game"),
        ({"c0": "clicks", "c2": "clicks"}, "change one of them"),
    ],
)
def test_a_form_that_reads_no_game_says_why_and_stores_nothing(site, library, fields, cause):
    text = send_form(site, drop(site, {"a.csv": NO_LEVEL.encode()}), level="expert", **fields).text
    assert cause in text and 'id="c2"' in text and len(library) == 0


def test_odd_rows_are_shown_and_no_answer_is_the_main_one(site):
    times = (61.5, 62.5, 4.25, 63.5)
    text = drop(site, {"a.csv": ("Level,Time\n" + "".join(f"expert,{t}\n" for t in times)).encode()}).text
    assert "line 4: a win in 4.25 s is too fast" in text and "<td>4.25" in text and "61.5" not in text
    assert 'class="main"' not in text.partition('id="answers"')[2].partition("</main>")[0]


def test_a_picture_gets_no_advice_about_columns(site):
    text = drop(site, {"best.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40)}).text
    assert "best.png" in text and "column" not in text.partition("<main")[2].partition("</main>")[0]


def test_a_watched_table_is_asked_about_once_and_joins_the_import_as_it_is_now(library, folder):
    (folder / "first.csv").write_text("Date,Level,Time,3BV\n2024-01-01,expert,70,150\n")
    with running(library) as site:
        watch(site, folder)
        copy_in(folder / "a.csv", NO_LEVEL)
        soon(lambda: questions(site))
    with running(library) as site:
        soon(lambda: questions(site))
        (link,) = questions(site)
        assert "What was left out" not in site.fetch("/library").text
        asked = site.fetch(link)
        (folder / "a.csv").write_text(NO_LEVEL + "2025-01-02,60.5,150\n")
        assert len(library) == 1
        assert 'data-added="2"' in answer(site, asked, 3).text
        assert [past.runs for past in library.imports()] == [3]
        assert not questions(site)


def test_a_watched_table_that_is_left_out_stays_out_even_if_new_rows_settle_it(library, folder):
    (folder / "a.csv").write_text(NO_ORDER)
    with running(library) as site:
        asked = watch(site, folder)
        assert len(questions(site)) == 1 and "has a question for you" not in site.fetch("/library").text
        assert "no games in this folder" not in answer(site, asked, "none").text
    (folder / "a.csv").write_text(NO_ORDER + "25/02/2025,expert,60.5,150\n")
    (folder / "b.csv").write_text(NO_LEVEL)
    with running(library) as site:
        soon(lambda: questions(site))
        assert (len(questions(site)), len(library)) == (1, 0)
        drop(site, {"a.csv": (folder / "a.csv").read_bytes()})
        assert len(library) == 2
        assert "Your games are saved" in site.fetch("/quit", {}).text  # b.csv is asked about again


def test_a_question_ends_when_its_table_is_mended_or_deleted(site, library, folder):
    for name in ("a.csv", "b.csv"):
        (folder / name).write_text(NO_LEVEL)
    watch(site, folder)
    assert len(questions(site)) == 2
    (folder / "a.csv").unlink()
    copy_in(folder / "b.csv", "Date,Level,Time,3BV\n2025-01-01,expert,61.5,150\n")
    soon(lambda: len(library) == 1 and not questions(site))
