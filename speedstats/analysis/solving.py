"""Mine probabilities for a position given as text, or for a moment of a run."""

from numbers import Real

from speedstats.analysis.figures import Analysis
from speedstats.errors import UnknownFormatError, UsageError, in_file
from speedstats.formats import boards, reading
from speedstats.formats.boards import read_position
from speedstats.formats.rows import RunRow, is_row, run_of
from speedstats.formats.text import decode_text, text_head
from speedstats.game import Run
from speedstats.game.engine import play
from speedstats.language import message, nmessage
from speedstats.solver import Solution, solve_view


def solve(
    source: reading.Source | list[str] | tuple[str, ...] | Run | Analysis | RunRow,
    mines: int | None = None,
    *,
    at_s: float | None = None,
) -> Solution:
    """Exact mine probabilities: of a position (a file, text or rows) with `mines` in all, or of a run `at_s`.

    A lost run is solved as it stood before the fatal click, which is also the default moment.
    """
    with in_file(None if isinstance(source, str) and "\n" in source else reading.source_name(source)):
        found = _position_or_run(run_of(source) if is_row(source) else source)
        if isinstance(found, tuple):
            found, stated = found
            _check_total(mines, stated)
            mines = mines if stated is None else stated
        if isinstance(found, list):
            if mines is None:
                remedy = message("say how many mines the whole board has").settled_by("mines")
                raise UsageError(message("the mine total is missing"), remedy)
            if at_s is not None:
                raise UsageError(
                    message("a position has no clock"), message("leave out the time").settled_by("at")
                )
            return solve_view(found, mines)
        _check_total(mines, found.mines)
        return solve_view(view_at(found, at_s), found.mines)


def _check_total(given: int | None, stated: int | None) -> None:
    if stated is not None and given not in (None, stated):
        cause = nmessage("this game has {n} mine", "this game has {n} mines", stated)
        raise UsageError(cause, message("leave out the mine total").settled_by("mines"))


def view_at(game: Analysis, at_s: float | None) -> list[str]:
    if at_s is None and game.result != "won":
        at_s = game.time_s
    if not isinstance(at_s, Real) or not abs(at_s) < 1e12:
        remedy = message("choose a time from 0 to {time} s", time=game.time_s).settled_by("at")
        raise UsageError(message("we need to know which moment of the game to solve"), remedy)
    then = game.game_at(at_s)
    return (play(game.run, game.replay.last_event) if then.result == "lost" else then).view()


def _position_or_run(
    source: reading.Source | list[str] | tuple[str, ...] | Run | Analysis,
) -> list[str] | tuple[list[str], int | None] | Analysis:
    """A position comes with a mine total where its file has a place for one."""
    if isinstance(source, Analysis):
        return source
    if isinstance(source, Run):
        return Analysis(source)
    if isinstance(source, list | tuple):
        return read_position("\n".join(map(str, source)))
    is_text = isinstance(source, str) and "\n" in source
    data = str(source).encode(errors="replace") if is_text else reading.load(source)
    head = text_head(data)
    if head is not None and not set(head) - set("_#?.012345678| \t\r\n"):  # digits alone could pass for hex
        return read_position(decode_text(data))
    if head is not None and (view := boards.read_view(decode_text(data))):
        return view
    try:
        return Analysis(reading.read(data))
    except UnknownFormatError:
        if head is None:
            raise
        return read_position(decode_text(data))
