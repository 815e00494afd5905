"""Reading, atomic writing, locks, tables and stored records."""
