"""Start a book on the author's own table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from lassobook.commands.init import STARTER, commands_for, quoted, write_book
from lassobook.config import read_book
from lassobook.errors import counted
from lassobook.files import book_files
from lassobook.table import Design, Source, read_design, read_file
from lassobook.table.design import left_out, listed
from lassobook.table.source import literal

TEMPLATE = STARTER / "table"
PRIVATE = "private"
LONGEST_TITLE = 60  # Characters of the response's name.


@dataclass(frozen=True, kw_only=True)
class _Typed(Source):
    folder: Path
    given: dict[str, Any]

    def option(self, name: str, value: str) -> str:
        return f"--{name.replace('_', '-')} {quoted(value)}"

    def again(self, name: str, value: str) -> str:
        given = {"data": str(self.file), "response": self.response} | self.given | {name: value}
        options = (
            self.option(key, each)
            for key, values in given.items()
            for each in ([values] if isinstance(values, str) else values)
        )
        return " ".join(["lassobook init", quoted(str(self.folder)), *options])


def start_table_book(folder: Path, table: Path, response: str, options: dict[str, Any]) -> str:
    """Write the book and say what it holds, or raise ContentError and write nothing."""
    source = _Typed(table, response, folder=folder, given=options, **options)
    design = read_design(data := read_file(source), source)
    suffix = table.suffix.lower()
    copy = f"{PRIVATE}/table{suffix if re.fullmatch(r'[.][a-z]{3,4}', suffix) else '.csv'}"
    arguments = {"response": design.response, "leave_out": []} | options
    lines = [literal(copy), *(f"{name}={literal(value)}" for name, value in arguments.items())]
    name = design.response[:LONGEST_TITLE] + "…" * (len(design.response) > LONGEST_TITLE)
    fields = {
        "arguments": "\n".join(f"    {line}," for line in lines),
        "title": literal(f"What predicts {name}?"),
    }
    ignored = (STARTER / "gitignore").read_text("utf-8")
    ignored += f"# The table's rows stay out of the repository.\n/{PRIVATE}/\n"
    files = {Path(".gitignore"): ignored.encode(), Path(copy): data}
    write_book(folder, files | dict(_filled_in(fields)))
    return "\n".join(
        [
            f"Started a book in {folder.resolve()}.\n",
            *_account(design),
            f"\n{read_book(folder).notice}",
            f"The book's own copy of the table is {folder / copy}, which git ignores.\n",
            commands_for(folder, draft=False),
        ]
    )


def _filled_in(fields: dict[str, str]) -> Iterator[tuple[Path, bytes]]:
    for file in book_files(TEMPLATE):
        name, text = file.relative_to(TEMPLATE), file.read_text("utf-8")
        if name.suffix == ".in":
            name, text = name.with_suffix(""), Template(text).substitute(fields)
        yield name, text.encode()


def _account(design: Design) -> Iterator[str]:
    """What was done to the table, as the book's first page tells it at more length."""
    (n, p), changes = design.X.shape, design.changes
    yield f'It predicts "{design.response}" from {counted(p, "predictor")}, in {counted(n, "row")}.'
    if changes.without_response:
        yield f"  Left out, with no response: {counted(changes.without_response, 'row')}."
    if changes.incomplete:
        yield f"  Left out, with missing values: {counted(changes.incomplete, 'row')}."
    if changes.filled:
        yield f"  Filled in: {counted(changes.filled, 'missing value')} of {listed(changes.gaps)}."
    if changes.baselines:
        yield f"  Words that became indicators: {listed(list(changes.baselines))}."
    if changes.units:
        yield f"  Read without their units: {listed(list(changes.units))}."
    for reason, names in left_out(changes):
        yield f"  Left out, {reason}: {names}."
