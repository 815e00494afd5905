"""Errors, files, progress, threads and compiled kernels."""
