"""Languages, spelling, segmenting, lemmas and function words."""
