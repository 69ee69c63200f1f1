"""Where the library is when the user names none, and bringing it there from where it was on Windows."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from speedstats.errors import in_file
from speedstats.files import save
from speedstats.library.disk import Disk

_NAME = "speedstats"


def default_folder() -> Path:
    return Path(os.environ.get("SPEEDSTATS_LIBRARY") or usual_folder())


def usual_folder() -> Path:
    """On Windows not in AppData: the Store's Python redirects that to a folder that is deleted with it."""
    if _is_windows():
        return Path.home() / _NAME
    import platformdirs

    return platformdirs.user_data_path(_NAME, appauthor=False)


def _is_windows() -> bool:
    return sys.platform == "win32"


def _old_libraries() -> list[list[Path]]:
    """Each as the folders that it is made of, the later over the earlier."""
    local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    plain = [local / _NAME] if (local / _NAME).is_dir() else []
    private = sorted(local.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{_NAME}"))
    # The Store's Python sees its private files over the plain ones, so it may have gone on with those.
    libraries = [[own] if (own / "files" / "000001.zip").exists() else [*plain, own] for own in private]
    return libraries if not plain or any(plain[0] in one for one in libraries) else [*libraries, plain]


def bring_over(disk: Disk, merge: Callable[[Path], object]) -> None:
    """Copy each library from the old place into the usual one, once. The old one stays as it is."""
    if not _is_windows() or disk.folder != usual_folder():
        return
    for folders in _old_libraries():
        if str(folders[-1]) in _brought(disk) and not disk.incoming.exists():
            continue
        with disk.locked():
            if not disk.is_library and str(folders[-1]) not in _brought(disk):
                with disk.staging() as staged:
                    _copy(folders, staged)
                    _note(folders, disk, staged)
        if str(folders[-1]) not in _brought(disk):  # two Pythons each had their own
            with in_file(None), tempfile.TemporaryDirectory() as name:
                _copy(folders, copy := Disk(Path(name, _NAME)))
                merge(copy.folder)
            _note(folders, disk, disk)


def _brought(disk: Disk) -> list[str]:
    with in_file(path := disk.brought):
        return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _note(folders: list[Path], disk: Disk, into: Disk) -> None:
    save(into.brought, "\n".join([*_brought(disk), str(folders[-1]), ""]).encode(errors="replace"))


def _copy(folders: list[Path], into: Disk) -> None:
    into.folder.mkdir(exist_ok=True)
    for folder in folders:
        for file in folder.rglob("*"):
            name = file.relative_to(folder)
            if file.is_file() and not name.parts[0].startswith(("lock", "draft", "cache", "clicks")):
                (into.folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, into.folder / name)
