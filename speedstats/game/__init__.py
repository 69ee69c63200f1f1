"""The game itself: boards, events, runs and the rules. No I/O, clock or global randomness."""

from speedstats.game.board import MINE, Board
from speedstats.game.dealing import deal
from speedstats.game.engine import Click, ClickKind, Game, Replay, Result, game_key, replay
from speedstats.game.levels import LEVELS, Level
from speedstats.game.run import Events, EventType, GameMode, Run

__all__ = [
    "LEVELS",
    "MINE",
    "Board",
    "Click",
    "ClickKind",
    "EventType",
    "Events",
    "Game",
    "GameMode",
    "Level",
    "Replay",
    "Result",
    "Run",
    "deal",
    "game_key",
    "replay",
]
