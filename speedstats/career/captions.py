"""What a picture of a career says about the games that it shows, in a plot or in a chart."""

from speedstats.career.bests_text import no_wins, nothing_to_show
from speedstats.career.series import Calendar, Period, PeriodKind, ProgressSeries, Subject
from speedstats.language import _, ngettext, translated
from speedstats.metrics import Column
from speedstats.ui.dots import MOST_DOTS, Floats
from speedstats.ui.numbers import day, figure, number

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


def lacking(label: str) -> str:
    return _('We do not know "{figure}" for any of these wins. Import their replays.').format(figure=label)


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
    """The middle of some counts need not be whole."""
    return number(value) if column.type == "int" and value % 1 else figure(column.name, value)


def best_note(found: ProgressSeries) -> str | None:
    if found.best is None:
        return None
    text = _("best of these {value}") if found.subject.filters.partial else _("best {value}")
    return text.format(value=figure_value(found.best, found.column))


def game_count(count: int) -> str:
    return ngettext("{games} game", "{games} games", count).format(games=number(count, 0))


def no_dates() -> str:
    return _("None of these games has a date. Import replays, or a history with dates.")


def calendar_notes(found: Calendar) -> tuple[str | None, ...]:
    """For a calendar that has a day of play."""
    played, shown = len(found.days), len(found.years)
    cut = _("the last {shown} of {all} years").format(shown=shown, all=found.years_played)
    return (
        game_count(found.games),
        ngettext("{days} day of play", "{days} days of play", played).format(days=number(played, 0)),
        _("most: {games} on {day}").format(games=number(max(found.days.values()), 0), day=day(found.busiest)),
        cut if found.years_played > shown else None,
        undated(found.left_out),
    )
