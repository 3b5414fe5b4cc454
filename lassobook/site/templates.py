"""The Jinja templates: a book's own `templates/` folder first, then the package's."""

import traceback
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote, urlencode

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from lassobook.authors.installation import installation_stats
from lassobook.compute.cache import read_entry, write_entry
from lassobook.compute.steps import folder_digest, look
from lassobook.compute.stored import DamagedCache
from lassobook.config import Book
from lassobook.errors import ContentError, Problem
from lassobook.exhibit.slots import as_literal
from lassobook.files import PACKAGE
from lassobook.languages import join_words, say_html
from lassobook.text.maths import curl_label
from lassobook.text.tags import unstarted


class Compiled(jinja2.BytecodeCache):
    """Keeps compiled templates in a folder of the cache. Jinja checks each against its source."""

    known: ClassVar[dict[str, bytes]] = {}

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key not in self.known:
            code = read_entry(self.folder / bucket.key, installation_stats())
            self.known[bucket.key] = code or b""
        bucket.bytecode_from_string(self.known[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.known[bucket.key] = code = bucket.bytecode_to_string()
        write_entry(self.folder / bucket.key, code, installation_stats())


class Templates:
    def __init__(self, book: Book, compiled: Compiled | None = None, **shared: Any) -> None:
        self.own = book.folder / "templates"
        packaged = jinja2.FileSystemLoader(PACKAGE / "templates")
        loaders = [
            jinja2.FileSystemLoader(self.own, encoding="utf-8-sig"),
            packaged,
            # So that an override can extend the template that it replaces.
            jinja2.PrefixLoader({"lassobook": packaged}),
        ]
        self.environment = jinja2.Environment(
            loader=jinja2.ChoiceLoader(loaders),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled,
        )
        self.environment.globals |= {
            "book": book,
            "unstarted": unstarted,
            "say": say_html,
            **shared,
        }
        self.environment.filters |= {"address": quote, "query": _query, "curl": curl_label}
        self.environment.filters["in_words"] = join_words
        self.environment.tests["previewable"] = _is_previewable

    def render(self, name: str, **context: Any) -> Markup:
        if look(folder_digest, self.own) and self.environment.cache:
            # Jinja runs an imported template once, so only one step would note what that uses.
            self.environment.cache.clear()
        try:
            return Markup(self.environment.get_template(name).render(context))
        except DamagedCache:
            raise
        except Exception as error:
            if not self.own.is_dir():
                raise
            frames = traceback.extract_tb(error.__traceback__)
            places = [(Path(f.filename), f.lineno) for f in frames if f.filename.endswith(".html")]
            own = [place for place in places if place[0].is_relative_to(self.own)]
            file, line = own[-1] if own else (self.own, None)
            raise ContentError(Problem(file, line, f"{type(error).__name__}: {error}")) from None


def _is_previewable(picture: str) -> bool:
    """Whether the services that preview a link can show it."""
    return picture.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp"))


def _query(setting: dict[str, Any], lab: str) -> str:
    """The part of a link that sets a lab's controls."""

    def text(value: Any) -> str:
        return value if isinstance(value, str) else as_literal(value + 0)

    return urlencode({f"{lab}.{name}": text(value) for name, value in setting.items()})
