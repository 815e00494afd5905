import os
import subprocess
import sys

import pytest

SCRIPT = """
from mwealign.kernels.compiling import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), len(double.stats.cache_hits))
"""


def flip_code(path):
    data = path.read_bytes()
    place = data.index(b"ELF") + 100
    path.write_bytes(
        data[:place] + bytes(255 - byte for byte in data[place:][:200]) + data[place + 200 :]
    )


def block(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    ("files", "damage", "recovers"),
    [
        ("*.nbi", lambda path: path.write_bytes(b""), True),
        ("*.nbc", lambda path: path.write_bytes(b"junk"), True),
        ("*.nbc", flip_code, True),
        ("*.nb?", block, False),
    ],
    ids=["empty index", "junk", "changed code", "unwritable"],
)
def test_a_faulty_cache_costs_only_a_compilation(write, tmp_path, files, damage, recovers):
    def run():
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, script], env=variables, text=True)

    script = write("script.py", SCRIPT)
    run()
    for path in (tmp_path / "cache").rglob(files):
        damage(path)
    assert [run(), run()] == ["42 0\n", f"42 {recovers:d}\n"]
