"""The teacher's answer key: each lab's model answers, and its `answers` for every seed."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lassobook.authors.labs import load_lab
from lassobook.authors.layout import lab_files
from lassobook.compute.cache import locked
from lassobook.compute.options import Options
from lassobook.compute.purity import pure
from lassobook.compute.states import States, open_states
from lassobook.compute.work import Work
from lassobook.compute.workers.pool import Request, results_of
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems
from lassobook.exhibit.moment import Moment, completed, moment_of
from lassobook.exhibit.printing import formats_of
from lassobook.exhibit.slots import check_backslashes
from lassobook.exhibit.spreadsheet import to_csv
from lassobook.files import MARKER, read_if_present
from lassobook.formats import precision, rounded, show
from lassobook.lab import Answer, ModelAnswer
from lassobook.languages import speaking
from lassobook.site.assets import FONT, STATIC
from lassobook.site.publish import lies_in
from lassobook.site.templates import Templates
from lassobook.text import inline, plain


def write_key(book: Book, out: Path) -> list[Path]:
    """Write a page and a CSV file for each lab that has answers, and return their paths."""
    _refuse_public(out, book)
    files: dict[Path, bytes] = {}
    problems, requests = Problems(), [Request(book, name) for name in lab_files(book.folder)]
    with locked(book):
        found = results_of(_run, requests, book, Options().workers, problems)
        keys = list(filter(None, found.values()))
        pure(book, [work for work, _ in keys], Options(), problems)
    problems.check()
    for work, (page, table) in keys:
        # With a byte-order mark, without which Excel misreads λ.
        files |= _sealed(out / f"{work.lab}-key.html", page.encode(), table.encode("utf-8-sig"))
    if not files:
        message = "no lab has answers. Give one answers=[Answer(...)]."
        raise ContentError(Problem(book.folder / "labs", None, message))
    out.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)


def _sealed(path: Path, page: bytes, table: bytes) -> dict[Path, bytes]:
    """A key's two files. They replace only an earlier key that the teacher has not changed."""
    seal, csv = b"\n<!-- lassobook key ", path.with_suffix(".csv")

    def digest(data: bytes) -> bytes:
        return sha256(data).hexdigest().encode()

    old_page, _, digests = (read_if_present(path) or b"").partition(seal)
    for file, old, new in (path, old_page, page), (csv, read_if_present(csv) or b"", table):
        if file.exists() and old != new and digest(old) not in digests:
            message = "this is not a key as lassobook wrote it. Move it, or choose another --out."
            raise ContentError(Problem(file.absolute(), None, message))
    return {path: page + seal + b"%s %s -->\n" % (digest(page), digest(table)), csv: table}


def _refuse_public(out: Path, book: Book) -> None:
    resolved = out.resolve()
    sites = [folder for folder in (resolved, *resolved.parents) if (folder / MARKER).exists()]
    for site in [*sites, Path("site"), book.folder.parent / "site"]:
        if lies_in(out, site):
            message = "students could read the key here, inside the site. Choose another --out."
            raise ContentError(Problem(out.absolute(), None, message))


def _run(request: Request) -> tuple[Work, tuple[str, str]] | None:
    loaded = load_lab(request.book.folder, request.lab)
    if not (loaded.lab.answers or loaded.lab.model_answers):
        return None
    states = open_states(request.book, loaded, formats_of(loaded))
    with speaking(request.book.words):
        key = _key(states)
    return states.estimate(), key


def _key(states: States) -> tuple[str, str]:
    lab, macros = states.lab, states.book.macros
    asked = [(answer, completed(lab, answer.setting, answer)) for answer in lab.answers]
    rows = {}
    for seed in range(1, states.grid.seeds + 1):  # Seed by seed, since answers share states.
        own = {"seed": seed} if lab.seeds else {}
        rows[seed] = [_cell(a, moment_of(states, chosen | own, a)) for a, chosen in asked]
    page = Templates(states.book).render(
        "key.html",
        title=inline(lab.title, macros),
        styles=_styles(),
        models=[_typeset(model, macros) for model in lab.model_answers],
        labels=[inline(answer.label, macros) for answer in lab.answers],
        rows=[(seed, [text for text, _ in cells]) for seed, cells in rows.items()],
    )
    header = ["seed", *(plain(answer.label, macros) for answer in lab.answers)]
    lines = ([seed, *(value for _, value in cells)] for seed, cells in rows.items())
    return page, to_csv([header, *lines])


def _styles() -> Markup:
    """With the maths font inside, since the key is one file that a teacher can mail."""
    font = b64encode((STATIC / "fonts" / FONT).read_bytes()).decode()
    css = "".join((STATIC / "css" / name).read_text("utf-8") for name in ("base.css", "maths.css"))
    return Markup(css.replace(f"../fonts/{FONT}", f"data:font/woff2;base64,{font}"))


def _typeset(model: ModelAnswer, macros: Mapping[str, str]) -> tuple[Markup, list[Markup]]:
    with model.blaming():
        for text in model.question, model.text:
            check_backslashes(text)
        return inline(model.question, macros), [inline(text, macros) for text in model.paragraphs]


def _cell(answer: Answer, moment: Moment) -> tuple[str, Any]:
    """An answer as the student sees it, and as a spreadsheet should take it."""
    with answer.blaming():
        value = moment.value(answer.name)
        text = show(value, answer.format)
    if isinstance(value, float):
        value = float(rounded(value, precision(answer.format)))
    return text, ("yes" if value else "no") if isinstance(value, bool) else value
