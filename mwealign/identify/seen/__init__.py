"""Finding the MWEs seen in training, in the manner of Seen2Seen (Pasquer et al., 2020)."""
