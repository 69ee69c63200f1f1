"""What is asked about a table that can be read in several ways."""

import pytest

from speedstats.library.attending import AttendedImport
from speedstats.wording import questions


@pytest.fixture
def start(library, tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "list.csv").write_bytes(text.encode(encoding))
        work = AttendedImport(library, [tmp_path / "list.csv"])
        work.run(lambda done, total: None)
        return work

    return run


def choose(work, topic, value):
    """Gives the rows that the answer showed."""
    question = work.held[0].question
    assert question.topic == topic
    (answer,) = (answer for answer in question.answers if answer.value == value)
    assert questions.asked(question) and questions.label(question, answer)
    work.answer(answer)
    return questions.preview(question, answer)[1]


def test_a_preview_leaves_out_what_a_later_question_decides(start, library):
    work = start("Date;Wie lang;3BV\n01/02/2025;61,5;150\n")
    assert choose(work, "time_s", "Wie lang") == [["61.50", "150"]]
    assert choose(work, "level", "expert") == [["Expert", "61.50", "150"]]
    assert choose(work, "day_first", True) == [["2025-02-01", "Expert", "61.50", "150"]]
    assert (work.held, work.summary.added, work.summary.errors) == ([], 1, [])
    assert library.find("last")["time_s"] == 61.5


def test_a_level_that_no_row_fits_is_not_offered(start):
    question = start("Time,3BV\n61.5,150\n").held[0].question
    assert [answer.value for answer in question.answers] == ["intermediate", "expert"]


def test_times_that_may_be_milliseconds(start, library):
    work = start("Level,Time,3BV\nexpert,61520,150\n")
    assert [answer.value for answer in work.held[0].question.answers] == [None, "Time"]
    choose(work, "time_ms", "Time")
    assert library.find("last")["time_s"] == 61.52


@pytest.mark.parametrize(("value", "wins"), [("How it went", 1), (None, 2)])
def test_a_column_that_may_say_won_or_lost(start, library, value, wins):
    work = start("Level,Time,3BV,How it went\nexpert,61.5,150,won\nexpert,30.5,151,lost\n")
    choose(work, "result", value)
    assert len(library.runs(result="won")) == wins
    assert work.summary.warnings == []  # it is not asked again in other words


@pytest.mark.parametrize(("name", "encoding"), [("陳大文", "big5"), ("Иван", "cp1251"), ("さくら", "cp932")])
def test_a_name_in_a_code_page(start, library, name, encoding):
    work = start(f"Level,Time,3BV,Player\nexpert,61.5,150,{name}\n", encoding)
    assert choose(work, "encoding", encoding) == [[f"expert,61.5,150,{name}"]]
    assert library.find("last")["player"] == name


@pytest.mark.parametrize(
    "text",
    [
        "Date,Level,Time,3BV,Player,Mouse\n31/01/2025,expert,61.5,150,陈大文,old\n",
        "Dear diary,\nI played a lot.\n",
        "Level,Time,3BV\nbeginner,5.5,150\nexpert,61.5,150\n",
    ],
)
def test_nothing_is_asked_where_no_answer_would_help(start, text):
    work = start(text)
    assert work.held == []
    assert work.summary.added or work.summary.errors
