"""files/: a numbered zip per commit, with the originals and what became of them.

The table can always be made again from these alone, ids and removals included.
"""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec

from speedstats.analysis.intake import Original
from speedstats.errors import LibraryError, in_file
from speedstats.formats.histories.model import HistoryOptions
from speedstats.library.disk import Disk

_MANIFEST = "manifest.json"


class Kept(msgspec.Struct, frozen=True, omit_defaults=True):
    """One original in a commit."""

    member: str
    name: str
    ids: dict[int, str]
    """The run that each line of a history belongs to. A replay is line 0."""
    logs_every_game: bool = False
    options: HistoryOptions | None = None
    player: str | None = None


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    kept: list[Kept] = []
    removed: list[str] = []
    restored: list[str] = []


def commit_name(number: int) -> str:
    return f"{number:06}.zip"


def commit_numbers(disk: Disk) -> list[int]:
    with in_file(disk.files):
        return sorted(
            int(path.stem) for path in disk.files.glob("[0-9]" * 6 + "*.zip") if path.stem.isdigit()
        )


def write_commit(disk: Disk, number: int, manifest: Manifest, members: Mapping[str, bytes]) -> None:
    with disk.writing(disk.files / commit_name(number)) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in ((_MANIFEST, msgspec.json.encode(manifest)), *members.items()):
            archive.writestr(zipfile.ZipInfo(name), data)


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with in_file(path):
        try:
            with zipfile.ZipFile(path) as archive:
                yield archive
        except (
            zipfile.BadZipFile,
            KeyError,
            EOFError,
            NotImplementedError,
            RuntimeError,
            msgspec.DecodeError,
        ):
            remedy = "put back a backup, or move it out of the library and import those games again"
            raise LibraryError("this file of originals is damaged", remedy) from None


def read_commit(disk: Disk, number: int) -> tuple[Manifest, list[Original]]:
    with opened(disk.files / commit_name(number)) as archive:
        manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
        return manifest, [
            Original(
                k.name,
                archive.read(k.member),
                True,
                k.logs_every_game,
                k.options or HistoryOptions(),
                k.player,
            )
            for k in manifest.kept
        ]


def read_replays(disk: Disk, places: list[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes at each place that the `replay` column names, commit by commit."""
    members: dict[str, list[str]] = {}
    for place in places:
        commit, _, member = place.partition("/")
        members.setdefault(commit, []).append(member)
    for commit, names in members.items():
        with opened(disk.files / commit) as archive:
            for name in names:
                yield f"{commit}/{name}", archive.read(name)
