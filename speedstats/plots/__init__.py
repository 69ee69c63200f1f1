"""Data in, matplotlib `Figure` out. Nothing here uses pyplot, needs a display or changes `rcParams`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
