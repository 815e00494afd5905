"""Wordnets, MWE lexicons and bilingual dictionaries."""
