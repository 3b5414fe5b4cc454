"""The command line: arguments in, exit status out.

Each command imports what it needs when it runs, so that a quick command starts quickly.
"""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from lassobook import __version__
from lassobook.commands.console import failure_text, size_table, size_text
from lassobook.compute.stored import size_of
from lassobook.config import CONFIG, Book, read_book
from lassobook.errors import ContentError, UsageError, counted

app = typer.Typer(
    help="Build an explorable textbook as a static site.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

CONTENT_HELP = "The folder that holds book.toml.  [default: content]"
Content = Annotated[Path | None, Argument(help=CONTENT_HELP, show_default=False)]
Draft = Annotated[bool, Option("--draft", help="Compute a small grid, in seconds.")]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Worker processes.  [default: one a core]")
]
DEFAULT_SAMPLE = 200


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show λ gets its escape instead of a crash.
            stream.reconfigure(errors="backslashreplace")
    app(arguments, prog_name="lassobook")


def show_version(asked: bool) -> None:
    if asked:
        print(f"lassobook {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """The options that come before a command."""


@app.command()
def build(
    content: Content = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder of the site.")] = Path("site"),
    draft: Draft = False,
    fresh: Annotated[bool, Option("--fresh", help="Compute everything again.")] = False,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Compute on this Dask cluster.")
    ] = None,
    zip_file: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Also write an offline copy.")
    ] = None,
) -> None:
    """Build the book into a site."""
    started = time.perf_counter()
    with reporting(f"{out}/ was left as it was."):
        book = open_book(content)
        if fresh or not book.cache.exists():  # Then its slow imports can run beside ours.
            from lassobook.compute.workers.process import start_server

            start_server(book.folder)
        from lassobook import pipeline
        from lassobook.site.publish import check_zip

        if zip_file:
            check_zip(zip_file, out, book.cache.parent)
        options = pipeline.Options(draft, fresh, jobs, scheduler, zip_file)
        site = pipeline.build(book, out, options)
    if site.exhibits:
        print(size_table(site))
    print(
        f"Built {'a draft of ' if draft else ''}{counted(site.pages, 'page')} in "
        f"{time.perf_counter() - started:.1f} s: {counted(len(site.files), 'file')}, "
        f"{size_text(size_of(site.files))}. Open {out / 'index.html'}"
    )
    if book.notice:
        print(book.notice)
    if zip_file:
        print(f"The offline copy is {zip_file}")


@app.command()
def serve(
    content: Content = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8000,
    draft: Draft = False,
    jobs: Jobs = None,
) -> None:
    """Preview the book, and rebuild it on every save."""
    with reporting():
        from lassobook.commands.serve import serve
        from lassobook.pipeline import Options

        serve(content_folder(content), port, Options(draft=draft, jobs=jobs))


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    chapter: Annotated[bool, Option("--chapter", help="Start from the Lasso chapter.")] = False,
    data: Annotated[
        Path | None, Option(metavar="FILE", help="Analyse this CSV or Excel table.")
    ] = None,
    response: Annotated[str | None, Option(metavar="COLUMN", help="The column to predict.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="One sheet of a workbook.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as windows-1252.")] = None,
    separator: Annotated[str | None, Option(metavar="MARK", help="Between cells, or tab.")] = None,
    decimal: Annotated[str | None, Option(metavar="MARK", help="A point or a comma.")] = None,
    missing: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Stands for no value; repeatable.")
    ] = None,
    leave_out: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Is no predictor; repeatable.")
    ] = None,
    words: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Holds categories; repeatable.")
    ] = None,
    numbers: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Is no identifier; repeatable.")
    ] = None,
) -> None:
    """Start a book of your own."""
    with reporting():
        from lassobook.commands.init import next_steps, start_book

        reading = {"sheet": sheet, "encoding": encoding, "separator": separator, "decimal": decimal}
        columns = {"missing": missing, "leave_out": leave_out, "words": words, "numbers": numbers}
        given = {name: value for name, value in (reading | columns).items() if value}
        if data is None and response is None and not given:
            start_book(folder, chapter=chapter)
            print(next_steps(folder, chapter=chapter))
        elif chapter:
            raise UsageError("give --chapter or a table, not both.")
        elif data is None or not response:
            raise UsageError("a book on a table needs both --data FILE and --response COLUMN.")
        else:
            from lassobook.commands.init_table import start_table_book

            print(start_table_book(folder, data, response, given))


@app.command()
def verify(
    content: Content = None,
    site: Annotated[Path, Option(metavar="DIR", help="The site to check.")] = Path("site"),
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help=f"States a lab.  [default: {DEFAULT_SAMPLE}]")
    ] = None,
    every: Annotated[bool, Option("--all", help="Check every state.")] = False,
    jobs: Jobs = None,
) -> None:
    """Check the published states against each lab's reference."""
    with reporting():
        if every and sample:
            raise UsageError("give --sample or --all, not both.")
        from lassobook.verify import verify

        result = verify(open_book(content), site, None if every else sample or DEFAULT_SAMPLE, jobs)
    print(result)
    raise typer.Exit(0 if result.ok else 1)


@app.command()
def export(
    lab: Annotated[str, Argument(help="The name of a lab in labs/.")],
    content: Annotated[Path | None, Option(metavar="DIR", help=CONTENT_HELP)] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Set a control; repeatable.")
    ] = None,
    format: Annotated[Format, Option(case_sensitive=False, help="What to print.")] = Format.JSON,
) -> None:
    """Print the data behind one state of a lab."""
    with reporting():
        from lassobook.commands.export import export

        text = export(open_book(content), lab, settings or [], format.value)
    # As bytes, so that a redirected file is UTF-8 whatever the console's encoding.
    typer.echo(text.encode(), nl=not text.endswith("\n"))


@app.command()
def key(
    out: Annotated[Path, Option(metavar="DIR", help="A folder outside the published site.")],
    content: Content = None,
) -> None:
    """Write the teacher's answers for every seed."""
    with reporting():
        from lassobook.commands.key import write_key

        written = write_key(open_book(content), out)
    for path in written:
        print(f"Wrote {path}")


def content_folder(given: Path | None) -> Path:
    """The folder that was named, else `content`, else the book that the author stands in."""
    if given is None and Path(CONFIG).is_file():
        return Path("content" if Path("content", CONFIG).is_file() else ".")
    return given or Path("content")


def open_book(given: Path | None) -> Book:
    return read_book(content_folder(given))


@contextmanager
def reporting(aftermath: str = "") -> Iterator[None]:
    """Turn every failure that is not a bug of ours into a message and an exit status."""
    try:
        yield
    except (ContentError, OSError) as error:
        stop(failure_text(error, aftermath), 1)
    except UsageError as error:
        stop(f"Error: {error}", 2)
    except KeyboardInterrupt:
        stop("Interrupted. Run the command again to carry on.", 130)


def stop(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(status)
