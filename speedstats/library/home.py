"""Where the library is when the user names none, and bringing it there from where it was on Windows."""

import os
import shutil
import sys
from pathlib import Path

from speedstats.errors import in_file
from speedstats.library.disk import Disk

_NAME = "speedstats"
_BROUGHT = "brought_over.txt"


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


def bring_over(disk: Disk) -> None:
    """Copy each library from the old place into the usual one, once. The old one stays as it is."""
    if not _is_windows() or disk.folder != usual_folder():
        return
    for folders in _old_libraries():
        if str(folders[-1]) not in _brought(disk) or disk.incoming.exists():
            with disk.locked():
                _copy(folders, disk)


def _brought(disk: Disk) -> list[str]:
    with in_file(path := disk.folder / _BROUGHT):
        return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _copy(folders: list[Path], disk: Disk) -> None:
    if str(folders[-1]) in (brought := _brought(disk)) or disk.is_library:
        return
    with disk.staging() as staged:
        for folder in folders:
            for file in folder.rglob("*"):
                name = file.relative_to(folder)
                if file.is_file() and not name.parts[0].startswith(("lock", "draft", "cache")):
                    (staged.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, staged.folder / name)
        (staged.folder / _BROUGHT).write_text("\n".join([*brought, str(folders[-1]), ""]), "utf-8")
