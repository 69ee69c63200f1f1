"""Ranking tables as people have them: delimited text, workbooks, saved pages and pasted rows."""

from speedstats.formats.rankings.model import LEVEL_KEYS, SCORES, Page
from speedstats.formats.rankings.reading import read_page

__all__ = ["LEVEL_KEYS", "SCORES", "Page", "read_page"]
