"""The stages of a whole run, and resuming them."""
