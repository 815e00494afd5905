"""Finding verbal MWEs with gaps in text that has no parse."""
