"""Verbs and verbal MWEs, which are translated by verbs, each with all its inflections as one."""
