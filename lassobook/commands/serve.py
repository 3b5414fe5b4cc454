"""The edit loop: build the book in memory, show it, and build again on every save."""

import gc
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread

from watchfiles import Change, watch

from lassobook.commands.console import failure_text
from lassobook.commands.preview import Preview
from lassobook.config import find_config, read_book
from lassobook.errors import ContentError, UsageError, counted
from lassobook.exhibit.planning import warm_up
from lassobook.files import MARKER, is_litter
from lassobook.pipeline import Options, make_site, mending

# Long enough for an editor to finish one save, and too short to notice.
QUIET_MILLISECONDS = 10
TYPED = {".md", ".qmd", ".markdown", ".py", ".toml", ".css", ".bib"}


def serve(folder: Path, port: int, options: Options) -> None:
    """Preview the book in `folder` until the author presses Ctrl-C."""
    folder = find_config(folder.resolve()).parent
    with listen(port) as preview, suppress(KeyboardInterrupt):
        Thread(target=preview.serve_forever, daemon=True).start()
        print(f"Serving at {preview.url} until you press Ctrl-C.", flush=True)
        for count, _ in enumerate(reasons_to_build(folder, preview)):
            rebuild(folder, options, preview)
            if count == 0:
                with suppress(OSError):  # So that the first edit of a chart is quick too.
                    warm_up(folder)
                import_module("lassobook.exhibit.survey")
                gc.collect()
                gc.freeze()  # What is left lasts, and need not be searched again.
            gc.collect()  # Now, and not during the next build.


def listen(port: int) -> Preview:
    try:
        return Preview(port)
    except OSError as error:
        raise UsageError(
            f"cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None


def reasons_to_build(folder: Path, preview: Preview) -> Iterator[None]:
    """Yield once at the start, then after each save, and when the preview has lost a shard."""

    def matters(_: Change, name: str) -> bool:
        parts = Path(os.path.relpath(name, folder)).parts
        in_site = any(
            (folder.joinpath(*parts[:i]) / MARKER).exists() for i in range(len(parts) + 1)
        )
        return not (any(map(is_litter, parts)) or in_site or is_own_log(Path(name)))

    echoes, ended = 0, 0.0
    # The first build waits for the first timeout, so that a save during it is already seen.
    for changes in watch(
        folder,
        watch_filter=matters,
        step=QUIET_MILLISECONDS,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        # What changed during a build gets one more, as it may be a save. But if that goes on, it
        # is a lab that writes into the book.
        if changes and all(could_be_output(Path(name), ended) for _, name in changes):
            changes = set() if echoes else changes
            echoes += 1
        elif changes:
            echoes = 0
        if changes or preview.needs_build:
            preview.needs_build = False
            yield
            ended = time.time()


def could_be_output(path: Path, ended: float) -> bool:
    """Whether a file is none that an author types in, and was changed during the last build."""
    try:
        stat = path.stat()
        changed = max(stat.st_mtime, stat.st_ctime)
    except OSError:
        changed = time.time() - 0.5  # It was deleted, a moment ago.
    is_template = path.suffix == ".html" and "templates" in path.parts
    return not (path.suffix in TYPED or is_template) and changed <= ended


def is_own_log(path: Path) -> bool:
    """With `lassobook serve > log` inside the book, each report would start the next build."""
    try:
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    except OSError:
        return False


def rebuild(folder: Path, options: Options, preview: Preview) -> None:
    started = time.perf_counter()
    try:
        book = read_book(folder)
        site = mending(book, lambda: make_site(book, options))
    except (ContentError, OSError) as error:
        failure = failure_text(error, "Save a file to try again.")
    except Exception:  # Even a fault of ours should not stop the preview.
        failure = traceback.format_exc()
    else:
        preview.show(site.files)
        if book.notice and any(site.computed.values()):
            print(book.notice)
        computed = counted(sum(site.computed.values()), "state")
        seconds = time.perf_counter() - started
        pages = counted(site.pages, "page")
        print(f"Built {pages} in {seconds:.2f} s; computed {computed}.", flush=True)
        return
    preview.show_failure(failure)
    print(failure, file=sys.stderr, flush=True)
