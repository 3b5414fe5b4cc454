"""Importing this readies the kernels of the statistics, for every fork to share.

If they have to be compiled, as on a fresh install, a second process takes about half of the work.
"""

import subprocess
import sys
from importlib import import_module

from numba.core import event

from lassobook.compute.workers import server

# By name, since it is loaded on the book's behalf: the engine uses none of it.
_STATS = "lassobook.stats.warm"
_OTHER_HALF = (
    f"import {server.__name__}, {_STATS}; {_STATS}.the_rest(); import lassobook.codec.warm"
)


class _Beside(event.Listener):
    helper: subprocess.Popen[bytes] | None = None

    def on_start(self, _: event.Event) -> None:
        command = [sys.executable, "-c", _OTHER_HALF]
        self.helper = self.helper or subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def on_end(self, _: event.Event) -> None:
        pass


with event.install_listener("numba:compile", _beside := _Beside()):
    import_module(_STATS).solver()
if _beside.helper:
    _beside.helper.wait()
import_module(_STATS).the_rest()
