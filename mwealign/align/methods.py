"""The mapping methods by name."""

from collections.abc import Callable

from mwealign.align import procrustes
from mwealign.runtime.arrays import Floats, Ints
from mwealign.settings import AlignSettings, Method

# (source, target, seed pairs, settings, threads) -> the matrix that takes source to target
Fit = Callable[[Floats, Floats, Ints, AlignSettings, int | None], Floats]

METHODS: dict[Method, Fit] = {Method.PROCRUSTES: procrustes.fit}
