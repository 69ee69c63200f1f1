import pandas as pd
import pytest

import speedstats as ss
from tests.contests.entries import cup, game, lasting


def test_the_workbooks_counted_games_add_up_with_missing_and_capped_games(tmp_path):
    entries, rules = cup(tmp_path, ada=[game(1, "Ada")], bo=[lasting(game(2, "Bo"), 70), game(3, "Bo")])
    ss.save_contest(ss.contest(entries, rules=rules), tmp_path / "cup.xlsx")
    places, games = pd.read_excel(tmp_path / "cup.xlsx", sheet_name=["Results", "Counted games"]).values()
    sums = games.groupby("Name")["Counts as"].sum().to_dict()
    assert sums == pytest.approx(places.set_index("Name")["Total"].to_dict())
    assert list(games["Counts as"]).count(60) == 2


def test_names_break_between_words_on_a_phone(tmp_path, page):
    names = "Zhang Xianyao(Shandong)", "Konstantinopoulos(Thessaloniki)", "W" * 60
    entries, rules = cup(tmp_path, **{f"e{n}": [game(n, name)] for n, name in enumerate(names, 1)})
    ss.save_contest(ss.contest(entries, rules=rules), tmp_path / "cup.html")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "cup.html").as_uri())
    broken = page.evaluate("""() => [...document.querySelectorAll("#places .name a")]
        .flatMap((link) => [...link.childNodes])
        .flatMap((node) => [...node.textContent.matchAll(/\\w+/g)].filter((word) => {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            return range.getClientRects().length > 1;
        }).map((word) => word[0]))""")
    assert broken == ["W" * 60]  # no line could hold it
    assert page.evaluate("document.documentElement.scrollWidth") == 390
