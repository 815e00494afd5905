"""Wordnets and MWE lexicons in every format."""
