"""A table that can be read in several ways is held back, whichever way it comes in."""

from io import BytesIO

import openpyxl
import pytest
from lxml import html

from tests.collection.test_import_pages import answer, drop
from tests.library.games import counts, dropped, folder_of, stored, times

MS = b"Date,Level,Time,3BV\n2025-01-14,Expert,71250,150\n2025-01-15,Expert,69400,151\n"


def workbook(**sheets):
    made, out = openpyxl.Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = made.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    made.save(out)
    return out.getvalue()


GAMES = [["Date", "Level", "Time"], ["2025-01-14", "Expert", 81.5]]
WISHES = [["Level", "Time"], ["Expert", 60]]
DOUBTFUL = {
    "unit": (MS, ["--unit", "ms"], [69.4, 71.25]),
    "minutes": (b"Level,Time\nExpert,1.25\n", ["--unit", "min.sec"], [85]),
    "result": (
        b"Level,Time,Died\nExpert,20,yes\nExpert,70,no\n",
        ["--column", "result=Died", "--won", "no"],
        [70],
    ),
    "no result": (b"Level,Time,PB\nExpert,71,\nExpert,70,x\n", ["--ignore", "PB"], [70, 71]),
    "year": (b"Level,Time,Date\nExpert,70,23/02/11\n", ["--year-first"], [70]),
    "level": ("日期,成绩\n2021-10-18,14.2\n".encode(), ["--level", "intermediate"], [14.2]),
    "row": (b"Level,Time\nExpert,70\nExpert,7\nExpert,71\n", ["--odd-rows", "skip"], [70, 71]),
    "sheet": (workbook(Goals=GAMES), ["--sheet", "Goals"], [81.5]),
}


@pytest.fixture
def start(site):
    return lambda text: drop(site, {"list.csv": text.encode()})


def choose(site, asked, topic, value):
    """Gives the next page, and the rows that the answer showed."""
    page = html.fromstring(asked.text)
    assert page.get_element_by_id("question").get("data-topic") == topic and page.findtext(".//h1")
    (card,) = page.xpath(f"//*[@data-answer='{value}']")
    rows = [[cell.text for cell in line] for line in card.xpath(".//tr[td]")]
    return answer(site, asked, card.find("button").get("value")), rows


@pytest.mark.parametrize(("data", "options", "wins"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_nothing_is_stored_until_it_is_answered_and_the_answer_is_remembered(
    cli, library, tmp_path, data, options, wins
):
    folder = folder_of(tmp_path / "games", {"mine": data})
    refused = cli("import", folder / "mine")
    assert (refused.status, options[0] in refused.errors[0]) == (1, True)
    assert "1 table waits for your answer" in refused.out
    ways_in = [
        library.add(data),
        library.add(folder),
        dropped(library, folder).summary,
        next(library.watch(folder)),
    ]
    assert ([len(summary.questions) for summary in ways_in], len(library)) == ([1] * 4, 0)
    assert cli("import", folder / "mine", *options).status == 0
    before = stored(library)
    assert sorted(library.runs(result="won")["time_s"]) == wins
    for again in (folder, folder / "mine"):
        assert counts(library.add(again)) == (0, 0, len(before), 0)
    library.disk.table.unlink()
    assert stored(library) == before


def test_an_answer_holds_when_the_table_is_edited_but_not_for_another_of_its_name(library, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_bytes(b"Time,3BV\n70.5,150\n71.5,150\n")
    library.add(file, level="expert")
    file.write_bytes(b"3BV;Time\n150;72,5\n150;70,5\n150;71,5\n")
    assert counts(library.add(file)) == (1, 0, 2, 0)
    file.write_bytes(b"Time,3BV\n20.5,50\n")
    assert counts(library.add(file)) == (0, 0, 0, 1)


def test_a_new_row_in_doubt_is_asked_about_and_the_earlier_answers_hold(library, tmp_path):
    folder_of(tmp_path, {"mine.csv": MS})
    library.add(tmp_path, unit="ms")
    folder_of(tmp_path, {"mine.csv": MS + b"2025-01-16,Expert,70.1,150\n2025-01-16,Expert,70100,150\n"})
    (question,) = library.add(tmp_path).questions
    assert (question.doubts[0].topic, len(library)) == ("odd_rows", 2)
    library.add(tmp_path, odd_rows="skip")
    assert times(library) == [69.4, 70.1, 71.25]


def test_a_sheet_unlike_the_list_of_games_waits_until_it_is_left_out(library, tmp_path):
    file = folder_of(tmp_path, {"mine.xlsx": workbook(Sheet1=WISHES, Sheet2=GAMES)}) / "mine.xlsx"
    assert (counts(library.add(file)), times(library)) == ((1, 0, 0, 1), [81.5])
    assert library.add(file, sheets="Sheet2").errors == []
    assert (counts(library.add(file)), times(library)) == ((0, 0, 1, 0), [81.5])
    assert "no sheet" in str(library.add(file, sheets="Sheet3").errors[0])


def test_a_table_that_was_left_out_stays_out_of_its_folder(library, tmp_path):
    work = dropped(library, folder := folder_of(tmp_path, {"mine.csv": MS}), watched=True)
    work.leave_out(work.held[0])
    folder_of(folder, {"mine.csv": MS + b"2025-01-16,Expert,70100,150\n"})
    summary = next(library.watch(folder))
    assert (summary.questions, summary.errors, "left this out" in summary.warnings[0]) == ([], [], True)
    assert (len(library.add(folder / "mine.csv").questions), len(library)) == (1, 0)


def test_a_preview_leaves_out_what_a_later_question_decides(site, start, library):
    page = start("Date;Wie lang;3BV\n01/02/2025;61,5;150\n")
    for topic, value, expected in [
        ("time_s", "Wie lang", ["61.50", "150"]),
        ("level", "expert", ["Expert", "61.50", "150"]),
        ("dates", "day", ["2025-02-01", "Expert", "61.50", "150"]),
    ]:
        page, rows = choose(site, page, topic, value)
        assert rows == [expected]
    assert 'data-added="1"' in page.text and 'id="left-out"' not in page.text
    assert library.find("last")["time_s"] == 61.5


def test_a_level_that_no_row_fits_is_not_offered(start):
    page = html.fromstring(start("Time,3BV\n61.5,150\n").text)
    assert page.xpath("//@data-answer") == ["intermediate", "expert"]


@pytest.mark.parametrize(("value", "wins"), [("yes", 1), (None, 2)])
def test_a_column_that_may_say_won_or_lost(site, start, library, value, wins):
    asked = start("Level,Time,3BV,Alive\nexpert,61.5,150,yes\nexpert,30.5,151,no\n")
    done, _ = choose(site, asked, "result", value)
    assert len(library.runs(result="won")) == wins
    assert 'id="import-done"' in done.text
    assert 'id="warnings"' not in done.text  # it is not asked again in other words


@pytest.mark.parametrize(
    "text",
    [
        "Date,Level,Time,3BV,Player,Mouse\n31/01/2025,expert,61.5,150,陈大文,old\n",
        "Dear diary,\nI played a lot.\n",
        "Level,Time,3BV\nbeginner,5.5,150\nexpert,61.5,150\n",
    ],
)
def test_nothing_is_asked_where_no_answer_would_help(library, tmp_path, text):
    summary = library.add(folder_of(tmp_path, {"list.csv": text.encode()}) / "list.csv")
    assert summary.questions == []
    assert summary.added or summary.errors


def test_other_tables_in_a_folder_are_skipped_and_not_asked_about(library, tmp_path):
    files = {
        "log.csv": b"Date,Time,Level,Message\n2025-01-31,12.5,INFO,up\n",
        "shop.csv": b"Item,Price\nTea,2\n",
    }
    summary = library.add(folder_of(tmp_path, files))
    assert (summary.errors, summary.skipped) == ([], {".csv": 2})
