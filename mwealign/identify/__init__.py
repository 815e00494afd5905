"""Finding MWEs in text and merging them into single tokens."""
