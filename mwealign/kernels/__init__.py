"""Array helpers, numba's options and vector instructions."""
