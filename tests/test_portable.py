"""What the build of the portable copy refuses. `.ci/windows` builds a real one, and uses it."""

import re
import zipfile

import pytest

from tools import make_portable
from tools.make_portable import PACKAGES, START_FILE, Failure


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def copy(tmp_path):
    for name in (START_FILE, "z.txt", f"{PACKAGES}/unrar/__init__.py", f"{PACKAGES}/py7zr/__init__.py"):
        put(tmp_path / "speedstats" / name)
    return tmp_path / "speedstats"


def test_the_start_file_is_unpacked_last(copy, tmp_path):
    make_portable.pack(copy, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist()[-2:] == ["speedstats/z.txt", "speedstats/start-windows.bat"]


@pytest.mark.parametrize(("kind", "module"), [("RAR", "unrar"), ("7z", "py7zr")])
def test_a_copy_without_a_reader_is_refused(copy, tmp_path, kind, module):
    (copy / PACKAGES / module / "__init__.py").unlink()
    with pytest.raises(Failure, match=f"the {kind} reader is missing"):
        make_portable.pack(copy, tmp_path / "out.zip")


def test_a_path_that_is_too_long_for_windows_is_refused(copy, tmp_path):
    put(copy / ("a" * 130))
    with pytest.raises(Failure, match="over 140 characters"):
        make_portable.pack(copy, tmp_path / "out.zip")


def test_names_that_differ_only_in_case_are_refused(copy, tmp_path):
    if (copy / "Z.txt").exists():
        pytest.skip("this file system cannot hold both")
    put(copy / "Z.txt")
    with pytest.raises(Failure, match="for another file"):
        make_portable.pack(copy, tmp_path / "out.zip")


def test_a_zip_that_is_too_large_is_refused(copy, tmp_path, monkeypatch):
    monkeypatch.setattr(make_portable, "MOST_BYTES", 100)
    with pytest.raises(Failure, match="too large"):
        make_portable.pack(copy, tmp_path / "out.zip")


def test_each_wheel_must_bring_its_licence(copy):
    info = copy / PACKAGES / "mines-1.0.dist-info"
    put(info / "METADATA", "Name: mines\nVersion: 1.0\n")
    put(info / "RECORD", f"{info.name}/METADATA,,\n")
    with pytest.raises(Failure, match="mines comes with no licence"):
        make_portable.add_wheel_licences(copy)
    put(info / "licenses/COPYING", "terms")
    put(info / "RECORD", f"{info.name}/licenses/COPYING,,\n")
    assert make_portable.add_wheel_licences(copy) == ["mines 1.0 (PyPI)"]
    assert (copy / "licences/mines/COPYING").read_text() == "terms"


@pytest.mark.parametrize(("name", "cause"), [("out", "not a zip file's name"), ("out.zip", "micromamba")])
def test_a_build_that_cannot_begin_says_why(tmp_path, monkeypatch, name, cause):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=f"^error: .*{cause}.*; .*$"):
        make_portable.main([str(tmp_path / name)])


@pytest.mark.skipif("sys.platform == 'win32'", reason="the copy is built on Linux")
def test_a_failed_build_names_its_step_and_keeps_the_earlier_zip(tmp_path, monkeypatch, capsys):
    put(tmp_path / "bin/micromamba", "#!/bin/sh\necho no network; exit 1\n")
    (tmp_path / "bin/micromamba").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    put(out := tmp_path / "dist/out.zip", "earlier")
    with pytest.raises(SystemExit, match=r"Fetching Python .* failed"):
        make_portable.main([str(out)])
    assert "no network" in capsys.readouterr().err
    assert [path.read_text() for path in out.parent.iterdir()] == ["earlier"]


def test_the_start_file_has_windows_line_ends():
    assert not re.search(b"(?<!\r)\n", (make_portable.PACKED / START_FILE).read_bytes())
