"""Finding verbal MWEs in annotated text: those seen in training, and a tagger for the rest."""
