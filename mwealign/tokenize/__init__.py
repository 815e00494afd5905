"""Finding a lexicon's MWEs in text, and merging each into one token."""
