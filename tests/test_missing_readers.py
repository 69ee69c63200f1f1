"""A Python with no reader of RAR or 7z, as each new one is at first."""

import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.library.games import folder_of, times, wins, zipped
from tools.starting.start import BEST

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
READERS = [Requirement(line) for line in PROJECT["dependencies"] if ";" in line]
FILES = {"a.rar": b"Rar!\x1a\x07\1\0", "b.7z": b"7z\xbc\xaf\x27\x1c\0\4"}


@pytest.mark.usefixtures("no_readers")
@pytest.mark.parametrize("inside_a_zip", [False, True])
def test_an_import_gives_each_such_archive_one_line_and_stores_the_rest(inside_a_zip, cli, library, tmp_path):
    files = FILES | wins(1)
    folder = folder_of(tmp_path, {"all.zip": zipped(files)} if inside_a_zip else files)
    for _ in range(2):  # it is not taken for done
        rar, seven = cli("import", folder).errors
        assert "a.rar: the RAR reader is missing from this Python (3." in rar
        assert "b.7z: the 7z reader is missing" in seven
        assert rar.endswith("; unpack the archive with 7-Zip or WinRAR, and import the folder")
    assert times(library) == [1]


@pytest.mark.usefixtures("no_readers")
def test_a_contest_names_each_entry_that_it_could_not_read(cli, tmp_path):
    folder = folder_of(tmp_path, FILES | {"c.zip": zipped(wins(1))})
    done = cli("contest", folder)
    assert done.status == 1
    assert [error.partition(" reader")[0] for error in done.errors] == [
        "error: a.rar: the RAR",
        "error: b.7z: the 7z",
    ]


@pytest.mark.parametrize(
    ("version", "machine", "names"),
    [
        ((3, 11), "AMD64", "py7zr unrar2-cffi"),
        (BEST, "x86_64", "py7zr unrar2-cffi"),
        (BEST, "arm64", "py7zr unrar2-cffi"),
        (BEST, "aarch64", "py7zr"),
        (BEST, "ARM64", "py7zr"),
        (BEST, "riscv64", ""),
        ((3, BEST[1] + 1), "AMD64", ""),
        ((3, 30), "x86_64", ""),
    ],
)
def test_pip_asks_for_a_reader_only_where_it_has_wheels(version, machine, names):
    there = {"python_version": "{}.{}".format(*version), "platform_machine": machine}
    assert [reader.name for reader in READERS if reader.marker.evaluate(there)] == names.split()


def test_the_extra_has_the_same_readers():
    assert [f"{one.name}{one.specifier}" for one in READERS] == PROJECT["optional-dependencies"]["archives"]


@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.name)
def test_no_test_of_archives_is_skipped_where_a_reader_can_be_had(reader):
    if not reader.marker.evaluate():
        pytest.skip(f"{reader.name} has no wheel for this Python")
    assert distribution(reader.name).version in reader.specifier
