"""Put a site on disk, so that the folder holds a working site at every moment."""

import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath

from locket import lock_file

from lassobook.compute.stored import DamagedCache, Files, content_of
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems
from lassobook.files import MARKER, read_if_present
from lassobook.site.manifest import earlier_files, write_manifest
from lassobook.site.receipt import Receipt, digests_of

# No line end, so that git on Windows has nothing to convert.
MARKER_TEXT = b"lassobook builds a site in this folder. It keeps the files that you add."
LOCK = ".lassobook-lock"
# Inside the site, because a file moves atomically only within one file system.
STAGING = ".lassobook-staging"


def publish(files: Files, out: Path, book: Book) -> None:
    """Make `out` hold `files`, remove what earlier builds left there, and keep all else."""
    check_output(out, book)
    given, out = out, out.resolve()
    adopt(out)
    with lock_file(out / LOCK):
        receipt, digests = Receipt(given, book.cache), digests_of(files)
        earlier, changed = earlier_files(digests, out, receipt.digests), receipt.lacking(digests)
        check_places(changed, earlier, out)
        stale = earlier.difference(files)
        try:
            staged = stage(files, changed, out / STAGING)
            # Listed before they move in, so that a killed build leaves nothing unlisted.
            write_manifest([*files, *stale], out, out / STAGING)
            move_in(staged, out)
            if stale:
                remove_stale(stale, files, out)
                write_manifest(files, out, out / STAGING)
        finally:
            shutil.rmtree(out / STAGING, ignore_errors=True)
        receipt.save(digests, changed)


def check_output(out: Path, book: Book) -> None:
    """Refuse an output folder in which a build could harm something."""
    if message := objection_to(out.resolve(), book):
        raise ContentError(Problem(out.absolute(), None, message))


def objection_to(out: Path, book: Book) -> str | None:
    content = [book.folder / name for name in ("pages", "labs", "templates")]
    ours = _lineage(out)
    for folder in [*content, book.cache.parent, book.cache]:
        if (theirs := _lineage(folder))[0] in ours or ours[0] in theirs:
            return f"the output folder overlaps {folder}. Choose a folder of its own with --out."
    if not out.exists():
        return None
    if not out.is_dir():
        return "this is a file. Choose a new or empty folder with --out."
    if not (out / MARKER).exists() and (names := {p.name for p in out.iterdir()} - {".DS_Store"}):
        return (
            f'this folder holds files that lassobook did not write, such as "{min(names)}". '
            "Choose a new or empty folder with --out."
        )
    return None


def lies_in(path: Path, folder: Path) -> bool:
    """Whether `path` is `folder` or inside it, whatever links or letter case lead there."""
    return _lineage(folder)[0] in _lineage(path)


def _lineage(path: Path) -> list[object]:
    """A place and each folder above it."""
    real = path.resolve()
    return [_identity(place) for place in (real, *real.parents)]


def _identity(place: Path) -> object:
    """Its inode, or its name if it has none."""
    with suppress(OSError):
        if (stat := place.stat()).st_ino:
            return stat.st_dev, stat.st_ino
    return place


def adopt(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    if read_if_present(out / MARKER) != MARKER_TEXT:
        (out / MARKER).write_bytes(MARKER_TEXT)


def check_places(names: list[str], earlier: set[str], out: Path) -> None:
    """Refuse, before anything moves, to write over an author's file or outside the site."""
    problems = Problems()
    ours = {name.casefold() for name in earlier}
    in_the_way = "the build needs this name for a {} of its own. Move or rename what is there."
    for folder in {parent for name in names for parent in PurePosixPath(name).parents}:
        path = out / folder
        if not is_plainly_inside(path, out) or path.is_file():
            problems.add(path, None, in_the_way.format("folder"))
    for name in names:
        path = out / name
        if path.is_dir() or (name.casefold() not in ours and path.exists()):
            problems.add(path, None, in_the_way.format("file"))
    problems.check()


def is_plainly_inside(folder: Path, out: Path) -> bool:
    """Whether `folder` is reached from `out` with no link and no `..` on the way."""
    return folder.resolve() == folder and folder.is_relative_to(out)


def stage(files: Files, names: list[str], staging: Path) -> dict[str, Path]:
    """Write the new files beside the site, where a full disk or a bad shard does no harm."""
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    staged = {name: staging / str(number) for number, name in enumerate(names)}
    damaged = Problems()
    for name, path in staged.items():
        with damaged.gathering():
            path.write_bytes(content_of(files[name]))
    if damaged.found:
        raise DamagedCache(*damaged.found)
    return staged


def move_in(staged: dict[str, Path], out: Path) -> None:
    """Assets, then new pages, then changed pages, so that no page names a file yet to come."""
    for name in sorted(staged, key=lambda name: (name.endswith(".html"), (out / name).exists())):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        staged[name].replace(out / name)


def remove_stale(names: set[str], files: Files, out: Path) -> None:
    """Pages go first, for the same reason."""
    kept = {name.casefold(): out / name for name in files}
    for name in sorted(names, key=lambda name: not name.endswith(".html")):
        path = out / name
        if "\0" in name or name.startswith(".lassobook") or not is_plainly_inside(path.parent, out):
            continue
        # Where the file system ignores case, Plot.png renamed to plot.png is still one file.
        twin = kept.get(name.casefold())
        if path.is_file() and not (twin and twin.samefile(path)):
            path.unlink()
        with suppress(OSError):  # Stops at the first folder that still holds something.
            for folder in path.relative_to(out).parents[:-1]:
                (out / folder).rmdir()
