"""Finding new MWEs in a corpus."""
