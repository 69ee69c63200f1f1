"""What `compare` prints."""

from speedstats.analysis.comparison import Comparison
from speedstats.analysis.summary import UNKNOWN, headline, number, percent, seconds
from speedstats.cli import output
from speedstats.metrics import COLUMNS

_SHOWN = (
    *("time_s", "bbbv", "bbbv_solved", "bbbv_per_s", "clicks_per_s", "ioe", "correctness", "throughput"),
    *("clicks", "left_clicks", "right_clicks", "chords", "one_five_clicks", "zini", "path_px"),
)


def show(comparison: Comparison, a_name: str, b_name: str) -> None:
    a, b, differences = comparison.a.figures(), comparison.b.figures(), comparison.differences()
    output.table(("", "", ""), [("A", headline(a), a_name), ("B", headline(b), b_name)])
    output.say()
    rows = []
    for key in (key for key in _SHOWN if key != "bbbv_solved" or not a["result"] == b["result"] == "won"):
        cells = [_figure(key, value) for value in (a[key], b[key], differences[key])]
        rows.append((COLUMNS[key].label, *cells[:2], _signed(cells[2])))
    output.table(("", ">A", ">B", ">A - B"), rows)
    output.say()
    gap = comparison.gap_s
    output.say(
        f"A took {seconds(abs(gap))} s {'longer' if gap > 0 else 'less'}"
        if gap
        else "Both took the same time",
        bold=True,
    )
    if split := comparison.split:
        parts = (
            ("Board (3BV to solve)", split.board_s),
            ("Click speed", split.click_speed_s),
            ("Efficiency", split.efficiency_s),
        )
        output.table(("", ">"), [(label, f"{_signed(f'{part:.3f}')} s") for label, part in parts])
    stretches = comparison.stretches()
    for verb, sign in (("lost", 1), ("gained", -1)):
        most = max(stretches, key=lambda stretch: sign * stretch.gap_s, default=None)
        if most and sign * most.gap_s > 0:
            where = f"from {most.from_share:.0%} to {most.to_share:.0%} of the 3BV"
            output.say(f"A {verb} most {where}: {abs(most.gap_s):.2f} s.")


def _figure(key: str, value: float | None) -> str:
    if key in ("ioe", "correctness"):
        return percent(value)
    if key == "time_s":
        return seconds(value)
    return number(value, 0 if COLUMNS[key].type == "int" or key == "path_px" else 2)


def _signed(text: str) -> str:
    if text == UNKNOWN or float(text.rstrip("%")) == 0:
        return text.removeprefix("-") or UNKNOWN
    return text if text.startswith("-") else f"+{text}"
