"""A feature beside its *gap*: how far it falls short of the best among the query's candidates."""

import numpy as np


def with_gaps(*names: str) -> tuple[str, ...]:
    return (*names, *(f"{name}_gap" for name in names))


def and_gaps(values: list[np.ndarray]) -> list[np.ndarray]:
    """In the order of `with_gaps`."""
    return [*values, *(each - each.max(axis=1, keepdims=True, initial=-np.inf) for each in values)]
