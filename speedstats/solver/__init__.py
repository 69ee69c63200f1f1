"""Deduction, exact mine probabilities, and boards that need no guess."""

from speedstats.solver.no_guess import deal_no_guess
from speedstats.solver.position import Solution, solve_view

__all__ = ["Solution", "deal_no_guess", "solve_view"]
