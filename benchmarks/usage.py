"""Run a command, then print its seconds elapsed, its CPU seconds and its largest process's MB.

This is a small process of its own, since a child's peak memory starts from that of its parent.
"""

import ctypes
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress

PR_SET_CHILD_SUBREAPER = 36

if __name__ == "__main__":
    if sys.platform == "linux":
        # The server that forks the workers outlives the build by a moment. Adopt it, or its
        # usage, which includes theirs, would be lost.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    started = time.perf_counter()
    subprocess.run(sys.argv[1:], check=True)
    elapsed = time.perf_counter() - started
    with suppress(ChildProcessError):
        while True:
            os.wait()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(elapsed, used.ru_utime + used.ru_stime, megabytes)
