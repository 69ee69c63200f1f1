import pytest

from speedstats.formats.rankings import read_page
from speedstats.formats.rankings.regular import read_regular


def test_the_quick_way_reads_what_the_careful_way_does(samples):
    text = (samples / "made_up_ranking.csv").read_text(encoding="utf-8")
    quick, careful = read_regular(text, {}, None), read_page(f'"Rank"{text[4:]}'.encode(), {}, None)
    assert (quick.lines, quick.names, quick.numbers) == (careful.lines, careful.names, careful.numbers)


@pytest.mark.parametrize("row", ["Average,55", "B,", "B,60,5", "60", "Name,Total", "'=B,60", "\nB,60"])
def test_a_row_that_needs_care_goes_the_careful_way(row):
    assert read_regular(f"Name,Total\nA,50\n{row}\n", {}, None) is None
