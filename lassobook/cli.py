"""The command line: arguments in, exit status out.

Each command imports what it needs when it runs, so that a quick command starts quickly.
"""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from lassobook.commands.arguments import DEFAULT_SAMPLE, parse
from lassobook.commands.console import failure_text, size_table, size_text
from lassobook.compute.garbage import collect_seldom, leave_at_once
from lassobook.compute.stored import size_of
from lassobook.config import CONFIG, Book, read_book
from lassobook.errors import ContentError, UsageError, counted


def main(arguments: list[str] | None = None) -> NoReturn:
    """Turns every failure that is not a bug of ours into a message and an exit status."""
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show λ gets its escape instead of a crash.
            stream.reconfigure(errors="backslashreplace")
    command, values = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        status = RUN[command](**values) or 0
        if command == "build" and arguments is None:  # Else we are a part of another program.
            leave_at_once()
        sys.exit(status)
    except (ContentError, OSError) as error:
        aftermath = f"{values['out']}/ was left as it was." if command == "build" else ""
        stop(failure_text(error, aftermath), 1)
    except UsageError as error:
        stop(f"Error: {error}", 2)
    except KeyboardInterrupt:
        stop("Interrupted. Run the command again to carry on.", 130)


def stop(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def build(content: Path | None, out: Path, **given: Any) -> None:
    started = time.perf_counter()
    from lassobook.compute.patterns import keeping_patterns

    with keeping_patterns(book := open_book(content)):
        from lassobook import pipeline

        site = pipeline.build(book, out, options := pipeline.Options(**given))
    if site.exhibits:
        print(size_table(site))
    print(
        f"Built {'a draft of ' if options.draft else ''}{counted(site.pages, 'page')} in "
        f"{time.perf_counter() - started:.1f} s: {counted(len(site.files), 'file')}, "
        f"{size_text(size_of(site.files))}. Open {out / 'index.html'}"
    )
    if book.notice:
        print(book.notice)
    if options.zip:
        print(f"The offline copy is {options.zip}")


def serve(content: Path | None, port: int, **given: Any) -> None:
    from lassobook.commands.serve import serve
    from lassobook.pipeline import Options

    serve(content_folder(content), port, Options(**given))


def init(
    folder: Path, chapter: bool, data: Path | None, response: str | None, **reading: Any
) -> None:
    from lassobook.commands.init import next_steps, start_book

    given = {name: value for name, value in reading.items() if value}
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


def verify(
    content: Path | None, site: Path, sample: int | None, all: bool, jobs: int | None
) -> int:
    if all and sample:
        raise UsageError("give --sample or --all, not both.")
    from lassobook.verify import verify

    result = verify(open_book(content), site, None if all else sample or DEFAULT_SAMPLE, jobs)
    print(result)
    return 0 if result.ok else 1


def export(lab: str, content: Path | None, set: list[str] | None, format: str) -> None:
    from lassobook.commands.export import export

    text = export(open_book(content), lab, set or [], format)
    # As bytes, so that a redirected file is UTF-8 whatever the console's encoding.
    sys.stdout.buffer.write(text.encode() + b"\n" * (not text.endswith("\n")))
    sys.stdout.flush()


def key(content: Path | None, out: Path) -> None:
    from lassobook.commands.key import write_key

    for path in write_key(open_book(content), out):
        print(f"Wrote {path}")


RUN: dict[str, Callable[..., int | None]] = {
    "build": build,
    "serve": serve,
    "init": init,
    "verify": verify,
    "export": export,
    "key": key,
}


def content_folder(given: Path | None) -> Path:
    """The folder that was named, else `content`, else the book that the author stands in."""
    if given is None and Path(CONFIG).is_file():
        return Path("content" if Path("content", CONFIG).is_file() else ".")
    return given or Path("content")


def open_book(given: Path | None) -> Book:
    return read_book(content_folder(given))
