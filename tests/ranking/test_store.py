import shutil
from pathlib import Path

import pytest
from lxml import html

from speedstats import Library, rank, read_ranking, report, save_ranking, saved_ranking
from speedstats.ranking import store
from tests.library.games import as_bytes, folder_of, win
from tests.site import running
from tests.system import leave_pictures_blank

HEAD = "Rank,Name,Beginner,Intermediate,Expert\n"
FIRST, SECOND = f"{HEAD}1,Ada,1.5,12,45\n2,Bo,2,25,200\n", f"{HEAD}3,Cy,9,90,400\n"
TIMES = "beginner=3&intermediate=30&expert=300"


def keep(library, *names):
    for name in names:
        save_ranking(FIRST.encode(), name, library)


def headline(page):
    return page.inner_text("#standing h2")


def press_twice(page, button):
    """The first press has reached the app by the time of the second, as with a slow double click."""
    with page.expect_navigation():
        page.eval_on_selector(
            button,
            """async (button) => {
                const body = new URLSearchParams(new FormData(button.form, button));
                if (body.has("rows")) body.set("rows", body.get("rows").replaceAll("\\n", "\\r\\n"));
                await fetch(button.form.action, { method: "POST", body, redirect: "manual" });
                button.click();
            }""",
        )


def test_delete_names_its_ranking_and_can_be_undone(site, page, library):
    keep(library, "a", "z", "m", "last")
    site.open(page, "/ranking")
    page.click("#rankings a:text-is('a')")
    page.wait_for_selector("#delete :text-is('Delete a')")
    page.go_back()
    press_twice(page, "#delete :text-is('Delete last')")
    assert (store.saved_names(library), saved_ranking(None, library).title) == (["a", "m", "z"], "m")
    page.reload()
    assert "last is deleted" in page.inner_text(".notice")
    press_twice(page, ".notice button")
    assert (len(store.saved_names(library)), saved_ranking(None, library).title) == (4, "last")


def test_your_name_is_kept_with_the_ranking(site, page, library):
    keep(library, "club")
    site.open(page, f"/ranking?{TIMES}")
    assert "3 of 3" in headline(page)
    page.fill("#own-name [name=name]", "bo")
    press_twice(page, "#own-name button")
    for step in (page.reload, page.go_back, page.reload):
        step()
        assert "2 of 2" in headline(page) and page.input_value("#own-name [name=name]") == "bo"


def test_pages_are_chosen_together_added_and_renamed(site, page, library, tmp_path):
    pages = folder_of(tmp_path, {"p1.csv": FIRST.encode(), "p2.csv": SECOND.encode()})
    site.open(page, "/ranking")
    page.set_input_files("[data-pick=files]", sorted(pages.iterdir()))
    page.select_option("[name=add_to]", "p1")
    page.fill("#rows", f"{SECOND}4,Di,10,100,500")
    press_twice(page, "#use-rows")
    page.reload()
    assert saved_ranking("p1", library).names == ["Ada", "Bo", "Cy", "Di"]
    press_twice(page, ".notice button")
    page.fill("#rename [name=title]", "My 俱乐部")
    press_twice(page, "#rename button")
    assert (store.saved_names(library), len(saved_ranking(None, library))) == (["my-俱乐部"], 3)
    page.go_back()
    assert "renamed" in page.inner_text("#gone") and "my-俱乐部" in page.inner_text("#rankings")


def test_other_times_keep_the_bests_that_were_not_typed(site, page, library, tmp_path):
    library.add(folder_of(tmp_path, {"a.json": as_bytes(win(3))}))
    site.open(page, "/ranking")
    page.fill("#rows", FIRST)
    press_twice(page, "#use-rows")
    assert len(store.saved_names(library)) == 1
    page.fill("#times [name=intermediate]", "20")
    page.fill("#times [name=expert]", "60")
    with page.expect_navigation():
        page.click("#times button")
    page.reload()
    assert "Your total is 83.00 s" in headline(page)
    page.go_back()
    assert "Beginner time is 3.00 s" in headline(page) and page.input_value("#times [name=expert]") == ""


def test_a_kept_name_holds_everywhere_but_for_a_rival(cli, library, tmp_path, monkeypatch):
    leave_pictures_blank(monkeypatch)
    library.add(folder_of(tmp_path / "me", {"a.json": as_bytes(win(3, player="Me"))}))
    library.add(folder_of(tmp_path / "rival", {"a.json": as_bytes(win(4, player="Zed"))}), rival=True)
    (table := tmp_path / "club.csv").write_text(FIRST)
    cli("rank", table, "--save", "club", "--name", "Bo")
    assert cli("rank", table, "--save", "club", "--json").records[0]["of"] == 2
    assert cli("rank", "--json").records[0]["of"] == rank(saved_ranking(), library.runs()).of == 2
    assert "already in the table, as Bo" in report(library.runs(), ranking=saved_ranking())
    assert cli("rank", "--player", "Zed", "--json").records[0]["of"] == 3
    assert rank(saved_ranking(), library.runs(player="Zed")).of == 3
    cli("rank", "--name", "")
    assert cli("rank", "--json").records[0]["of"] == 3


def test_added_pages_lose_their_added_second_too(site, cli, library, tmp_path):
    save_ranking(read_ranking(FIRST.encode(), plus_one=True), "club", library)
    site.fetch("/ranking", {"rows": SECOND, "add_to": "club"})
    (more := tmp_path / "more.csv").write_text(f"{HEAD}4,Di,10,100,500")
    cli("rank", "club", more, "--save", "club")
    assert saved_ranking().times["expert"].tolist() == [44, 199, 399, 499]


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("", {"rows": "Name,Total\nCy,500", "add_to": "a"}, "other columns"),
        ("", {"rows": f"{HEAD}2,Bo,2,25,150", "add_to": "a"}, "with other times"),
        ("", {"rows": SECOND, "add_to": "a", "nf": "on"}, "for NF games"),
        ("/rename", {"table": "a", "title": "B"}, "already have a ranking"),
        ("/rename", {"table": "a", "title": "?"}, "cannot be the name"),
        ("/delete", {"table": "c"}, "no ranking called"),
    ],
)
def test_a_change_that_does_not_fit_changes_nothing(site, library, path, form, cause):
    keep(library, "a", "b")
    assert cause in site.fetch(f"/ranking{path}", form).text
    assert [len(saved_ranking(name, library)) for name in store.saved_names(library)] == [2, 2]


def test_undo_leaves_a_newer_ranking_of_that_name(site, library, monkeypatch):
    leave_pictures_blank(monkeypatch)
    keep(library, "club")
    deleted = html.fromstring(site.fetch("/ranking/delete", {"table": "club"}).text)
    (undo,) = deleted.xpath("//form[@action='/ranking/restore']")
    save_ranking(SECOND.encode(), "club", library)
    site.fetch(undo.action, dict(undo.fields))
    assert saved_ranking("club-2", library).names == ["Ada", "Bo"]
    assert saved_ranking("club", library).names == ["Cy"]


def test_a_released_ranking_keeps_its_rows_and_its_age_when_it_gets_a_name(tmp_path, monkeypatch):
    leave_pictures_blank(monkeypatch)
    old = Library(shutil.copytree(Path(__file__).parents[1] / "fixtures/library_v2_whole", tmp_path / "old"))
    keep(old, "newer", "newest")
    with running(old) as site:
        site.fetch("/ranking/name", {"table": "club", "name": "Made-up B"})
        site.fetch("/ranking/delete", {"table": "newest"})
    assert saved_ranking(None, old).title == "newer"
    assert rank(saved_ranking("club", old), [3, 20, 70]).of == 2
