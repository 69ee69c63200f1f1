import pytest

import speedstats as ss
from speedstats.coaching import reviews
from speedstats.filters import Filters
from tests.coaching.players import games


@pytest.fixture
def rows(library):
    for run in games(3, "beginner"):
        library.add(run)
    return library.select(Filters()).to_pylist()[::-1]


def fresh(library, rows):
    return [(row, ss.review(library.read(row["id"])).moves) for row in rows]


def test_reviews_come_in_order_and_are_not_made_twice(library, rows, monkeypatch):
    expected, told = fresh(library, rows), []
    assert list(reviews.stored_reviews(library, rows, lambda *counts: told.append(counts))) == expected
    assert told == [(1, 3), (2, 3), (3, 3)]
    monkeypatch.setattr(reviews, "judge", lambda _: pytest.fail("reviewed again"))
    assert list(reviews.stored_reviews(library, rows)) == expected


def test_a_damaged_cache_costs_only_time(library, rows):
    expected = list(reviews.stored_reviews(library, rows))
    cut, flipped, empty = library.disk.cache.glob("reviews-*/*")
    cut.write_bytes(cut.read_bytes()[:-2])
    flipped.write_bytes(flipped.read_bytes()[::-1])
    empty.write_bytes(b"")
    assert list(reviews.stored_reviews(library, rows)) == expected


def test_an_unwritable_cache_costs_only_time(library, rows):
    library.disk.cache.write_bytes(b"a file where the folder should be")
    assert list(reviews.stored_reviews(library, rows)) == fresh(library, rows)


def test_a_history_row_cannot_be_reviewed(library):
    with pytest.raises(ss.SpeedstatsError, match="no replay"):
        list(reviews.stored_reviews(library, [{"id": "abc", "replay": None}]))
