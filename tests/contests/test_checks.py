"""Our own simulated games, forged in each way."""

import re
from collections import Counter
from datetime import timedelta

import pytest

import speedstats as ss
from speedstats.formats.provenance import stamped_ms
from tests.contests.entries import (
    RULES,
    cup,
    found,
    game,
    lasting,
    mirrored,
    sped_up,
    transposed,
    with_real_mouse,
)
from tests.formats.evf_files import RECORDS, START_US, evf
from tests.library.games import NOON, as_bytes
from tools.encoders import avf


@pytest.fixture
def checked(tmp_path):
    """The findings, when Ada sends these beside two honest games, and Bo sends his own."""

    def check(*games, bo=(), rules="", **options):
        entries, file = cup(
            tmp_path, ada=[game(1), game(2), *games], bo=[game(8, "Bo G1"), game(9, "Bo G1"), *bo]
        )
        file.write_text(rules + RULES, encoding="utf-8")
        check.contest = ss.contest(entries, rules=file, token="G1", **options)
        return found(check.contest)

    return check


def evidence(checked):
    return next(f.to_dict()["evidence"] for placed in checked.contest.entrants for f in placed.findings)


def test_honest_games_pass(checked):
    assert checked(game(3), game(4, "g1 ADA"), game(5, "Ada Ｇ１")) == []


@pytest.mark.parametrize("name", ["expert_nf_won.avf", "intermediate_fl_won.rmv", "beginner_nf_won.mvf"])
def test_a_sample_that_is_sped_up_fivefold_is_marked(checked, samples, name):
    run = with_real_mouse(ss.read(samples / name)).replace(player="Ada G1")
    assert checked(run) == []
    assert checked(sped_up(run, 5)) == [("too_fast", "ada.zip!3.avf")]


def test_a_slow_game_that_is_sped_up_shows_in_its_short_presses(checked):
    run = game(3)
    events = run.events
    thinking = 2000 * (events.type == ss.EventType.LEFT_DOWN).cumsum()
    slow = run.replace(events=ss.Events(events.t_ms + thinking - 2000, events.type, events.x, events.y))
    assert checked(slow) == []
    assert checked(sped_up(slow, 5)) == [("too_fast", "ada.zip!3.avf")]
    assert evidence(checked)["what"] == "presses"


def test_a_game_copied_under_another_name_marks_both(checked):
    assert checked(bo=[game(1, "Bo G1")]) == [("same_game", "ada.zip!1.avf"), ("same_game", "bo.zip!3.avf")]


@pytest.mark.parametrize("turn", [mirrored, transposed, lambda run: mirrored(transposed(run))])
def test_a_board_is_known_when_it_is_turned_or_mirrored(checked, turn):
    assert checked(bo=[turn(game(1, "Bo G1"))]) == [
        ("same_board", "ada.zip!1.avf"),
        ("same_board", "bo.zip!3.avf"),
    ]
    assert evidence(checked)["turned"]


def test_a_board_played_twice_in_one_entry_is_marked(checked):
    again = lasting(game(1, started_at=NOON), 20)
    assert checked(again) == [("same_board", "ada.zip!1.avf"), ("same_board", "ada.zip!3.avf")]
    assert not evidence(checked)["turned"]


def test_a_game_sent_twice_counts_once_and_by_the_copy_with_the_token(checked):
    fast = sped_up(game(3), 1.01)
    assert checked(fast.replace(player="Ada"), fast) == [("sent_twice", "ada.zip!3.avf")]
    assert len(checked.contest.find("ada.zip!4.avf")[0].games) == 3


def test_other_names_are_told_once_for_the_entry(checked):
    assert checked(game(3), game(4, "Cy G1"), game(5, "Cy G1")) == [("several_names", "ada.zip!4.avf")]
    assert evidence(checked) == {"player": "Ada G1", "names": ["Cy G1"]}


def test_a_false_time_is_marked_and_never_used(checked):
    forged = re.sub(rb"T\d+\.\d\d\]", b"T2.00]", avf(lasting(game(3), 50)))
    assert checked(forged) == [("false_time", "ada.zip!3.avf")]
    assert evidence(checked) == {"claimed_s": 1, "time_s": 50}
    assert all(one.time_s > 1 for placed in checked.contest.entrants for one in placed.counted)


def test_a_false_3bv_is_marked(checked):
    assert checked(re.sub(rb"\|B\d+T", b"|B99T", avf(game(3)))) == [("false_bbbv", "ada.zip!3.avf")]


@pytest.mark.parametrize(("end", "marked"), [(b"20:1100", False), (b"20:1101", True), (b"19:8899", True)])
def test_stamps_may_be_100_ms_from_the_length(checked, end, marked):
    forged = avf(lasting(game(3), 20)).replace(b"15:00:20:000|", b"15:00:" + end + b"|")
    assert checked(forged) == [("stamps", "ada.zip!3.avf")] * marked


def test_a_game_may_run_over_midnight(checked):
    assert checked(game(3, started_at=NOON.replace(day=31, hour=23, minute=59, second=59))) == []


def test_an_evf_has_stamps_too():
    older = evf(3).replace(b"\x000\x00PL", b"\x00%d\x00PL" % (START_US + 2_000_000))
    spans = [stamped_ms("evf", data, ss.read(data).started_at) for data in (evf(4), older, evf(3))]
    assert spans == [1250, 2000, None]


def test_games_that_overlap_are_both_marked(checked):
    during = game(3, started_at=game(1).started_at + timedelta(seconds=1))
    assert checked(during) == [("overlap", "ada.zip!1.avf"), ("overlap", "ada.zip!3.avf")]


def test_a_game_with_no_mouse_movement_is_marked(checked):
    clicks = ss.Events.of(event for event in game(3).events if event[1] != ss.EventType.MOVE)
    assert checked(game(3, events=clicks)) == [("few_events", "ada.zip!3.avf")]


@pytest.mark.parametrize("format", ["json", "rawvf", "evf"])
def test_a_text_or_a_converted_file_is_marked(checked, format):
    assert checked(as_bytes(game(3), format)) == [("editable", "ada.zip!3.avf")]


def test_the_rules_say_which_programs_and_modes_are_allowed(checked):
    other = as_bytes(game(3, program="Other", game_mode="no_guess"))
    assert [check for check, _ in checked(other, rules='programs = ["arbiter"]\n')] == [
        "editable",
        "mode",
        "program",
    ]
    assert [check for check, _ in checked(other, rules='modes = ["standard", "no_guess"]\n')] == ["editable"]


def test_a_game_without_the_token_is_left_out(checked):
    assert checked(game(3, "Ada")) == [("no_token", "ada.zip!3.avf")]


def test_dates_are_checked_only_when_given_and_the_last_day_counts(checked):
    early, late = (game(n, started_at=NOON + timedelta(days=days)) for n, days in ((3, -1), (4, 1)))
    assert checked(early, late) == []
    outside = [("outside_dates", "ada.zip!3.avf"), ("outside_dates", "ada.zip!4.avf")]
    assert checked(early, late, since="2025-03-01", until="2025-03-01") == outside


def assert_no_check_marks_one_in_a_hundred(path):
    entrants = ss.contest(path).entrants
    marks = Counter(finding.check for placed in entrants for finding in placed.findings)
    assert max(marks.values()) < sum(len(placed.games) for placed in entrants) / 100
    assert marks.keys() <= {"stamps", "overlap", "several_names", "too_few_games"}


def test_no_check_marks_one_in_a_hundred_real_games(corpus):
    """test_scoring.py asks the same of the cup."""
    assert_no_check_marks_one_in_a_hundred(corpus / "career")


def test_a_stated_win_that_is_none_is_marked(checked):
    assert ("false_win", "ada.zip!3.avf") in checked(evf(4, RECORDS[:-1], name=b"Ada G1"))
