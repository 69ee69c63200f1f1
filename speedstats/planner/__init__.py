"""The least clicks that clear a board whose mines are known. docs/least-clicks.md explains the method.

The method is that of DOMS, by qqwref. The code is our own.
"""

from speedstats.planner.lost import LostClick, Reason, find_lost_clicks
from speedstats.planner.plan import LeastClicks, PlannedClick, find_least_clicks
from speedstats.planner.work import WORK_LIMIT

__all__ = [
    "WORK_LIMIT",
    "LeastClicks",
    "LostClick",
    "PlannedClick",
    "Reason",
    "find_least_clicks",
    "find_lost_clicks",
]
