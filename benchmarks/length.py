"""How a site grows with its pages: `python -m benchmarks.length`."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Row, print_table
from lassobook.config import read_book
from lassobook.pipeline import Options, build

LENGTHS = (130, 1300)


def run() -> list[Row]:
    measure(1)  # So that neither length pays for the imports.
    return [row for pages in LENGTHS for row in measure(pages)]


def measure(pages: int) -> list[Row]:
    with TemporaryDirectory() as scratch:
        book, site = Path(scratch, "book"), Path(scratch, "site")
        (book / "pages").mkdir(parents=True)
        (book / "book.toml").write_text('title = "A long book"')
        for number in range(pages):
            (book / "pages" / f"{number}-page-{number}.md").write_text(page(number))
        started = time.process_time()
        build(read_book(book), site, Options())
        seconds = time.process_time() - started
        size = sum(file.stat().st_size for file in site.iterdir() if file.is_file())
    return [
        Row(f"{pages} pages: the site, without its assets", f"{size / 1e6:.1f} MB"),
        Row(f"{pages} pages: CPU time", f"{seconds:.1f} s"),
    ]


def page(number: int) -> str:
    text = f"Page {number} has some words about $x$. " * 30
    asked = "".join(f"::: exercise\nanswer: 1\n\nWhat is {number}.{k}?\n:::\n" for k in range(3))
    return f"# Title {number} \\label{{p{number}}}\n\n{text}See \\ref{{p{number // 2}}}.\n\n{asked}"


if __name__ == "__main__":
    print_table(run())
