"""Advice from the stored replays, and the choice of drills."""
