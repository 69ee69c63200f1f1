import pytest

from speedstats.errors import SpeedstatsError
from speedstats.formats.rankings import SCORES
from speedstats.ranking import rank, read_ranking
from tests.formats.rankings.saved_forms import FORMS, HEAD, rows_of, saolei_page, site_page, text, workbook
from tests.formats.terminal import refused, shown


@pytest.fixture
def rows(samples):
    return rows_of(samples / "made_up_ranking.csv")


def read_form(form, rows):
    return read_ranking(*FORMS[form](rows), plus_one="plus one" in form)


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_a_table_gives_the_same_times_and_standing(rows, form):
    ranking = read_form(form, rows)
    read = sorted(zip(*(ranking.times[key].tolist() for key in SCORES), strict=True))
    assert read == sorted(tuple(map(float, row[2:])) for row in rows)
    standing = rank(ranking, [3, 20, 70])
    assert (standing.rank, standing.of, standing.overall.estimate, ranking.errors) == (26, 61, False, ())


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_the_real_cup_gives_8th_of_57(corpus, form):
    standing = rank(read_form(form, rows_of(corpus / "rankings/cup_2021.csv")), [1.05, 9.97, 38.39])
    assert (standing.total_s, standing.rank, standing.of) == (49.41, 8, 57)


@pytest.mark.parametrize("form", ["clean", "workbook", "page", "mhtml", "pasted", "pasted, no tabs"])
def test_names_are_kept_and_a_sound_table_has_no_warning(rows, form):
    ranking = read_form(form, rows)
    assert (ranking.names, ranking.warnings) == ([row[1] for row in rows], ())


def test_a_ranked_row_with_no_times_still_holds_its_place(rows):
    rows[3][2:] = [""] * 4
    standing = rank(text(rows), [3, 20, 70])
    assert (standing.rank, standing.of, standing.overall.estimate) == (26, 61, False)
    assert "line 5" in standing.ranking.warnings[0]


@pytest.mark.parametrize("separator", [",", " "])
def test_a_row_that_may_have_lost_its_expert_time_is_named(rows, separator):
    del rows[3][4]
    assert "line 5 has only three times" in read_ranking(text(rows, separator)).warnings[0]


@pytest.mark.parametrize("separator", [",", " "])
def test_a_cell_that_is_no_time_is_an_error_with_its_line(rows, separator):
    rows[3][4] = "soon"
    ranking = read_ranking(text(rows, separator))
    assert [error.place.split(",")[0] for error in ranking.errors] == ["line 5"]
    assert rank(ranking, [3, 20, 70]).rank == 26


def test_a_pasted_row_with_no_rank_is_not_dropped_silently(rows):
    rows[3][5] = "61.00"
    assert len(read_ranking(text([row[1:] for row in rows], " ", [])).errors) == 1


def test_a_row_of_averages_is_left_out_and_named(rows):
    ranking = read_ranking(text([*rows, ["", "Average", "3", "20", "70", "93"]]))
    assert len(ranking) == 60
    assert 'line 62, "Average"' in ranking.warnings[0]


def test_999_99_is_no_time_though_the_total_includes_it(rows):
    page = saolei_page([*rows, ["61", "Made-up novice", "9", "80", "998.99", "1087.99"]])
    last = read_ranking(page, plus_one=True).to_frame().iloc[-1]
    assert last[list(SCORES)].isna().tolist() == [False, False, True, True]


def test_a_title_that_says_nf_gives_a_hint_until_nf_is_given(rows, tmp_path):
    (tmp_path / "world_nf.xlsx").write_bytes(workbook(rows))
    for table in (text(rows, above="NF ranking\n"), site_page(rows, "No Flags"), tmp_path / "world_nf.xlsx"):
        assert "--nf" in shown(read_ranking(table).warnings[0])
        assert read_ranking(table, nf=True).warnings == ()


def test_ranks_that_are_not_of_the_total_are_ignored(rows):
    ranking = read_ranking(text([[str(900 - int(row[0])), *row[1:]] for row in rows]))
    assert rank(ranking, [3, 20, 70]).of == 61
    assert "do not follow" in ranking.warnings[0]


def test_a_lone_time_column_is_the_level_that_the_user_says():
    assert list(read_ranking(b"Name,Time\nA,50\n", level="expert").times) == ["expert"]
    assert list(read_ranking(b"Name,Summe\nA,50\n", columns={"total": "Summe"}).times) == ["total"]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"Name,Time\nA,50\n", "--level"),
        (b"Name,Total,Sum\nA,50,60\n", "--column total="),
        (b"Name,Expert\nA,3.5\n", "not times in seconds"),
        (b"<html><table></table></html>", "Webpage, Complete"),
        (b'{"players": [1]}', "not a ranking"),
        (b"nothing here", "no ranking"),
        (text([], head=HEAD), "no times"),
    ],
)
def test_a_table_that_cannot_be_used_says_what_settles_it(data, says):
    with refused(SpeedstatsError, match=says):
        read_ranking(data)


def test_a_table_may_be_one_column_with_decimal_commas():
    assert read_ranking(b"Total\n50,5\n60,25\n").times["total"].tolist() == [50.5, 60.25]


@pytest.mark.parametrize("tag", ["<div>", "<font>", "<b><center>"])
def test_tags_that_a_page_never_closes_lose_no_row(tag):
    rows = "".join(f"{tag}<tr><td>{tag}player {n}<td>{50 + n / 100:.2f}" for n in range(400))
    ranking = read_ranking(f"<html><table><tr><td>Name<td>Total{rows}</table>".encode())
    assert ranking.names == [f"player {n}" for n in range(400)]


def test_a_page_that_cannot_be_read_to_its_end_is_refused():
    page = "<table><tr><td>Name<td>Total<tr><td>a<td>50.00</table>" + "<table><tr><td>" * 400
    with pytest.raises(SpeedstatsError, match="line 1: the page cannot be read past here"):
        read_ranking(page.encode())


@pytest.mark.parametrize("label", ["Std dev", "STDEV.P", "Standard deviation:", "Minimum", "Count", "标准差"])
def test_a_row_of_statistics_is_left_out_and_named(label):
    ranking = read_ranking(f"Name,Expert\nAda,50\nBo,60\n{label},7.07\n".encode())
    assert ranking.names == ["Ada", "Bo"]
    assert f'line 4, "{label}"' in ranking.warnings[0]


@pytest.mark.parametrize(
    ("last_rows", "players"),
    [
        ("Min,14,50\nMax,15,60\nAverage,14.5,55", []),
        ("Min,13,45\nMax,20,70", ["Min", "Max"]),
        ("Min,14,55", ["Min"]),
        ("Max,20,70\nMin,14,50\nMax,20,70", ["Max"]),
        ("Max,14.5,55\nMax,15,60", ["Max"]),
    ],
)
def test_min_and_max_are_players_unless_they_repeat_the_others_times(last_rows, players):
    ranking = read_ranking(f"Name,Intermediate,Expert\nAda,15,50\nBo,14,60\n{last_rows}".encode())
    assert ranking.names == ["Ada", "Bo", *players]


def test_a_badge_after_a_linked_name_is_no_part_of_it():
    cells = ["<a href=1>赵一</a><span class=x>P</span>", "<a>小P</a>", "<b>Ada</b> <b>L</b>"]
    rows = "".join(f"<tr><td>{cell}<td>6{n}.00" for n, cell in enumerate(cells))
    assert read_ranking(f"<table><tr><td>Name<td>Total{rows}".encode()).names == ["赵一", "小P", "Ada L"]


@pytest.mark.parametrize(("listed", "of"), [("赵一P", 2), ("赵一 P", 2), ("赵一平", 3), ("AdaP", 3)])
def test_a_pasted_photo_mark_does_not_count_a_player_twice(listed, of):
    table = f"Name\tTotal\n{listed}\t60\nBo\t70\n".encode()
    assert rank(table, [3, 20, 70], names=["赵一", "Ada"]).of == of


@pytest.mark.parametrize("remark", ["<!-- -->", "<?php echo 1 ?>", "<!x>"])
def test_a_comment_in_a_cell_is_no_part_of_it(remark):
    cells = f"<td>{remark}Ada{remark} B<b></b></td><td>{remark}4{remark}5.5</td>"
    ranking = read_ranking(f"<table><tr><td>Name</td><td>Expert</td></tr><tr>{cells}</tr></table>".encode())
    assert (ranking.names, ranking.times["expert"].tolist()) == (["Ada B"], [45.5])
