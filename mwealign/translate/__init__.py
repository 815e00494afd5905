"""From a query to its answer: propose, describe, score, calibrate, spell."""
