"""The files that Arbiter, Metasweeper and Excel really leave in a folder."""

import io
import warnings
import zipfile

import openpyxl
import pytest

import speedstats as ss
from speedstats import SpeedstatsError
from tests.formats.histories.saved_forms import STATS_CSV, WIN

SHORT = WIN.replace("0,3,BEG,5.50", "9,3,BEG,4.25").replace("12,1,2,11,0,0", "12,1,2,11,2,1")


def page_of(table, line_end="\n"):
    rows = (f"<tr><td>{'</td><td>'.join(line.split(','))}</td></tr>" for line in table.splitlines())
    return f"<html><body><table>{line_end.join(rows)}</table></body></html>"


def test_arbiter_may_count_one_right_click_too_few(library, tmp_path):
    (tmp_path / "stats_csv.csv").write_text(STATS_CSV + SHORT + WIN.replace("11,0,0,2", "11,3,0,2"))
    (error,) = library.add(tmp_path / "stats_csv.csv").errors
    assert error.place == "line 3"
    assert library.runs()[["time_s", "right_clicks", "clicks"]].values.tolist() == [[4.25, 2, 16]]


@pytest.mark.parametrize("line_end", ["\r\n", ""])
@pytest.mark.parametrize("order", [("html", "csv"), ("csv", "html")])
def test_arbiters_page_has_the_games_of_its_csv(library, tmp_path, order, line_end):
    table = STATS_CSV + WIN + SHORT
    (tmp_path / "stats.csv").write_text(table)
    (tmp_path / "stats.html").write_text(page_of(table, line_end))
    first, second = (library.add(tmp_path / f"stats.{ending}") for ending in order)
    assert (first.added, second.added, first.errors, second.errors) == (2, 0, [], [])
    (tmp_path / "stats.html").write_text(page_of(table + WIN.replace("2024", "2025"), line_end))
    assert library.add(tmp_path / "stats.html").added == 1
    assert sorted(library.runs()["time_s"]) == [4.25, 5.5, 5.5]


def test_the_times_on_another_page_are_no_games(library, tmp_path):
    (tmp_path / "report.html").write_text(page_of("Level,Time,3BV\nExpert,50.1,150"))
    assert library.add(tmp_path / "report.html").added == 0


def test_metasweepers_store_gets_no_advice_about_arbiter(library, tmp_path):
    store = tmp_path / "games" / "stats.dat"
    store.parent.mkdir()
    store.write_bytes(b"\0" + b"".join(n.to_bytes(2, "big") + b"\xa7" * n for n in (90, 300)))
    (advice,) = library.add(store.parent).warnings
    assert "Metasweeper" in advice and "Arbiter" not in advice
    with pytest.raises(SpeedstatsError, match="Metasweeper"):
        ss.read(store)


def test_openpyxl_says_nothing_of_what_it_passes_over(library, tmp_path):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Level", "Time", "3BV"], ["Expert", 61.5, 150]):
        book.active.append(row)
    book.save(saved)
    extension = b'<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}"/></extLst></worksheet>'
    with zipfile.ZipFile(saved) as plain, zipfile.ZipFile(tmp_path / "games.xlsx", "w") as out:
        for name in plain.namelist():
            out.writestr(name, plain.read(name).replace(b"</worksheet>", extension))
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert library.add(tmp_path / "games.xlsx").added == 1
    assert [one.message for one in caught if one.category is UserWarning] == []
