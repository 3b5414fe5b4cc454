"""Which files of an output folder builds wrote. All the others are the author's."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from lassobook.compute.stored import Files, Stored, has_digest
from lassobook.errors import ContentError, Problem
from lassobook.files import read_if_present

MANIFEST = ".lassobook-manifest"

Digests = dict[str, str]


def earlier_files(files: Files, out: Path, cache: Path) -> set[str]:
    """What earlier builds wrote in `out`, which is about to get `files`. It never guesses."""
    receipt = _read_receipt(out, cache)
    if listed := _read_manifest(out):
        unlisted = {name: digest for name, digest in receipt.items() if name not in listed}
        return listed | _intact(unlisted, out)
    paths = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    present = {path.as_posix() for path in paths if not any(p[0] == "." for p in path.parts)}
    built = _intact(receipt, out)
    if built and built == present & receipt.keys():  # Nothing has built here since the receipt.
        return built
    built |= _intact(_digests(files), out)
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
    data = b"[\n%s\n]" % json.dumps(sorted(set(names)), separators=(",\n", ""))[1:-1].encode()
    if read_if_present(out / MANIFEST) != data:
        (staging / MANIFEST).write_bytes(data)
        (staging / MANIFEST).replace(out / MANIFEST)


def keep_receipt(files: Files, out: Path, cache: Path) -> None:
    """Note in the cache what `out` now holds, in case its manifest is lost."""
    with suppress(OSError):  # The site is complete by now.
        _receipt(out, cache).parent.mkdir(parents=True, exist_ok=True)
        _receipt(out, cache).write_text(json.dumps(_digests(files)), encoding="utf-8")


def _read_manifest(out: Path) -> set[str]:
    names = _read_json(out / MANIFEST)
    sound = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return set(names) if isinstance(names, list) and sound else set()


def _read_receipt(out: Path, cache: Path) -> Digests:
    digests = _read_json(_receipt(out, cache))
    return digests if isinstance(digests, dict) else {}


def _receipt(out: Path, cache: Path) -> Path:
    return cache / "receipts" / sha256(bytes(out)).hexdigest()[:16]


def _read_json(file: Path) -> object:
    try:
        return json.loads(read_if_present(file) or b"")
    except ValueError:
        return None


def _digests(files: Files) -> Digests:
    return {
        name: file.digest if isinstance(file, Stored) else sha256(file).hexdigest()
        for name, file in files.items()
    }


def _intact(digests: Digests, out: Path) -> set[str]:
    return {name for name in digests if has_digest(read_if_present(out / name), digests[name])}
