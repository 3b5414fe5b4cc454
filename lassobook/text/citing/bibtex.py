"""references.bib. It may be a whole library, so an entry is parsed only once it is cited."""

import re
from collections import defaultdict
from dataclasses import field, replace
from itertools import pairwise
from pathlib import Path

from lassobook.errors import ContentError, Problem
from lassobook.files import read_text
from lassobook.frozen import frozen

_OPENING = re.compile(r"@[ \t]*(\w+)\s*[{(]\s*([^\s,{}=]*)")
_COMMENTS = re.compile(r'(?<=[,}"])(?:\s+%.*)+')
_UNDEFINED = re.compile("\0(.*?)\0")
_OWN = ("title", "subtitle", "shorttitle", "doi", "url", "eprint", "note")  # Never inherited.


@frozen
class Entry:
    """Its kind and the names of its fields are in lower case, and its values are TeX."""

    file: Path
    line: int
    text: str
    key: str
    kind: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    parent: "Entry | None" = None

    def get(self, *names: str) -> tuple[str, str]:
        """The name and value of the first of these fields that it has."""
        for name in names:
            if value := self.fields.get(name):
                if macro := _UNDEFINED.search(value):
                    advice = f"Put it in braces, or define it: @string{{{macro[1]} = {{...}}}}."
                    raise self.fault(name, f'unknown abbreviation "{macro[1]}". {advice}')
                return name, value
        return "", ""

    def fault(self, name: str, message: str) -> ContentError:
        """A mistake on the line of the field `name`, or else on the entry's first."""
        found = name and re.search(rf"(?i)(?<![\w-]){name}\s*=", self.text)
        if name and not found and self.parent:
            return self.parent.fault(name, message)
        line = self.line + (self.text.count("\n", 0, found.start()) if found else 0)
        return ContentError(Problem(self.file, line, f"{self.key}: {message}"))


class BibFile:
    def __init__(self, file: Path) -> None:
        self.file, text = file, read_text(file) if file.exists() else ""
        self.places: dict[str, list[tuple[int, str]]] = defaultdict(list)
        """The line and text of the entries that have each key."""
        self.strings: dict[str, tuple[int, str]] = {}
        self.expanded: dict[str, str] = {}
        openings = [found for found in _OPENING.finditer(text) if _opens_entry(text, found.start())]
        line, ends = 1, [found.start() for found in openings] + [len(text)]
        line += text.count("\n", 0, ends[0])
        for found, (start, end) in zip(openings, pairwise(ends), strict=True):
            kind, key = found[1].lower(), found[2]
            if kind == "string":
                self.strings[key.lower()] = line, text[start:end]
            elif kind not in ("comment", "preamble") and key:
                self.places[key].append((line, text[start:end]))
            line += text.count("\n", start, end)

    def entries(self, key: str) -> list[Entry]:
        """Those with this key, each with what it inherits. Raises ContentError."""
        return [self.inherit(self.parse(key, *place)) for place in self.places[key]]

    def parse(self, key: str, line: int, text: str) -> Entry:
        from pybtex.database.input.bibtex import LowLevelParser
        from pybtex.scanner import PybtexSyntaxError

        text = _COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
        try:
            kind, (_, content) = next(iter(LowLevelParser(text, macros=_Abbreviations(self))))
        except PybtexSyntaxError as error:
            if "end of file" in str(error):
                message = f"{key}: this entry never ends. Look for a missing }} or quotation mark."
            else:
                line += error.lineno - 1
                message = (
                    f"{key}: this is not BibTeX. Write each field as name = {{value}}, with a "
                    "comma after it, and look for a missing comma or brace just above."
                )
            raise ContentError(Problem(self.file, line, message)) from None
        pairs = [("value", content)] if kind.lower() == "string" else reversed(content)
        fields = {name.lower(): re.sub(r"\s+", " ", "".join(parts)) for name, parts in pairs}
        if kind.lower() != "string":
            fields = {name: value.strip() for name, value in fields.items() if value.strip()}
        return Entry(self.file, line, text, key, kind.lower(), fields)

    def inherit(self, entry: Entry) -> Entry:
        """As in BibTeX, a `crossref` is followed for one step."""
        if not (wanted := entry.get("crossref")[1]):
            return entry
        key = wanted if wanted in self.places else self.any_case(wanted)
        if not key:
            raise entry.fault("crossref", f'there is no entry "{wanted}". Add it to this file.')
        parent = self.parse(key, *self.places[key][0])
        handed = {name: value for name, value in parent.fields.items() if name not in _OWN}
        if "title" in parent.fields and parent.kind != entry.kind:
            container = "journal" if parent.kind == "periodical" else "booktitle"
            handed.setdefault(container, parent.fields["title"])
        if entry.fields.keys() & {"year", "date"}:
            handed = {name: value for name, value in handed.items() if name not in ("year", "date")}
        return replace(entry, fields=handed | entry.fields, parent=parent)

    def any_case(self, wanted: str) -> str:
        return next((key for key in self.places if key.lower() == wanted.lower()), "")

    def expand(self, name: str) -> str:
        """An unknown one is only marked: it does no harm in a field that is not shown."""
        if name not in self.expanded:
            self.expanded[name] = f"\0{name}\0"  # Also for one that is defined by itself.
            if name in self.strings:
                self.expanded[name] = self.parse(name, *self.strings[name]).fields["value"]
        return self.expanded[name]


@frozen
class _Abbreviations:
    """What pybtex takes for its table of macros."""

    bib: BibFile

    def __getitem__(self, name: str) -> str:
        return self.bib.expand(name.lower())

    def __setitem__(self, name: str, value: str) -> None:
        pass


def _opens_entry(text: str, at: int) -> bool:
    """An entry starts a line or follows the last one, and is not commented out."""
    before = text[max(0, at - 80) : at].rpartition("\n")[2].strip()
    return not before or (before.endswith(("}", "},")) and not before.startswith("%"))
