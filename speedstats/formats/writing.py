"""From a run to a file, in the format that the file's name asks for."""

import os
from pathlib import Path

from speedstats.errors import FormatError, UsageError, in_file, quoted
from speedstats.formats import evf_writer, json_run, rawvf_writer
from speedstats.formats.reading import Source, read
from speedstats.formats.saving import save
from speedstats.game import Replay, Run, replay
from speedstats.game.limits import check_bytes

_LOSSY_WRITERS = {"rawvf": rawvf_writer.write, "evf": evf_writer.write}


def encode(run: Run, format: str) -> tuple[bytes, list[str]]:
    """A run as the bytes of `json`, `rawvf` or `evf`, and a warning for each thing that was lost."""
    if format == "json":
        data = json_run.write(run)
        check_bytes(len(data))
        return data, []
    if format not in _LOSSY_WRITERS:
        raise UsageError(f"{quoted(format)} cannot be written", "end the name with .json, .rawvf or .evf")
    played = replay(run)
    data, losses = _LOSSY_WRITERS[format](played)
    if _outcome(replay(read(data))) != _outcome(played):
        raise FormatError(
            f"{format.upper()} cannot hold this game's clicks as they were", "write .json instead"
        )
    return data, [f"{format.upper()} does not keep {loss}" for loss in losses]


def _outcome(played: Replay) -> object:
    return played.game.result, played.time_ms, [(c.kind, c.cell, c.effective) for c in played.clicks]


def write(run: Run, path: str | os.PathLike[str]) -> list[str]:
    """Save a run as `.json`, `.rawvf` or `.evf`. Returns a warning for each thing that the format loses."""
    if not isinstance(run, Run):
        raise UsageError(f"{type(run).__name__} is not a run", "read one first, or use convert")
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"{type(path).__name__} is not a file name", "give a path")
    with in_file(path):
        data, warnings = encode(run, Path(path).suffix.lower().removeprefix("."))
    save(path, data)
    return warnings


def convert(source: Source | Run, path: str | os.PathLike[str]) -> list[str]:
    """Rewrite a replay in another format. Returns a warning for each thing that the format loses."""
    return write(source if isinstance(source, Run) else read(source), path)
