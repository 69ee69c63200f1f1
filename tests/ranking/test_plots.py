import numpy as np
import pytest

import speedstats as ss
from tests.support import at, left, run_of

TABLE = b"Name,Expert\nAda,40\nBo,50\nCy,50.01\nDi,60\nEd,70\n"


def marks(ax):
    return {line.get_label(): line.get_xydata().tolist() for line in ax.lines}


def players(ax):
    return {bars.get_label(): sum(bars.datavalues) for bars in ax.containers}


def field(table, *times, **options):
    return ss.plot_field(ss.rank(table, times, **options)).axes[0]


def test_the_bars_part_at_your_time():
    ax = field(TABLE, None, None, 50.01)
    assert players(ax) == {"Faster": 2, "Equal or slower": 3}
    assert marks(ax)["You, 50.01 s"][0][0] == 50.01
    assert ax.get_title("left") == "Expert: your rank is 3 of 6"


def test_your_own_row_is_not_in_the_field():
    assert players(field(TABLE, None, None, 45, names=["Ada"])) == {"Equal or slower": 4}


@pytest.mark.parametrize("time_s", [16, 900])
def test_a_time_far_from_the_field_stays_in_view(time_s):
    low, high = field(TABLE, None, None, time_s).get_xlim()
    assert low < time_s < high


def test_a_player_with_no_time_sees_the_field_alone():
    ax = field(TABLE, 2, None, None)
    assert (sum(players(ax).values()), marks(ax)) == (5, {})


def test_a_sparse_table_is_a_curve_called_an_estimate():
    ax = field(b"Rank,Total\n1,40\n11,60\n500,100\n", 1, 9, 40)
    assert marks(ax)["In the table"] == [[40, 1], [60, 11], [100, 500]]
    assert ax.get_title("left") == "Total: your rank is about 6 of 501"
    assert ax.yaxis_inverted()


def test_a_huge_field_with_a_straggler_keeps_few_bars_and_its_scale():
    ranking = ss.Ranking("big", [""] * 100_000, {"total": np.r_[np.linspace(40, 140, 99_999), 7000]})
    ax = field(ranking, 2, 18, 60)
    assert len(ax.patches) <= 61
    assert ax.get_xlim()[1] < 200
    assert any("1 off the scale" in text.get_text() for text in ax.texts)


def test_the_history_ends_at_the_present_rank(sample_career):
    runs = sample_career.runs()
    standing = ss.rank(ss.sample_ranking(), runs)
    ranks = ss.plot_rank(standing, runs).axes[1].lines[0].get_ydata()
    assert ranks[0] > ranks[-1] == standing.rank
    empty = ss.plot_rank_history(standing.ranking, runs[runs["level"] == "expert"])
    assert "dated win" in empty.axes[0].texts[0].get_text()


def game(*times_ms, rows=("....", "****")):
    return run_of(list(rows), *(at(t_ms, left(x, 0)) for x, t_ms in enumerate(times_ms)))


def test_the_race_the_parts_and_the_map_each_show_the_gap():
    comparison = ss.compare(game(0, 1000, 4000, 5000), game(0, 2000, 3000, 4000))
    race, parts, board = ss.plot_comparison(comparison).axes
    assert race.lines[-1].get_ydata().tolist() == [0, 0, -1, 1, 1]
    assert race.get_title("left") == "At the finish, A is 1.00 s behind B"
    assert list(parts.containers[0].datavalues) == [one.gap_s for one in comparison.factors]
    assert sum(parts.containers[0].datavalues) == 1
    assert board.collections[-1].get_array().tolist() == [[0, -1, 2, 0], [None] * 4]
    assert board.collections[-1].get_clim() == (-2, 2)


def test_a_run_against_itself_is_level():
    race = ss.plot_race(ss.compare(*[game(0, 500, 900, 2000)] * 2)).axes[0]
    assert not race.lines[-1].get_ydata().any()
    assert "are level" in race.get_title("left")


def test_an_unfinished_run_is_raced_as_far_as_it_came():
    race = ss.plot_race(ss.compare(game(0, 3000), game(0, 1000, 5000, 9000))).axes[0]
    assert race.get_title("left") == "At 50% of the 3BV, A is 2.00 s behind B"


def test_different_boards_have_no_map():
    comparison = ss.compare(game(0, 1, 2, 3), game(0, rows=["..*"]))
    figure = ss.plot_comparison(comparison, labels=(r"$\frac$.avf", "b"))
    assert len(figure.axes) == 2
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert "same board" in ss.plot_time_map(comparison).axes[0].texts[0].get_text()


@pytest.mark.parametrize("name", ["field", "rank", "race", "time_map", "comparison"])
def test_a_file_name_is_refused_with_what_to_give(name):
    with pytest.raises(ss.SpeedstatsError, match="give what"):
        getattr(ss, f"plot_{name}")("table.csv")
