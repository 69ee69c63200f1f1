import pytest

import speedstats as ss
from speedstats.coaching.drills import reviews
from speedstats.filters import Filters
from tests.coaching.players import games


@pytest.fixture
def rows(library):
    for run in games(3, "beginner"):
        library.add(run)
    return library.select(Filters()).to_pylist()[::-1]


def test_the_reviews_come_back_from_the_click_table_in_order(library, rows):
    expected = [(row, ss.review(library.read(row["id"])).moves) for row in rows]
    assert list(reviews.stored_reviews(library, rows)) == expected


def test_a_history_row_cannot_be_reviewed(library, tmp_path):
    (tmp_path / "own.csv").write_text("date,level,time,3bv\n2024-01-02 10:00,expert,80.5,150\n")
    library.add(tmp_path / "own.csv")
    with pytest.raises(ss.SpeedstatsError, match="no replay"):
        list(reviews.stored_reviews(library, [library.find("last")]))
