r"""Turns an author's TeX into TeX that math-core converts rightly.

Some things cannot be said in that TeX. They are *marked* with a `\color` of their own, which
math-core carries through to one element, and a function finishes that element afterwards.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from lassobook.text.maths.formula import Number
from lassobook.text.maths.macros import Macro
from lassobook.text.maths.synonyms import SYNONYMS
from lassobook.text.maths.tex import Stream, Token

_MOST_EXPANDED = 100_000
_DEEPEST = 50
ENDS = frozenset(["", "}", "&", "\\\\", r"\end", r"\right"])
"""The tokens that end a run of maths."""

Rule = Callable[["Rewriter", str], None]
Finish = Callable[[Element], None]


@dataclass
class Rewriter:
    stream: Stream
    macros: Mapping[str, Macro]
    rules: Mapping[str, Rule]
    written: list[Token] = field(default_factory=list)
    marks: list[Finish] = field(default_factory=list)
    operators: list[list[Token]] = field(default_factory=list)
    """What is to be converted apart, and put in the place of a private character."""
    defined: dict[str, Macro] = field(default_factory=dict)
    numbers: list[Number] = field(default_factory=list)
    row: int | None = None
    depth: int = 0
    expanded: int = 0

    def write(self, *texts: str) -> None:
        self.written += [Token(text, self.stream.line) for text in texts]

    def authors(self, token: Token) -> Macro | None:
        if token.standard:
            return None
        return self.defined.get(token.text) or self.macros.get(token.text)

    def macro(self, token: Token) -> Macro | None:
        return self.authors(token) or SYNONYMS.get(token.text)

    def expand(self, macro: Macro, name: Token) -> None:
        expansion = macro.expand(name, self.stream)
        self.expanded += len(expansion) + 1
        if self.expanded > _MOST_EXPANDED:
            raise self.stream.error(f"{name.text} expands without end. A macro cannot use itself.")
        self.stream.push(expansion)

    def peek(self) -> str:
        """The next token that is neither a space nor a macro."""
        while macro := self.macro(token := self.stream.peek()):
            self.expand(macro, self.stream.take())
        return token.text

    def item(self) -> None:
        """Rewrite the next token, with whatever arguments its rule reads."""
        text = self.stream.take().text
        if rule := self.rules.get(text):
            with self.nested():
                rule(self, text)
        else:
            self.written.append(Token(text, self.stream.line))

    def run(self, ends: Collection[str] = ENDS) -> str:
        """Rewrite up to one of `ends`, which is returned and left unread."""
        while (text := self.peek()) not in ends:
            self.item()
        return text

    def argument(self, command: str) -> None:
        """Rewrite what the command applies to. A macro counts as a whole."""
        token = self.stream.peek()
        if token.text in ENDS:
            self.stream.argument(command)  # Raises.
        if token.text == "{" or not (self.macro(token) or token.text in self.rules):
            self.item()
            return
        rest = len(self.stream.stack) - 1
        self.write("{")
        while len(self.stream.stack) > rest:
            if macro := self.macro(token := self.stream.stack[-1]):
                self.expand(macro, self.stream.take())
            elif token.text == " ":
                self.stream.take()
            else:
                self.item()
        self.write("}")

    def group(self, tokens: Sequence[Token]) -> None:
        """Rewrite tokens that have already been read."""
        self.stream.push([Token("{", self.stream.line), *tokens, Token("}", self.stream.line)])
        self.item()

    def mark(self, finish: Finish) -> None:
        """Have `finish` change the element that holds the rest of the present group."""
        red, green, blue = len(self.marks).to_bytes(3)
        self.marks.append(finish)
        self.write(f"\\color[RGB]{{{red},{green},{blue}}}")

    @contextmanager
    def marked(self, finish: Finish) -> Iterator[None]:
        self.write("{")
        self.mark(finish)
        yield
        self.write("}")

    @contextmanager
    def aside(self) -> Iterator[list[Token]]:
        """Gather what the body writes, and leave it out of the result."""
        outer, self.written = self.written, []
        yield self.written
        self.written = outer

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > 2 * _DEEPEST:
            raise self.stream.error(f"it nests more than {_DEEPEST} deep. Split it.")
        yield
        self.depth -= 1
