"""Whatever happens to a space's files, it answers as before or names the damaged file."""

import random
import shutil

import numpy as np
import pytest

import mwealign
from mwealign import MwealignError, api
from mwealign.search import index
from mwealign.space import integrity

QUERIES = ["e3 e43", "e30", "e31 e7", "e1109"]


@pytest.fixture(scope="module", autouse=True)
def small_blocks():
    """So that these small spaces are checked as large ones are: lazily, and with an index."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(integrity, "_START_BYTES", 300)
        patch.setattr(integrity, "_BLOCK_BYTES", 200)
        patch.setattr(index, "MIN_VECTORS", 100)
        yield


@pytest.fixture(scope="module")
def spaces(run_world, tmp_path_factory, small_blocks):
    """Two with the same words and shapes."""
    folders = [tmp_path_factory.mktemp("run") for _ in range(2)]
    for seed, folder in enumerate(folders):
        run_world(folder, seed=seed, minn=2, maxn=3)
    return [folder / "space" for folder in folders]


def answers(path):
    space = mwealign.load(path)
    return [
        space.translate_many(queries, source=source, target=target, exact=exact, examples=2)
        for queries, source, target in ((QUERIES, "en", "de"), (["d103", "d1109"], "de", "en"))
        for exact in (False, True)
    ]


def changes(data, foreign, rng):
    def flipped(place):
        return data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :]

    middle = len(data) // 2
    yield from (None, foreign, b"", b"null", data[:middle], data[:-1], data + b"x")
    yield data[:middle] + bytes(len(data) - middle)
    yield data[:middle] + foreign[middle:]
    yield from (flipped(rng.randrange(min(len(data), 128))) for _ in range(3))
    yield from (flipped(rng.randrange(len(data))) for _ in range(5))


def test_a_changed_file_gives_the_same_answers_or_is_named(spaces, tmp_path):
    space, rng = shutil.copytree(spaces[0], tmp_path / "space"), random.Random(0)
    expected, refused = answers(space), 0
    files = sorted(path for path in space.rglob("*") if path.is_file())
    assert {"phrases.index_en.npy", "index_en.npy", "subword_rows.npy"} <= {
        path.name for path in files
    }
    for path in files:
        data = path.read_bytes()
        for changed in changes(data, (spaces[1] / path.relative_to(space)).read_bytes(), rng):
            path.unlink(missing_ok=True)
            if changed is not None:
                path.write_bytes(changed)
            elif "index" in path.name:
                continue  # it may be deleted
            try:
                assert answers(space) == expected, path
            except MwealignError as error:
                assert path.name in str(error) or "manifest" in path.name
                refused += 1
        path.unlink(missing_ok=True)
        path.write_bytes(data)
    assert refused > 12 * len(files)


def test_opening_a_space_does_not_read_its_vectors(spaces, tmp_path):
    path = shutil.copytree(spaces[0], tmp_path / "space") / "de/vectors.npy"
    np.lib.format.open_memmap(path, "r+")[-1] = 0
    side = mwealign.load(tmp_path / "space").side("de")
    assert side.matrix[np.array([0, 50])].any()
    with pytest.raises(MwealignError, match=r"vectors\.npy: the space is damaged"):
        side.matrix[np.array([0, -1])]


def test_a_damaged_space_can_be_aligned_again(spaces, world, tmp_path):
    space = shutil.copytree(spaces[0], tmp_path / "space")
    (space / "manifest.json").write_text("{")
    models = {language: spaces[0].parent / f"models/{language}.bin" for language in ("en", "de")}
    api.align(models, output=space, dictionary=world / "seed.txt", threads=1)
    options = {"source": "en", "target": "de", "phrases": False}
    assert api.translate(space, QUERIES, **options) == api.translate(spaces[0], QUERIES, **options)
