"""From a run to a file, in the format that the file's name asks for."""

import os
from pathlib import Path

from speedstats.errors import FormatError, UsageError, in_file, quoted
from speedstats.files import save
from speedstats.formats import evf_writer, json_run, rawvf_writer
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.reading import Source, read
from speedstats.formats.rows import RunRow, is_row, run_of
from speedstats.game import Replay, Run, replay
from speedstats.game.limits import check_bytes
from speedstats.language import message

_LOSSY_WRITERS = {"rawvf": rawvf_writer.write, "evf": evf_writer.write}


def encode(run: Run, format: str) -> tuple[bytes, list[str]]:
    """A run as the bytes of `json`, `rawvf` or `evf`, and a warning for each thing that was lost."""
    if format == "json":
        data = json_run.write(run)
        check_bytes(len(data))
        return data, []
    if format not in _LOSSY_WRITERS:
        cause = message("a replay cannot be saved as {ending}", ending=quoted(format))
        raise UsageError(cause, message("end the name with .json, .rawvf or .evf"))
    played = replay(run)
    data, losses = _LOSSY_WRITERS[format](played)
    if _outcome(replay(read(data))) != _outcome(played):
        cause = message("{format} would change some clicks of this game", format=format.upper())
        raise FormatError(cause, message("save it as .json instead"))
    return data, losses


def _outcome(played: Replay) -> object:
    return played.game.result, played.time_ms, [(c.kind, c.cell, c.effective) for c in played.clicks]


def write(run: Run | RunRow, path: str | os.PathLike[str], force: bool = False) -> list[str]:
    """Save a run as `.json`, `.rawvf` or `.evf`. Returns a warning for each thing that the format loses.

    Only the same game is replaced, unless `force` is given.
    """
    run = run_of(run) if is_row(run) else run
    if not isinstance(run, Run):
        raise UsageError(
            message("{kind} is not a Run", kind=type(run).__name__), message("read a replay first")
        )
    if not isinstance(path, str | os.PathLike):
        raise UsageError(message("{kind} is not a file", kind=type(path).__name__), message("give a path"))
    with in_file(path):
        data, warnings = encode(run, Path(path).suffix.lower().removeprefix("."))
    check_replaceable(path, force=force, run=run)
    save(path, data)
    return warnings


def convert(source: Source | Run | RunRow, path: str | os.PathLike[str], force: bool = False) -> list[str]:
    """Rewrite a replay in another format. Returns a warning for each thing that the format loses."""
    return write(source if isinstance(source, Run) or is_row(source) else read(source), path, force=force)
