from datetime import datetime, timedelta

import pytest

from tests.library.games import CLOCKLESS, NOON, counts, history, row, stored, win

ITS_ROW = row(2, clicks=2)


@pytest.mark.parametrize("order", [1, -1], ids=["row first", "replay first"])
@pytest.mark.parametrize("clock", [CLOCKLESS, datetime(2099, 1, 1)])
def test_a_replay_with_an_impossible_date_joins_its_row_and_takes_its_date(library, order, clock):
    first, second = [history(ITS_ROW), win(2, clock)][::order]
    (id,) = library.add(first).ids
    assert counts(library.add(second)) == (0, 1, 0, 0)
    assert counts(library.add(first, second)) == (0, 0, 2, 0)
    before = stored(library)
    assert (list(before), before[id]["started_at"], library.read(id).started_at) == ([id], NOON, NOON)
    library.disk.table.unlink()
    assert stored(library) == before


def test_they_meet_in_one_import(library):
    assert counts(library.add(win(2, CLOCKLESS), history(ITS_ROW))) == (1, 1, 0, 0)


@pytest.mark.parametrize(
    ("rows", "clock", "rival"),
    [
        ([row(2, clicks=3)], CLOCKLESS, False),
        ([row(2, clicks=2, bbbv=3)], CLOCKLESS, False),
        ([row(2.01, clicks=2)], CLOCKLESS, False),
        ([ITS_ROW, row(2, NOON + timedelta(days=9), clicks=2)], CLOCKLESS, False),
        ([ITS_ROW, row(2, NOON + timedelta(days=9), clicks=2)], CLOCKLESS.replace(hour=12, minute=0), False),
        ([ITS_ROW], datetime(2015, 1, 1), False),
        ([ITS_ROW], CLOCKLESS, True),
    ],
    ids=["clicks", "3BV", "time", "two rows", "two at its time of day", "possible date", "rival"],
)
def test_anything_less_is_another_game(library, rows, clock, rival):
    library.add(history(*rows))
    assert counts(library.add(win(2, clock), rival=rival)) == (1, 0, 0, 0)


def test_of_several_rows_it_is_the_one_with_its_time_of_day(library):
    evening = NOON + timedelta(days=9, hours=7)
    library.add(history(ITS_ROW, row(2, evening, clicks=2)))
    assert counts(library.add(win(2, datetime(2002, 1, 1, 19)))) == (0, 1, 0, 0)
    assert library.find("last", with_replay=True)["started_at"] == evening


def test_two_stored_runs_that_are_joined_keep_both_ids(library):
    ids = library.add(history(ITS_ROW)).ids + library.add(win(2, CLOCKLESS), rival=True).ids
    library.mark_mine("Simulated Ada")
    assert counts(library.add(win(2, CLOCKLESS))) == (0, 0, 1, 0)
    library.disk.table.unlink()
    assert (len(library), library.find(ids[0])) == (1, library.find(ids[1]))
    library.remove(ids[0])
    library.restore(ids[1])
    assert len(library) == 1


def test_without_its_row_the_replay_has_its_own_date_again(library):
    library.add(history(ITS_ROW))
    library.add(win(2, CLOCKLESS))
    library.undo_import(1)
    assert library.find("last")["started_at"] == CLOCKLESS
    assert counts(library.add(history(ITS_ROW))) == (0, 1, 0, 0)
