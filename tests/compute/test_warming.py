"""What the workers' server loads ahead, no worker has to load or compile again."""

import sys

from tests.running import ROOT, lassobook

LOADED_LATE = """\
import sys
from pathlib import Path

from numba.core.dispatcher import Dispatcher

import lassobook.codec.warm
import lassobook.compute.workers.warm_numba
from lassobook.authors.labs import load_lab
from lassobook.compute.grid import Grid
from lassobook.compute.job import compute_blocks

def kernels():
    values = (v for name, m in sys.modules.items() if "lassobook" in name for v in vars(m).values())
    return {(v.__name__, s) for v in values if isinstance(v, Dispatcher) for s in v.signatures}

ready = kernels()
for name in ("paths", "certificate"):
    loaded = load_lab(Path("content").resolve(), name)
    block = next(Grid.of(loaded.lab).blocks())
    assert compute_blocks(loaded, [(block, None)], {}).computed == 20
print(bool(ready), sorted(name for name, _ in kernels() - ready))
"""


def test_the_two_large_labs_find_every_kernel_ready():
    done = lassobook(LOADED_LATE, cwd=ROOT, command=[sys.executable, "-c"])
    assert done.stdout == "True []\n", done.stderr
