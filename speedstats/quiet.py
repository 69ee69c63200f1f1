"""Keeping other libraries' warnings from a player, who can do nothing about them."""

import logging
import os
import sys
import warnings

from speedstats.errors import SpeedstatsWarning


def quiet_libraries() -> None:
    """For a process that is all ours: a command, the app or a worker."""
    if sys.warnoptions or os.environ.get("SPEEDSTATS_DEBUG"):
        return
    warnings.simplefilter("ignore")
    warnings.simplefilter("default", SpeedstatsWarning)
    if logging.lastResort:  # matplotlib and aiohttp warn through their logs
        logging.lastResort.addFilter(logging.Filter("speedstats"))
