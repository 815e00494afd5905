"""Mapping methods: arrays in, mappings out."""
