"""Macros: those of book.toml, and those that a page defines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import lru_cache

from lassobook.frozen import frozen
from lassobook.text.maths.tex import Stream, Token, tokenise


@frozen
class Macro:
    body: Sequence[Token]
    arity: int = 0
    default: Sequence[Token] | None = None
    """With one, the first argument is optional and stands in square brackets."""

    def expand(self, name: Token, stream: Stream) -> list[Token]:
        """The body, with its arguments from `stream`, on the line where it is used."""
        arguments: dict[str, Sequence[Token]] = {}
        if self.default is not None:
            given = stream.optional()
            arguments["#1"] = self.default if given is None else given
        for index in range(len(arguments), self.arity):
            arguments[f"#{index + 1}"] = stream.argument(name.text)
        expansion: list[Token] = []
        for text, _, standard in self.body:
            expansion += arguments.get(text, [Token(text, name.line, standard)])
        return expansion


@frozen
class Macros:
    """Macros by name, with the backslash. They are never changed, so a cache can go by them."""

    by_name: Mapping[str, Macro] = field(default_factory=dict, compare=False)
    spelt: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "spelt", repr(self.by_name))


def macro(body: str, standard: bool = False) -> Macro:
    """It takes as many arguments as its body uses."""
    tokens = tokenise(body, standard)
    return Macro(tokens, max(map(_parameter, tokens), default=0))


def freeze(macros: Mapping[str, str]) -> Macros:
    return _frozen(tuple(macros.items()))


@lru_cache(maxsize=8)
def _frozen(macros: tuple[tuple[str, str], ...]) -> Macros:
    return Macros({"\\" + name.removeprefix("\\"): macro(body) for name, body in macros})


def read_definition(command: str, stream: Stream) -> tuple[str, Macro]:
    """The name and the macro that follow one of the `DEFINERS`."""
    starred = stream.skip("*")
    name = [token.text for token in stream.argument(command) if token.text != " "]
    if len(name) != 1 or name[0][0] != "\\":
        raise stream.error(f"{command} needs the name of one command first, such as \\R.")
    defined = DEFINERS[command](stream, command + "*" * starred)
    if (used := max(map(_parameter, defined.body), default=0)) > defined.arity:
        raise stream.error(
            f"{name[0]} uses #{used}. Write \\newcommand{{{name[0]}}}[{used}]{{...}}."
        )
    return name[0], defined


def _parameter(token: Token) -> int:
    return int(token.text[1]) if token.text[0] == "#" and token.text[1:] else 0


def _command(stream: Stream, command: str) -> Macro:
    arity = "".join(token.text for token in stream.optional() or []).strip() or "0"
    if arity not in list("0123456789"):
        raise stream.error(f"{command} takes a number of arguments from 0 to 9, not [{arity}].")
    default = stream.optional()
    return Macro(stream.argument(command), int(arity), default)


def _def(stream: Stream, command: str) -> Macro:
    arity = 0
    while stream.skip(f"#{arity + 1}"):
        arity += 1
    if stream.peek().text != "{":
        raise stream.error(f"only #1#2... may stand between the name and the body of a {command}.")
    return Macro(stream.argument(command), arity)


def _operator(stream: Stream, command: str) -> Macro:
    opening = tokenise(r"\operatorname" + "*" * command.endswith("*"), standard=True)
    return Macro([*opening, *_braced(stream, command)])


def _paired(stream: Stream, command: str) -> Macro:
    return Macro([Token("paired"), *_braced(stream, command), *_braced(stream, command)])


def _braced(stream: Stream, command: str) -> list[Token]:
    return [Token("{"), *stream.argument(command), Token("}")]


DEFINERS: dict[str, Callable[[Stream, str], Macro]] = {
    r"\newcommand": _command,
    r"\renewcommand": _command,
    r"\providecommand": _command,
    r"\def": _def,
    r"\gdef": _def,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired,
}
