"""The parts that an answer is made of. A feature's `describe` lists them, and each front draws them.

`terminal.show` draws them as text. `html.drawn` draws them for a page, the report and a notebook.
A block with nothing to say is left out, so that `describe` needs no conditions of its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Lead:
    """The answer, in one sentence."""

    text: str | None


@dataclass(frozen=True)
class Heading:
    text: str | None


@dataclass(frozen=True)
class Text:
    """Sentences that stand under each other."""

    lines: Sequence[str | None]


@dataclass(frozen=True)
class Note:
    """A caveat."""

    text: str | None


@dataclass(frozen=True)
class Topics:
    """Sentences, each beside its topic."""

    texts: Mapping[str, str]


@dataclass(frozen=True)
class GameLink:
    """A cell that leads to a stored game, on a front that can show it."""

    text: str
    id: str | None


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    """One that starts with `>` is of numbers. If all are empty, there is no row of them."""
    rows: Sequence[Sequence[str | GameLink]]
    strong: int | None = None
    """The column that has the answer."""


@dataclass(frozen=True)
class Details:
    """What is one step away: behind `--details`, or a click."""

    blocks: Sequence["Block"]


Block = Lead | Heading | Text | Note | Topics | Table | Details


def telling(blocks: Iterable[Block]) -> list[Block]:
    """Those that have something to say."""
    return [block for block in blocks if _tells(block)]


def _tells(block: Block) -> bool:
    match block:
        case Text(lines):
            return any(lines)
        case Topics(texts):
            return bool(texts)
        case Table(_, rows):
            return bool(rows)
        case Details(inner):
            return any(map(_tells, inner))
    return bool(block.text)
