"""Studying one language's MWEs: neighbours, analogies, compositionality and diversity."""
