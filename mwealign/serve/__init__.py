"""A local page for looking terms up and reviewing a glossary."""
