from pathlib import Path

import pytest

from speedstats import COLUMNS, SpeedstatsError
from speedstats.metrics import find_column


def test_manual_lists_every_column_with_its_meaning():
    page = (Path(__file__).parents[2] / "docs/reference/metrics.md").read_text(encoding="utf-8")
    rows = [line for line in page.split("## Columns")[1].splitlines() if line.startswith("| `")]
    assert rows == [f"| `{c.name}` | {c.label} | {c.unit} | {c.meaning} |" for c in COLUMNS.values()]


def test_column_is_found_by_its_key_or_its_label():
    for column in COLUMNS.values():
        assert find_column(column.name) is find_column(column.label.upper()) is column


def test_unknown_column_is_refused():
    with pytest.raises(SpeedstatsError, match="no figure called"):
        find_column("luckiness")
