"""The thresholds that the coach and the profile both work with and tell of."""

LEAST_WINS = 10
"""For a profile."""
FEW_GAMES = 30
"""With fewer, a first impression is given where nothing is sure."""
ONE_GESTURE_MS = 600
"""After a longer wait, a chord was a new decision."""
