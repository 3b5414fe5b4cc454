"""TeX's tokens, and the ways in which a command reads them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_TOKEN = re.compile(r"(\\[a-zA-Z]+)\s*|(?<!\d)%[^\n]*\s*|(\s+)|(\\.|#\d|.)", re.S)


class TexError(ValueError):
    """Bad TeX, `lines` lines below the start of the formula."""

    def __init__(self, message: str, lines: int = 0) -> None:
        super().__init__(message)
        self.lines = lines


class Token(NamedTuple):
    text: str
    line: int = 0
    standard: bool = False
    """Whether it keeps its usual meaning, even if the author has given it another."""


def tokenise(tex: str, standard: bool = False) -> list[Token]:
    tokens, line = [], 0
    for found in _TOKEN.finditer(tex):
        word, space, other = found.groups()
        if other == "%":  # Nobody means "5%" to start a comment.
            other = r"\%"
        elif other and other[1:].isspace():
            other = "\\ "
        if text := word or other or (space and " "):
            tokens.append(Token(text, line, standard))
        line += found[0].count("\n")
    return tokens


def source(tokens: Iterable[Token]) -> str:
    return "".join(spelt(token.text) for token in tokens)


def spelt(text: str) -> str:
    """A token as it must be written so that it does not run into the next."""
    return f"{text} " if text[0] == "\\" and text[-1].isalpha() else text


class Stream:
    """The tokens that are still to be read. Past the end, each has an empty text."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.stack = list(reversed(tokens))
        self.line = 0

    def error(self, message: str) -> TexError:
        return TexError(message, self.line)

    def push(self, tokens: Sequence[Token]) -> None:
        self.stack.extend(reversed(tokens))

    def take(self) -> Token:
        if not self.stack:
            return Token("", self.line)
        self.line = self.stack[-1].line
        return self.stack.pop()

    def peek(self) -> Token:
        """The next token but for spaces, which are dropped."""
        while self.stack and self.stack[-1].text == " ":
            self.stack.pop()
        return self.stack[-1] if self.stack else Token("", self.line)

    def skip(self, text: str) -> bool:
        return self.peek().text == text and bool(self.take())

    def until(self, closer: str) -> list[Token]:
        """What comes before the first `closer` that is outside braces."""
        tokens, depth, line = [], 0, self.line
        while (token := self.take()).text != closer or depth:
            depth += (token.text == "{") - (token.text == "}")
            if not token.text or depth < 0:
                raise TexError(f'a "{closer}" is missing.', line)
            tokens.append(token)
        return tokens

    def argument(self, command: str) -> list[Token]:
        """One token, or a group without its braces."""
        if self.peek().text in ("", "}", "&", "\\\\", r"\end", r"\right"):
            raise self.error(f"{command} lacks an argument. Put one after it, in braces.")
        token = self.take()
        return self.until("}") if token.text == "{" else [token]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.skip("[") else None

    def word(self, command: str) -> str:
        """An argument that is a name or a number, not maths."""
        return "".join(token.text for token in self.argument(command)).strip()
