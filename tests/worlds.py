"""Small made-up languages whose right answers are known, and slow but plain reference code."""

import numpy as np


def unit(matrix):
    return (matrix / np.linalg.norm(matrix, axis=1, keepdims=True)).astype(np.float32)


def rotated_pair(size, dim, noise, seed=0):
    """Vectors, and noisy rotated copies of them, row for row."""
    random = np.random.default_rng(seed)
    source = unit(random.normal(size=(size, dim)) + 0.3)
    rotation, _ = np.linalg.qr(random.normal(size=(dim, dim)))
    return source, unit((source + noise * random.normal(size=(size, dim))) @ rotation)


def spelled_pairs(size):
    """Made-up words and their translations; every third pair differs in its last letter alone."""
    letters = np.random.default_rng(0).choice(list("bcdfghklmpqvwxz"), (size, 2, 8))
    letters[::3, 1, :-1] = letters[::3, 0, :-1]
    return [("".join(left) + "a", "".join(right) + "o") for left, right in letters]


def write_vectors(path, words, matrix):
    rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, matrix, strict=True))
    path.write_text("\n".join([f"{len(words)} {len(matrix[0])}", *rows, ""]), encoding="utf-8")
    return path


def reference_csls(source, target):
    cosines = source.astype(np.float64) @ target.T
    source_hubness = np.sort(cosines, axis=1)[:, -10:].mean(axis=1)
    target_hubness = np.sort(cosines, axis=0)[-10:].mean(axis=0)
    return 2 * cosines - source_hubness[:, None] - target_hubness


CONCEPTS = 120
MWE_CONCEPTS = range(100, 120)


def english(concept):
    """The last concepts are idioms: two words that mean something else on their own."""
    if concept in MWE_CONCEPTS:
        return f"e{concept - 100} e{concept - 60}"
    return f"e{concept}"


def german(concept):
    return f"d{concept}"


def corpus(spell, seed, lines=6000):
    """Sentences of concepts that lie close together, in a world that every language shares."""
    places = unit(np.random.default_rng(0).normal(size=(CONCEPTS, 8)))
    random = np.random.default_rng(seed)
    affinity = 7 * unit(random.normal(size=(lines, 8))) @ places.T
    chosen = np.argsort(affinity + random.gumbel(size=affinity.shape))[:, -8:]
    return "".join(" ".join(map(spell, random.permutation(row))) + "\n" for row in chosen)
