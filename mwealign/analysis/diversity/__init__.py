"""How diverse the MWEs of a text are (Estève, Savary and Lavergne, 2024)."""
