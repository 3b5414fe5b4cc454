"""Python hunts for garbage among modules as they load and on exit, which slows a short process."""

import atexit
import gc
import os
import sys


def collect_seldom() -> None:
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def leave_at_once() -> None:
    """End a process that has succeeded without taking it apart, unless it had workers to tidy."""
    if "multiprocessing" not in sys.modules:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
