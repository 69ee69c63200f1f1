"""The game itself: boards, events, runs and the rules. No I/O, clock or global randomness."""

from speedstats.game.board import MINE, Board
from speedstats.game.dealing import deal
from speedstats.game.engine import Click, ClickKind, Game, Result
from speedstats.game.events import Events, EventType
from speedstats.game.levels import LEVELS, Level
from speedstats.game.playback import Replay, game_key, replay
from speedstats.game.run import GameMode, Run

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
