"""All bulk vector comparison: exact top-k and CSLS."""
