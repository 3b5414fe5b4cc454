"""How to run a build. Of these, only `draft` changes the site."""

import os
import sys
from pathlib import Path

from lassobook.frozen import frozen


@frozen
class Options:
    draft: bool = False
    fresh: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    zip: Path | None = None

    @property
    def workers(self) -> int:
        cores = os.sched_getaffinity(0) if sys.platform == "linux" else range(os.cpu_count() or 1)
        return self.jobs or len(cores)
