"""Check what pages say about labs: their names, their controls' values and their files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, unquote, urlsplit

from lassobook.compute.steps import Each, given, given_each, step, step_each
from lassobook.errors import Problems, unknown
from lassobook.exhibit import Exhibit, Outline
from lassobook.text import Page


def check_lab_links(
    pages: Each[str, Page],
    names: Collection[str],
    exhibits: Mapping[str, Outline | Exhibit],
    problems: Problems,
) -> None:
    """`names` has every lab; `exhibits` lacks those whose own mistakes are already reported."""
    labs, outlines = given("labs", names), given_each("outline", exhibits, lambda e: e.digest)
    downloads = given("downloads", [url for each in exhibits.values() for url in each.downloads])
    shown = step("shown", lambda: _shown([*pages.values()], labs.value, downloads.value))

    def check(url: str) -> None:
        _check_page(pages[url], shown.value, labs.value, outlines, problems)

    step_each("links to labs", pages.names, check)
    for exhibit in exhibits.values():
        for lab, place in exhibit.handoffs:
            if lab not in names:
                problems.found.append(replace(place, message=unknown("lab", lab, names)))


def _shown(
    pages: Sequence[Page], names: Collection[str], downloads: Collection[str]
) -> dict[str, list[str]]:
    """The labs to be found at each address that this module has to vouch for."""
    shown = {page.url: list(page.whole_labs) for page in pages}
    shown.setdefault("index.html", shown[pages[0].url] if pages else [])
    return shown | {f"labs/{name}.html": [name] for name in names} | {url: [] for url in downloads}


def _check_page(
    page: Page,
    shown: Mapping[str, list[str]],
    names: Collection[str],
    exhibits: Mapping[str, Outline | Exhibit],
    problems: Problems,
) -> None:
    from lassobook.exhibit.parts import Refusal

    whole = set()
    for use in page.labs:
        if use.name not in names:
            problems.add(page.source, use.line, unknown("lab", use.name, names))
        elif use.part is None:
            if use.name in whole:
                message = f'the lab "{use.name}" is already on this page. Link to it instead.'
                problems.add(page.source, use.line, message)
            whole.add(use.name)
        elif use.name in exhibits:
            excerpt = exhibits[use.name].excerpts[use.part]
            for option, message in excerpt.mistakes if isinstance(excerpt, Refusal) else ():
                problems.add(page.source, use.option_lines[option], message)
    for line, href in page.links:
        link = urlsplit(href)
        target = unquote(link.path) or page.url
        if target.startswith(("labs/", "data/")) and not (target in shown or target in page.files):
            if len(exhibits) == len(names):
                problems.add(page.source, line, unknown("file", target, shown))
        elif target in shown:
            here = names if href.endswith("=") else shown[target]
            for message in _check_query(link.query, here, exhibits):
                problems.add(page.source, line, message)


def _check_query(
    query: str, labs: Collection[str], exhibits: Mapping[str, Outline | Exhibit]
) -> Iterator[str]:
    """An empty value stands for the reader's guess, so only its name can be checked."""
    from lassobook.exhibit.controls import control_named, read_value

    for key, text in parse_qsl(query, keep_blank_values=True):
        lab, _, name = key.rpartition(".")
        if not lab:
            yield f'a link sets a control as lab.control=value, not "{key}".'
        elif lab not in labs and lab in exhibits:
            yield (
                f'the page that this link opens does not show the whole lab "{lab}". '
                f"Link to a page that does, or to labs/{lab}.html."
            )
        elif lab not in labs:
            yield f"for the page that this link opens, {unknown('lab', lab, labs)}"
        elif lab in exhibits:
            try:
                control = control_named(exhibits[lab].controls, name)
                if text:
                    read_value(control, text)
            except ValueError as error:
                yield str(error)
