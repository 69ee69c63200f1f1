"""`python -m benchmarks [NAME...]` runs these benchmarks, or all. It exits with 1 if a target is missed."""

import sys
from importlib import import_module

NAMES = ("engine", "library")

met = [ok for name in sys.argv[1:] or NAMES for ok in import_module(f"benchmarks.{name}").run()]
sys.exit(not all(met))
