"""One game: its figures, viewer, review and place; its files to save; and the game beside another."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from aiohttp import web
from markupsafe import Markup

from speedstats.analysis import Analysis, analyze
from speedstats.analysis.comparison import Comparison
from speedstats.analysis.review import review
from speedstats.coaching.examples import marked
from speedstats.language import _
from speedstats.library.marks import MOST_LETTERS
from speedstats.replay import account_text, planning, race_text, review_text, standing_text, text
from speedstats.replay.references import stored_run
from speedstats.replay.standing import stored_game
from speedstats.replay.summary import doubtful_moves
from speedstats.replay.viewer import checked_time, viewer_html
from speedstats.ui.blocks import Block, Note
from speedstats.ui.visit import Visit, download, framed, get, png


def _row(visit: Visit, part: str = "game") -> dict[str, Any]:
    return visit.library.find(visit.request.match_info[part])


def _replayed(visit: Visit, row: Mapping[str, Any]) -> Analysis:
    return Analysis(visit.library.read(row["id"]))


def _file_name(row: Mapping[str, Any], ending: str) -> str:
    return f"{row['level']}-{row['time_s']:g}-{row['id']}.{ending}"


def _at_s(visit: Visit) -> float | None:
    return checked_time(visit.number("at", 0)) if visit.query.get("at", "").strip() else None


def _review(played: Analysis, id: str, viewing: Mapping[str, object]) -> list[Block]:
    """Each of its times is a link that takes the viewer there."""

    def link(t_ms: int) -> str:
        address = f"/games/{id}?{urlencode({**viewing, 'at': t_ms / 1000})}"
        return Markup('<a data-at="{}" href="{}">{}</a>').format(t_ms / 1000, address, text.moment(t_ms))

    found = review(played)
    *answer, method = review_text.describe(found, when=link)
    has_times = doubtful_moves(found) or found.pauses()
    hint = _("Click a time to see that moment in the replay.") if has_times else None
    return [Note(review_text.warning(found)), *answer, Note(hint), method]


def game(visit: Visit) -> web.Response:
    stored = stored_game(visit.library, visit.request.match_info["game"])
    played = _replayed(visit, stored.row) if stored.row["replay"] else None
    ghost = visit.query.get("ghost", "").strip()
    viewing = {
        key: value for key, value in (("ghost", ghost), ("at", _at_s(visit))) if value not in ("", None)
    }
    return visit.page(
        "game",
        game=stored,
        played=played,
        figures=played and text.describe(played.figures(), played.warnings),
        account=played and account_text.describe(played),
        example={key: visit.query[key] for key in ("example", "click") if key in visit.query},
        standing=standing_text.describe(stored),
        review=played and _review(played, stored.row["id"], viewing),
        # Asked for here, so that a wrong one fails the page and not the frame in it.
        ghost=visit.library.find(ghost, with_replay=True) if played and ghost else None,
        viewing=viewing,
        most_letters=MOST_LETTERS,
        words=text,
        said_of=standing_text,
    )


def _viewer(visit: Visit, *, bare: bool) -> str:
    folder, name = visit.library.folder, visit.query.get("ghost", "").strip()
    game = visit.request.match_info["game"]
    chosen, ghost = stored_run(game, folder), name and stored_run(name, folder)
    played = chosen.value
    return viewer_html(
        played,
        ghost=ghost.value if ghost else None,
        at_s=_at_s(visit),
        stand_in=chosen.stand_in if bare else None,
        ghost_stand_in=ghost.stand_in if ghost and bare else None,
        bare=bare,
        example=marked(analyze(played), visit.query.get("example", ""), visit.number("click", 0)),
        hindsight="clicks" if bare else planning.for_a_file(visit, game, played),
    )


def viewer(visit: Visit) -> web.Response:
    return framed(_viewer(visit, bare=True))


def clicks(visit: Visit) -> web.Response:
    row = visit.library.find(visit.request.match_info["game"], with_replay=True)
    return planning.answer(visit, (visit.is_demo, row["replay"]), lambda: visit.library.read(row["id"]))


def viewer_file(visit: Visit) -> web.Response:
    return download(_file_name(_row(visit), "html"), _viewer(visit, bare=False).encode())


def _gif(visit: Visit, row: Mapping[str, Any], *, patiently: bool) -> bytes:
    from speedstats.replay.gif import gif

    played, key = _replayed(visit, row), ("gif", row["id"])
    if patiently:
        return visit.job(key, lambda progress: gif(played, progress)).outcome.result()
    return visit.in_background(key, _("We are making the GIF."), lambda progress: gif(played, progress))


def gif_page(visit: Visit) -> web.Response:
    row = _row(visit)
    kilobytes = len(_gif(visit, row, patiently=False)) / 1000
    return visit.page("game-gif", row=row, name=_file_name(row, "gif"), kilobytes=kilobytes, words=text)


def gif_file(visit: Visit) -> web.Response:
    row = _row(visit)
    return download(_file_name(row, "gif"), _gif(visit, row, patiently=True), "image/gif")


def compare(visit: Visit) -> web.Response:
    a, b = _row(visit), _row(visit, "other")
    both = Comparison(_replayed(visit, a), _replayed(visit, b)) if a["replay"] and b["replay"] else None
    of_a, of_b = (both.a.figures(), both.b.figures()) if both else (a, b)
    return visit.page(
        "game-compare",
        a=a,
        b=b,
        both=both,
        answer=race_text.describe(of_a, of_b, both, details=True),
        words=text,
        said_of=standing_text,
    )


def compare_picture(visit: Visit) -> web.Response:
    from speedstats.replay.plots import plot_race

    both = Comparison(_replayed(visit, _row(visit)), _replayed(visit, _row(visit, "other")))
    return png(plot_race(both))


routes = [
    get("/games/{game}", game),
    get("/games/{game}/viewer", viewer),
    get("/games/{game}/viewer.html", viewer_file),
    get("/games/{game}/clicks", clicks),
    get("/games/{game}/gif", gif_page),
    get("/games/{game}/replay.gif", gif_file),
    get("/games/{game}/compare/{other}", compare),
    get("/games/{game}/compare/{other}/race.png", compare_picture),
]
