"""Dropping files, and what an import shows, asks and stores."""

import json
import re
import shutil
import threading
import time
import zipfile
from pathlib import Path
from urllib.parse import quote
from urllib.request import Request

import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from tests.library.games import NOON, as_bytes, win, wins, zipped
from tests.limits import set_limit
from tests.waiting import follow, soon

LANGUAGES = pytest.mark.parametrize("lang", ["en", "zh"])


def upload(site, files, drop="one"):
    body = b"".join(
        f'--edge\r\nContent-Disposition: form-data; name="1700000000000"; filename="{quote(name, safe="")}"'
        f"\r\n\r\n".encode()
        + data
        + b"\r\n"
        for name, data in files.items()
    )
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    return site._opener.open(Request(f"{site.root}/uploads/{drop}", body + b"--edge--\r\n", headers))


def finished(site, response):
    while 'id="import-running"' in response.text:
        time.sleep(0.05)
        response = site.fetch(response.url.removeprefix(site.root))
    return response


def drop(site, files, **fields):
    upload(site, files).close()
    return finished(site, site.fetch("/library/import", {"drop": "one", **fields}))


def answer(site, asked, answer):
    fields = dict(re.findall(r'name="(table|asked)" value="(.*?)"', asked.text))
    path = asked.url.removeprefix(site.root).partition("?")[0]
    return site.fetch(f"{path}/answer", fields | {"answer": answer})


@pytest.fixture
def replay(samples):
    return (samples / "expert_nf_won.avf").read_bytes()


@LANGUAGES
def test_a_first_visit_imports_a_folder_and_says_what_was_left_out(
    site, page, samples, library, tmp_path, lang
):
    (folder := tmp_path / "我的 录像" / "2025").mkdir(parents=True)
    for name in ("expert_nf_won.avf", "beginner_fl_won.rawvf"):
        shutil.copy(samples / name, folder)
    (folder / "cut & short.avf").write_bytes(b"\x01\x02")
    (folder / "photo.png").write_bytes(b"\x89PNG")
    site.open(page, f"/?lang={lang}")
    with page.expect_file_chooser() as chooser:
        page.press("[data-choose=folder]", "Enter")
    chooser.value.set_files(folder.parent)
    assert page.get_attribute("#import-done", "data-added") == "2"
    assert ".png" in page.inner_text("#import-done")
    assert page.inner_text("#left-out li").startswith("我的 录像/2025/cut & short.avf")
    assert set(library.runs()["origin"]) == {"我的 录像/2025"}
    assert [past.source for past in library.imports()] == ["我的 录像"]


def test_files_that_are_chosen_while_the_library_changes_are_imported(site, page, samples, library):
    site.open(page, "/")
    with page.expect_file_chooser() as chooser:
        page.click("[data-choose=files]")
    library.add(samples / "run.json")
    for _ in range(2):
        page.wait_for_event("response", lambda response: response.url.endswith("/pulse"))
    chooser.value.set_files(samples / "beginner_fl_won.rawvf")
    assert page.get_attribute("#import-done", "data-added") == "1"


def test_a_redraw_that_arrives_while_files_are_sent_does_not_lose_them(site, page, samples, library):
    held = []
    site.open(page, "/")
    page.route("**/uploads?*", lambda route: held.append(route))
    page.route(f"{site.root}/", lambda route: held.append(route), times=1)
    with page.expect_request(f"{site.root}/"):
        library.add(samples / "run.json")
    page.set_input_files("[data-pick=files]", samples / "beginner_fl_won.rawvf")
    soon(lambda: page.evaluate("true") and len(held) == 2)  # Playwright calls back only during a call
    with page.expect_request("**/pulse"):  # the next one follows the redraw
        held[0].continue_()
    held[1].continue_()
    assert page.get_attribute("#import-done", "data-added") == "1"


@LANGUAGES
def test_a_dropped_table_is_stored_only_once_its_questions_are_answered(site, page, library, lang):
    site.open(page, f"/library?lang={lang}")
    page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "<b>.csv"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        "Date,Time,3BV\n01/02/2025,61.5,150\n03/02/2025,58.25,140\n",
    )
    page.click("[data-answer=expert] button")
    assert "2025-02-01" in page.inner_text("[data-answer=day]")
    assert "2025-01-02" in page.inner_text("[data-answer=month]")
    assert len(library) == 0
    page.click("[data-answer=month] button")
    assert page.get_attribute("#import-done", "data-added") == "2"
    assert [f"{day:%m-%d}" for day in library.runs("expert")["started_at"]] == ["01-02", "03-02"]


def test_a_file_dropped_on_any_page_is_imported_and_after_undo_no_page_says_it_is_there(site, page, library):
    library.add(win(5))
    site.open(page, "/games")
    drag = """([type, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "two.json"));
      document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
    }"""
    for event, count in (("dragover", 1), ("dragleave", 0)):
        page.evaluate(drag, [event, ""])
        expect(page.locator(".drop:visible")).to_have_count(count)
    page.evaluate(drag, ["drop", as_bytes(win(2, NOON.replace(hour=13))).decode()])
    expect(page.locator("#import-done")).to_have_attribute("data-added", "1")
    library.remove("last")
    page.click("[popovertarget^=undo]")
    follow(page, "form[action='/library/undo'] button.main")
    expect(page.locator(".notice")).to_contain_text("Import 2 (two.json) is taken back.")
    expect(page.locator("#removed button")).to_have_count(0)
    page.go_back()
    expect(page.locator("h1")).to_have_text("This import is not in your library any more.")
    page.reload()
    expect(page.locator("h1")).to_have_text("This import is not in your library any more.")
    library.add(win(7, NOON.replace(hour=14)))
    again = site.fetch("/library/undo", {"id": 2})
    assert (again.status, len(library)) == (200, 2)


def test_the_counts_are_the_terminals(site, cli, samples, tmp_path):
    files = {f"games/{path.name}": path.read_bytes() for path in samples.glob("*_*.*")}
    (folder := tmp_path / "games").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    said = [line.strip() for line in cli("import", folder, "--library", tmp_path / "other").out.splitlines()]
    text = drop(site, files).text
    assert f"<h1>{said[0]}</h1>" in text
    assert said[1].startswith("Skipped")
    assert said[1] in text


def test_an_archive_is_the_origin_and_its_answered_table_is_part_of_its_import(
    site, library, replay, tmp_path
):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("in/a.avf", replay)
        packed.writestr("in/list.csv", "Time,3BV\n99.5,150\n")
    asked = drop(site, {"entry.zip": (tmp_path / "a.zip").read_bytes()})
    for _ in range(2):  # the second is a double click
        answer(site, asked, 3)
    assert list(library.runs()["origin"]) == ["entry.zip", "entry.zip"]
    assert [(past.source, past.runs) for past in library.imports()] == [("entry.zip", 2)]


def test_a_table_can_be_left_out(site, library):
    asked = drop(site, {"list.csv": b"Time,3BV\n99.5,150\n"})
    path = asked.url.removeprefix(site.root)
    assert path in site.fetch("/library").text
    assert "You left out list.csv" in answer(site, asked, "none").text
    assert len(library) == 0


@pytest.mark.parametrize("packed", [False, True], ids=["loose files", "before an archive's end"])
def test_cancelling_takes_back_what_was_stored(site, library, monkeypatch, packed):
    stored, go_on, replace, sizes = threading.Event(), threading.Event(), Path.replace, []

    def replace_and_wait(draft, target):
        replace(draft, target)
        if target == library.disk.table:
            sizes.append(pq.read_metadata(target).num_rows)
            stored.set()
            go_on.wait(20)

    set_limit(monkeypatch, games_in_a_commit=1)
    monkeypatch.setattr(Path, "replace", replace_and_wait)
    upload(site, {"all.zip": zipped(wins(1, 2, 3))} if packed else wins(1, 2, 3)).close()
    path = site.fetch("/library/import", {"drop": "one", "rival": "yes"}).url.removeprefix(site.root)
    assert stored.wait(20)
    assert len(library) == 1
    assert not json.loads(site.fetch(f"{path}/progress").text)["finished"]
    stopping = site.fetch(f"{path}/cancel", {})
    go_on.set()
    assert 'id="import-cancelled"' in finished(site, stopping).text
    assert (len(library), library.imports(), library.rivals, sizes) == (0, [], (), [1, 0])


def test_games_dropped_beside_the_simulated_career_are_the_users_own(
    site, library, replay, monkeypatch, tmp_path
):
    demo = type(library)(tmp_path / "demo")
    monkeypatch.setattr("speedstats.web.site.sample_library", lambda: demo)
    site.fetch("/demo", {})
    assert "/demo/leave" not in drop(site, {"a.avf": replay}).text
    assert (len(library), len(demo)) == (1, 0)


def test_no_name_leads_out_of_the_drop_and_no_copy_stays(site, library, replay, monkeypatch, tmp_path):
    (temporary := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    upload(site, dict.fromkeys(["../../x.avf", "C:\\x.avf", "con.avf", "a?.avf", "a*.avf"], replay)).close()
    (folder,) = temporary.iterdir()
    copies = {path.relative_to(folder).as_posix() for path in tmp_path.rglob("*.avf")}
    assert copies == {"_/_/x.avf", "C__x.avf", "_con.avf", "a_.avf", "a_ (2).avf"}
    finished(site, site.fetch("/library/import", {"drop": "one"}))
    assert (len(library), list(temporary.iterdir())) == (1, [])


def test_a_file_past_the_limit_is_cut_and_refused(site, replay):
    upload(site, {"huge.avf": bytes(65 * 2**20), "a.avf": replay}).close()
    text = finished(site, site.fetch("/library/import", {"drop": "one"})).text
    assert re.search(r"<li>huge.avf: the file is larger than the limit of 64 MiB", text)
    assert 'data-added="1"' in text


def test_a_drop_past_the_limit_is_refused_whole(site, replay, monkeypatch):
    set_limit(monkeypatch, drop_bytes=len(replay))
    with pytest.raises(OSError, match="422") as refusal:
        upload(site, {"a.avf": replay, "b.avf": replay})
    with refusal.value as response:
        assert b"drop fewer files" in response.read()
    assert "drop them again" in site.fetch("/library/import", {"drop": "one"}).text


@pytest.mark.usefixtures("no_readers")
def test_a_dropped_archive_with_no_reader_is_named_and_costs_no_other_file(site, replay, library):
    text = drop(site, {"old.rar": b"Rar!\x1a\x07\1\0", "a.avf": replay}).text
    assert "old.rar" in text and "RAR reader is missing" in text and "7-Zip or WinRAR" in text
    assert len(library) == 1
