"""The lines that a history gains are read without the earlier ones."""

from dataclasses import replace

import msgspec
import pytest

from speedstats.errors import FormatError
from speedstats.formats.histories import HistoryOptions, read_history
from tests.formats.histories.saved_forms import FILES, SITE_ROWS, STATS_CSV, TYPED, WIN

EXPERT = HistoryOptions(level="expert")


def read_more(old, more, options=EXPERT):
    history = read_history(old, options)
    settled = msgspec.json.decode(msgspec.json.encode(history.settled), type=HistoryOptions)
    return read_history(old[: history.heading] + more, settled)


def games(rows):
    return [replace(row, line=0) for row in rows]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "more"),
    [
        (STATS_CSV + WIN, WIN.replace("5.50", "7.25")),
        (STATS_CSV + WIN.replace("BEG", "2"), WIN.replace("BEG", "3")),
        ("\ufeff我的成绩\n\nDate,Time,3BV\n\n2025-01-14,62.35,150\n", "2025-01-15,61.2,140\n"),
        ("Date,Time,3BV\n13/01/2025,62.35,150\n", "01/02/2025,61.2,140\n"),
        ("Date,Time,3BV\n01/13/2025,62.35,150\n", "01/02/2025,61.2,140\n"),
        ("Time;3BV;Path\n62,35;150;900\n", "61;140;8.708\n"),
        ("Mode,Time,3BV\nBeginner,4.5,12\n", "Intermediate,20.5,50\n"),
    ],
)
def test_new_lines_read_as_in_the_grown_file(old, more, end):
    old, more = (text.replace("\n", end).encode() for text in (old, more))
    part = read_more(old, more)
    assert (part.problems, part.warnings) == ([], [])
    assert games(part.rows) == games(read_history(old + more, EXPERT).rows[1:])


@pytest.mark.parametrize(
    ("old", "more"),
    [
        ("Date,Time,3BV\n13/01/2025,62.35,150\n", "01/14/2025,61.2,140\n"),
        ("Time;3BV\n62,35;150\n", "61.25;140\n"),
        ("Mode,Time,3BV\nBeginner,4.5,12\n", "Classic,60.5,150\n"),
        ("Game,Time,3BV\n1,62.35,150\n", "Spread,41.5,\n"),
    ],
)
def test_new_lines_that_need_the_earlier_ones_are_never_read_in_silence(old, more):
    part = read_more(old.encode(), more.encode())
    assert part.problems or part.warnings


@pytest.mark.parametrize(
    ("old", "more"),
    [(STATS_CSV + WIN, WIN.replace("2.00", "11")), ("Player,Time\nAda,50\n", "王小明,51\n")],
)
def test_new_lines_of_another_program_or_encoding_are_refused(old, more):
    with pytest.raises(FormatError):
        read_more(old.encode(), more.encode("gbk"))


@pytest.mark.parametrize(
    "data",
    [
        FILES["workbook"],
        FILES["panels"],
        SITE_ROWS.encode(),
        STATS_CSV.encode(),
        TYPED.encode("utf-16"),
        TYPED.encode("utf-16-le"),
        TYPED.replace("\n", "\r").encode(),
        TYPED.replace("Ada", "Adèle").encode("cp1252"),
        TYPED.replace("Simulated", '"Simulated').encode(),
        b"Date,Time\n13/01/2025,60\n01/14/2025,61\n",
    ],
    ids=range(10),
)
def test_nothing_is_promised_where_a_line_cannot_be_read_alone(data):
    history = read_history(data, EXPERT)
    assert (history.heading, history.settled) == (None, None)


@pytest.mark.parametrize("text", ["Player,Time\n陳大文,50\n", "陳大文\n2 March 2025\nTime: 50\n3BV: 120\n"])
def test_a_named_encoding_is_used(text):
    history = read_history(text.encode("big5"), replace(EXPERT, encoding="big5"))
    assert history.rows[0].figures["player"] == "陳大文"


def test_the_end_of_a_real_arbiter_history_reads_alone(corpus):
    data = (corpus / "career/stats_csv.csv").read_bytes()
    lines = data.splitlines(keepends=True)
    part = read_more(b"".join(lines[:-50]), b"".join(lines[-50:]), HistoryOptions())
    assert games(part.rows) == games(read_history(data, HistoryOptions()).rows[-50:])
