"""What each command takes, and its help."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from lassobook import __version__
from lassobook.errors import unknown

DEFAULT_SAMPLE = 200


def _whole(low: int, high: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isdecimal() and low <= int(text) <= (high or int(text)):
            return int(text)
        raise ArgumentTypeError(f"give a whole number from {low} {f'to {high}' if high else 'up'}.")

    return read


def _flag(help: str, **more: Any) -> dict[str, Any]:
    return {"action": "store_true", "help": help, **more}


def _value(name: str, help: str, type: Callable[[str], Any] = str, **more: Any) -> dict[str, Any]:
    default = "  [default: %(default)s]" if "default" in more else ""
    return {"metavar": name, "help": help + default, "type": type, **more}


def _values(name: str, help: str, **more: Any) -> dict[str, Any]:
    return _value(name, f"{help}; repeatable.", action="append", **more)


_CONTENT = "The folder that holds book.toml.  [default: content]"
_BOOK = {"content": _value("content", _CONTENT, Path, nargs="?")}
_DRAFT = {"--draft": _flag("Compute a small grid, in seconds.")}
_JOBS = {"--jobs": _value("N", "Worker processes.  [default: one a core]", _whole(1))}

COMMANDS: dict[str, tuple[str, dict[str, dict[str, Any]]]] = {
    "build": (
        "Build the book into a site.",
        {
            **_BOOK,
            "--out": _value("DIR", "The folder of the site.", Path, default="site"),
            **_DRAFT,
            "--fresh": _flag("Compute everything again."),
            **_JOBS,
            "--scheduler": _value("ADDRESS", "Compute on this Dask cluster."),
            "--zip": _value("FILE", "Also write an offline copy.", Path),
        },
    ),
    "serve": (
        "Preview the book, and rebuild it on every save.",
        {
            **_BOOK,
            "--port": _value("N", "0 takes a free one.", _whole(0, 65535), default=8000),
            **_DRAFT,
            **_JOBS,
        },
    ),
    "init": (
        "Start a book of your own.",
        {
            "folder": _value("DIR", "A new or empty folder.", Path),
            "--chapter": _flag("Start from the Lasso chapter."),
            "--data": _value("FILE", "Analyse this CSV or Excel table.", Path),
            "--response": _value("COLUMN", "The column to predict."),
            "--sheet": _value("NAME", "One sheet of a workbook."),
            "--encoding": _value("NAME", "Such as windows-1252."),
            "--separator": _value("MARK", "Between cells, or tab."),
            "--decimal": _value("MARK", "A point or a comma."),
            "--missing": _values("TEXT", "Stands for no value"),
            "--leave-out": _values("COLUMN", "Is no predictor"),
            "--words": _values("COLUMN", "Holds categories"),
            "--numbers": _values("COLUMN", "Is no identifier"),
        },
    ),
    "verify": (
        "Check the published states against each lab's reference.",
        {
            **_BOOK,
            "--site": _value("DIR", "The site to check.", Path, default="site"),
            "--sample": _value("N", f"States a lab.  [default: {DEFAULT_SAMPLE}]", _whole(1)),
            "--all": _flag("Check every state."),
            **_JOBS,
        },
    ),
    "export": (
        "Print the data behind one state of a lab.",
        {
            "lab": _value("lab", "The name of a lab in labs/."),
            "--content": _value("DIR", _CONTENT, Path),
            "--set": _values("NAME=VALUE", "Set a control"),
            "--format": _value(
                "json|csv", "What to print.", str.lower, choices=["json", "csv"], default="json"
            ),
        },
    ),
    "key": (
        "Write the teacher's answers for every seed.",
        {
            **_BOOK,
            "--out": _value("DIR", "A folder outside the published site.", Path, required=True),
        },
    ),
}


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, add_help=False, **options)
        self.add_argument("-h", "--help", action="help", help="Show this message and exit.")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}Try '{self.prog} -h' for help.\n\nError: {message}\n")


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The command and its values. Exits after help or the version, and with 2 after a mistake."""
    if not arguments or (name := arguments[0]) not in COMMANDS:
        _explain(arguments)
    summary, takes = COMMANDS[name]
    parser = _Parser(prog=f"lassobook {name}", description=summary)
    for argument, options in takes.items():
        parser.add_argument(argument, **options)
    values, strays = parser.parse_known_args(arguments[1:])
    if odd := [stray.partition("=")[0] for stray in strays if stray.startswith("-")]:
        parser.error(unknown("option", odd[0], (each for each in takes if each.startswith("-"))))
    if strays:
        parser.error(f'"{strays[0]}" is one argument too many.')
    return name, vars(values)


def _explain(arguments: list[str]) -> NoReturn:
    parser = _Parser(prog="lassobook", description="Build an explorable textbook as a static site.")
    version = f"lassobook {__version__}"
    parser.add_argument("--version", action="version", version=version, help="Show the version.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (summary, _) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if arguments and not arguments[0].startswith("-"):
        parser.error(unknown("command", arguments[0], COMMANDS))
    parser.parse_args(arguments)
    parser.exit(2, parser.format_help())
