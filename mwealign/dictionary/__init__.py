"""Bilingual dictionaries: reading, writing, building them from wordnets, downloading."""
