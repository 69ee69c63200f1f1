"""Bests, form and trends of one player."""
