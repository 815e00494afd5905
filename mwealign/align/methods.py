"""The mapping methods by name."""

from collections.abc import Callable

from mwealign.align import cca, gradients, procrustes, self_learning, vecmap
from mwealign.align.projection import Alignment
from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.choices import Method
from mwealign.settings.stages import AlignSettings

# (the source's unit vectors, the target's, pairs of their rows, settings, threads)
Fit = Callable[[Floats, Floats, Ints, AlignSettings, int | None], Alignment]

METHODS: dict[Method, Fit] = {
    Method.CCA: cca.fit,
    Method.PROCRUSTES: procrustes.fit,
    Method.VECMAP: vecmap.fit,
    # These three differ only in the pairs that they start from.
    Method.SELF_LEARNING: self_learning.fit,
    Method.IDENTICAL: self_learning.fit,
    Method.UNSUPERVISED: self_learning.fit,
    Method.RCSLS: gradients.fit_rcsls,
    Method.CONTRASTIVE: gradients.fit_contrastive,
}
