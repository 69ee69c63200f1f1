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


def test_nobody_is_named_first_when_no_game_counts(tmp_path, cli):
    entries, rules = cup(tmp_path, ada=[game(1, "Ada")], bo=[game(2, "Bo")])
    shown = cli("contest", entries, "--rules", rules, "--token", "G999").out
    assert "nobody is first" in shown and "are first" not in shown


def test_every_front_says_who_is_first_and_what_is_marked(tmp_path, cli):
    entries, rules = cup(tmp_path, ada=[lasting(game(1, "<i>Ada"), 0.5), lasting(game(2, "<i>Ada"), 70)])
    ss.save_contest(results := ss.contest(entries, rules=rules), tmp_path / "cup.html")
    saved, notebook = (tmp_path / "cup.html").read_text(encoding="utf-8"), results._repr_html_()
    terminal = cli("contest", entries, "--rules", rules, "--details").out
    for shown in (saved, notebook, terminal):
        assert "Ada is first, with 60.50 s." in shown and "In the sum" in shown
    assert "70.00 → 60.00" in saved and "70.00 → 60.00" in terminal
    board = ss.leaderboard(entries)._repr_html_()
    assert "&lt;i&gt;Ada" in board and "Faster than real players" in board
    assert "<i>" not in saved + notebook + board
