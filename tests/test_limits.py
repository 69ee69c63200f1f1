"""Past a limit a file is refused before it is worked on. `benchmarks/limits.py` times that at full size."""

import cProfile
import pstats
import tracemalloc
import zipfile
from io import BytesIO

import pytest

import speedstats as ss
from tests.formats.evf_files import evf, evfs
from tests.formats.histories import saved_forms as histories
from tests.formats.rankings import saved_forms as rankings
from tests.limits import set_limit
from tests.system import failing_to_read


@pytest.mark.parametrize("form", ["clean", "title and blanks", "page", "mhtml", "pasted, no tabs", "openms"])
def test_every_form_of_ranking_has_the_limit_on_rows(form, samples, monkeypatch):
    data = rankings.FORMS[form](rankings.rows_of(samples / "made_up_ranking.csv"))[0]
    set_limit(monkeypatch, rows=10)
    with pytest.raises(ss.SpeedstatsError, match="row 11: the table has more rows"):
        ss.read_ranking(data)


@pytest.mark.parametrize("form", ["stats_csv", "panels"])
def test_a_history_has_the_limit_on_rows(form, library, monkeypatch):
    set_limit(monkeypatch, rows=2)
    (error,) = library.add(histories.FILES[form], level="expert").errors
    assert ("more rows" in str(error), len(library)) == (True, 0)


def test_a_workbook_that_hides_its_size_is_not_unpacked():
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("[Content_Types].xml", bytes(50_000_000))
        archive.getinfo("[Content_Types].xml").file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(ss.SpeedstatsError, match="the workbook is damaged"):
            ss.read_ranking(out.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


def test_a_container_that_ends_in_zeros_gives_its_games_and_one_error(cli, tmp_path):
    (tmp_path / "sitting.evfs").write_bytes(evfs(evf(4)) + bytes(4096))
    done = cli("analyze", tmp_path / "sitting.evfs", "--json")
    assert (done.status, len(done.records), len(done.errors)) == (1, 1, 1)
    assert f"byte {len(evfs(evf(4))) + 5}: the file is damaged" in done.err


def test_undated_rows_of_one_time_are_not_each_compared_with_all_the_others(tmp_path):
    def calls_to_match(name, rows):
        library, table = ss.Library(tmp_path / name), "\n".join(["Time,3BV", *rows, ""]).encode()
        assert library.add(table, level="beginner").added == 300
        with cProfile.Profile() as profile:
            again = library.add(b"Saved again\n" + table + b"5,10\n", level="beginner")
        assert (again.duplicates, len(library)) == (300, 301)
        return pstats.Stats(profile).total_calls

    different = calls_to_match("different", (f"{5 + n / 100:.2f},10" for n in range(300)))
    assert calls_to_match("alike", ["5,10"] * 300) < 1.25 * different


def test_running_out_of_memory_is_one_line(cli, samples, monkeypatch):
    failing_to_read(monkeypatch, "run.json", MemoryError())
    done = cli("analyze", samples / "run.json")
    assert (done.status, done.err.startswith("error: there is not enough memory")) == (1, True)
