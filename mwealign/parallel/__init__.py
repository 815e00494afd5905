"""Threads, processes, Dask clusters, devices and progress."""
