"""Saying in the app whose games are whose, and what a sync or another library brings."""

import html
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

from speedstats import Library
from tests.collection.test_import_pages import drop
from tests.library import games
from tests.library.games import NOON, win
from tests.site import running
from tests.waiting import follow, soon

RELEASED = Path(__file__).parents[1] / "fixtures" / "library_v2_whole"


def owners(library):
    return sorted((run["time_s"], run["owner"], run["player"]) for run in games.stored(library).values())


def files(**players):
    return {f"{name}.json": games.as_bytes(win(time, player=name)) for name, time in players.items()}


def undo(site, response):
    form = re.search(r'class="notice.*?action="(.*?)">(.*?)</form>', response.text, re.DOTALL)
    return site.fetch(form[1], dict(re.findall(r'name="(.*?)" value="(.*?)"', form[2])))


def test_a_strange_name_waits_until_i_say_whose_it_is(site, page, library):
    library.add(win(9, player="Ada"))
    end = drop(site, files(Bo=3)).url.removeprefix(site.root)
    follow(site.open(page), "#waiting a")
    assert "Is this name yours?" in page.inner_text("#whose")
    follow(site.open(page, end), "#whose [name=none]")
    assert "until you say" not in page.inner_text("#import-done")
    assert owners(library) == [(3, "rival", "Bo"), (9, "me", "Ada")]
    follow(page, ".notice button")
    follow(page, "#whose [name=mine]")
    assert page.inner_text(".notice span") == "1 game is now yours."


def test_today_asks_which_is_me_when_every_game_waits(site, page, library):
    drop(site, files(Ada=9, Bo=3, Cy=4))
    site.open(page).check("#whose [value=Ada]")
    follow(page, "#whose [name=mine]")
    assert page.inner_text("#best-beginner").startswith("9.0")
    assert [whose for _, whose, _ in owners(library)] == ["rival", "rival", "me"]


def test_different_players_leads_to_which_is_me(site, library):
    library.add(win(9, player="Ada"), win(3, player="Bo"))
    asked = site.fetch("/library/names", {"name": ["Ada", "Bo"], "are": "apart"})
    assert "Which of these names are yours?" in asked.text
    assert site.fetch("/library/mine", {"mine": ""}).status == 400
    site.fetch("/library/mine", {"name": "Ada"})
    assert owners(library) == [(3, "rival", "Bo"), (9, "me", "Ada")]


def test_a_double_click_gives_an_import_away_once_and_one_undo_takes_it_back(site, library):
    library.add(win(9, player="Anonymous"))
    id, before = library.add(win(3, player="Anonymous")).import_id, owners(library)
    form = {"id": id, "to": "rival", "rival": " Bo "}
    for _ in range(2):
        with ThreadPoolExecutor() as clicks:
            first, second = clicks.map(site.fetch, ["/library/give"] * 2, [form] * 2)
        assert first.url == second.url
        assert owners(library) == [(3, "rival", "Bo"), (9, "me", "Anonymous")]
        undo(site, second)
        assert owners(library) == before


def test_ticked_games_are_given_away_and_one_is_claimed_on_its_page(site, page, library):
    (id,) = library.add(win(3, player="Ada")).ids
    library.add(win(9, player="Ada"))
    site.open(page, "/games").check(f"#tick-{id}")
    page.click("#give-away")
    page.fill("#give [name=rival]", "Bo")
    page.keyboard.press("Enter")
    page.wait_for_selector(".notice")
    assert owners(library) == [(3, "rival", "Bo"), (9, "me", "Ada")]
    site.open(page, f"/games/{id}")
    assert page.inner_text("#spelling").endswith("Ada")
    page.click("#claim")
    page.wait_for_selector(".notice")
    assert owners(library) == [(3, "me", "Ada"), (9, "me", "Ada")]


def test_a_name_that_a_rival_has_too_is_corrected_for_one_of_us(site, library):
    library.add(win(9, player="Ada"))
    library.add(win(3, player="Ada"), win(4, player=None), rival=True)
    library.give(library.add(win(5, player="Ada")).ids[0], rival="Ada")
    for page in ("/library", "/games", "/coach"):
        assert ">Unnamed rival" not in site.fetch(f"{page}?lang=zh").text.replace("> ", ">")
    site.fetch("/library/rename", {"name": "Ada", "among": "rival", "to": "Bo"})
    site.fetch("/library/rename", {"name": "Unnamed%20rival", "among": "rival", "to": "Cy"})
    assert [name for *_, name in owners(library)] == ["Bo", "Cy", "Bo", "Ada"]


def test_the_tick_for_other_peoples_games_counts_for_a_watched_folder(site, page, library, tmp_path):
    library.add(win(9))
    site.open(page, "/library").check(".drop [name=rival]")
    page.fill("#folder", str(games.folder_of(tmp_path / "theirs", games.wins(3))))
    page.click(".watch button")
    page.wait_for_selector("#import-done")
    assert [whose for _, whose, _ in owners(library)] == ["rival", "me"]


def test_all_games_of_this_sitting_are_that_sittings_games_of_mine(site, library):
    start, minute = NOON.replace(hour=23, minute=55), timedelta(minutes=1)
    sitting = library.add(win(3, start), win(4, start + 10.001 * minute)).ids
    library.add(win(5), b"Date,Level,Time\n2025-03-02,expert,61\n")
    library.add(win(6, start + minute), win(7, start + 60 * minute), rival="Bo")
    link = html.unescape(re.search(r'href="([^"]*)" id="whole-sitting"', site.fetch("/").text)[1])
    library.add(win(8, start + 600 * minute))
    assert sorted(re.findall(r'id="tick-(\w+)"', site.fetch(link).text)) == sorted(sitting)


def test_a_released_library_opens_and_its_dropped_folder_is_merged(site, library, tmp_path):
    with running(old := Library(shutil.copytree(RELEASED, tmp_path / "old"))) as other:
        assert [other.fetch(page).status for page in ("/", "/library", "/games")] == [200] * 3
    dropped = {
        f"old/{p.relative_to(RELEASED).as_posix()}": data for p, data in games.snapshot(RELEASED).items()
    }
    assert 'id="left-out"' not in drop(site, dropped).text
    assert games.stored(library).keys() == games.stored(old).keys()
    assert [run["rival"] for _, run in sorted(games.stored(library).items())] == [
        run["rival"] for _, run in sorted(games.stored(old).items())
    ]


def test_a_friends_dropped_library_waits(site, library, tmp_path):
    library.add(win(9, player="Ada"))
    (theirs := Library(tmp_path / "bo")).add(win(3, player="Bo"))
    drop(
        site, {p.relative_to(tmp_path).as_posix(): data for p, data in games.snapshot(theirs.folder).items()}
    )
    assert owners(library) == [(3, "unknown", "Bo"), (9, "me", "Ada")]


def test_a_gap_is_shown_until_the_repair_accepts_it(site, library):
    for seconds in (3, 4, 5):
        library.add(win(seconds))
    (library.disk.files / "000002.zip").unlink()
    assert all("000002.zip" in site.fetch(page).text for page in ("/library", "/library/repair"))
    path = site.fetch("/library/repair", {"accept_gaps": "on"}).url.removeprefix(site.root)
    soon(lambda: "Read 3 games again" in site.fetch(path).text)
    assert 'id="gaps"' not in site.fetch("/library").text


def test_the_pulse_tells_of_a_commit_that_a_sync_brings(site, library, tmp_path):
    library.add(win(9))
    (other := Library(shutil.copytree(library.folder, tmp_path / "laptop"))).add(win(3))
    before = site.fetch("/pulse").text
    shutil.copy(other.disk.files / "000002.zip", library.disk.files)
    assert site.fetch("/pulse").text != before
