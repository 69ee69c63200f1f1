"""Drills that remember: what is stored, what comes back when, and each pattern's history."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

import speedstats as ss
from speedstats.coaching.drills import choice
from speedstats.coaching.drills.due import Due, Memory, memory_of, positions_for
from speedstats.coaching.drills.memory import cards, histories, is_slow
from speedstats.coaching.drills.practice import prepare
from speedstats.coaching.drills.rounds import AimRound, tally
from speedstats.coaching.drills.trainers import TARGETS, new_trail
from speedstats.filters import Filters
from speedstats.library.practice import Round, Sheet, Spot, read_rounds
from speedstats.playing.messages import Answer
from speedstats.ui.scope import Scope
from tests.coaching.players import games
from tests.coaching.test_drills import WALL, WIN
from tests.support import at, left, run_of

START = datetime(2025, 1, 1, 20, tzinfo=UTC)
SPOT = Spot("id", 3, 0, "misread", 1.0)


def answer(day, right=True, *, ms=1000, slow=False, spot=SPOT, lesson="1-2-1", turn=0):
    return Round(START + timedelta(day), lesson, right, ms, slow, spot, turn)


def due_day(*rounds):
    (card,) = cards(rounds).values()
    return card.due and (card.due - START.date()).days


def test_a_missed_position_comes_back_at_growing_intervals_until_it_is_learned():
    rounds, days = [answer(0, False)], []
    while (day := due_day(*rounds)) is not None:
        days.append(day)
        rounds.append(answer(day))
    assert days == [0, 1, 4, 11, 32]
    assert Memory(rounds, frozenset({"id"})).due(date(2026, 1, 1)) == Due(0, None, 0, 0, learned=1)


def test_a_miss_or_a_slow_answer_starts_again_and_an_early_answer_moves_nothing():
    rounds = [answer(0, False), answer(0), answer(1)]
    assert due_day(*rounds, answer(2), answer(3)) == 4
    assert due_day(*rounds, answer(2, False)) == due_day(*rounds, answer(2, slow=True)) == 2
    assert cards([answer(0), answer(0, False, spot=None)]) == {}


def test_slow_is_beside_the_players_own_answers():
    earlier = [answer(0)] * 5 + [answer(0, ms=90, spot=None), answer(0, False, ms=90)] * 9
    assert [is_slow(ms, earlier) for ms in (1400, 1600)] == [False, True]
    assert [is_slow(ms, []) for ms in (1600, 4100)] == [False, True]


def test_a_pattern_has_its_accuracy_and_time_by_day():
    rounds = [answer(0, False), answer(0, ms=3000), answer(2, ms=1000), answer(2, False, lesson="1-1")]
    first, second = histories(rounds)
    assert [(one.accuracy, one.usual_ms) for one in first.days.values()] == [(0.5, 3000), (1, 1000)]
    assert (first.in_all.rounds, first.in_all.usual_ms, second.in_all.usual_ms) == (3, 2000, None)


def test_a_single_number_is_one_pattern_in_the_summary_and_the_history(library, cli, site):
    lessons, sheet = ("full number", "satisfied number"), Sheet(library.disk)
    for day, lesson in enumerate(lessons):
        sheet.add(answer(day, lesson=lesson))
    (pattern,) = cli("practice", "--json").records[0]["patterns"]
    assert (pattern["pattern"], pattern["rounds"]) == ("single number", 2)
    assert cli("practice").out.count("single number") == 1
    for shown in (cli("practice", "--details").out, site.fetch("/drill/history").text):
        assert shown.count("single number") == 2  # its row, and the heading of its days
    assert tally([Answer(False, "", "", [], [], 1, lesson) for lesson in lessons])[-1][2] == "single number"


@pytest.fixture
def missed(library):
    library.add(run_of(["*.*..", ".....", "....."], at(0, left(4, 2)), at(900, left(0, 0))))
    (drill,) = positions_for(Scope(library), "losses", 1, random.Random(0)).drills
    Sheet(library.disk).add(answer(0, False, spot=drill.spot, turn=5))
    return drill


def test_it_comes_back_lying_neither_as_in_the_game_nor_as_last_time(library, missed):
    again = [positions_for(Scope(library), "due", 9, random.Random(seed)).drills[0] for seed in range(40)]
    assert {drill.position.turn for drill in again} == {1, 2, 3, 4, 6, 7}
    assert len({drill.position.board for drill in again}) == 6
    assert {(drill.spot, drill.original_ms) for drill in again} == {(missed.spot, 900)}


def test_what_is_due_comes_first_unless_a_seed_asks_for_the_same_positions(library, missed):
    assert [prepare(Scope(library), None, 5, seed).asked["kind"] for seed in (None, 7)] == ["due", None]


def test_rounds_outlast_a_rebuild_and_a_lost_table(library, missed):
    before = ss.practice(library)
    library.disk.table.unlink()
    assert library.rebuild() == []
    assert ss.practice(library) == before
    assert (before.due.today, before.patterns[0].in_all.rounds) == (1, 1)


def test_a_removed_or_filtered_game_is_not_due_and_its_history_stays(library, missed):
    assert memory_of(Scope(library, Filters("expert"))).due().today == 0
    library.remove("last")
    assert (ss.practice(library).due.today, len(ss.practice(library).patterns)) == (0, 1)


def test_importing_the_librarys_folder_leaves_the_rounds_alone(library, missed):
    (error,) = library.add(library.folder.parent).errors
    assert "there are no replays here" in str(error)


def test_a_damaged_line_costs_one_round_and_is_named(library, cli):
    sheet = Sheet(library.disk)
    for day in range(3):
        sheet.add(answer(day))
    (path,) = library.disk.practice.iterdir()
    lines = path.read_bytes().splitlines()
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([lines[0], lines[1][:20] + b"\xff", b"", lines[2]]))
    result = cli("practice", "--json")
    assert [day["day"] for day in result.records[0]["patterns"][0]["days"]] == ["2025-01-01", "2025-01-03"]
    assert path.name in result.err
    assert "line 2" in result.err


def test_a_round_is_not_asked_for_the_librarys_version(library):
    sheet = Sheet(library.disk)
    for day in range(2):
        sheet.add(answer(day))
    (path,) = library.disk.practice.iterdir()
    path.write_bytes(path.read_bytes().replace(b"{", b'{"version":99,', 1))
    assert read_rounds(library.disk) == ([answer(0), answer(1)], [])


def test_a_round_that_could_not_be_written_comes_along_with_the_next(library):
    library.folder.mkdir()
    library.disk.practice.write_text("in the way", encoding="utf-8")
    sheet = Sheet(library.disk)
    with pytest.raises(ss.SpeedstatsError):
        sheet.add(answer(0))
    library.disk.practice.unlink()
    sheet.add(answer(1))
    assert read_rounds(library.disk) == ([answer(0), answer(1)], [])


def test_a_pattern_gives_only_the_pauses_at_it(library):
    library.add(run_of(WALL, *WIN))
    pattern = ss.review(library.read("last")).moves[0].pattern
    found = [positions_for(Scope(library), kind, 5, random.Random(0)) for kind in (pattern, "1-2-2-1")]
    assert [(len(one.drills), one.why_none) for one in found] == [(1, None), (0, "no_such_pause")]


def test_a_needless_guess_that_came_off_is_drilled(library):
    library.add(games(2, needless_guess_rate=0.2, lucky=True))
    chosen = positions_for(Scope(library), "guesses", 2, random.Random(0)).drills
    assert [(one.spot.cause, one.position.least_risk) for one in chosen] == [("lucky", 0)] * 2
    assert choice.from_guess(ss.review(run_of(WALL, *WIN)), "id", random.Random(0)) is None


def test_a_trail_is_timed_from_its_first_cell_and_ends_at_a_miss():
    for trail in (new_trail(random.Random(seed)) for seed in range(50)):
        playing = AimRound(trail)
        answers = [playing.step(900 + 200 * n, ss.EventType.LEFT, cell) for n, cell in enumerate(trail.cells)]
        assert answers[:-1] == [None] * (TARGETS - 1)
        assert (answers[-1].right, answers[-1].ms) == (True, 200)
        assert not AimRound(trail).step(0, ss.EventType.LEFT, trail.cells[1]).right
