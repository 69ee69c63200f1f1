"""Drills: positions from one's own games, and the trainers."""
