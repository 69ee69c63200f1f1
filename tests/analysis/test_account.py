from pathlib import Path

import pytest

import speedstats as ss
from speedstats.analysis.click_columns import CLICK_COLUMNS, PARTS
from tests.support import at, chord, left, measure, one_five, right

BOARD = [
    "*.*.*.*.*.*.*",
    ".............",
    "*************",
    ".............",
]
STEADY = [at(200 * n, left(n, 1)) for n in range(4)]
"""The first click, and three more, which make 200 ms the usual gap."""


def table(*actions, rows=BOARD, **options):
    game = measure(rows, *actions, **options)
    clicks = game.click_table()
    assert clicks[list(PARTS)].sum().sum() == game.replay.time_ms
    return clicks


def parts(clicks, count):
    return clicks[["role", "hand_ms", "extra_ms", "pause_ms"]].tail(count).to_numpy().tolist()


def steady(*actions, **options):
    return table(at(0, right(0, 0)), at(0, left(1, 0)), at(0, right(2, 0)), *STEADY[1:], *actions, **options)


@pytest.mark.parametrize(
    ("gap_ms", "extra_ms", "hand_ms", "pause_ms"),
    [(150, [0, 0], 150, 0), (301, [50, 51], 200, 0), (700, [200, 200], 300, 0), (1000, [200, 200], 400, 200)],
)
def test_a_gap_goes_to_the_extra_clicks_then_the_hand_then_the_pause(gap_ms, extra_ms, hand_ms, pause_ms):
    clicks = steady(at(610, left(3, 1)), at(620, right(3, 1)), at(600 + gap_ms, left(0, 2)))
    wasted = [["wasted", 0, ms, 0] for ms in extra_ms]
    assert parts(clicks, 3) == [*wasted, ["useful", hand_ms, 0, pause_ms]]


def test_an_unfinished_game_ends_with_a_gap_that_has_no_hand():
    clicks = steady(at(3600, left(3, 1)))
    assert parts(clicks, 1) == [["wasted", 0, 200, 2800]]
    assert clicks["needed"].iloc[-1] == "easy"


def test_a_game_of_one_click_and_a_clock_that_starts_early_add_up():
    assert table(at(0, left(0, 0)), rows=["...", "...", "..*"])["in_start"].all()
    assert table(at(500, left(1, 0)), at(900, left(0, 0)), start_ms=0)["start_ms"].iloc[0] == 500


def test_a_flag_is_useful_if_a_chord_uses_it_and_otherwise_idle():
    rows = ["*..*...*."]
    used = table(
        left(1, 0), one_five((0, 0), (1, 0)), right(8, 0) * 2, right(7, 0), left(5, 0), left(8, 0), rows=rows
    )
    assert used["role"].tolist() == ["useful"] * 3 + ["idle_flag"] * 3 + ["useful"] * 2
    assert used["idle"].dropna().tolist() == ["taken_back", "taken_back", "unused"]
    assert used.loc[2, ["one_five", "pair_ms", "reach"]].tolist() == [True, used["gap_ms"][2], 1]
    apart = table(left(1, 0), right(0, 0), chord(1, 0), rows=rows)
    assert not apart["one_five"].any()


def test_the_click_table_has_the_moves_of_the_review_under_the_same_keys(samples):
    review = ss.review(samples / "expert_nf_won.avf")
    clicks, moves = review.game.click_table(), review.move_table().drop(columns="safest")
    assert list(clicks) == list(CLICK_COLUMNS)[1:]
    assert clicks.loc[clicks["move_ms"].notna(), list(moves)].to_csv(index=False) == moves.to_csv(index=False)


def test_the_manual_has_every_column_with_its_meaning():
    page = (Path(__file__).parents[2] / "docs/reference/clicks.md").read_text(encoding="utf-8")
    assert [c.name for c in CLICK_COLUMNS.values() if f"| `{c.name}` | {c.meaning} |" not in page] == []


@pytest.mark.parametrize(
    ("file", "useful", "seconds"),
    [
        ("expert/0001.avf", 219, [76.08, 0, 63.55, 3.08, 6.78, 1.76, 0.92]),
        ("expert/1254.avf", 181, [48.93, 0.14, 40.84, 2.89, 4.31, 0.61, 0.14]),
        ("intermediate/1412.avf", 53, [13.86, 0.40, 11.02, 0.71, 1.68, 0.05, 0]),
    ],
)
def test_real_games_have_their_known_accounts(corpus, file, useful, seconds):
    clicks = ss.analyze(corpus / "career/replays" / file).click_table()
    sums, wasted = clicks[list(PARTS)].sum(), clicks.loc[clicks["role"] == "wasted", "extra_ms"].sum()
    pauses = [clicks.loc[clicks["needed"] == need, "pause_ms"].sum() for need in ("easy", "pattern", "guess")]
    ms = [sums.sum(), sums["start_ms"], sums["hand_ms"], wasted, *pauses]
    assert ms == pytest.approx([1000 * one for one in seconds], abs=5.01)
    assert ((clicks["role"] == "useful") & ~clicks["in_start"]).sum() == useful
