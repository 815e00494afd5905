"""Languages, spelling, lemmas and corpora."""
