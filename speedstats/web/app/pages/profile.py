"""The profile at the top of the Coach page, and its picture."""

import io
from typing import Any

from aiohttp import web

from speedstats.coaching.profile_result import Profile
from speedstats.errors import UsageError
from speedstats.language import _
from speedstats.views.profile import profile_for
from speedstats.web.app.visit import Visit, get
from speedstats.wording import profile as wording
from speedstats.workers import OnProgress

_COMPARISONS = ("goal", "rival", "split")
_PICTURE_DPI = 180


def _asked(visit: Visit) -> dict[str, str]:
    return {key: text for key in _COMPARISONS if (text := visit.query.get(key, "").strip())}


def _profile(visit: Visit) -> Profile:
    scope, asked = visit.scope, _asked(visit)
    goal_s = visit.number("goal", 0) if "goal" in asked else None

    def work(progress: OnProgress) -> Profile:
        rival, split = asked.get("rival"), asked.get("split")
        return profile_for(scope, goal_s=goal_s, rival=rival, split=split, progress=progress)

    key = ("profile", *visit.chosen.items(), *asked.items())
    return visit.in_background(key, _("Looking at your games"), work)


def profile_values(visit: Visit) -> dict[str, Any]:
    """For profile.html. A comparison that cannot be made is explained beside its form."""
    values = {"profile_words": wording, "asked": _asked(visit), "rivals": sorted(visit.library.rivals)}
    try:
        return values | {"profile": _profile(visit)}
    except UsageError as error:
        return values | {"profile_problem": error}


def picture(visit: Visit) -> web.Response:
    from speedstats.plots import plot_profile

    plot_profile(_profile(visit)).savefig(drawn := io.BytesIO(), format="png", dpi=_PICTURE_DPI)
    return web.Response(body=drawn.getvalue(), content_type="image/png")


routes = [get("/coach/profile.png", picture)]
