"""A run's figures in words, shared by the terminal, notebooks and pages."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from speedstats.game.levels import CUSTOM, level_title
from speedstats.metrics import rates

Figures = Mapping[str, Any]
Line = tuple[str, str, str]
"""A label, the figure that matters most, and the details."""

UNKNOWN = "-"


def seconds(time_s: float | None) -> str:
    """A time with two decimals, or three where the recording has them."""
    return UNKNOWN if time_s is None else f"{time_s:.3f}".removesuffix("0")


def number(value: float | None, decimals: int = 2) -> str:
    return UNKNOWN if value is None else f"{value:.{decimals}f}"


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.0%}"


def chance(probability: float | None) -> str:
    """A percentage that is 0% or 100% only for a certainty."""
    if probability is not None and (0 < probability < 0.01 or 0.99 < probability < 1):
        return "<1%" if probability < 0.5 else ">99%"
    return percent(probability)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def several_names(names: Sequence[str]) -> str | None:
    """A sentence for when personal statistics cover more than one name."""
    if len(names) < 2:
        return None
    shown = ", ".join(sorted(names)[:6]) + (", ..." if len(names) > 6 else "")
    return f"This covers {len(names)} names ({shown}). `speedstats players` marks any that are not yours."


def board_title(f: Figures) -> str:
    custom = f["level"] == CUSTOM and f["width"] is not None
    return level_title(f["level"]) + (f" {f['width']}x{f['height']}/{f['mines']}" if custom else "")


def headline(f: Figures) -> str:
    ending = {"won": "won in", "lost": "lost after", "unfinished": "unfinished after"}[f["result"]]
    return f"{board_title(f)}, {ending} {seconds(f['time_s'])} s"


def byline(f: Figures) -> str:
    """Who, when and in which program, as far as that is known."""
    zone = " UTC" if f["utc_offset_min"] == 0 else ""
    when = f["started_at"] and f"{f['started_at']:%Y-%m-%d %H:%M}{zone}"
    return ", ".join(filter(None, (f["player"], when, f["program"])))


def board_line(f: Figures) -> Line:
    shape = f"{counted(f['openings'], 'opening')}, {counted(f['islands'], 'island')}"
    return "Board", f"3BV {f['bbbv']}", f"{shape}, ZiNi {f['zini']} (human {f['hzini']})"


def lines(f: Figures) -> list[Line]:
    """The summary of a replayed run."""
    pace = [f"{number(f['clicks_per_s'])} clicks/s"] if f["clicks_per_s"] else []
    pace += [f"{key.upper()} {number(f[key], 1)}" for key in ("stnb", "rqp") if f[key] is not None]
    pace += [f"path {f['path_px']:,.0f} px"] if f["path_px"] else []
    progress = ""
    if f["result"] != "won":
        estimate = f["estimated_time_s"]
        progress = f"{f['bbbv_solved']} of {f['bbbv']} 3BV solved"
        progress += f", an estimated {number(estimate)} s at this pace" if estimate else ""
    kinds = (("left", "left_clicks"), ("right", "right_clicks"), ("chords", "chords"))
    by_kind = ", ".join(f"{kind} {f[key]}{_wasted(f[key] - f[kind + '_effective'])}" for kind, key in kinds)
    why_not = rates.why_not_rankable(f["result"], f["time_s"], f["level"], f["bbbv"], f["game_mode"])
    use = f"{percent(f['correctness'])} of clicks effective, throughput {number(f['throughput'])}"
    return [
        ("Time", f"{seconds(f['time_s'])} s", progress),
        ("Speed", f"{number(f['bbbv_per_s'])} 3BV/s", ", ".join(pace)),
        board_line(f),
        ("Efficiency", percent(f["ioe"]), f"{use}, {f['play_style']}"),
        ("Clicks", f"{f['clicks']}{_wasted(f['clicks'] - f['clicks_effective'])}", by_kind),
        *_one_five_lines(f),
        ("Rankable", "no" if why_not else "yes", why_not or ""),
    ]


def _wasted(count: int) -> str:
    return f" ({count} wasted)" if count else ""


def _one_five_lines(f: Figures) -> list[Line]:
    if f["one_five_clicks"] is None:
        return [("Technique", "1.5 clicks unknown", "the log does not show when buttons went down and up")]
    use = [f"{f['one_five_effective']} effective"] if f["one_five_clicks"] else []
    if f["one_five_rate"] is not None:
        use.append(f"{percent(f['one_five_rate'])} of flag-chord pairs")
    times = ((f["one_five_ms"], "as a 1.5 click"), (f["flag_chord_ms"], "as two clicks"))
    timing = ", ".join(f"{ms:.0f} ms {how}" for ms, how in times if ms is not None)
    first = (
        "Technique",
        counted(f["one_five_clicks"], "1.5 click") if f["one_five_clicks"] else "no 1.5 clicks",
        ", ".join(use),
    )
    return [first, ("", "", f"a pair took {timing}")] if timing else [first]


def html(f: Figures, warnings: Sequence[str], picture: str) -> str:
    """The summary beside a picture of the board, for a notebook."""
    cell = '<td style="text-align:left">'
    rows = "".join(
        f"<tr>{cell}{escape(label)}</td>{cell}<b>{escape(main)}</b></td>{cell}{escape(rest)}</td></tr>"
        for label, main, rest in lines(f)
    )
    notes = "".join(f"<p>Warning: {escape(warning)}</p>" for warning in warnings)
    title = f"<p><b>{escape(headline(f))}</b><br>{escape(byline(f))}</p>"
    return f"<div>{title}<table>{rows}</table>{notes}{picture}</div>"
