"""Which files of an output folder builds wrote. All the others are the author's."""

import json
from collections.abc import Iterable
from pathlib import Path

from lassobook.compute.stored import has_digest
from lassobook.errors import ContentError, Problem
from lassobook.files import read_if_present
from lassobook.site.receipt import Digests

MANIFEST = ".lassobook-manifest"


def earlier_files(files: Digests, out: Path, receipt: Digests) -> set[str]:
    """What earlier builds wrote in `out`, which is about to get `files`. It never guesses."""
    if listed := _read_manifest(out):
        unlisted = {name: receipt[name] for name in receipt.keys() - listed}
        return listed | _intact(unlisted, out)
    paths = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    present = {path.as_posix() for path in paths if not any(p[0] == "." for p in path.parts)}
    built = _intact(receipt, out)
    if built and built == present & receipt.keys():  # Nothing has built here since the receipt.
        return built
    built |= _intact(files, out)
    # Every build writes the same few names, so a folder with none of them never held a site.
    if (doubtful := present - built) and present & files.keys():
        message = (
            "this list of the files that builds wrote is missing or damaged, so nothing tells "
            f'whether "{min(doubtful)}" is yours. Move your own files out of this folder, '
            "delete the folder, and build again."
        )
        raise ContentError(Problem(out / MANIFEST, None, message))
    return built


def write_manifest(names: Iterable[str], out: Path, staging: Path) -> None:
    # One name to a line. With `indent`, json would use its slow encoder.
    data = b"[\n%s\n]" % json.dumps(sorted(names), separators=(",\n", ""))[1:-1].encode()
    if read_if_present(out / MANIFEST) != data:
        (staging / MANIFEST).write_bytes(data)
        (staging / MANIFEST).replace(out / MANIFEST)


def _read_manifest(out: Path) -> set[str]:
    try:
        names = json.loads(read_if_present(out / MANIFEST) or b"")
    except ValueError:
        return set()
    return set(names) if isinstance(names, list) and {*map(type, names)} == {str} else set()


def _intact(digests: Digests, out: Path) -> set[str]:
    return {name for name in digests if has_digest(read_if_present(out / name), digests[name])}
