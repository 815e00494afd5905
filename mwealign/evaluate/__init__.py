"""Scores on a test dictionary: totals, breakdowns, significance and single predictions."""
