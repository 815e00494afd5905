"""A picture of where MWEs lie among words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwealign.errors import MwealignError, UsageError
from mwealign.files.formats import format_suffix
from mwealign.files.writing import open_output
from mwealign.kernels.arrays import Floats, Ints, row_products
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.space.side import Side
from mwealign.space.vocabulary import ABSENT

_FORMATS = (".png", ".svg", ".pdf")
_POINTS, _PAIRS, _CATEGORIES = 3000, 100_000, 8
_COLOURS = {"words": "#9aa3b2", "constituents": "#e69f00", "MWEs": "#0072b2"}
_STYLE = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


@dataclass(frozen=True)
class PlotReport(Result):
    plot: str
    points: dict[str, int]
    categories: dict[str, int]
    mean_distances: dict[str, float]

    def __str__(self) -> str:
        return f"plot: {self.plot}"


def write_plot(
    path: StrPath, side: Side, categories: Mapping[int, str], expressions: Sequence[str]
) -> PlotReport:
    """`categories` are by row, and `expressions` are named in the picture."""
    if format_suffix(path) not in _FORMATS:
        raise UsageError(f"the plot's name must end in {', '.join(_FORMATS)}")
    vocabulary = side.vocabulary
    named = vocabulary.find(expressions, any_inflection=True)
    if (named == ABSENT).any():
        raise MwealignError(f"{expressions[int(named.argmin())]!r} is not in the vocabulary")
    mwes = np.flatnonzero(vocabulary.is_mwe)[:_POINTS]
    if not len(mwes):
        raise MwealignError("the vocabulary has no MWE to plot; was the corpus tokenised?")
    pairs = _with_constituents(side, mwes)
    words = np.setdiff1d(np.flatnonzero(~vocabulary.is_mwe), pairs[:, 1])[:_POINTS]
    kinds = {"words": words, "constituents": np.unique(pairs[:, 1]), "MWEs": mwes}
    kinds = {name: rows for name, rows in kinds.items() if len(rows)}
    labels = [categories.get(row) or "other" for row in mwes.tolist()]
    by_category = {
        name: mwes[np.array(labels) == name] for name, _ in Counter(labels).most_common(_CATEGORIES)
    }
    distances = _distances(side.vectors, kinds, pairs)

    with rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure((15, 5), dpi=120, layout="constrained")
        left, middle, right = figure.subplots(1, 3)
        plane = _Plane(side.vectors, np.concatenate(list(kinds.values())))
        plane.scatter(left, kinds, "Words, MWEs and their constituents")
        plane.scatter(middle, by_category, "MWEs by category")
        links = _with_constituents(side, named[vocabulary.is_mwe[named]])
        plane.name(left, {row: vocabulary.display(row) for row in (*named, *links[:, 1])}, links)
        for name, values in distances.items():
            right.hist(values, 60, density=True, histtype="step", linewidth=1.6, label=name)
        right.set(title="Cosine distances", xlabel="distance", ylabel="density")
        if distances:
            right.legend(frameon=False)
        with open_output(path) as stream:
            figure.savefig(stream, format=format_suffix(path)[1:])
    return PlotReport(
        str(path),
        {name: len(rows) for name, rows in kinds.items()},
        {name: len(rows) for name, rows in by_category.items()},
        {name: float(values.mean()) for name, values in distances.items()},
    )


class _Plane:
    """The first two principal components of some of the rows."""

    def __init__(self, vectors: Floats, rows: Ints) -> None:
        self._vectors, self._centre = vectors, vectors[rows].mean(axis=0)
        _, spreads, axes = np.linalg.svd(vectors[rows] - self._centre, full_matrices=False)
        self._axes = np.pad(axes, ((0, 1), (0, 0)))[:2].T
        self._shares = np.append(spreads**2 / ((spreads**2).sum() or 1), 0)

    def points(self, rows: Ints | list[int]) -> Floats:
        return np.asarray((self._vectors[rows] - self._centre) @ self._axes)

    def scatter(self, axes: Axes, groups: Mapping[str, Ints], title: str) -> None:
        for number, (name, rows) in enumerate(groups.items()):
            points, colour = self.points(rows), _COLOURS.get(name, f"C{number}")
            axes.scatter(points[:, 0], points[:, 1], 7, color=colour, alpha=0.45, linewidths=0)
            (x, y), label = points.mean(axis=0), f"{name} ({len(rows):,})"
            axes.plot(x, y, "X", color=colour, markersize=12, markeredgecolor="black", label=label)
        first, second = (f"component {n + 1} ({self._shares[n]:.0%})" for n in range(2))
        axes.set(title=title, xlabel=first, ylabel=second)
        axes.legend(title="centroids", framealpha=0.7)

    def name(self, axes: Axes, labels: Mapping[int, str], links: Ints) -> None:
        for link in links:
            axes.plot(*self.points(link).T, color="black", linewidth=0.6, marker=".")
        for (x, y), label in zip(self.points(list(labels)), labels.values(), strict=True):
            axes.annotate(label, (x, y), (3, 3), textcoords="offset points", zorder=4)


def _with_constituents(side: Side, mwes: Ints) -> Ints:
    """Pairs of an MWE's row and that of one of its words."""
    vocabulary = side.vocabulary
    pairs = [(row, part) for row in mwes for part in vocabulary.rows_of(vocabulary.words_of(row))]
    return np.array([pair for pair in pairs if pair[1] != ABSENT], np.int64).reshape(-1, 2)


def _distances(vectors: Floats, kinds: Mapping[str, Ints], own: Ints) -> dict[str, Floats]:
    random, pairs = np.random.default_rng(0), {}
    for left, right in (("words", "words"), ("MWEs", "MWEs"), ("MWEs", "words")):
        if left in kinds and right in kinds:
            drawn = np.column_stack([random.choice(kinds[kind], _PAIRS) for kind in (left, right)])
            pairs[f"{left} to {right}"] = drawn[drawn[:, 0] != drawn[:, 1]]
    pairs["MWEs to their constituents"] = own
    return {
        name: 1 - row_products(vectors, rows[:, 0], vectors, rows[:, 1])
        for name, rows in pairs.items()
        if len(rows)
    }
