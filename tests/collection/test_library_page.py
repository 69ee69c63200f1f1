"""The Library page: imports, watched folders, names, removed games, export and repair."""

import io
import json
import re
import shutil
import tempfile
import zipfile

import pytest

from tests.site import running
from tests.waiting import follow, soon

TABLE = """Date,Level,Time,3BV,Player
2025-01-01,expert,61.5,150,Ann Lee
2025-01-02,expert,60.5,151,Ann Lee (12)
2025-01-03,expert,50.5,152,<i>Bo\t%20</i>
"""


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_names_removed_games_and_imports_are_changed_from_the_page(site, page, library, lang):
    library.add(TABLE.encode())
    library.remove("last")
    site.open(page, f"/library?lang={lang}")
    follow(page, "#removed td button")
    page.wait_for_selector('#holdings[data-games="3"]')
    follow(page, ".ask [value=same]")
    page.check("[form=chosen-names][value*=Bo]")
    follow(page, "#chosen-names [value=rival]")
    assert page.inner_text("[data-whose=rival] label").strip().startswith("<i>Bo")
    assert [(row["runs"], row["rival"]) for row in library.players()] == [(2, False), (1, True)]
    follow(page, ".notice button")
    page.wait_for_selector("[data-whose=rival]", state="detached")
    page.click("#imports [popovertarget^=undo]")
    page.click("#imports button[name=id]")
    page.wait_for_selector('#holdings[data-games="0"]')
    assert len(library) == 0


def test_its_figures_are_the_terminals(site, library, cli, samples):
    library.add(TABLE.encode())
    library.add(samples / "expert_nf_won.avf")
    text = site.fetch("/library").text
    counts = re.findall(r'<td class="number">(\d+)</td>', text)
    lines = [*cli("imports", "--json").out.splitlines(), *cli("players", "--json").out.splitlines()]
    assert counts == [str(json.loads(line)["runs"]) for line in lines]
    assert len(counts) == 6


def test_a_watched_folder_is_remembered_and_caught_up_with(library, samples, tmp_path):
    (folder := tmp_path / "扫雷 games").mkdir()
    with running(library) as site:
        site.fetch("/library/watch", {"folder": f' "{folder}" '})
        soon(lambda: "Stop watching" in site.fetch("/library").text)
        shutil.copy(samples / "expert_nf_won.avf", folder)
        soon(lambda: len(library) == 1)
    shutil.copy(samples / "expert_fl_won.evf", folder)
    with running(library) as site:
        soon(lambda: len(library) == 2)
        (value,) = re.findall(r'<button name="folder" value="(.*?)"', site.fetch("/library").text)
        assert "no longer watch" in site.fetch("/library/unwatch", {"folder": value}).text
    with running(library) as site:
        assert "Stop watching" not in site.fetch("/library").text


def test_a_watched_folder_says_so_while_it_is_gone(library, samples, tmp_path):
    def is_missing():
        return "this folder is not there now" in site.fetch("/library").text

    (folder := tmp_path / "stick").mkdir()
    with running(library) as site:
        site.fetch("/library/watch", {"folder": folder})
        soon(lambda: "Stop watching" in site.fetch("/library").text)
        folder.rmdir()
        soon(is_missing)
    with running(library) as site:
        soon(is_missing)
        folder.mkdir()
        shutil.copy(samples / "expert_nf_won.avf", folder)
        soon(lambda: len(library) == 1 and not is_missing())


def test_a_rivals_folder_stays_theirs_after_a_restart_and_an_undo(library, samples, tmp_path):
    def owners():
        return [(past.runs, past.mine) for past in library.imports()]

    (folder := tmp_path / "friend").mkdir()
    with running(library) as site:
        site.fetch("/library/watch", {"folder": folder, "rival": "yes"})
        soon(lambda: "data-rivals" in site.fetch("/library").text)
    shutil.copy(samples / "expert_nf_won.avf", folder)
    with running(library) as site:
        soon(lambda: owners() == [(1, 0)])
        assert 'type="hidden" name="rival"' in site.fetch("/library/unwatch", {"folder": folder}).text
        library.give_import(library.imports()[0].id, rival=False)
        site.fetch("/library/watch", {"folder": folder, "rival": "yes"})
        soon(lambda: "data-rivals" in site.fetch("/library").text)
        shutil.copy(samples / "expert_fl_won.evf", folder)
        soon(lambda: owners() == [(2, 0)])


@pytest.mark.parametrize("folder", ["", ".", "no such", "/a\0b", "/" + "x" * 5000], ids=range(5))
def test_a_mistyped_folder_gets_advice_and_stores_nothing(site, library, folder):
    response = site.fetch("/library/watch", {"folder": folder})
    assert (response.status, "copy its whole address" in response.text) == (400, True)
    assert site.fetch("/library").status == 200
    assert not library.folder.exists()


def test_an_export_is_the_terminals(site, library, cli, samples, tmp_path):
    library.add(TABLE.encode(), samples / "expert_nf_won.avf")
    cli("export", tmp_path / "games.csv")
    assert site.fetch("/library/export.csv").body == (tmp_path / "games.csv").read_bytes()
    with zipfile.ZipFile(io.BytesIO(site.fetch("/library/export.zip").body)) as packed:
        assert packed.read("expert_nf_won.avf") == (samples / "expert_nf_won.avf").read_bytes()
    assert site.fetch("/library/export.exe").status == 404


def test_a_damaged_table_leads_to_the_repair(site, library):
    library.add(TABLE.encode())
    library.disk.table.write_bytes(b"damaged")
    assert 'href="/library/repair"' in site.fetch("/library").text
    assert 'id="repair"' in site.fetch("/library/repair").text
    path = site.fetch("/library/repair", {"zone": "Asia/Shanghai"}).url.removeprefix(site.root)
    soon(lambda: "Read 3 games again" in site.fetch(path).text)
    assert (len(library), library.zone) == (3, "Asia/Shanghai")


def test_an_export_outlives_the_wrapper_that_a_temporary_file_has_on_windows(site, library, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", tempfile.NamedTemporaryFile)
    library.add(TABLE.encode())
    assert b"Ann Lee" in site.fetch("/library/export.csv").body
