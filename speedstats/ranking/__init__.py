"""Ranking tables, and where a player stands in them."""
