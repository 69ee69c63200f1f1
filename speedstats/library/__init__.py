"""The Parquet store, and importing into it. Arrow loads only when one of its names is asked for."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
