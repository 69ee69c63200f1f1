import re
import warnings

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import speedstats as ss
from speedstats.career import series
from speedstats.career.form import FORM_GAMES
from speedstats.filters import FILTERED_BY, Filters
from speedstats.language import speaking
from speedstats.ui import lettering
from speedstats.ui import plots as look
from speedstats.ui.dots import MOST_DOTS
from tests.made_up_language import MadeUp, english_in

ON_AXES = [
    *(ss.plot_progress, ss.plot_time_vs_bbbv, ss.plot_distributions),
    *(ss.plot_best_grid, ss.plot_calendar, ss.plot_one_five),
]


def career(times, **columns):
    """Expert wins, one a day."""
    times = np.array(times, float)
    games = {
        **{"id": [f"g{n}" for n in range(len(times))], "level": "expert", "result": "won", "rankable": True},
        **{"width": 30, "height": 16, "mines": 99, "time_s": times, "bbbv": 150, "bbbv_per_s": 150 / times},
        **{"play_style": "FL", "one_five_clicks": 4, "one_five_effective": 3, "one_five_rate": 0.5},
        **{"one_five_ms": 100.0, "flag_chord_ms": 250.0},
        "started_at": pd.date_range("2025-01-06", periods=len(times), unit="us"),
    }
    return pd.DataFrame(games | columns)


def words(figure):
    figure.draw_without_rendering()
    return " ".join(" ".join(text.get_text() for text in figure.findobj(Text)).split())


def line(figure, label):
    (found,) = [line for line in figure.axes[0].lines if line.get_label().startswith(label)]
    return found


def dated(*days):
    return pd.to_datetime(list(days)).as_unit("us")


AWKWARD = {
    "no games": career([]),
    "one game": career([60]),
    "only losses": career([5, 9], result="lost", rankable=False),
    "no dates": career([60, 50, 55], started_at=dated(None, None, None)),
    "one instant": career([60, 60], started_at=dated("2025-01-01", "2025-01-01")),
    "bare history": career([60, 50], bbbv=np.nan, bbbv_per_s=np.nan, one_five_clicks=np.nan),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("plot", [*ON_AXES, ss.plot_levels])
def test_awkward_careers_give_a_picture_or_a_sentence(plot, case):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure = plot(AWKWARD[case])
        said = words(figure)
    assert "nan" not in said.lower()
    assert figure.axes[0].has_data() or "mport" in said


@pytest.mark.parametrize("plot", ON_AXES)
def test_a_plot_draws_on_the_given_axes_and_changes_no_setting(plot):
    figure, before = Figure(), matplotlib.rcParams.copy()
    ax = figure.subfigures(1, 2)[0].subplots()
    assert plot(career([60, 50, 55]), ax=ax) is figure
    assert ax.has_data()
    assert dict.items(matplotlib.rcParams) == dict.items(before)


@pytest.mark.parametrize(
    ("metric", "records"), [("time_s", [60, 50, 30, 30]), ("bbbv_per_s", [2.5, 3, 5, 5])]
)
def test_the_record_steps_at_each_best_and_runs_to_the_last_game(metric, records):
    steps = line(ss.plot_progress(career([60, 50, 55, 30, 45]), metric=metric, by="game"), "Record")
    assert list(steps.get_xdata()) == [1, 2, 4, 5]
    assert list(steps.get_ydata()) == records


@pytest.mark.parametrize("plot", [ss.plot_progress, ss.plot_time_vs_bbbv, ss.plot_distributions])
def test_an_outlier_is_counted_and_does_not_flatten_the_axis(plot):
    figure = plot(career([999, 60, 50, 55, 52]))
    assert figure.axes[0].get_ylim()[1] < 70
    assert "1 off the scale" in words(figure)


@pytest.mark.parametrize("plot", [ss.plot_progress, ss.plot_distributions, ss.plot_calendar])
def test_a_wrong_clock_does_not_stretch_the_dates(plot):
    days = dated("2002-01-01", "2025-01-01", "2025-02-01", "2025-03-01", "2025-04-01")
    said = words(plot(career([60, 50, 55, 52, 51], started_at=days)))
    assert "1 left out for a missing or wrong date" in said
    assert "2002" not in said


def test_a_crowd_is_thinned_but_keeps_its_record():
    times = np.full(100_000, 60.0)
    times[1] = 40
    figure = ss.plot_progress(career(times, started_at=pd.date_range("2020", periods=100_000, freq="10min")))
    assert len(line(figure, "Win").get_xdata()) == MOST_DOTS
    assert line(figure, "Win").get_rasterized()
    assert line(figure, "Record").get_ydata()[-1] == 40


def test_the_grid_puts_each_best_at_its_3bv():
    ax = ss.plot_best_grid(career([60, 50, 70], bbbv=[143, 143, 160])).axes[0]
    cells = {text.get_text(): text.get_position() for text in ax.texts if text.get_text().endswith(".00")}
    assert cells == {"50.00": (3.5, 0.5), "70.00": (0.5, 2.5)}


def test_the_calendar_counts_a_day_in_its_week_and_weekday():
    tuesday = dated("2025-01-07 10:00", "2025-01-07 23:00")
    grid = ss.plot_calendar(career([60, 50], started_at=tuesday)).axes[0].collections[0].get_array()
    assert grid[1, 1] == grid.sum() == 2


def test_the_one_five_plot_parts_those_that_open_something():
    figure = ss.plot_one_five(career([60, 50], one_five_clicks=[4, 8]))
    assert list(line(figure, "Average").get_ydata()) == [4, 6]
    assert list(line(figure, "Those").get_ydata()) == [3, 3]
    assert "faster" not in words(figure)
    assert "150 ms faster" in words(ss.plot_one_five(career([60, 50] * 5, one_five_clicks=[4, 8] * 5)))


def two_spells():
    return pd.date_range("2024-01-01", periods=60).append(pd.date_range("2025-01-01", periods=60))


@pytest.mark.parametrize(("plot", "label"), [(ss.plot_progress, "Usual"), (ss.plot_one_five, "Average")])
def test_no_line_of_form_crosses_a_long_gap_without_games(plot, label):
    runs = career([60] * 120, started_at=two_spells())
    steps = np.diff(line(plot(runs), label).get_xdata())
    assert np.nanmax(steps) == 1
    assert np.isnan(steps).sum() == 2
    assert not np.isnan(line(plot(runs, by="game"), label).get_xdata()).any()


def test_a_player_who_plays_every_other_month_still_gets_a_line():
    runs = career([60] * 30, started_at=pd.date_range("2019", periods=30, freq="60D"))
    assert len(series.progress_series(runs).form[0].stretches) == 1


def test_each_style_has_its_own_form_and_its_own_boxes():
    runs = career([50, 50, 80] * 100, play_style=["NF", "NF", "FL"] * 100)
    found = series.progress_series(runs)
    assert [(one.style, one.q1[-1], one.q3[-1]) for one in found.form] == [("NF", 50, 50), ("FL", 80, 80)]
    assert list(found.dots.ids[found.form[1].at][:2]) == ["g2", "g5"]
    assert {(box.style, box.median) for box in series.distributions(runs).boxes} == {("NF", 50), ("FL", 80)}


def test_wins_chosen_by_their_time_get_no_line_of_form():
    runs = career([50] * 30)
    runs.attrs[FILTERED_BY] = Filters(time=(40, 60)).given()
    assert "Usual" not in words(ss.plot_progress(runs))


def test_a_rare_style_has_a_line_only_if_it_is_played_now():
    styles = ["FL"] * 60 + ["NF"] * 700
    for order, lines in ((styles, ["NF"]), (styles[::-1], ["NF", "FL"])):
        assert [
            one.style for one in series.progress_series(career([50] * 760, play_style=order)).form
        ] == lines


@pytest.mark.parametrize("wins", [30, 300, 12_000])
def test_the_line_ends_at_the_form_that_the_sentences_give(wins):
    times = np.linspace(90, 50, wins)
    runs = career(times, started_at=pd.date_range("2020", periods=wins, freq="h"))
    assert line(ss.plot_progress(runs), "Usual").get_ydata()[-1] == np.median(times[-FORM_GAMES:])


@pytest.mark.parametrize("inches", [4.8, 9])
def test_every_time_of_a_full_grid_fits_its_cell(inches):
    ax = Figure(figsize=(inches, 8)).add_axes((0, 0, 1, 1))
    ss.plot_best_grid(career(np.linspace(38.123, 250, 200), bbbv=range(100, 300)), ax=ax)
    ax.figure.draw_without_rendering()
    times = [text for text in ax.texts if text.get_text()[-1].isdigit()]
    assert len(times) == 200
    assert min(text.get_size() for text in times) >= 8
    assert max(text.get_window_extent().width for text in times) < 0.9 * ax.bbox.width / 10
    assert max(text.get_window_extent().height for text in times) < 0.9 * ax.bbox.height / 20


@pytest.mark.parametrize("plot", ON_AXES)
def test_a_plot_of_a_selection_says_so_and_shows_no_record(plot):
    runs = career([60, 50, 55])
    runs.attrs[FILTERED_BY] = Filters(style="fl", since="2001").given()
    said = words(plot(runs))
    assert "Only: FL games, from 2001" in said
    assert not re.search(r"Record|Best:|best \d|your best", said)


@pytest.mark.filterwarnings("ignore:No installed font")
@pytest.mark.parametrize("note", ["WWW MMM " * 12, "这是你最近一百局的成绩。" * 7], ids=["wide", "Chinese"])
def test_a_caption_wraps_by_its_drawn_width(note):
    ax = Figure(figsize=(4.8, 3)).add_axes((0, 0, 1, 0.5))
    look.finish(ax, note[:45], [note]).draw_without_rendering()
    widths = [text.get_window_extent().width / ax.bbox.width for text in ax.texts]
    assert 0.85 < max(widths) < 1.03
    lines = lettering.wrapped(note, 100, 9)
    assert "".join(lines).replace(" ", "") == note.replace(" ", "")
    assert not any(one.startswith("。") for one in lines)


def test_each_level_played_has_a_panel():
    figure = ss.plot_levels(career([60, 5], level=["expert", "beginner"]))
    assert [ax.get_title("left").split()[0] for ax in figure.axes] == ["Beginner:", "Expert:"]


@pytest.mark.parametrize("wrong", [{"by": "week"}, {"metric": "player"}, {"level": "hard"}, {"ax": 3}])
def test_a_senseless_argument_is_our_own_error(wrong):
    with pytest.raises(ss.SpeedstatsError):
        ss.plot_progress(career([60]), **wrong)


@pytest.mark.parametrize("days", [0, 3, 40, 900])
@pytest.mark.parametrize("plot", ON_AXES)
def test_a_plot_has_no_english_in_another_language(plot, days):
    with speaking(MadeUp()):
        assert english_in(words(plot(career(np.linspace(70, 50, days))))) == set()
