"""A seeded simulated player, for samples and tests. Its timing is plausible, and fitted to no real player."""

from tools.simulator.player import Player
from tools.simulator.playing import simulate

__all__ = ["Player", "simulate"]
