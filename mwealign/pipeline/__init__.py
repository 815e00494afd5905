"""Building a space from models, and a whole run from corpora."""
