"""`Ranking`: a field of players and their best times, from one or more files."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError, SpeedstatsError, UsageError, in_file, one_of, quoted
from speedstats.formats.rankings import LEVEL_KEYS, SCORES, Page, read_page
from speedstats.formats.rankings.model import score_title
from speedstats.formats.rankings.short_rows import ROUNDING_S
from speedstats.formats.reading import Source, load, source_name
from speedstats.formats.text import check_encoding
from speedstats.game.levels import parse_level
from speedstats.language import _, message
from speedstats.ranking import doubts
from speedstats.ranking.doubts import Mask, Oddity, OddRows, at_lines
from speedstats.samples import bundled

if TYPE_CHECKING:
    import pandas as pd

Floats = NDArray[np.float64]

# A column whose middle value is outside these holds something else: 3BV/s, say, or milliseconds.
_BELIEVABLE_S = {"beginner": (0.1, 400), "intermediate": (5, 2000), "expert": (15, 5000), "total": (25, 8000)}
_LEAST_S, _NO_TIME_S = 0.001, 998


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Players and their true times in seconds, with NaN where one is unknown."""

    title: str
    names: list[str]
    times: dict[str, Floats]
    """Those of beginner, intermediate, expert and total that the table has."""
    ranks: Floats | None = None
    """The ranks that the table states."""
    nf: bool = False
    """It lists only games played without flags."""
    warnings: tuple[str, ...] = ()
    errors: tuple[SpeedstatsError, ...] = field(default=())
    """The cells and rows that could not be read."""
    own_names: tuple[str, ...] = ()
    """What the player is called in the table, as kept with a saved ranking."""
    plus_one: bool = False
    """Its pages add a second to each time, which `times` no longer has."""

    @property
    def main(self) -> str:
        """The score that the table is ranked by."""
        return "total" if "total" in self.times else list(self.times)[-1]

    @cached_property
    def sparse(self) -> bool:
        """Its ranks show that it lists only some of the players, or has no score for some."""
        return self.ranks is not None and bool((self.ranks > np.isfinite(self.times[self.main]).sum()).any())

    def to_frame(self) -> pd.DataFrame:
        """A row per player."""
        import pandas as pd

        ranks = {} if self.ranks is None else {"rank": pd.Series(self.ranks).astype("Int64")}
        return pd.DataFrame({**ranks, "name": self.names, **self.times})

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<Ranking {self.title!r}: {len(self)} rows of {', '.join(self.times)}>"


def read_ranking(
    *sources: Source,
    plus_one: bool = False,
    nf: bool = False,
    level: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    odd_rows: OddRows | None = None,
    ignore_ranks: bool = False,
    all_styles: bool = False,
) -> Ranking:
    """A ranking from a CSV, a workbook, a saved page or pasted rows. Several files make one list.

    `plus_one` is for a list that adds a second to each time, and `nf` for one of no-flag games.
    `level` says what a lone `Time` column is, and `columns` names others, as in `{"total": "Summe"}`.
    `encoding`, such as `"big5"`, is for a file whose names come out wrong without it.

    A table that leaves something open is refused, with the argument that settles it: `nf` or `all_styles`,
    `ignore_ranks`, or `odd_rows`, which is "keep" or "skip" for rows whose times do not fit together.
    """
    check_encoding(encoding)
    if odd_rows not in (None, "keep", "skip"):
        cause = message("{text} does not say what to do with odd rows", text=quoted(odd_rows))
        raise UsageError(cause, one_of(("keep", "skip")))
    level = level and parse_level(level).removesuffix("_9x9")
    if not sources or (level and level not in LEVEL_KEYS):
        raise UsageError(
            message("a ranking needs a table of Beginner, Intermediate or Expert times"),
            message("give such a file"),
        )
    files = [source_name(source) for source in sources]
    title = PurePath(os.fsdecode(files[0] or "ranking")).stem
    pages = []
    try:
        for file, source in zip(files, sources, strict=True):
            with in_file(file):
                pages.append(read_page(load(source), columns or {}, level, encoding=encoding))
            for problem in pages[-1].problems:
                problem.file = file
        with in_file(files[0]):
            ranking = _ranking(title, pages, plus_one, odd_rows, ignore_ranks)
            if not (nf or all_styles):
                doubts.check_style((title, *(page.title for page in pages)))
    except FormatError as error:
        if (hint := error.line.hint) and hint.code in doubts.IN_PYTHON:
            error.add_note(f"read_ranking takes {doubts.IN_PYTHON[hint.code].format_map(hint.values)}")
        raise
    return replace(ranking, nf=nf, plus_one=plus_one)


def as_ranking(table: Ranking | Source) -> Ranking:
    return table if isinstance(table, Ranking) else read_ranking(table)


def with_pages(ranking: Ranking, more: Ranking) -> Ranking:
    """One list of both. A row that the ranking has already counts once."""
    as_new = message("save them as a new ranking")
    if more.times.keys() != ranking.times.keys():
        raise FormatError(message("these rows have other columns than {name}", name=ranking.title), as_new)
    if more.nf and not ranking.nf:
        raise FormatError(
            message("these rows are for NF games, and {name} is not", name=ranking.title), as_new
        )
    listed = set(_rows(ranking))
    is_new = np.array([row not in listed for row in _rows(more)], bool)
    names, warnings = list(compress(more.names, is_new)), list(more.warnings)
    if not is_new.all():
        warnings.append(message("a player who is listed again counts only once"))
    if again := sorted(set(names).intersection(ranking.names) - {""}):
        cause = message("{name} is already in this ranking, with other times", name=quoted(again[0]))
        # A namesake is rare, but a later copy of the same page would count each improver twice.
        raise FormatError(cause, message("give all the pages together, as a new ranking"))
    times = {key: np.append(column, more.times[key][is_new]) for key, column in ranking.times.items()}
    ranks = None
    if ranking.ranks is not None or more.ranks is not None:
        ranks = np.append(_stated_ranks(ranking), _stated_ranks(more)[is_new])
        if unused := doubts.check_ranks(ranks, times, ranking.main):
            warnings.append(unused)
            ranks = None
    names = [*ranking.names, *names]
    return replace(
        ranking, names=names, times=times, ranks=ranks, warnings=tuple(warnings), errors=more.errors
    )


def _stated_ranks(ranking: Ranking) -> Floats:
    return np.full(len(ranking), np.nan) if ranking.ranks is None else ranking.ranks


def _rows(ranking: Ranking) -> Iterator[tuple[object, ...]]:
    """What tells rows apart. A player's rank moves from day to day, so it serves only where no name does."""
    ranks = np.nan_to_num(_stated_ranks(ranking)).tolist()
    times = (np.nan_to_num(ranking.times[key]).tolist() for key in sorted(ranking.times))
    return zip((name or rank for name, rank in zip(ranking.names, ranks, strict=True)), *times, strict=True)


def _ranking(
    title: str, pages: Sequence[Page], plus_one: bool, odd_rows: OddRows | None, ignore_ranks: bool
) -> Ranking:
    keys = [key for key in ("rank", *SCORES) if any(key in page.numbers for page in pages)]
    columns = {
        key: np.concatenate([page.numbers.get(key, np.full(len(page.lines), np.nan)) for page in pages])
        for key in keys
    }
    names = [name for page in pages for name in page.names]
    lines = np.concatenate([page.lines for page in pages]).astype(int)
    warnings = [warning for page in pages for warning in page.warnings]
    kept = np.ones(len(names), bool)
    if len(set(names)) < len(names) and len(first := _without_repeats(pages, names, columns)) < len(names):
        kept = np.isin(np.arange(len(names)), first)
        warnings.append(at_lines(lines[~kept], message("a player who is listed again counts only once")))
    ranks = columns.pop("rank", None)
    ranks = None if ignore_ranks else ranks
    oddities = [Oddity(rows & kept, cause) for rows, cause in _settle(pages, ranks, columns, plus_one)]
    if (skipped := doubts.rows_to_skip(oddities, lines, odd_rows)).any():
        warnings.append(at_lines(lines[skipped], message("the row is left out, as you said")))
    kept &= ~skipped
    names, lines = list(compress(names, kept)), lines[kept]
    ranks = None if ranks is None else ranks[kept]
    columns = {key: column[kept] for key, column in columns.items()}
    times = {
        key: np.round(columns[key], 3) for key in SCORES if key in columns and np.isfinite(columns[key]).any()
    }
    errors = tuple(problem for page in pages for problem in page.problems)
    if not times:
        raise (
            errors[0]
            if errors
            else FormatError(message("the table has no times"), message("check that its rows were saved too"))
        )
    _check_times(times)
    main = "total" if "total" in times else list(times)[-1]
    if (unranked := np.isnan(times[main])).any():
        warning = message(
            "there is no {level} time, so the row counts only if it has a rank", level=score_title(main)
        )
        warnings.append(at_lines(lines[unranked], warning))
    if ranks is not None and (unused := doubts.check_ranks(ranks, times, main)):
        warnings.append(unused)
        ranks = None
    return Ranking(title, names, times, ranks, warnings=tuple(warnings), errors=errors)


def _settle(
    pages: Sequence[Page], ranks: Floats | None, columns: dict[str, Floats], plus_one: bool
) -> Iterator[Oddity]:
    """Make the columns true times, as far as the table tells how, and give the rows where it does not."""
    yield Oddity(doubts.of_other_columns(pages), message("a later file has other columns than the first"))
    short = np.concatenate([np.isin(page.lines, page.short_lines) for page in pages])
    yield Oddity(
        doubts.settle_short_rows(short, ranks, columns),
        message("there are only three times, and the last may be the total and not Expert"),
    )
    impossible = np.zeros(len(short), bool)
    for key, column in columns.items():
        column -= plus_one * (3 if key == "total" else 1)
        impossible |= column < _LEAST_S
        column[column < _LEAST_S] = np.nan
    too_short = message("a time is 0 or less without its added second, so this ranking may add none")
    yield Oddity(impossible, too_short if plus_one else message("a time is too short to be true"))
    if columns.keys() >= set(LEVEL_KEYS):
        yield Oddity(_complete(columns), message("the total is not the sum of the three levels"))


def _without_repeats(pages: Sequence[Page], names: list[str], columns: dict[str, Floats]) -> list[int]:
    """Every row but the repeats. Within a page, equal rows with no name may be two players who tie."""
    page_of = np.repeat(np.arange(len(pages)), [len(page.lines) for page in pages]).tolist()
    rows = zip(names, *(np.nan_to_num(column).tolist() for column in columns.values()), strict=True)
    seen_at: dict[object, int] = {}
    return [
        index
        for index, row in enumerate(rows)
        if (first := seen_at.setdefault(row, index)) == index
        or (not row[0] and page_of[first] == page_of[index])
    ]


def _complete(columns: dict[str, Floats]) -> Mask:
    """Fill in a missing total or one missing level. Gives the rows whose total does not fit their levels."""
    levels = np.array([columns[key] for key in LEVEL_KEYS])
    summed = levels.sum(axis=0)
    stated = columns.get("total", summed)
    total = columns["total"] = np.where(np.isnan(stated), summed, stated)
    rest = total - np.nansum(levels, axis=0)
    # Sites add their 999.99 for "no time" into the total.
    placeholder = np.isnan(summed) & (rest > _NO_TIME_S)
    total[placeholder] = rest[placeholder] = np.nan
    for key, column in zip(LEVEL_KEYS, levels, strict=True):
        columns[key] = np.where(
            np.isnan(column) & (np.isnan(levels).sum(axis=0) == 1) & (rest >= _LEAST_S), rest, column
        )
    odd: Mask = (np.abs(total - summed) > ROUNDING_S) | (rest < -ROUNDING_S)
    return odd


def _check_times(times: dict[str, Floats]) -> None:
    for key, column in times.items():
        low, high = _BELIEVABLE_S[key]
        if not low <= (middle := float(np.nanmedian(column))) <= high:
            cause = message("these are not times in seconds, because a usual one is {value:g}", value=middle)
            remedy = message("use a ranking by time, or say which column has the times")
            place = message("the {level} column", level=score_title(key))
            raise FormatError(cause, remedy.settled_by("columns", key=key, heading="HEADING"), place=place)


def sample_ranking() -> Ranking:
    """A made-up ranking: none of its players exists."""
    return replace(read_ranking(bundled("sample_replays/made_up_ranking.csv")), title=_("a made-up ranking"))
