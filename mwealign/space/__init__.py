"""Building, storing and querying the shared space."""
