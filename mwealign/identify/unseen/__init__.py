"""Finding MWEs that training never showed, by their likeness to those that it did."""
