"""Counting a corpus's phrases, and ranking them as MWE candidates."""
