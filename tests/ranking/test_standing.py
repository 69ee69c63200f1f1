import pytest
from lxml import html

from speedstats import SpeedstatsError, rank

HEAD = b"Name,Beginner,Intermediate,Expert\n"
TABLE = HEAD + b"A,2,15,53\nB,5,20,75\nC,5,19,76\nD,6,30,90\n"
SPARSE = b"Rank,Total\n1,40\n10,50\n100,80\n2000,300\n"


def shown(standing):
    return html.fromstring(standing._repr_html_())


def sentences(standing):
    return {topic.text: topic.getnext().text for topic in shown(standing).iter("dt")}


def headline(standing):
    return shown(standing).find_class("lead")[0].text


@pytest.mark.parametrize(
    ("times", "place", "below"),
    [
        ((6, 20, 74), 2, (3, "B")),
        ((6, 19, 75), 2, (3, "B")),
        ((5, 20, 75), 2, (2, "B")),
        ((4, 21, 75), 3, (4, "C")),
        ((4, 19, 77), 4, (5, "D")),
    ],
)
def test_equal_sums_go_to_the_better_expert_then_intermediate(times, place, below):
    overall = rank(TABLE, times).overall
    assert (overall.rank, (overall.below.rank, overall.below.name)) == (place, below)


def test_players_who_tie_share_a_rank():
    assert rank(b"Name,Total\nA,50\nB,50\n", [2, 15, 53]).overall.above.rank == 1


def test_the_gaps_are_to_the_player_above_and_the_round_time():
    place = rank(TABLE, [3, 20, 70.5]).overall
    assert (place.rank, place.of, place.percentile) == (2, 5, 75)
    assert (place.next_place.gap_s, place.round_time.time_s, place.round_time.gap_s) == (23.5, 90, 3.5)


def test_a_level_lags_even_when_all_three_beat_the_neighbours():
    assert rank(TABLE, [1, 14, 30]).lagging_level == "intermediate"


def test_a_missing_level_gives_level_ranks_and_says_why_there_is_no_total():
    standing = rank(TABLE, [1, None, 80])
    assert (standing.total_s, standing.rank) == (None, None)
    assert {level: place.rank for level, place in standing.levels.items()} == {"beginner": 1, "expert": 4}
    assert "no time for Intermediate" in standing.notes[0]


def test_a_player_in_the_table_is_not_counted_twice():
    standing = rank(TABLE, [3, 20, 70], names=["a"])
    assert (standing.rank, standing.of) == (1, 4)


def test_the_only_player_has_no_percentile():
    assert rank(HEAD + b"A,2,15,53\n", [3, 20, 70], names=["A"]).overall.percentile is None


def test_a_rank_between_sparse_points_is_called_an_estimate():
    standing = rank(SPARSE, [1, 10, 34])
    assert (standing.rank, standing.of, standing.overall.rank_range) == (6, 2001, (2, 10))
    said = sentences(standing)
    assert said["Next place"] == "Beat about 44.44 s. You need to be about 0.56 s faster."
    assert said["Your place"] == "You are ahead of about 99.7% of the other players."
    assert "about number 6 of 2,001" in headline(standing)
    assert "between 2 and 10" in shown(standing).find(".//details").text_content()


def test_beating_the_first_of_a_sparse_table_is_no_estimate():
    said = sentences(rank(SPARSE, [1, 10, 31]))
    assert said["Sub-40"] == "You need to be 2.00 s faster. You would then be number 1."


def test_a_round_time_that_gains_no_place_says_so():
    assert "still be number 2" in sentences(rank(TABLE, [3, 20, 70]))["Sub-90"]


def test_a_sparse_row_with_no_rank_is_still_a_player():
    assert rank(SPARSE + b",44\n", [1, 10, 34]).overall.above.time_s == 44


@pytest.mark.parametrize(("expert", "text"), [(19, "100%"), (34, "99.9%"), (239, "0.1%"), (389, "0%")])
def test_a_percentile_is_all_or_none_only_when_it_is(expert, text):
    standing = rank(b"Rank,Total\n1,40\n2,50\n9999,200\n10000,300\n", [1, 10, expert])
    assert sentences(standing)["Your place"] == f"You are ahead of {text} of the other players."


@pytest.mark.parametrize("times", [[1, 2], [1, 2, "soon"], [0, 10, 40], [-1, 10, 40]])
def test_what_is_not_three_times_is_refused(times):
    with pytest.raises(ValueError) as refusal:
        rank(TABLE, times)
    assert isinstance(refusal.value, SpeedstatsError)


@pytest.mark.parametrize("times", ["159", {"9x9": 2}, {"custom": 2}])
def test_times_that_would_be_misread_are_refused(times):
    with pytest.raises(ValueError) as refusal:
        rank(TABLE, times)
    assert isinstance(refusal.value, SpeedstatsError)


def test_ahead_of_a_later_page_the_rank_is_only_a_bound():
    standing = rank(b"Rank,Total\n30,90\n31,95\n", [1, 7, 25])
    assert "number 30 of 32 in ranking, or better" in headline(standing)
    said = sentences(standing)
    assert said["Your place"] == "You are ahead of at least 6% of the other players."
    assert "Sub-30" not in said


@pytest.mark.parametrize(("yours", "of"), [("MURANSKI", 2), ("ﾊﾞﾙ", 2), ("ハル", 3)])
def test_a_name_is_yours_in_another_spelling_but_not_with_another_letter(yours, of):
    assert rank("Name,Total\nMurański,50\nバル,60\n".encode(), [3, 20, 70], names=[yours]).of == of


def test_likely_slips_are_pointed_out():
    assert "must be Beginner, Intermediate, Expert" in rank(TABLE, [70, 20, 3]).notes[0]
    assert "does not have the name Z" in rank(TABLE, [3, 20, 70], names=["Z"]).notes[0]


def test_a_notebook_shows_the_standing_and_keeps_a_name_as_text():
    page = rank(b"Name,Total\n<b>Ada,60\n", [3, 20, 70])._repr_html_()
    assert "You would be number 2 of 2" in page and "&lt;b&gt;Ada" in page
