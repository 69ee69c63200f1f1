import pytest

from speedstats import SpeedstatsError, rank, read_ranking
from tests.formats.rankings.saved_forms import FORMS, HEAD, rows_of, saolei_page, site_page, text, workbook
from tests.formats.terminal import refused

SCORES = ("beginner", "intermediate", "expert", "total")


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
def test_a_row_that_lost_its_expert_time_or_its_total_is_read_by_its_rank(rows, separator):
    whole = [[float(time) for time in row[4:]] for row in rows]
    del rows[3][4], rows[9][5]
    ranking = read_ranking(text(rows, separator))
    assert ranking.to_frame()[["expert", "total"]].to_numpy().tolist() == whole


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


def test_a_title_that_says_nf_is_asked_about(rows, tmp_path):
    (tmp_path / "world_nf.xlsx").write_bytes(workbook(rows))
    for table in (text(rows, above="NF ranking\n"), site_page(rows, "No Flags"), tmp_path / "world_nf.xlsx"):
        with refused(SpeedstatsError, match="title says NF.*--nf / --all-styles"):
            read_ranking(table)
        assert read_ranking(table, nf=True).nf and not read_ranking(table, all_styles=True).nf


def test_ranks_that_follow_no_times_are_asked_about(rows):
    table = text([[str(900 - int(row[0])), *row[1:]] for row in rows])
    with refused(SpeedstatsError, match="do not follow.*--ignore-ranks") as refusal:
        read_ranking(table)
    assert "ignore_ranks=True" in refusal.value.__notes__[0]
    assert rank(read_ranking(table, ignore_ranks=True), [3, 20, 70]).of == 61


def test_ranks_of_one_level_need_no_question():
    ranking = read_ranking(b"Rank,Name,Beg,Int,Exp\n1,A,9,30,50\n2,B,1,15,55\n3,C,1,9,56\n")
    assert ranking.ranks is None and "follow the Expert times" in ranking.warnings[0]


@pytest.mark.parametrize(
    ("row", "cause", "plus_one", "total"),
    [
        ("Bo,3,20,70,39", "not the sum", False, 39),
        ("Bo,3,,70,39", "not the sum", False, 39),
        ("Bo,3,20,93", "only three times", False, 116),
        ("Bo,0.5,20,70,90.5", "may add none", True, 87.5),
    ],
)
def test_an_odd_row_is_ranked_only_once_the_user_has_answered(row, cause, plus_one, total):
    table = f"Name,Beg,Int,Exp,Total\nAda,2,15,50,67\n{row}\n".encode()
    with refused(SpeedstatsError, match=f"line 3: .*{cause}.*--odd-rows"):
        read_ranking(table, plus_one=plus_one)
    assert read_ranking(table, plus_one=plus_one, odd_rows="skip").names == ["Ada"]
    assert read_ranking(table, plus_one=plus_one, odd_rows="keep").times["total"][1] == total


def test_files_with_other_columns_are_asked_about_unless_the_total_follows():
    first = b"Name,Beg,Int,Exp,Total\nAda,2,15,50,67\n"
    assert read_ranking(first, b"Name,Beg,Int,Exp\nBo,3,20,70\n").times["total"].tolist() == [67, 93]
    with refused(SpeedstatsError, match="other columns.*--odd-rows"):
        read_ranking(first, b"Name,Exp\nBo,70\n")


@pytest.mark.parametrize(
    "form",
    [
        "{} {} {}",
        "{}. {} {} s",
        "{}\t{}\t{}",
        "{},{},{}",
        "{}, {}, {}",
        "{}，{}，{}",
        "第 {} 名 {} {}秒",
        "{};{};{}",
    ],
)
def test_pasted_rows_of_one_time_are_asked_for_their_level(form):
    players = [(1, "Ada L", "45.00"), (2, "Bo 2", "59.5"), (3, "丙三", "1:02.35")]
    table = "\n".join(form.format(*player) for player in players).encode()
    with refused(SpeedstatsError, match="--level"):
        read_ranking(table)
    ranking = read_ranking(table, level="expert")
    assert (ranking.names, ranking.times["expert"].tolist()) == (["Ada L", "Bo 2", "丙三"], [45, 59.5, 62.35])
    assert list(read_ranking(table, columns={"total": "Time"}).times) == ["total"]
    assert list(read_ranking(b"Rank Name Expert\n" + table).times) == ["expert"]


def test_a_pasted_row_whose_one_time_is_unclear_is_named():
    ranking = read_ranking(b"1,Ada,45.5\n2,Bo,46,25\n3,Cy,soon\n4,Di,50\n", level="expert")
    assert [error.place.split(",")[0] for error in ranking.errors] == ["line 2", "line 3"]


@pytest.mark.parametrize("separator", ["\t", " ", ",", ", "])
def test_pasted_saolei_rows_lose_their_titles_and_keep_their_times(separator):
    rows = [
        ["第 1 位", "赵一", "雷圣", "1.00", "6.00", "10.00", "5.00", "40.00", "4.00", "51.00", "15.00", "↑3"],
        ["第 2 位", "少校", "大校", "2.00", "5.00", "12.00", "4.00", "50.00", "3.00", "64.00", "12.00", "1"],
    ]
    ranking = read_ranking(text(rows, separator, []))
    assert (ranking.names, ranking.times["total"].tolist()) == (["赵一", "少校"], [51, 64])
    rows[0][3] = "n/a"  # its 3BV/s still add up, and must not pass for times
    ranking = read_ranking(text([*rows, ["Average", *rows[1][3:]]], separator, []))
    assert (ranking.names, len(ranking.errors), len(ranking.warnings)) == (["少校"], 1, 1)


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
        ("Best,14,50", []),
        ("Best,20,70", ["Best"]),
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
