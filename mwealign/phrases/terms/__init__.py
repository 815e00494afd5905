"""Term extraction: which of a corpus's phrases are terms of its domain."""
