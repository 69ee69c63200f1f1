"""A column's value, with the decimals that players are used to."""

from speedstats.metrics.columns import CLICKS_ABOVE_LEAST, COLUMNS
from speedstats.wording.numbers import difference, number, percent, seconds

SHARES = ("ioe", "correctness", "one_five_rate")
"""These are shown as percentages."""
_DECIMALS = {
    **{column.name: 0 for column in (*COLUMNS.values(), CLICKS_ABOVE_LEAST) if column.type == "int"},
    **dict.fromkeys(("path_px", "one_five_ms", "flag_chord_ms"), 0),
    **dict.fromkeys(("stnb", "rqp"), 1),
    "time_s": 3,
}


def figure(key: str, value: float | None, *, signed: bool = False) -> str:
    if key in SHARES:
        text = percent(value)
    else:
        text = seconds(value) if key == "time_s" else number(value, _DECIMALS.get(key, 2))
    return f"+{text}" if signed and value and value > 0 and text.strip("0.%") else text


def figure_gap(key: str, a: float | None, b: float | None) -> float | None:
    """`a` less `b`, as `figure` shows them."""
    return None if a is None or b is None else difference(a, b, _DECIMALS.get(key, 2))
