"""Precision at k and its significance."""
