"""`python -m benchmarks [NAME...]` runs these benchmarks, or all. It exits with 1 if a target is missed."""

import compileall
import sys
from importlib import import_module

from benchmarks.harness import ROOT

NAMES = (
    "app",
    "click_table",
    "clicks",
    "contest",
    "engine",
    "growth",
    "journal",
    "library",
    "limits",
    "no_guess",
    "play",
    "profile",
    "progress",
    "review",
    "viewer",
    "watching",
)

# pip does this on installing; a checkout under PYTHONDONTWRITEBYTECODE would compile on every start.
compileall.compile_dir(ROOT / "speedstats", quiet=1)

met = [ok for name in sys.argv[1:] or NAMES for ok in import_module(f"benchmarks.{name}").run()]
sys.exit(not all(met))
