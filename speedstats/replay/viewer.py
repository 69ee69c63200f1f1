"""The replay viewer: one page that works offline, for a browser or a notebook."""

import math
import os
from dataclasses import dataclass, field
from numbers import Real

from speedstats.analysis import Analysis, analyze
from speedstats.analysis.comparison import Comparison
from speedstats.analysis.efficiency import LostClicks, lost_clicks
from speedstats.analysis.figures import Played
from speedstats.analysis.review import review
from speedstats.errors import UsageError, quoted
from speedstats.files import save
from speedstats.formats.boards import VIEW_LETTERS, view_head
from speedstats.language import _, message
from speedstats.planner import WORK_LIMIT
from speedstats.replay import text
from speedstats.replay.frames import chance_frames, frames, ghost_frames
from speedstats.replay.hindsight import hindsight_data
from speedstats.replay.marks import Kind, button_timings, ending, review_marks, timeline_marks
from speedstats.replay.race_text import unfair
from speedstats.replay.references import StandIn
from speedstats.ui.bundle import app_page
from speedstats.ui.html import render
from speedstats.ui.languages import in_language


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
        return render("notebook-viewer.html", title=self.title, page=self.html)


def viewer(
    run: Played,
    ghost: Played | None = None,
    *,
    at_s: float | None = None,
    lang: str | None = None,
    clicks: bool = True,
) -> Viewer:
    """Watch a run. A `ghost` rides along: on the board if it is the same one, and as a pace line on any.

    With `at_s` it opens paused at that time on the game's clock. `lang` is "en" or "zh".
    `clicks=False` leaves out the best plan and the lost clicks, which take seconds to find on Expert.
    """
    game = analyze(run)
    with in_language(lang):
        html = viewer_html(
            game, ghost=ghost, at_s=at_s, hindsight=hindsight_for_a_file(game) if clicks else None
        )
        return Viewer(text.headline(game.figures()), html)


def hindsight_for_a_file(game: Played) -> LostClicks:
    """Someone waits for a file, so it gets less work than a page that is already shown."""
    return lost_clicks(game, work_limit=WORK_LIMIT // 4)


def viewer_html(
    run: Played,
    *,
    ghost: Played | None = None,
    at_s: float | None = None,
    stand_in: StandIn | None = None,
    ghost_stand_in: StandIn | None = None,
    bare: bool = False,
    hindsight: LostClicks | str | None = None,
    example: Kind | None = None,
) -> str:
    """The viewer as a page that needs nothing else. It says so if a game stands in for another, which
    is for the library's owner alone: a page that is saved is given no stand-in.

    A `bare` one leaves the heading and the whole game's figures to the page around it. `hindsight` is
    the game's lost clicks, or the address at which the page asks for them once it is shown.
    """
    at_s = None if at_s is None else checked_time(at_s)
    game = analyze(run)
    other = None if ghost is None else analyze(ghost)
    figures, reviewed = game.figures(), review(game)
    data = {
        "run": frames(game),
        "ghost": other and ghost_frames(game, other),
        "kinds": timeline_marks(game) + review_marks(reviewed) + ([example] if example else []),
        "ending": ending(reviewed),
        "chances": chance_frames(game.replay),
        "position": {"head": view_head(game.board), "letters": VIEW_LETTERS},
        "timings": button_timings(game),
        "at_s": at_s,
        "hindsight": hindsight_data(game, hindsight) if isinstance(hindsight, LostClicks) else hindsight,
    }
    return app_page(
        "viewer",
        data,
        bare=bare,
        game=game,
        review=reviewed,
        ending=data["ending"],
        headline=text.headline(figures),
        byline=text.byline(figures),
        lines=text.lines(figures),
        stand_in=stand_in and text.stand_in(stand_in),
        ghost=other and _introduction(game, other, ghost_stand_in),
    )


def checked_time(at_s: float) -> float:
    if not (isinstance(at_s, Real) and math.isfinite(at_s)):
        raise UsageError(
            message("{text} is not a time in the game", text=quoted(at_s)),
            message("give the seconds, such as 2.5"),
        )
    return float(at_s)


def _introduction(game: Analysis, ghost: Analysis, stand_in: StandIn | None) -> dict[str, object]:
    both, figures = Comparison(game, ghost), ghost.figures()
    return {
        "role": _("Ghost") if both.same_board else _("The other game"),
        "headline": text.headline(figures),
        "byline": text.byline(figures),
        "levels": unfair(both.a.figures(), both.b.figures()),
        "stand_in": stand_in and text.stand_in(stand_in),
    }
