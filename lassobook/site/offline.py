"""The offline copy of a site, as a zip file."""

import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from lassobook.compute.stored import Files, content_of
from lassobook.errors import ContentError, Problem
from lassobook.files import MARKER
from lassobook.site.publish import lies_in

ZIP_COMMENT = b"An offline copy, built by lassobook."
UNIX, PLAIN_FILE = 3, 0o100644 << 16


def check_zip(path: Path, *folders: Path) -> None:
    """Refuse a zip file that would land in a site or `folders`, or replace another file."""
    owned = (p for p in path.resolve().parents if (p / MARKER).exists())
    if any(owned) or any(lies_in(path, folder) for folder in folders):
        message = "this is inside the site or the cache. Put the zip file beside them."
    elif path.exists() and not is_offline_copy(path):
        message = "this is not a zip file as a build wrote it. Choose another name, or delete it."
    else:
        return
    raise ContentError(Problem(path.absolute(), None, message))


def is_offline_copy(path: Path) -> bool:
    """Whether a build wrote this file, and nothing has been added to it or replaced in it."""
    try:
        with ZipFile(path) as archive:
            entries, names, comment = archive.infolist(), set(archive.namelist()), archive.comment
    except (BadZipFile, OSError):
        return False
    # Version 0.1.0 wrote no comment.
    signed = comment == ZIP_COMMENT or {"index.html", "assets/font-licence.txt"} <= names
    stamp = (ZipInfo().date_time, PLAIN_FILE)
    return signed and all((entry.date_time, entry.external_attr) == stamp for entry in entries)


def write_zip(files: Files, path: Path) -> None:
    """Write the offline copy: the same bytes for the same files, and never half a file."""
    check_zip(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with ZipFile(partial, "w") as archive:
            archive.comment = ZIP_COMMENT
            for name in sorted(files):
                entry = ZipInfo(name)  # Dated 1980, the format's first day.
                entry.create_system, entry.external_attr = UNIX, PLAIN_FILE
                archive.writestr(entry, content_of(files[name]), ZIP_DEFLATED)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
