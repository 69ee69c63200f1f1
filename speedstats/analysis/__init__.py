"""What one run shows."""

from speedstats.analysis.figures import Analysis, analyze, analyze_board

__all__ = ["Analysis", "analyze", "analyze_board"]
