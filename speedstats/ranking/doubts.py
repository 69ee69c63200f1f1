"""What a ranking's files leave open. Nothing is ranked until the user has answered."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError
from speedstats.formats.rankings import LEVEL_KEYS, Page
from speedstats.formats.rankings.model import score_title
from speedstats.language import Message, joined, message, nmessage

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
OddRows = Literal["keep", "skip"]

IN_PYTHON = {
    "nf_ranking": "nf=True or all_styles=True",
    "odd_ranking_rows": 'odd_rows="skip" or odd_rows="keep"',
    "ignore_ranks": "ignore_ranks=True",
    "level_or_column": 'level="expert" or columns={{"total": "{heading}"}}',
    "columns": 'columns={{"{key}": "{heading}"}}',
}
"""The argument of `read_ranking` that settles each question, by the code of its hint."""

_SAYS_NF = re.compile(r"(?<![a-z])(?:nf(?![a-z])|no[nt]?[ _-]?flag)|无标|無標|盲扫", re.IGNORECASE)
_LINES_SHOWN = 8


class Oddity(NamedTuple):
    rows: Mask
    cause: Message


def at_lines(lines: NDArray[np.int64], text: Message) -> Message:
    shown = ", ".join(map(str, lines[:_LINES_SHOWN].tolist()))
    place = nmessage("line {lines}", "lines {lines}", len(lines), lines=shown)
    if len(lines) > _LINES_SHOWN:
        place = message("lines {lines} and {more:,} more", lines=shown, more=len(lines) - _LINES_SHOWN)
    return joined(": ", place, text)


def check_style(titles: Iterable[str]) -> None:
    """NF in a title may as well be a word of the page's menu."""
    if any(map(_SAYS_NF.search, titles)):
        remedy = message("say whether this ranking is only for games without flags")
        raise FormatError(message("the title says NF"), remedy.settled_by("nf_ranking"))


def rows_to_skip(oddities: Sequence[Oddity], lines: NDArray[np.int64], answer: OddRows | None) -> Mask:
    """One answer settles every odd row, so the question names them all."""
    causes = [at_lines(lines[rows], cause) for rows, cause in oddities if rows.any()]
    if causes and answer is None:
        remedy = message("correct these rows, or say whether to use them").settled_by("odd_ranking_rows")
        raise FormatError(joined("; ", *causes), remedy)
    odd: Mask = np.any([rows for rows, _ in oddities], axis=0)
    return odd & (answer == "skip")


def of_other_columns(pages: Sequence[Page]) -> Mask:
    """The rows of the files that have other scores than the first. Three levels are as good as a total."""
    kinds = [page.numbers.keys() - {"rank"} for page in pages]
    kinds = [kind | {"total"} if kind >= set(LEVEL_KEYS) else kind for kind in kinds]
    return np.repeat([kind != kinds[0] for kind in kinds], [len(page.lines) for page in pages])


def settle_short_rows(short: Mask, ranks: Floats | None, columns: Mapping[str, Floats]) -> Mask:
    """The short rows that stay in doubt. The totals ranked around a row may tell what its last time is."""
    if ranks is None or not short.any():
        return short
    doubtful, total, expert = short.copy(), columns["total"], columns["expert"]
    sure = ~short & np.isfinite(total + ranks)
    for row in np.flatnonzero(short & np.isfinite(ranks)) if sure.any() else ():
        low = total[sure & (ranks < ranks[row])].max(initial=0)
        high = total[sure & (ranks > ranks[row])].min(initial=np.inf)
        first_two = columns["beginner"][row] + columns["intermediate"][row]
        is_total, is_expert = (low <= time <= high for time in (expert[row], expert[row] + first_two))
        doubtful[row] = is_total == is_expert
        if is_total and not is_expert:
            total[row], expert[row] = expert[row], np.nan
    return doubtful


def check_ranks(ranks: Floats, times: Mapping[str, Floats], main: str) -> Message | None:
    """Why the ranks are of no use, if they are those of another of its columns."""
    if not _disagree(ranks, times[main]):
        return None
    for key, column in times.items():
        if 2 * np.isfinite(column).sum() > len(column) and not _disagree(ranks, column):
            return message("the ranks follow the {level} times, so they are not used", level=score_title(key))
    remedy = message("use a ranking by time, or say that its ranks do not matter")
    cause = message("the ranks do not follow the {level} times", level=score_title(main))
    raise FormatError(cause, remedy.settled_by("ignore_ranks"))


def _disagree(ranks: Floats, times: Floats) -> bool:
    """Whether the ranks are of something else: one level, 3BV/s, or the players' numbers."""
    known = np.isfinite(ranks + times)
    steps = np.diff(times[known][np.lexsort((times[known], ranks[known]))])
    return bool(4 * (steps < 0).sum() > len(steps))
