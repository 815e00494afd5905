"""Vocabularies, subwords, training engines and vector files."""
