"""The replay viewer: one page that works offline, for a browser or a notebook."""

import math
import os
from dataclasses import dataclass, field
from numbers import Real

from speedstats.analysis import Analysis, analyze
from speedstats.analysis.figures import Played
from speedstats.analysis.reviewing import review
from speedstats.errors import UsageError, quoted
from speedstats.formats.saving import save
from speedstats.language import _, message
from speedstats.web.bundle import app_page
from speedstats.web.chances import chance_frames
from speedstats.web.frames import frames, ghost_frames
from speedstats.web.marks import button_timings, review_marks, timeline_marks
from speedstats.wording.notebook import render
from speedstats.wording.run import byline, headline, lines


@dataclass(frozen=True)
class Viewer:
    """A run's viewer. It shows itself in Jupyter."""

    title: str
    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the viewer as one file that works offline."""
        if not (isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith((".html", ".htm"))):
            raise UsageError(
                message("a viewer is a web page"), message("end its name with .html"), file=str(path)
            )
        save(path, self.html.encode())

    def _repr_html_(self) -> str:
        return render("viewer.html", title=self.title, page=self.html)


def viewer(run: Played, ghost: Played | None = None, *, at_s: float | None = None) -> Viewer:
    """Watch a run. A `ghost` rides along: on the board if it is the same one, and as a pace line on any.

    With `at_s` it opens paused at that time on the game's clock.
    """
    game = analyze(run)
    return Viewer(headline(game.figures()), viewer_html(game, ghost=ghost, at_s=at_s))


def viewer_html(run: Played, *, ghost: Played | None = None, at_s: float | None = None) -> str:
    """The viewer as a page that needs nothing else."""
    if at_s is not None and not (isinstance(at_s, Real) and math.isfinite(at_s)):
        raise UsageError(
            message("{text} is not a time in the game", text=quoted(at_s)),
            message("give the seconds, such as 2.5"),
        )
    game = analyze(run)
    other = None if ghost is None else analyze(ghost)
    figures, reviewed = game.figures(), review(game)
    data = {
        "run": frames(game),
        "ghost": other and ghost_frames(game, other),
        "kinds": timeline_marks(game) + review_marks(reviewed),
        "chances": chance_frames(game.replay),
        "timings": button_timings(game),
        "at_s": None if at_s is None else float(at_s),
    }
    return app_page(
        "viewer",
        data,
        game=game,
        review=reviewed,
        headline=headline(figures),
        byline=byline(figures),
        lines=lines(figures),
        ghost=other and _introduction(other, same_board=other.board == game.board),
    )


def _introduction(ghost: Analysis, *, same_board: bool) -> dict[str, str]:
    figures = ghost.figures()
    return {
        "role": _("Ghost") if same_board else _("The other game"),
        "headline": headline(figures),
        "byline": byline(figures),
    }
