"""A player's own figures and conditions, through what users call."""

import math
from datetime import timedelta

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import speedstats as ss
from speedstats.filters import Filters
from speedstats.library import computing, schema
from tests.career.careers import runs_of
from tests.library.games import NOON, as_bytes, win

TABLE = """player,level,result,date,time,3bv,clicks,effective clicks
Ada（新）,expert,won,2024-12-31 23:30,50,100,80,70
Ada（新）,expert,won,2025-03-01 08:00,60,150,200,150
Ada（新）,intermediate,won,2025-03-31 12:00,20,40,,
Ada（新）,expert,lost,2025-04-01 00:00,5,120,10,10
"""
CHOSEN = {
    "ioe > 1 and bbbv < 130": [50],
    "100 < bbbv <= 150": [60, 5],
    "ioe < 1": [60],
    "not ioe < 1": [50],
    "ioe < 1 or bbbv == 40": [60, 20],
    "clicks is None": [20],
    "clicks != None and not rankable": [5],
    "1 / (bbbv - 100) is None": [50],
    "9 ** 9 ** 9 ** 9 > 0": [],
    "sqrt(-bbbv) is not None or log(0) < 0": [],
    "wasted_clicks in (10, 0)": [50, 5],
    "clicks not in [80, 10]": [60],
    "level == 'EXP' and result != 'Lost'": [50, 60],
    "level in ('int')": [20],
    "'ada' in player and bbbv % 100 == 20": [5],
    "started_at == '2025-03'": [60, 20],
    "'2024' < started_at <= '2025-03-01'": [60],
    "started_at < '2025' or started_at > '2025-03'": [50, 5],
    "hour(started_at) >= 22 and weekday(date) == 2 and year(date) == 2024": [50],
    "round(bbbv_per_s) == 3 and round(ioe, 1) == 0.8": [60],
    "min(clicks, 50) == 50": [50, 60],
    "(time_s if result == 'won' else 999) > 55": [60, 5],
    "3BV/s > 2 AND 3bv/Time > 2": [60],
    "eff>100%and bbbv=100": [50],
    "(2 * bbbv^2 > 40000) & (rtime > 1)": [60],
    "（效率　＞＝　1。2）and player＝“ada（新）”": [50],
    "bbbv《100": [20],
    "True": [50, 60, 20, 5],
}
REFUSED = {
    "ioee > 1": "did you mean ioe?",
    "ieo > 1": "did you mean ioe?",
    "wasted > 1": "did you mean wasted_",
    "level == expert": "'expert'",
    "result != 'win'": "won, lost, unfinished",
    "started_at > 2025-03-01": "started_at >= '2025-03'",
    "started_at > 'March'": "is not a date",
    "player + 1 > 0": '"player" is not a number',
    "bbbv + 1": '"bbbv + 1" is not true or false',
    "ioe > 0,9": "ioe > 0.9",
    "ioe >": "cannot be read",
    "(ioe > 1": "brackets",
    "player == 'Ada": "quotes",
    "clicks_above_least < 3": "not known for these games",
    "open('x') == 1": "no function called",
    "player.upper() == 'A'": 'the sign "."',
    "[a for a in player]": "cannot be read",
    "min(ioe) > 1": "min(ioe, 1)",
    "1 + " * 200 + "1": "more than 500 characters",
    "(" * 31 + "True" + ")" * 31: "more than 30",
    "-" * 400 + "1": "more than 30",
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    library = ss.Library(tmp_path_factory.mktemp("formulas"))
    assert len(library.add(TABLE.encode()).ids) == 4
    return library


@pytest.mark.parametrize(("where", "times"), CHOSEN.items())
def test_a_condition_chooses_games(games, where, times):
    assert games.runs(where=where)["time_s"].tolist() == times


@pytest.mark.parametrize(("where", "told"), REFUSED.items(), ids=REFUSED.values())
def test_a_mistake_is_named_even_with_no_games(library, where, told):
    with pytest.raises(ss.SpeedstatsError) as raised:
        library.runs(where=where)
    assert told in str(raised.value)


def test_a_mask_is_not_a_condition(games):
    with pytest.raises(ss.SpeedstatsError, match='where="ioe > 1"'):
        games.runs(where=games.runs()["ioe"] > 1)


def test_an_own_figure_sorts_highest_first_and_the_unknown_last(games, cli):
    asked = ("runs", "--library", games.folder, "--sort", "-wasted_clicks / 1000")
    assert [one[asked[-1]] for one in cli(*asked, "--json").records] == [0, -0.01, -0.05, None]
    assert "-0.0500" in cli(*asked).out


def test_bests_say_their_condition_and_follow_an_own_figure(games, cli):
    asked = ("bests", "--library", games.folder, "--where", "bbbv >= 100", "--metric", "bbbv * 2")
    assert [record["bbbv * 2"] for record in cli(*asked, "--json").records] == [200, 300]
    said = cli(*asked).out
    assert "Only: games where bbbv >= 100" in said
    assert "each new best among these games" in said


@pytest.mark.parametrize(
    ("where", "by_time", "by_ending"),
    [("3BV < 130 and hour(date) > 6", False, False), ("eff > 1", False, True), ("STNB > 99", True, True)],
)
def test_a_condition_limits_what_may_be_said(where, by_time, by_ending):
    filters = Filters(where=where)
    assert (filters.partial, filters.by_time, filters.by_ending) == (True, by_time, by_ending)


@pytest.mark.parametrize("metric", ["my score", "eff", "eff * 1"])
def test_any_column_of_a_frame_is_a_figure(metric):
    runs = runs_of([50, 51, 52, 53], ioe=[4, 3, 2, 1])
    runs["my score"] = runs["eff"] = [1, None, 3, 2]
    before = runs.copy()
    assert ss.record_history(runs, metric=metric)[metric].tolist() == [1, 3]
    assert ss.rolling_form(runs, metric=metric)["value"].tolist() == [1, 3, 2]
    assert ss.plot_progress(runs, metric=metric).axes[0].get_ylabel() == metric
    pd.testing.assert_frame_equal(runs, before)


def test_a_frames_columns_may_be_of_any_type():
    runs = runs_of([50, 51, 52]).assign(
        mood=pd.Categorical(["good", None, "bad"]),
        rested=pd.array([True, True, False], "boolean"),
        cups=pd.Series([1, 2, math.inf], dtype=object),
        woke=pd.Timestamp("2025-03-01 07:00", tz="Asia/Shanghai"),
    )
    metric = "(mood == 'Good') + rested + cups + hour(woke)"
    assert ss.rolling_form(runs, metric=metric)["value"].tolist() == [10]
    with pytest.raises(ss.SpeedstatsError, match="did you mean rested"):
        ss.rolling_form(runs, metric="restd")


def test_files_are_never_chosen_by_a_figure_that_was_not_measured(library, tmp_path):
    for n, name in enumerate(("Ada", "Bo")):
        (tmp_path / f"{name}.json").write_bytes(as_bytes(win(2 + n, NOON + timedelta(n), name)))
    files = sorted(tmp_path.glob("*.json"))
    assert [one["name"] for one in ss.leaderboard(*files, where="time_s > 2").players] == ["Bo"]
    with pytest.raises(ss.SpeedstatsError, match="not known for these games"):
        ss.leaderboard(*files, where="ioe > 0")


def test_progress_follows_an_own_figure_among_the_chosen_games(site, library):
    library.add(TABLE.encode())
    page = site.fetch("/progress?where=bbbv<140&metric=&own=bbbv*(ioe>1)").text
    assert "Only: games where bbbv&lt;140" in page
    assert ">bbbv*(ioe&gt;1)</h2>" in page
    assert ('value="stnb"' in page, 'value="width"' in page) == (True, False)
    assert len(site.fetch("/games.csv?where=bbbv<140").text.splitlines()) == 4


ROWS = [{"bbbv": bbbv, "time_s": time_s} for bbbv in (0, 7, None) for time_s in (0.0, -1.5, 40.25)]
NUMBERS = st.recursive(
    st.sampled_from(["bbbv", "time_s", "0", "1", "2", "0.5"]),
    lambda parts: (
        st.builds("({} {} {})".format, parts, st.sampled_from("+-*/"), parts)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts)
        | st.builds("{}({})".format, st.sampled_from(["-", "abs"]), parts)
    ),
    max_leaves=8,
)


@settings(max_examples=100)
@given(NUMBERS)
def test_arithmetic_is_pythons_and_null_where_that_has_no_value(text):
    def in_python(row):
        if row["bbbv"] is None and "bbbv" in text:
            return None
        try:
            return pytest.approx(eval(text, dict(row)))
        except ZeroDivisionError:
            return None

    columns = computing.columns_of(schema.to_table(ROWS))
    assert computing.figure(text, columns, len(ROWS)).to_pylist() == list(map(in_python, ROWS))


LEAVES = "bbbv time_s player level started_at rankable luck 0 2 1e308 None True 'expert' '2025' '' () [1,'a']"
SIGNS = "+,-,*,/,//,%,**,<,<=,==,!=,is,is not,in,not in,and,or,if rankable else".split(",")
FUNCTIONS = ["-", "not ", "", *computing._FUNCTIONS]
ANY = st.recursive(
    st.sampled_from(LEAVES.split()),
    lambda parts: (
        st.builds("{} {} {}".format, parts, st.sampled_from(SIGNS), parts)
        | st.builds("{}({})".format, st.sampled_from(FUNCTIONS), st.lists(parts, max_size=2).map(",".join))
    ),
    max_leaves=5,
)


@settings(max_examples=200)
@given(ANY)
def test_any_expression_gives_finite_numbers_or_a_clear_error(text):
    columns = computing.columns_of(schema.to_table([*ROWS, {"player": "Ada", "started_at": NOON}]))
    try:
        values = computing.figure(text, columns, len(ROWS) + 1).to_pylist()
    except ss.SpeedstatsError as error:
        values, remedy = [], error.remedy
        assert remedy
    assert all(value is None or math.isfinite(value) for value in values)
