"""Past a limit a file is refused before it is worked on. `benchmarks/limits.py` times that at full size."""

import tracemalloc
import zipfile
from io import BytesIO

import pytest

import speedstats as ss
from speedstats.errors import FormatError, LimitError
from speedstats.formats.histories import HistoryOptions, read_history
from speedstats.game import limits
from speedstats.library import matching
from tests.formats.evf_files import evf, evfs
from tests.formats.histories import saved_forms as histories
from tests.formats.rankings import saved_forms as rankings


@pytest.mark.parametrize("form", ["clean", "title and blanks", "page", "mhtml", "pasted, no tabs", "openms"])
def test_every_form_of_ranking_has_the_limit_on_rows(form, samples, monkeypatch):
    data = rankings.FORMS[form](rankings.rows_of(samples / "made_up_ranking.csv"))[0]
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    with pytest.raises(LimitError, match="row 11: the table has more rows"):
        ss.read_ranking(data)


@pytest.mark.parametrize("form", ["stats_csv", "panels"])
def test_a_history_has_the_limit_on_rows(form, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(LimitError, match="more rows"):
        read_history(histories.FILES[form], HistoryOptions(level="expert"))


def test_a_workbook_that_hides_its_size_is_not_unpacked():
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("[Content_Types].xml", bytes(50_000_000))
        archive.getinfo("[Content_Types].xml").file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match="the workbook is damaged"):
            ss.read_ranking(out.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


def test_a_container_that_ends_in_zeros_gives_its_games_and_one_error(cli, tmp_path):
    (tmp_path / "sitting.evfs").write_bytes(evfs(evf(4)) + bytes(4096))
    done = cli("analyze", tmp_path / "sitting.evfs", "--json")
    assert (done.status, len(done.records), len(done.errors)) == (1, 1, 1)
    assert f"byte {len(evfs(evf(4))) + 5}: the file is damaged" in done.err


def test_undated_rows_of_one_time_are_not_each_compared_with_all_the_others(library, monkeypatch):
    compared, same_figures = [], matching._same_figures
    monkeypatch.setattr(matching, "_same_figures", lambda *pair: compared.append(pair) or same_figures(*pair))
    table = b"Time,3BV\n" + b"5,10\n" * 300
    assert library.add(table, level="beginner").added == 300
    assert library.add(b"Saved again\n" + table + b"5,10\n", level="beginner").duplicates == 300
    assert (len(library), 300 <= len(compared) <= 10 * 300) == (301, True)


def test_running_out_of_memory_is_one_line(cli, samples, monkeypatch):
    def exhausted(data):
        raise MemoryError

    monkeypatch.setattr("speedstats.formats.reading.parse", exhausted)
    done = cli("analyze", samples / "run.json")
    assert (done.status, done.err.startswith("error: there is not enough memory")) == (1, True)
