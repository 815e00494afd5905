import numpy as np
import pytest

from mwealign.space.integrity import SpaceFiles
from mwealign.space.rounded import read_rounded, save_rounded


@pytest.mark.parametrize(("kind", "error"), [(np.int16, 2e-5), (np.int8, 4e-3)])
def test_rows_of_any_scale_come_back_within_half_a_step(tmp_path, kind, error):
    rng = np.random.default_rng(0)
    matrix = (rng.normal(size=(5000, 7)) * 10.0 ** rng.integers(-9, 9, (5000, 1))).astype(
        np.float32
    )
    matrix[3] = 0
    save_rounded(tmp_path / "m.npy", matrix, kind)
    stored, rows = read_rounded(SpaceFiles(tmp_path), "m.npy", (5000, 7)), np.array([[3, -1]])
    some = stored[rows]
    assert (np.abs(stored[:] - matrix) <= error * np.abs(matrix).max(axis=1, keepdims=True)).all()
    assert np.array_equal(some, stored[:][rows])
