"""Zip, RAR and 7z, and the files that hold games but cannot be read."""

import io
import struct
import subprocess
import sys
import tempfile
import zipfile
from datetime import date
from unittest.mock import Mock

import pytest

import speedstats as ss
from tests.library.archives import (
    from_disk,
    plain_seven_zip,
    rar3,
    rar5,
    reader,
    seven_zip,
    unpacked,
    unpacking,
)
from tests.library.games import as_bytes, folder_of, times, win, wins, zipped
from tests.limits import MOST_FILE_BYTES, set_limit

KINDS = {
    "zip": (zipped, "x.zip"),
    "rar3": (rar3, "x.rar"),
    "rar5": (rar5, "x.rar"),
    "7z": (seven_zip, "x.7z"),
}
each_kind = pytest.mark.parametrize(("pack", "name"), KINDS.values(), ids=KINDS)


def patched(data, mark, offset, value):
    at = data.rindex(mark) + offset
    return data[:at] + value + data[at + len(value) :]


def locked_zip(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
            archive.getinfo(name).flag_bits |= 1
    return out.getvalue()


@each_kind
def test_members_are_read_and_each_that_is_passed_over_is_told(pack, name):
    members = {
        "a.png": b"\x89PNG",
        "old/1.json": b"one",
        "._1.avf": b"twin",
        "none.txt": b"",
        "2.json": b"two",
    }
    read = {f"{name}!old/1.json": b"one", f"{name}!none.txt": b"", f"{name}!2.json": b"two"}
    assert unpacked(name, pack(members)) == (read, [f"{name}!a.png", f"{name}!._1.avf"], [])


@each_kind
def test_an_archive_in_a_folder_is_imported(pack, name, library, tmp_path):
    summary = library.add(folder_of(tmp_path, {f"录像/{name}": pack(wins(1, 2))}))
    assert (times(library), summary.errors) == ([1, 2], [])


@pytest.mark.parametrize("pack", [zipped, rar5, seven_zip])
def test_a_members_name_is_only_a_label(pack):
    members = {"初级/王.avf": b"1", "../../up.avf": b"2", "/root.avf": b"3"}
    assert unpacked("x", pack(members))[0] == {f"x!{name}": data for name, data in members.items()}


def test_a_folder_in_a_rar_is_no_file():
    assert unpacked("x", rar5({"old/": b"", "old/1.avf": b"1"})) == ({"x!old/1.avf": b"1"}, [], [])


def test_a_table_in_a_rar_knows_the_day_it_was_saved(library):
    library.add(rar3({"games.csv": b"Date,Level,Time\nToday,Expert,70.5\n"}))
    assert library.find("last")["started_at"].date() == date(2021, 10, 11)


@each_kind
def test_archives_are_opened_two_deep(pack, name):
    read, _, (error,) = unpacked("top", zipped({name: pack({"1.avf": b"1", name: pack({"2.avf": b"2"})})}))
    assert list(read) == [f"top!{name}!1.avf"]
    assert (error.file, "inside two" in error.cause) == (f"top!{name}!{name}", True)


@each_kind
def test_a_member_over_the_limit_costs_only_itself(pack, name, monkeypatch):
    set_limit(monkeypatch, member_bytes=100)
    large = bytes(101)
    read, skipped, errors = unpacked(
        name, pack({"a.avf": large, "b.bin": large, "c.rar": large, "d.avf": b"1"})
    )
    assert (list(read), skipped) == ([f"{name}!d.avf"], [f"{name}!b.bin"])
    assert [(error.file, "64 MiB" in error.cause) for error in errors] == [
        (f"{name}!a.avf", True),
        (f"{name}!c.rar", True),
    ]


@each_kind
def test_the_limit_is_for_each_member_and_not_for_the_archive(pack, name, tmp_path, monkeypatch):
    set_limit(monkeypatch, member_bytes=50)
    members = {f"{n}.avf": bytes(range(n, n + 40)) for n in range(3)}
    assert list(from_disk(folder_of(tmp_path, {name: pack(members)}))[0].values()) == list(members.values())


def test_what_must_be_unpacked_to_reach_a_member_counts_against_the_limit():
    inner = seven_zip({"film.mp4": bytes(10**6), "1.avf": b"1"})
    (error,) = unpacked("top", zipped({"x.7z": inner}))[2]
    assert "times its size" in error.cause


def test_a_rar_that_unpacks_to_far_more_than_its_size_is_refused():
    (error,) = unpacked("x", rar3({f"{n}.avf": b"1" for n in range(5)}, stated_size=MOST_FILE_BYTES))[2]
    assert "times its size" in error.cause


def test_a_rar_member_is_not_unpacked_beyond_its_stated_size():
    read, _, errors = unpacked("x", rar3({"1.avf": bytes(5000)}, stated_size=10))
    assert (read, len(errors)) == ({}, 1)


@pytest.mark.parametrize("pack", [rar3, rar5])
def test_a_damaged_member_of_a_rar_costs_only_itself(pack):
    data = pack({"1.avf": b"first", "2.avf": b"second", "3.avf": b"third"}).replace(b"second", b"sekond")
    read, _, (error,) = unpacked("x", data)
    assert (list(read), error.file, "damaged" in error.cause) == (["x!1.avf", "x!3.avf"], "x!2.avf", True)


def test_a_damaged_rar_inside_a_rar_costs_only_itself():
    inner = rar5({"1.avf": b"first"}).replace(b"first", b"furst")
    read, _, (error,) = unpacked("x", rar5({"in.rar": inner, "2.avf": b"second"}))
    assert (list(read), error.file) == (["x!2.avf"], "x!in.rar!1.avf")


def test_a_sound_rar_is_unpacked_in_one_pass(monkeypatch):
    reader("unrar")
    unrar = reader("unrar.cffi.unrarlib")
    monkeypatch.setattr(unrar, "RAROpenArchiveEx", opening := Mock(wraps=unrar.RAROpenArchiveEx))
    assert len(unpacked("x", rar5({f"{n}.avf": b"1" for n in range(50)}))[0]) == 50
    assert opening.call_count == 2  # to list it, and to unpack it


@pytest.mark.parametrize("pack", [plain_seven_zip, lambda members: rar5(members, flags=4)])
def test_a_solid_archive_is_read_up_to_its_damage(pack):
    data = pack({"1.avf": b"first", "2.avf": b"second", "3.avf": b"third"}).replace(b"second", b"sekond")
    read, _, (error,) = unpacked("x", data)
    assert (read, error.file, "damaged" in error.cause) == ({"x!1.avf": b"first"}, "x", True)


@each_kind
def test_an_archive_that_is_cut_off_anywhere_is_reported(pack, name):
    members = {"1.avf": b"first", "a.png": b"picture", "2.avf": b"second"}
    data = pack(members)
    for length in range(len(data)):
        read, _, errors = unpacked(name, data[:length])
        assert errors, length
        assert all("damaged" in error.cause for error in errors), length
        assert set(read.values()) <= set(members.values())


@each_kind
def test_one_bad_byte_anywhere_gives_no_wrong_data_and_loses_nothing_in_silence(pack, name):
    members = {"1.avf": b"first", "2.avf": b"second"}
    data = pack(members)
    for at in range(len(data)):
        read, _, errors = unpacked(name, data[:at] + bytes([data[at] ^ 0x11]) + data[at + 1 :])
        assert set(read.values()) <= set(members.values()), at
        assert errors or len(read) == 2, at


GAMES = {"1.avf": b"first", "2.avf": b"second"}
UNREADABLE = {
    "locked.zip": (lambda: locked_zip(GAMES), "password"),
    "locked3.rar": (lambda: rar3(GAMES, member_flags=4), "password"),
    "locked5.rar": (lambda: rar5(GAMES, locked=True), "password"),
    "names3.rar": (lambda: rar3(GAMES, flags=0x80), "password"),
    "names5.rar": (lambda: rar5(GAMES, locked_names=True), "password"),
    "locked.7z": (lambda: seven_zip(GAMES, password="x"), "password"),
    "names.7z": (lambda: seven_zip(GAMES, password="x", header_encryption=True), "password"),
    "cut.zip": (lambda: zipped(GAMES)[:-30], "damaged"),
    "cut.rar": (lambda: rar5(GAMES)[:20], "damaged"),
    "cut.7z": (lambda: seven_zip(GAMES)[:-30], "damaged"),
    "empty.rar": (lambda: b"", "damaged"),
    "web_page.7z": (lambda: b"<html>Not found</html>", "damaged"),
    "x.part1.rar": (lambda: rar5(GAMES, flags=1), "one part"),
    "old.rar": (lambda: rar3(GAMES, flags=1), "one part"),
    "old.r00": (lambda: rar3(GAMES, flags=1), "one part"),
    "x.7z.001": (lambda: seven_zip(GAMES)[:60], "one part"),
    "x.7z.002": (lambda: seven_zip(GAMES)[60:], "one part"),
    "x.zip.001": (lambda: zipped(GAMES)[:60], "one part"),
    "x.z01": (lambda: b"PK\7\x08" + zipped(GAMES)[:60], "one part"),
    "last.zip": (lambda: patched(zipped(GAMES)[20:], b"PK\5\6", 4, struct.pack("<H", 1)), "one part"),
    "game.mvr": (lambda: bytes(range(200)), "Minesweeper X"),
    "stats.dat": (lambda: bytes(range(200)), "Save Stats CSV"),
}


@pytest.mark.parametrize("place", ["named", "folder", "archive"])
@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_holds_games_and_cannot_be_read_has_one_error_of_its_own(name, place, tmp_path):
    make, word = UNREADABLE[name]
    folder_of(tmp_path, {"outer.rar": rar5({name: make()})} if place == "archive" else {name: make()})
    read, skipped, (error,) = from_disk(tmp_path / name if place == "named" else tmp_path)
    assert (read, skipped, error.file.endswith(name)) == ({}, [], True)
    assert word in f"{error.cause} {error.remedy}"


@pytest.mark.parametrize("name", ["game.mvr", "stats.dat"])
def test_reading_one_such_file_gives_the_same_cause(name, tmp_path, cli):
    make, word = UNREADABLE[name]
    path = folder_of(tmp_path, {name: make()}) / name
    with pytest.raises(ss.SpeedstatsError, match=word):
        ss.read(path)
    assert word in cli("analyze", path).err


@pytest.mark.parametrize("name", ["game.mvr", "stats.dat", "x.rar", "x.7z.001"])
def test_a_misnamed_replay_is_still_read(name):
    data = as_bytes(win(1))
    assert unpacked(name, data) == ({name: data}, [], [])


def test_a_locked_archive_of_pictures_is_only_passed_over():
    assert unpacked("x", seven_zip({"a.png": b"1"}, password="x")) == ({}, ["x!a.png"], [])


def test_no_copy_of_a_rar_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    items = unpacking("x", rar5(GAMES))
    next(items)
    assert list(tmp_path.iterdir())
    items.close()
    assert not list(tmp_path.iterdir())


def test_the_readers_of_rar_and_7z_are_loaded_only_when_needed():
    code = "import sys, speedstats as ss; ss.Library(); print({'py7zr', 'unrar'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
