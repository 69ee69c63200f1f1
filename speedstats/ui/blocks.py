"""The parts that an answer is made of. A feature's `describe` lists them, and each front draws them.

`terminal.show` draws them as text. `html.drawn` draws them for a page, the report and a notebook.
A block with nothing to say is left out, so that `describe` needs no conditions of its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from speedstats.language import ngettext


@dataclass(frozen=True)
class GameLink:
    """Text that leads to a stored game, on a front that can show it."""

    text: str
    id: str | None
    tooltip: str | None = None


@dataclass(frozen=True)
class Tag:
    """A word or two that stand out in a line."""

    text: str


Line = str | GameLink | Tag | tuple["Line", ...]
"""The parts of a tuple stand side by side."""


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

    lines: Sequence[Line | None]


@dataclass(frozen=True)
class Note:
    """A caveat."""

    text: str | None


@dataclass(frozen=True)
class Topics:
    """Sentences, each beside its topic."""

    texts: Mapping[str, str]


@dataclass(frozen=True)
class Items:
    """Cases of one thing, a line each, under what they have in common."""

    title: str
    lines: Sequence[Line]
    folds: bool = True
    """Past the first few, they are one step away."""

    @property
    def first(self) -> Sequence[Line]:
        return self.lines[:3] if self.folds and len(self.lines) > 4 else self.lines

    @property
    def rest(self) -> Sequence[Line]:
        return self.lines[len(self.first) :]


def more_like_this(n: int) -> str:
    return ngettext("There is {n:,} more like this.", "There are {n:,} more like this.", n).format(n=n)


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    """One that starts with `>` is of numbers. If all are empty, there is no row of them."""
    rows: Sequence[Sequence[str | GameLink]]
    strong: int | None = None
    """The column that has the answer."""


@dataclass(frozen=True)
class Tree:
    """A table of names and their numbers, in which a row opens to the rows under it."""

    heads: Sequence[str]
    rows: Sequence[tuple[Sequence[str], Sequence[Sequence[str]]]]

    def as_table(self, *, opened: bool) -> Table:
        rows: list[Sequence[str]] = []
        for row, under in self.rows:
            rows += [row, *([f"  {name}", *cells] for name, *cells in under if opened)]
        return Table([self.heads[0], *(f">{head}" for head in self.heads[1:])], rows)


@dataclass(frozen=True)
class Details:
    """What is one step away: behind `--details`, or a click."""

    blocks: Sequence["Block"]


Block = Lead | Heading | Text | Note | Topics | Items | Table | Tree | Details


def telling(blocks: Iterable[Block]) -> list[Block]:
    """Those that have something to say."""
    return [block for block in blocks if _tells(block)]


def _tells(block: Block) -> bool:
    match block:
        case Text(lines) | Items(_, lines):
            return any(lines)
        case Topics(texts):
            return bool(texts)
        case Table(_, rows) | Tree(_, rows):
            return bool(rows)
        case Details(inner):
            return any(map(_tells, inner))
    return bool(block.text)
