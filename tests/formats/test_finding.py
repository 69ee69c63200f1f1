import os

import pytest

from speedstats.files import typed_path
from speedstats.formats.sources import Found, Skipped, find_all, find_files


@pytest.fixture
def folder(tmp_path):
    for name in ("a.avf", "a.PNG", "._a.avf", "old/b.rar", "old/c.7z", ".git/d.avf"):
        path = tmp_path / "games" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return tmp_path / "games"


def names(items, kind=Found):
    return [os.path.basename(i.path if kind is Found else i.name) for i in items if isinstance(i, kind)]  # noqa: PTH119


def test_each_file_in_a_folder_is_found_or_passed_over(folder):
    items = list(find_all(folder))
    assert names(items) == ["a.avf", "b.rar", "c.7z"]
    assert names(items, Skipped) == ["._a.avf", "a.PNG", "d.avf"]
    assert list(find_files(folder)) == [item for item in items if isinstance(item, Found)]


def test_a_wildcard_tells_of_what_it_passes_over(folder):
    assert names(find_all(folder / "a.*"), Skipped) == ["a.PNG"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.PNG", ".png"),
        ("v1.2/notes", ""),
        ("x.rar!notes", ""),
        ("x.rar!._a.avf", ""),
        ("x.rar!a.exe", ".exe"),
    ],
)
def test_what_is_passed_over_is_counted_by_its_ending(name, kind):
    assert Skipped(name).kind == kind


@pytest.mark.parametrize("target", [".", "..", "old"])
def test_the_walk_does_not_go_round_in_a_junction(folder, target, monkeypatch):
    (folder / "old" / "back").symlink_to(folder / target, target_is_directory=True)
    monkeypatch.setattr(os.path, "islink", lambda path: False)  # as Windows says of a junction
    assert names(find_all(folder)) == ["a.avf", "b.rar", "c.7z"]


def test_the_quote_that_powershell_leaves_after_a_folder_is_dropped(folder):
    assert list(find_all(f'{folder}"')) == list(find_all(folder))
    assert typed_path('D:"') == "D:\\"


def test_a_tilde_is_the_home_folder_only_where_it_stands_for_one(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    assert names(find_all("~/old")) == ["b.rar", "c.7z"]
    assert typed_path("games/~a.csv") == "games/~a.csv"
