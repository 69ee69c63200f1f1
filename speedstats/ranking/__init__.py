"""Ranking tables, and where a player stands in them.

`saved` is not imported here: it loads the library, which a table and three times have no need of.
"""

from speedstats.ranking.history import rank_history
from speedstats.ranking.standing import Standing, rank
from speedstats.ranking.table import Ranking, read_ranking

__all__ = ["Ranking", "Standing", "rank", "rank_history", "read_ranking"]
