"""A ranking to try things with."""

from dataclasses import replace

from speedstats.language import _
from speedstats.ranking.table import Ranking, read_ranking
from speedstats.samples import bundled


def sample_ranking() -> Ranking:
    """A made-up ranking: none of its players exists."""
    return replace(read_ranking(bundled("sample_replays/made_up_ranking.csv")), title=_("a made-up ranking"))
