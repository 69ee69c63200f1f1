"""Rows with no time of day. The times are simulated, and as dense as a real Beginner career's."""

import random

import pytest

from tests.library.games import counts


def career(count, seed, digits=2):
    chance = random.Random(seed)
    return [round(chance.gauss(4, 0.8), digits) for _ in range(count)]


def table(times, *, day=None, player=None, between=","):
    extra = {"Date": day, "Player": player}
    heads, cells = ([text for pair in extra.items() if pair[1] for text in [pair[side]]] for side in (0, 1))
    rows = [["Level", "Time", *heads], *(["Beginner", f"{max(time, 1):g}", *cells] for time in times)]
    return "".join(between.join(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize("order", [list, sorted])
@pytest.mark.parametrize("day", [None, "2025-03-01"])
@pytest.mark.parametrize(("first", "second"), [(600, 600), (600, 5), (5, 600), (30, 30)])
def test_tables_with_no_game_in_common_share_none(library, first, second, day, order):
    library.add(table(order(career(first, 1)), day=day))
    assert counts(library.add(table(order(career(second, 2)), day=day))) == (second, 0, 0, 0)


@pytest.mark.parametrize("digits", [0, 2])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((0, 300), (0, 300)),
        ((0, 300), (0, 400)),
        ((100, 400), (0, 400)),
        ((0, 400), (0, 1)),
        ((0, 300), (260, 400)),
    ],
    ids=["saved again", "grown", "grown at the top", "an old copy", "the latest games"],
)
def test_tables_that_overlap_double_nothing(library, first, second, digits):
    times = career(400, 3, digits)
    library.add(table(times[slice(*first)]))
    library.add(table(times[slice(*second)], between=";"))
    assert len(library) == len({*range(*first), *range(*second)})


def test_a_table_that_grew_and_was_sorted_doubles_nothing(library):
    times = career(400, 4)
    library.add(table(times[:300]))
    assert counts(library.add(table(sorted(times)))) == (100, 0, 300, 0)


def test_two_tables_that_were_put_together_double_nothing(library):
    first, second = career(300, 5), career(300, 6)
    library.add(table(first), table(second))
    assert counts(library.add(table(first + second))) == (0, 0, 600, 0)


@pytest.mark.parametrize(
    ("players", "rivals"),
    [
        ((None, None), (True, False)),
        (("Player 1", "Player 2"), (True, True)),
        (("Ada", "Bo"), (False, False)),
    ],
)
def test_rows_of_different_people_never_match(library, players, rivals):
    for player, rival, between in zip(players, rivals, ",;", strict=True):
        library.add(table([5, 6, 7], day="2025-03-01", player=player, between=between), rival=rival)
    assert len(library) == 6


def test_short_tables_of_one_name_that_agree_here_and_there_share_nothing(library, tmp_path):
    for times in ([3, 4, 5, 6], [3, 5, 5, 4], [6, 4, 3, 6]):
        (tmp_path / "times.csv").write_bytes(table(times))
        assert counts(library.add(tmp_path / "times.csv")) == (4, 0, 0, 0)


def test_a_table_in_whole_seconds_that_was_sorted_doubles_nothing(library):
    times = career(300, 7, digits=0)
    library.add(table(times))
    assert counts(library.add(table(sorted(times)))) == (0, 0, 300, 0)


@pytest.mark.parametrize("day", [None, "2025-03-01 12:00:00"])
def test_a_rivals_table_that_was_sorted_and_grew_stays_theirs(library, tmp_path, day):
    path, times = tmp_path / "times.csv", career(31, 8)
    path.write_bytes(table(times[:30], day=day))
    library.add(path, rival="Bo")
    path.write_bytes(table(sorted(times), day=day))
    assert counts(library.add(path)) == (1, 0, 30, 0)
    assert [(one["player"], one["owner"], one["runs"]) for one in library.players()] == [("Bo", "rival", 31)]


def test_rows_that_were_given_away_stay_so_when_their_table_is_sorted(library, tmp_path):
    path, times = tmp_path / "times.csv", career(30, 9)
    path.write_bytes(table(times))
    library.give(*library.add(path).ids[:3], rival="Bo")
    path.write_bytes(table(sorted(times)))
    assert counts(library.add(path)) == (0, 0, 30, 0)
    assert len(library.runs(mine=True)) == 27
