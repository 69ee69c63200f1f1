from datetime import timedelta
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import speedstats as ss
from tests.library.games import NOON
from tests.support import at, left, right, run_of

# No opening, so each safe cell is one 3BV.
ROWS = ["*.*.*.*.", "........", "*.*.*.*.", "........", "*.*.*.*.", "........", "*.*.*.*.", "........"]
OPTIONS = {"level": "custom", "all_wins": True}


def cells(rows):
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."]


def game(*splits_s, day=0, flags=False, rows=ROWS):
    """It takes this long for each quarter. With fewer than four, it then hits a mine."""
    each = len(safe := cells(rows)) // 4
    gaps = [1000 * time_s / (each - (not n)) for n, time_s in enumerate(splits_s) for _ in range(each)]
    times = list(accumulate([0, *gaps[1:]]))
    clicks = [at(round(t_ms), left(*cell)) for t_ms, cell in zip(times, safe, strict=False)]
    clicks[1:1] = [at(1, right(0, 0))] * flags
    clicks += [at(round(times[-1]) + 100, left(2, 0))] * (len(splits_s) < 4)
    return run_of(rows, *clicks, started_at=NOON + timedelta(day))


@pytest.fixture
def played(library):
    times = (2, 3, 4, 5), (3, 4, 5, 6), (4, 5, 3, 7), (3, 4, 5, 9), (3, 4, 5, 5.5)
    library.add(game(*splits_s, day=day) for day, splits_s in enumerate(times))
    library.add(game(1, 1, 1, 1, day=-1, flags=True), game(0.5, 0.5, day=-2))
    return library


def test_the_style_is_that_of_progress_though_the_other_has_more_replays(played):
    runs = played.runs()
    listed = runs[runs["play_style"] == "FL"].assign(replay=None)
    runs = pd.concat([runs, *(listed.assign(id=f"row{n}") for n in range(9))], ignore_index=True)
    assert set(ss.splits(played, runs=runs, **OPTIONS)["style"]) == {"FL"}


def test_a_stored_game_is_named_as_in_the_terminal(played):
    assert ss.splits(played, game="last", all_wins=True)["time_s"].tolist() == pytest.approx([3, 4, 5, 5.5])


def test_usual_and_best_are_of_the_wins_of_one_style(played, cli):
    table = ss.splits(played, **OPTIONS)
    assert table["usual_s"].tolist() == pytest.approx([3, 4, 5, 6])
    assert table["best_s"].tolist() == pytest.approx([2, 3, 3, 5])
    assert [played.find(id)["time_s"] for id in table["best_id"]] == [14, 14, 19, 14]
    assert cli("splits", "--all", "--json").records == table.to_dict("records")
    assert "add up to 13.00 s. Your usual ones add up to 18.00 s." in cli("splits", "--all").out
    assert "add up to 4.00 s" in cli("splits", "--all", "--style", "FL").out
    played.mark(table["best_id"][0], counted=False)
    assert ss.splits(played, **OPTIONS)["best_s"].tolist() == pytest.approx([3, 4, 3, 5.5])


def test_a_game_is_set_beside_them_as_far_as_it_got(played, cli, tmp_path):
    ss.write(game(2.5, 6), file := tmp_path / "lost.json")
    gaps = [row["gap_s"] for row in cli("splits", file, "--all", "--json").records]
    assert gaps == [pytest.approx(-0.5), pytest.approx(2), None, None]
    said = cli("splits", file, "--all").out
    assert said.splitlines()[:3] == [
        "At 50%, it was 1.50 s slower than your usual.",
        "It gained most at 0-25%: 0.50 s.",
        "It lost most at 25-50%: 2.00 s.",
    ]


def test_they_allow_for_the_board(library):
    """The easy board has the least time, and the slowest clicks."""
    easy = [*ROWS[:4], *["........"] * 3, "********"]
    library.add(game(*[2.4 + n / 1000] * 4, day=n) for n in range(3))
    clicks = [(0, 5), *(cell for cell in cells(easy) if cell[1] < 3)]
    library.add(run_of(easy, *(at(420 * n, left(*cell)) for n, cell in enumerate(clicks)), started_at=NOON))
    fast = library.runs(bbbv=(1, 20))
    own, beside = ss.splits(library, **OPTIONS), ss.splits(library, game=fast, all_wins=True)
    assert (own["bbbv"][1], own["best_s"][1]) == (48, pytest.approx(2.4))
    assert beside["bbbv"][1] == fast["bbbv"].item() < 20
    assert beside["usual_s"][1] < beside["time_s"][1] < 2.4
    assert beside["time_s"].sum() == pytest.approx(fast["time_s"].item())


def test_with_no_such_win_there_is_no_row_and_a_reason(played, cli):
    assert ss.splits(played, "expert").empty
    assert "Splits need a win" in cli("splits").err
    assert "no splits for this game" in cli("splits", "last").err
    assert "Splits need a win" in ss.plot_slow_map(played).axes[0].texts[0].get_text()


def test_the_map_finds_a_slow_edge(library, cli, tmp_path):
    def slow_at_the_edge(day):
        gaps = [(300 if {x, y} & {0, 7} else 200) + day for x, y in cells(ROWS)]
        clicks = (at(t_ms, left(*cell)) for t_ms, cell in zip(accumulate(gaps), cells(ROWS), strict=True))
        return run_of(ROWS, *clicks, started_at=NOON + timedelta(day))

    library.add(map(slow_at_the_edge, range(10)))
    ax = ss.plot_slow_map(library, **OPTIONS).axes[0]
    zones = ax.collections[0].get_array()
    assert (1 + zones[3, 1]) / (1 + zones[1, 1]) == pytest.approx(304.5 / 204.5, rel=0.001)
    assert zones[3, 3] == 0  # one cell in ten games is too little
    assert "takes you 49% more time" in cli("splits", "--all", "--out", tmp_path / "map.png").out
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_chance_colours_hardly_any_zone(library, cli):
    def at_random(day):
        times = accumulate(np.random.default_rng(day).lognormal(5, 0.8, 48).round())
        return run_of(ROWS, *(at(t, left(*c)) for t, c in zip(times, cells(ROWS), strict=True)))

    library.add(map(at_random, range(40)))
    assert np.count_nonzero(ss.plot_slow_map(library, **OPTIONS).axes[0].collections[0].get_array()) <= 1
    assert "edge" not in cli("splits", "--all").out


def test_a_games_page_gets_its_splits_and_leads_to_the_map(site, page, library):
    rows = ["*.......", "..*..*..", "........", "*..*..*.", "........", ".*..*...", ".......*", "...*...."]
    for day in range(5):
        clicks = (at((200 + day) * n, left(*cell)) for n, cell in enumerate(cells(rows)))
        library.add(run_of(rows, *clicks, started_at=NOON + timedelta(day)))
    site.open(page, "/games/pb:beginner")
    expect(page.locator("#splits td", has_text="your best")).to_have_count(4, timeout=60_000)
    page.click("#splits p a")
    expect(page.locator("#splits")).to_contain_text("from 5 NF wins")
    page.wait_for_function("() => document.getElementById('slow-map').naturalWidth > 0")
