"""Tournaments: entries, rules, the open checks, the organiser's decisions, and the scores."""
