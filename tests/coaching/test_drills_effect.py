"""Did it work? Simulated players who changed, and who did not."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count as counting
from itertools import islice

import numpy as np
import pytest
from msgspec import structs

import speedstats as ss
from speedstats.analysis.headings import HEADINGS
from speedstats.coaching.drills.practice import KINDS
from speedstats.coaching.effect import Periods, Win, effect
from speedstats.coaching.focus import choices_of
from speedstats.coaching.trainings import TRAININGS
from speedstats.library.practice import write_choices
from speedstats.playing.ways import WAYS
from tests.coaching.players import FLAWLESS
from tools.did_it_work import changes_told, false_alarms, pool
from tools.simulator import Player, simulate


def wins(values, first_day=0, a_day=1):
    return [
        Win(value, 1, date(2025, 1, 1) + timedelta(first_day + n // a_day)) for n, value in enumerate(values)
    ]


def around(mean, count=20):
    return wins([mean - 1, mean + 1] * (count // 2))


def test_the_games_that_chose_the_figure_are_never_its_baseline():
    found = effect(Periods(around(10), around(15), around(10)))
    assert (found.verdict, found.before, found.since) == ("no_change_yet", 10, 10)
    found = effect(Periods([], around(15), around(10, 10) + around(7, 10)))
    assert (found.verdict, found.before, found.since, found.topped_up) == ("better", 10, 7, 10)


def test_a_gain_from_before_the_choice_is_not_its_effect():
    found = effect(Periods(around(15), around(10), around(10)))
    assert (found.verdict, found.not_new) == ("no_change_yet", True)


def test_a_sure_loss_is_called_worse_unless_it_came_before_the_choice():
    verdicts = [effect(Periods(around(5), around(chosen), around(13))).verdict for chosen in (6, 13)]
    assert verdicts == ["worse", "no_change_yet"]


def test_wins_with_no_occasion_for_the_figure_do_not_count():
    found = effect(Periods(around(10), [], around(5, 8) + [Win(0, 0, date(2025, 2, 1))] * 9))
    assert (found.verdict, found.wins_since) == ("too_few_games", 8)
    assert effect(Periods([], [], [])).before is None


def test_a_good_day_is_not_a_gain():
    rng = np.random.default_rng(0)

    def days(count):
        return wins(np.repeat(rng.normal(size=count), 10) + rng.normal(size=10 * count), a_day=10)

    assert sum(effect(Periods(days(3), days(10), days(2))).verdict == "better" for _ in range(300)) <= 15


def test_at_most_one_in_twenty_who_did_not_change_is_ever_told_of_a_change():
    unchanged = pool(Player(lucky=True), range(80), "beginner")
    assert false_alarms(unchanged, earlier=0, choosing=20, later=40, players=100) <= 0.05
    assert changes_told(unchanged, unchanged, 30, players=100) <= 0.05


def played(count, start, rate, seed=0):
    """Wins with flags: on a small board, some need none."""
    player, seeds = replace(FLAWLESS, wasted_click_rate=rate, lucky=True), counting(seed)
    runs = (simulate("beginner", player, n, started_at=start + timedelta(minutes=n % 100)) for n in seeds)
    return list(islice((run for run in runs if ss.analyze(run).play_style == "FL"), count))


@pytest.mark.parametrize(
    ("rate", "verdict", "said"),
    [(0.05, "better", "Better"), (0.4, "no_change_yet", "No change yet"), (1, "worse", "Worse")],
)
def test_a_planted_gain_is_better_in_a_library_and_no_gain_is_not(library, cli, rate, verdict, said):
    library.add(played(30, datetime(2025, 1, 1), 0.4))
    chosen = cli("practice", "--work-on", "wasted_clicks", "--games", 12, "--json").records[0]["working_on"]
    # Of the 18 that did not choose it, two are far slower than the rest.
    assert (chosen["verdict"], chosen["wins_before"], chosen["since"]) == ("too_few_games", 16, None)
    (focus,) = choices_of(library)
    write_choices(library.disk, [structs.replace(focus, at=datetime(2025, 2, 1).astimezone())])
    library.add(played(20, datetime(2025, 3, 1), rate, seed=100))
    library.rebuild()
    found = ss.practice(library).worked.effect
    assert (found.verdict, found.before, found.wins_since) == (verdict, chosen["before"], 19 + (rate == 1))
    assert cli("coach").out.startswith(f"Did it work? {said}")
    assert all("topic" in record for record in cli("coach", "--json").records)
    stopped = cli("practice", "--stop", "--json").records[0]
    assert (stopped["working_on"], [one["verdict"] for one in stopped["earlier"]]) == (None, [verdict])


def test_a_second_click_changes_nothing_and_a_wrong_one_can_be_taken_back(library):
    library.add(played(1, datetime(2025, 1, 1), 0))
    chosen = []
    for figure in ("path", "path", "pauses", "path"):
        ss.work_on(figure, library=library)
        chosen.append(ss.practice(library).worked.focus)
    assert chosen[0] == chosen[1] == chosen[3] != chosen[2]
    assert [one.focus.figure for one in ss.practice(library).earlier] == ["pauses"]


def test_every_heading_that_is_a_habit_has_something_that_trains_it():
    assert set(TRAININGS) == set(HEADINGS) - {"start", "click_mix"}
    assert all(kind in (WAYS if place == "play" else KINDS) for place, kind in TRAININGS.values())


def test_a_choice_that_cannot_be_followed_is_refused_and_a_damaged_one_spares_the_coach(library, cli):
    assert "no replay" in cli("practice", "--work-on", "path").err
    library.add(played(1, datetime(2025, 1, 1), 0))
    assert "wasted_chord" in cli("practice", "--work-on", "luck").err
    ss.work_on("path", library=library)
    assert "First win 10 more games in your usual way." in cli("practice").out
    (library.disk.practice / "choices.json").write_text("{", encoding="utf-8")
    result = cli("coach")
    assert (result.status, "choose again" in result.err) == (0, True)
    assert cli("practice", "--work-on", "path").status == 0
