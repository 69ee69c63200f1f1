"""What `runs` prints."""

from collections.abc import Iterable

from speedstats.metrics import Column
from speedstats.replay.list_text import of_library
from speedstats.replay.text import Figures
from speedstats.ui.terminal import show


def show_stored(rows: Iterable[Figures], sorted_by: Column) -> None:
    show([of_library(rows, sorted_by)])
