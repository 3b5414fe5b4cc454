"""Python hunts for garbage among modules as they load and on exit, which slows a short process."""

import atexit
import gc


def collect_seldom() -> None:
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
