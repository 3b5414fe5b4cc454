"""The styles, scripts and fonts of a site, under names that change with their content."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import PurePath, PurePosixPath

from lassobook.authors.installation import library_stamp
from lassobook.compute.cache import Record, read_entry, write_entry
from lassobook.compute.steps import keep
from lassobook.compute.stored import Files
from lassobook.config import Book
from lassobook.files import PACKAGE
from lassobook.languages import say
from lassobook.site.scripts import bundle
from lassobook.site.themes import switchable

STATIC = PACKAGE / "static"
SHARED_VEGA = PACKAGE / "__pycache__" / "vega"
FONT = "stix-two-math.woff2"


class Assets:
    """`urls` gives templates the address of each asset by its plain name."""

    def __init__(self, book: Book, *, labs: bool, charts: bool) -> None:
        self.files: Files = {}
        self.urls: dict[str, str] = {}
        for font in sorted(STATIC.glob("fonts/*.woff2")):
            self.add(font.name, font.read_bytes())
        self.add("book.css", _styles(self.urls).encode())
        self.add("icon.svg", (STATIC / "icon.svg").read_bytes())
        self.add("theme.js", bundle("theme").encode())
        self.add("page.js", bundle("page").encode())
        self.files["assets/font-licence.txt"] = keep((STATIC / "fonts" / "OFL.txt").read_bytes())
        if labs:
            self.add("labs.js", bundle("labs").encode())
        if charts:
            self.add("vega.js", vega_script(book))
            self.files["assets/vega-licences.txt"] = keep(
                (STATIC / "vega-licences.txt").read_bytes()
            )
        self.stylesheets = [PurePath(name).as_posix() for name in book.stylesheets]

    def add(self, name: str, content: bytes) -> None:
        stem, _, suffix = name.rpartition(".")
        self.urls[name] = f"assets/{stem}.{sha256(content).hexdigest()[:12]}.{suffix}"
        self.files[self.urls[name]] = keep(content)


def vega_script(book: Book) -> bytes:
    """The Vega that drew the static pictures, for the browser."""
    vega = Record(book, "vega").cached(lambda: (_vega_bundle(), {}))
    notice = b"/*! Vega, Vega-Lite, Vega-Embed and their parts: see vega-licences.txt */"
    utc = (STATIC / "js" / "utc.js").read_bytes()
    return b"%s\n(() => {\n%s\n%s\n})();\n" % (notice, utc, vega)


@cache
def _vega_bundle() -> bytes:
    """It takes a second to make, so all books share one, beside numba's kernels."""
    script = "window.vegaEmbed = vegaEmbed;"
    made_from, vega = read_entry(SHARED_VEGA) or (None, b"")
    if made_from != (library_stamp(), script):
        import vl_convert

        vega = vl_convert.javascript_bundle(script).encode()
        with suppress(OSError):  # The installation may be read-only.
            write_entry(SHARED_VEGA, ((library_stamp(), script), vega))
    return vega


def _css_string(text: str) -> str:
    return '"{}"'.format(re.sub(r"[^\w :]", lambda sign: f"\\{ord(sign[0]):x} ", text))


def _styles(urls: Mapping[str, str]) -> str:
    """The base comes first and print last, so that each may override what went before.

    `var(--say-KEY)` stands for a word of the catalogue.
    """
    order = {"base": 0, "print": 2}
    files = sorted(STATIC.glob("css/*.css"), key=lambda file: (order.get(file.stem, 1), file.stem))
    css = "\n".join(file.read_text(encoding="utf-8") for file in files)
    css = re.sub(r"var\(--say-(\w+)\)", lambda word: _css_string(say(word[1])), css)
    return switchable(re.sub(r'\.\./fonts/([^"]+)', lambda m: PurePosixPath(urls[m[1]]).name, css))
