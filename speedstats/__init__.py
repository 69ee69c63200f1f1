"""Replay, measure and improve timed Minesweeper games.

Only the names in `__all__` are public, and `__init__.pyi` lists them. Each loads on first use, so
that importing the package, or asking the command for help, loads neither pandas nor matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
