"""The rows of a table that are no games: comments, rules, rows not yet filled in, and totals."""

from itertools import takewhile

from speedstats.formats.histories.columns import DATES, Layout
from speedstats.formats.histories.values import is_blank
from speedstats.formats.tables import TextTable, is_summary


def is_remark(cells: list[str], layout: Layout) -> bool:
    """Whether a row is plainly no game."""
    if not (first := next(filter(None, cells), "")):  # a panel of labels alone
        return False
    is_comment = first[0] == "#" and not first[1:2].isdecimal()
    if (is_comment or not first.strip("`-=_")) and not any(cells[1:]):
        return True
    if is_summary(first):
        return _label_column(cells, layout) is not None
    return layout.format == "table" and _is_unfilled(cells, layout)


def footer(table: TextTable, layout: Layout, *, is_part: bool) -> dict[int, int]:
    """The last rows that seem to sum up the others, whatever they are called: by line, their label's column.

    Such a row has no date. Its label stands under a total, or where the games have their running number.
    If the table `is_part` of a longer one, those numbers may be out of sight.
    """
    labels = (_label_column(row.cells, layout) for row in reversed(table.rows))
    columns = [
        column for column in takewhile(lambda column: column is not None, labels) if column is not None
    ]
    games = TextTable(table.header, table.rows[: len(table.rows) - len(columns)])
    unused = set(columns) - set(layout.columns.values())
    of_totals = {column for column in unused if is_part or _is_numbered(games.column(column))}
    found = {}
    for (line, cells), column in zip(table.rows[len(games.rows) :], reversed(columns), strict=True):
        if is_summary(cells[column]):
            of_totals.add(column)
        elif column in of_totals:
            found[line] = column
    return found


def _label_column(cells: list[str], layout: Layout) -> int | None:
    """Where an undated row begins with a word that is not its player's name."""
    column = next((index for index, cell in enumerate(cells) if cell), None)
    if column is None or column == layout.columns.get("player") or not cells[column][0].isalpha():
        return None
    dates = (layout.columns.get(key, column) for key in (*DATES, "year"))
    return None if any(cells[index] for index in dates if column < index < len(cells)) else column


def _is_numbered(cells: list[str]) -> bool:
    return 2 * sum(cell.strip("#.").isdecimal() for cell in cells) > len(cells)


def _is_unfilled(cells: list[str], layout: Layout) -> bool:
    """A row that was made ready for a game has only its number, and formulas with nothing to work on."""
    numbered = cells[0].strip("#.").isdecimal() and 0 not in layout.columns.values()
    return all(map(is_blank, cells[1:] if numbered else cells))
