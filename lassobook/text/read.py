"""From the files in pages/ to finished pages, in steps that an edit to another page leaves be."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from markupsafe import Markup

from lassobook.compute.cells import Results
from lassobook.compute.steps import Each, Step, apart, given, given_each, keep, step, step_each
from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.frozen import frozen
from lassobook.text.cells.block import take_results
from lassobook.text.citing import Bibliography
from lassobook.text.claims import Facts, GivenFacts
from lassobook.text.composing import compose
from lassobook.text.crossrefs import Index, Register, gather_register
from lassobook.text.galley import Galley, Surroundings
from lassobook.text.links import page_key
from lassobook.text.maths import Macros, TexError, freeze, plain_html
from lassobook.text.page import Heading, Page, Place, Tally, Text
from lassobook.text.proof import Face, Proof
from lassobook.text.sources.front_matter import read_source
from lassobook.text.sources.page_files import find_places, report_unbuilt
from lassobook.text.typography import keep_compounds


@frozen
class _Shared:
    """What a page is written from, besides its file."""

    book: Book
    problems: Problems
    places: Each[str, tuple[str, Place]]  # With its file, by address.
    urls: Step[dict[str, str]]
    citable: Step[Container[str]]
    macros: Step[Macros]
    facts: GivenFacts
    has_facts: Step[bool]
    cells: Results


def read_pages(
    book: Book, facts: Mapping[str, object] | None, problems: Problems, cells: Results | None = None
) -> Each[str, Page]:
    """The pages that could be made, by address. Every mistake goes to `problems`.

    `facts` is None when facts.py has failed; values and claims then go unchecked.
    """
    places = find_places(book, problems)
    files = step("files by url", lambda: {place.url: f for f, place in places.value.items()})
    macros = step("macros", _macros, book, problems)
    works = step("works", Bibliography, book, problems)
    shared = _Shared(
        book=book,
        problems=problems,
        places=step_each("place", files, lambda url: (f := files.value[url], places.value[f])),
        urls=step("urls", lambda: {page_key(f): place.url for f, place in places.value.items()}),
        citable=step("citable", lambda: works.value.keys),
        macros=macros,
        facts=GivenFacts(facts or {}),
        has_facts=given("has facts", facts is not None),
        cells=given_each("results", cells or {}),
    )
    proofs = _proofs(shared)
    faces = Each(proofs.names, lambda url: proofs[url].face.value)
    register = step(
        "register", lambda: gather_register(faces, works.value, len(places.value), problems)
    )
    pages = step_each("page", proofs.names, partial(_finish, proofs, register, faces, problems))
    if register.value.whole:
        report_unbuilt(book, pages, problems)
    return pages


def _macros(book: Book, problems: Problems) -> Macros:
    """The book's macros. A bad one is reported once, and stands empty in every formula."""
    from lassobook.text.maths.typesetting import check_macros

    macros = freeze(book.macros)
    try:
        check_macros(macros)
    except TexError as error:
        problems.add(book.folder / "book.toml", None, str(error))
        return freeze(dict.fromkeys(book.macros, "{}"))
    return macros


def _proofs(shared: _Shared) -> Each[str, Proof]:
    """By address. A page that repeats a question of an earlier one is written a second time."""
    first = step_each("proof", shared.places.names, lambda url: _proof(shared, url, {}))
    repeats = step("repeats", _repeats, first)
    second = step_each("second proof", repeats, lambda url: _proof(shared, url, repeats.value[url]))

    def final(url: str) -> Proof:
        return cast(Proof, second.get(url, first[url]))

    return Each(step("written", lambda: dict.fromkeys(filter(final, first))), final)


def _proof(shared: _Shared, url: str, keys: Mapping[str, int]) -> Proof | None:
    """`keys` counts those of its questions that earlier pages have had."""
    name, place = shared.places[url]
    book, problems, file, earlier = shared.book, shared.problems, Path(name), Counter(keys)
    surroundings = Surroundings(
        book.folder, shared.urls.value, shared.citable.value, problems, earlier
    )
    facts = Facts(shared.facts if shared.has_facts.value else None)
    with problems.gathering():
        source = read_source(file, book, problems)
        galley = Galley(surroundings, file, place, shared.macros.value, facts)
        take_results(galley, source, shared.cells.get(file, {}))
        return compose(galley, source, book.limits.nesting)
    return None


def _repeats(proofs: Mapping[str, Proof | None]) -> dict[str, dict[str, int]]:
    """For each page, how often earlier pages have had those of its questions that they have."""
    seen, repeats = Counter[str](), {}
    for url, proof in proofs.items():
        keys = proof.keys.value if proof else Counter()
        if earlier := {key: seen[key] for key in keys if key in seen}:
            repeats[url] = earlier
        seen.update(keys)
    return repeats


def _finish(
    proofs: Mapping[str, Proof],
    register: Step[Register],
    faces: Mapping[str, Face],
    problems: Problems,
    url: str,
) -> Page:
    index, inside = Index(register.value, faces, problems), proofs[url].inside.value
    cover, written, links = inside.cover, inside.written, inside.links
    face, marked = index.glossary.mark_uses(faces[url], written.body)
    previews = dict(written.previews)
    labs = [
        replace(lab, caption=Markup(index.resolve(face, lab.caption, previews)))
        for lab in written.labs
    ]
    body = index.resolve(face, marked, previews) + index.closing_references(face)
    title = index.flatten(face, face.title)
    flat = [(level, name, index.flatten(face, html)) for level, name, html in inside.headings]
    subtitle, description = (index.flatten(face, t) for t in (cover.subtitle, cover.description))
    tally = Tally(
        whole_labs={lab.name: lab.id for lab in labs if lab.part is None},
        parts=[(lab.name, lab.part) for lab in labs if lab.part],
        questions=written.questions,
        files=links.files,
        made={name: keep(data) for name, data in links.made.items()},
    )
    text = Text(
        source=face.source,
        headings=[
            Heading(level, name, Markup(keep_compounds(html)), plain_html(html))
            for level, name, html in flat
        ],
        labs=labs,
        links=list(dict.fromkeys(links.to_labs)) if index.whole else [],
    )
    body += index.previews(face, previews)
    index.check_anchors(face, links.to_anchors)
    return Page(
        place=face.place,
        url=url,
        title=plain_html(title),
        title_html=Markup(keep_compounds(title)),
        title_marks=Markup(cover.title_marks),
        number=face.place.number,
        subtitle=Markup(subtitle),
        authors=cover.authors,
        description=plain_html(description),
        listed=cover.listed,
        reading_time=apart("minutes", cover.minutes),
        tally=apart("tally", tally),
        text=apart("text", text, essence=text.without_lines()),
        written=apart("body", body),
    )
