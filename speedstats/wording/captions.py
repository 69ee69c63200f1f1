"""What a picture of a career says about the games that it shows, in a plot or in a chart."""

from speedstats.language import _, ngettext, translated
from speedstats.metrics import Column
from speedstats.views.dots import MOST_DOTS, Floats
from speedstats.views.series import Period, PeriodKind, Subject
from speedstats.wording.bests import no_wins, nothing_to_show
from speedstats.wording.names import column_label
from speedstats.wording.numbers import number, percent, seconds

# Dates are written in digits, which read alike in every language.
_PERIODS = {"day": "%m-%d\n%Y", "week": "%m-%d\n%Y", "month": "%Y-%m", "quarter": "%Y-%m", "years": "%Y"}


def period_name(period: Period, kind: PeriodKind) -> str:
    first, last = number(period.first_win, 0), number(period.first_win + period.wins - 1, 0)
    name = period.start.strftime(_PERIODS[kind]) if period.start else f"{first}–{last}"
    return f"{name}\n({number(period.wins, 0)})"


def period_axis(kind: PeriodKind, years: int) -> str:
    return {
        "day": _("Day (wins)"),
        "week": _("Week (wins)"),
        "month": _("Month (wins)"),
        "quarter": _("3 months (wins)"),
        "years": _("{n} years (wins)").format(n=years) if years > 1 else _("Year (wins)"),
        "wins": _("Win numbers (wins)"),
    }[kind]


def why_nothing(subject: Subject, lack: str) -> str:
    """If there are wins, it is for their `lack`."""
    if subject.wins:
        return lack
    return translated(no_wins(subject.why_no_wins)) if subject.why_no_wins else nothing_to_show()


def axis_label(column: Column) -> str:
    label = column_label(column)
    return _("{label} ({unit})").format(label=label, unit=_(column.unit)) if column.unit else label


def lacking(figure: str) -> str:
    return _('We do not know "{figure}" for any of these wins. Import their replays.').format(figure=figure)


def win_count(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=number(count, 0))


def undated(count: int) -> str | None:
    text = ngettext(
        "{count} left out for a missing or wrong date", "{count} left out for missing or wrong dates", count
    )
    return text.format(count=number(count, 0)) if count else None


def thinned(count: int) -> str | None:
    return _("only {count} dots are drawn").format(count=number(MOST_DOTS, 0)) if count > MOST_DOTS else None


def off_scale(values: Floats, low: float, high: float) -> str | None:
    count = int(((values < low) | (values > high)).sum())
    return _("{count} off the scale").format(count=number(count, 0)) if count else None


def figure_value(value: float, column: Column) -> str:
    if column.name == "ioe":
        return percent(value)
    if column.type == "int" and value == round(value):
        return number(value, 0)
    return seconds(value) if column.name == "time_s" else number(value, 2 if abs(value) < 1000 else 0)
