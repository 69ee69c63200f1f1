"""What a library's upkeep costs: a rebuild, an undo, and a history that has grown."""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from benchmarks import careers
from benchmarks.harness import Timer, best_times, cost, speedstats, verdict
from speedstats import Library
from speedstats.library import originals
from speedstats.library.journal import commit_id

_GAMES = 5000


def _on_a_copy(start: Path, *args: object) -> Timer:
    def timer() -> float:
        shutil.rmtree(copy := start.with_name("copy"), ignore_errors=True)
        shutil.copytree(start, copy)
        return speedstats(*args, "--library", copy)()

    return timer


def _stored_bytes(library: Path) -> int:
    return sum(path.stat().st_size for path in (library / "files").iterdir())


def _store_singly(games: Library, library: Library) -> None:
    """A commit for each game, as `play` writes them. So many calls of `add` would take too long."""
    numbers = count(1)
    for name, manifest in originals.read_manifests(games.disk, originals.commit_stamps(games.disk)).items():
        members = originals.read_members(games.disk, name, [reading.member for reading in manifest.kept])
        for reading, number in zip(manifest.kept, numbers, strict=False):
            one = replace(manifest, id=(id := commit_id(number, 0)), import_id=id, kept=[reading])
            originals.write_commit(library.disk, one, {reading.member: members[reading.member]})
    library.rebuild()
    assert len(library.imports()) == len(games)


def _rebuild(work: Path) -> Iterator[bool]:
    files = sorted(careers.more_replays(work / "games", 3).rglob("*.avf"))[:_GAMES]
    singly, together = Library(work / "singly"), Library(work / "together")
    together.add(files)
    _store_singly(together, singly)
    assert len(singly) == len(together) == _GAMES
    times = best_times(
        *(speedstats("rebuild", "--library", one.folder) for one in (singly, together)), rounds=3
    )
    yield verdict("rebuild 5,000 games stored one at a time / imported at once", *times, 2)


def _undo(work: Path) -> Iterator[bool]:
    whole = careers.library_of(work / "whole", 22_000)
    Library(whole).add(work / "games")
    less = shutil.copytree(whole, work / "less")
    (id,) = Library(less).remove("pb:expert")
    assert len(Library(less)) > 27_000
    times = best_times(_on_a_copy(less, "remove", "--undo", id), _on_a_copy(whole, "remove", id))
    yield verdict("remove --undo among 27,000 runs / the removal", *times, 1.25)


def _growth(work: Path) -> Iterator[bool]:
    start = careers.library_of(work / "start", 100_000)
    grown = careers.history_of(work / "start.csv", 100_100)
    head, *rows = grown.read_bytes().splitlines(keepends=True)
    (alone := work / "alone.csv").write_bytes(b"".join([head, *rows[-100:]]))
    timers = [_on_a_copy(start, "import", file) for file in (grown, alone)]
    yield verdict("a history of 100,000 grown by 100 rows / those rows alone", *best_times(*timers), 1.25)
    sizes = []
    for timer in timers:
        timer()
        sizes.append((_stored_bytes(work / "copy") - _stored_bytes(start)) / 1000)
    yield verdict("the same on disk", *sizes, 1.25, "kB")


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _, peak = cost("import", careers.history_of(work / "long.csv", 200_000), "--library", work / "long")
        assert len(Library(work / "long")) == 200_000
        yield verdict("peak memory of importing a history of 200,000 rows", peak, 1000, 1, "MB")
        yield from _growth(work)
        yield from _rebuild(work)
        yield from _undo(work)
