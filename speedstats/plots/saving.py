"""A figure as a file."""

import os
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from speedstats.errors import UsageError
from speedstats.formats.saving import replacing
from speedstats.language import message

DPI = 130
# With no date in it, the same picture is the same file.
_OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}


def picture_format(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(
            message("{kind} is not a file name", kind=type(path).__name__), message("give a path")
        )
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in _OPTIONS:
        raise UsageError(
            message("this is not the name of a picture"),
            message("end it with .png, .svg or .pdf"),
            file=str(path),
        )
    return format


def save_plot(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a figure as `.png`, `.svg` or `.pdf`. An older file is replaced only by a whole picture."""
    if not isinstance(figure, Figure):
        raise UsageError(
            message("{kind} is not a figure", kind=type(figure).__name__),
            message("give what a plot function returns"),
        )
    format = picture_format(path)
    with replacing(path) as draft:
        figure.savefig(draft, format=format, dpi=DPI, **_OPTIONS[format])
