import re
from datetime import datetime, timedelta

import pytest

import speedstats as ss
from tests.library.games import NOON, history, loss, row, win
from tests.support import at, left, run_of

pytestmark = pytest.mark.filterwarnings("error")

DAYS = [(3 + day * 7 % 40 / 10, NOON + timedelta(days=day)) for day in range(40)]
WRONG_CLOCK = datetime(2002, 1, 1)
CAREERS = {
    "empty": lambda: [],
    "one game": lambda: [win(5)],
    "only losses": lambda: [loss(*game) for game in DAYS],
    "no dates": lambda: [win(seconds, None) for seconds, _ in DAYS],
    "some dates": lambda: [win(2, None), *(win(*game) for game in DAYS)],
    "history only": lambda: [history(*(row(*game) for game in DAYS))],
    "equal times": lambda: [history(*(row(5, start) for _, start in DAYS))],
    "wrong clock": lambda: [win(2, WRONG_CLOCK), *(win(*game) for game in DAYS)],
    "won in one click": lambda: [run_of(["..*"], at(0, left(0, 0)))],
}
COMMANDS = [
    "bests",
    "bests --all",
    "bests --history --by-3bv --all",
    "bests --history --metric one_five_clicks",
    "bests --level expert",
    "progress",
    "progress --details",
    "progress --all --split 2025-03-20",
    "progress --since 2030",
    "progress --per month --all",
]


@pytest.mark.parametrize("name", CAREERS)
def test_an_odd_library_gets_sense_and_no_nan(cli, library, name):
    library.add(CAREERS[name]())
    for command in COMMANDS:
        text, data = cli(*command.split()), cli(*command.split(), "--json")
        assert (text.status, data.status) == (0, 0), command
        assert (text.out + text.err).strip(), command
        assert not re.search(r"\b(nan|NaN|NaT|inf|None)\b|<NA>", text.out + text.err), command
        assert not re.search(r"\b(nan|NaN|NaT)\b|<NA>", str(data.records)), command


@pytest.mark.parametrize("command", ["bests", "progress"])
def test_no_games_get_a_sentence_on_what_to_do(cli, library, command):
    assert "speedstats import" in cli(command).err
    library.add(win(5))
    assert "No game fits these filters" in cli(command, "--level", "expert").err


@pytest.mark.parametrize("command", ["bests", "progress"])
@pytest.mark.parametrize(("name", "offered"), [("only losses", False), ("won in one click", True)])
def test_all_is_offered_only_where_it_would_help(cli, library, command, name, offered):
    library.add(CAREERS[name]())
    result = cli(command)
    assert ("--all" in result.out + result.err) == offered


def test_a_wrong_clock_keeps_its_best_but_stays_out_of_form(cli, library):
    library.add(CAREERS["wrong clock"]())
    (record,) = cli("progress", "--json").records
    assert (record["best_s"], record["left_out"], record["trend"]["games"]) == (2, 1, 40)
    assert record["win_rate"] is None
    assert cli("bests", "--history", "--json").records[-1]["time_s"] == 2


def test_a_split_with_an_empty_side_says_why(cli, library):
    library.add(CAREERS["history only"]())
    assert "We need 10 wins with click counts" in cli("progress", "--split", "1500").err


def test_the_sum_names_the_levels_it_lacks(cli, library):
    library.add(win(5))
    assert "You still need a win on: Intermediate, Expert." in cli("bests").out


@pytest.mark.parametrize("command", ["bests --metric nonsense", "progress --split spring"])
def test_a_senseless_option_is_one_line(cli, library, command):
    library.add(win(5))
    result = cli(*command.split())
    assert (result.status, len(result.errors), result.out) == (2, 1, "")


def test_the_interval_and_the_method_wait_behind_details(cli, library):
    library.add(CAREERS["history only"]())
    plain, detailed = (" ".join(cli("progress", *more).out.split()) for more in ((), ("--details",)))
    assert "95%" not in plain
    assert detailed.startswith(plain)
    assert "We are 95% sure" in detailed.partition("How is this worked out?")[2]


def test_a_notebook_shows_what_the_command_says(cli, library):
    library.add(CAREERS["history only"]())
    shown = ss.progress(library.runs(since="2001"))._repr_html_()
    said = cli("progress", "--since", "2001").out
    assert all(text in shown and text in said for text in ("Only: from 2001", "40 chosen wins", "Ao12"))


def test_bests_and_pb_name_the_earlier_of_two_equal_times(cli, library):
    library.add(history(row(5, NOON + timedelta(days=1)), row(5, NOON)))
    (best,) = cli("bests", "--json").records
    assert best["id"] == library.find("pb:beginner")["id"] == library.runs()["id"].iloc[0]


def test_a_filter_on_time_gets_no_verdict_and_no_chance(cli, library):
    library.add(CAREERS["history only"]())
    (record,) = cli("progress", "--time", "3", "5", "--json").records
    assert (record["trend"]["verdict"], record["trend"]["change"]) == ("chosen by time", None)
    assert (record["record_chance"], record["split"]) == (None, None)
    assert all("chosen by their time" in record["findings"][topic] for topic in ("Trend", "Next record"))
    assert "chosen by their time" in " ".join(cli("progress", "--time", "3", "5").out.split())


def test_the_best_of_some_games_is_not_the_personal_best(cli, library):
    library.add(CAREERS["history only"]())

    def doubted(*filters):
        (record,) = cli("progress", "--json", *filters).records
        return "Your personal best may be faster" in record["findings"]["Next record"]

    assert doubted("--since", str(DAYS[1][1].date()))
    assert not doubted("--level", "beginner")


def test_progress_leaves_out_what_it_cannot_tell(cli, library):
    library.add(history(*(row(5, NOON + timedelta(days=n // 2, minutes=n % 2 * 20)) for n in range(24))))
    assert not re.search("cannot tell|no sign|Win rate|Sittings", cli("progress").out)


def test_the_real_careers_bests(cli, library, corpus):
    library.add(corpus / "career" / "stats_csv.csv")
    assert [record["time_s"] for record in cli("bests", "--json").records] == [1.05, 9.97, 38.39]
    assert "Sum of the three levels: 49.41 s" in cli("bests").out
    now = ss.trend(library.runs()).stages[-1]
    assert (f"{now.since:%Y-%m}", round(now.usual_s)) == ("2023-08", 51)
