import html

import pytest

from speedstats import saved_ranking
from speedstats.ranking.store import free_name, saved_names

ROWS = "Name\tBeginner\tIntermediate\tExpert\n<b>Ada</b>\t1.5\t12\t45\n王小明\t3\t25\t200\nCy\t9\t90\t400\n"
TIMES = "beginner=2&intermediate=15&expert=60"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_ranking_is_dropped_or_pasted_and_kept(site, page, library, samples, lang):
    library.add(samples / "run.json")
    site.open(page, f"/ranking?lang={lang}")
    page.set_input_files("[data-pick=files]", samples / "made_up_ranking.csv")
    assert "made_up_ranking" in page.inner_text("#standing h2")
    page.wait_for_load_state()
    page.fill("#rows", ROWS)
    page.click("#use-rows")
    page.wait_for_url("**table=2*")
    for level, time in {"beginner": "2", "intermediate": "15", "expert": "60"}.items():
        page.fill(f"#times [name={level}]", time)
    page.keyboard.press("Enter")
    page.wait_for_url("**expert=60*")
    assert "<b>Ada</b>" in page.inner_text("#standing") and "77.00" in page.inner_text("#standing h2")
    assert len(saved_names(library)) == 2


def test_the_page_says_what_the_terminal_says(site, cli):
    site.fetch("/ranking", {"rows": ROWS})
    text = " ".join(html.unescape(site.fetch(f"/ranking?{TIMES}").text).split())
    [record] = cli("rank", "--times", 2, 15, 60, "--json").records
    assert cli("rank", "--times", 2, 15, 60).out.splitlines()[0] in text
    assert record["rank"] == 2 and "You would be number 2 of 4" in text


def test_a_table_that_cannot_be_read_comes_back_with_its_cause(site, library):
    rows = "Wer,Zeitsumme\nAda,60.5\nCy,70.5"
    refused = site.fetch("/ranking", {"rows": rows})
    assert (refused.status, saved_names(library)) == (422, [])
    assert "there is no ranking here" in refused.text and rows in refused.text
    assert site.fetch("/ranking", {"rows": rows, "heading": "Zeitsumme"}).status == 200
    assert site.fetch("/ranking?expert=fast").status == 400


def test_a_dropped_table_is_saved_only_when_its_questions_are_answered(site, page, library, tmp_path):
    (table := tmp_path / "club_nf.txt").write_text("2 Ada 45.00\n1 Bo 50.00\n")
    site.open(page, "/ranking")
    page.set_input_files("[data-pick=files]", table)
    for answer in ("[value=total]", "[name=ignore_ranks]", "[name=nf]"):
        button = page.wait_for_selector(f"#question button{answer}")
        assert saved_names(library) == []
        button.click()
    page.wait_for_url("**table=club_nf*")
    ranking = saved_ranking(None, library)
    assert (ranking.times["total"].tolist(), ranking.nf) == ([45, 50], True)


def test_pasted_odd_rows_are_asked_about(site, library):
    rows = "Name,Beg,Int,Exp,Total\nAda,2,15,50,67\nBo,3,20,70,39"
    assert "Leave these rows out" in site.fetch("/ranking", {"rows": rows}).text
    assert saved_names(library) == []
    site.fetch("/ranking", {"rows": rows, "odd_rows": "skip"})
    assert saved_ranking(None, library).names == ["Ada"]


def test_a_row_that_is_left_out_is_named(site):
    assert "about 3" in site.fetch("/ranking", {"rows": ROWS + "Di\tabout 3\t30\t99\n"}).text


def test_a_ranking_never_replaces_another_and_can_be_deleted(site, library):
    for rows in (ROWS, ROWS.replace("Cy", "Di")):
        site.fetch("/ranking", {"rows": rows})
    first, second = saved_names(library)
    assert first in site.fetch("/ranking/delete", {"table": second}).text
    assert saved_names(library) == [first]


@pytest.mark.parametrize(
    ("title", "name"), [("扫雷网 - 排行", "扫雷网-排行"), ("CON", "con-2"), ("..", "ranking")]
)
def test_any_title_gives_a_name(library, title, name):
    assert free_name(title, library) == name
