r"""Words inside a formula: `\text` and its kin, which may hold maths again."""

from lassobook.text.maths import boxes
from lassobook.text.maths.rewriter import ENDS, Rewriter
from lassobook.text.maths.tex import TexError, Token

FONTS = {
    **dict.fromkeys([r"\text", r"\mbox", r"\hbox"], r"\text"),
    **dict.fromkeys([r"\textrm", r"\textnormal", r"\textup", r"\textmd"], r"\textrm"),
    **{name: name for name in (r"\textbf", r"\textit", r"\textsf", r"\texttt", r"\textsc")},
    r"\textsl": r"\textit",
    r"\emph": r"\emph",
}
_SWITCHES = {
    **dict.fromkeys([r"\rm", r"\rmfamily", r"\normalfont", r"\upshape"], r"\textrm"),
    **dict.fromkeys([r"\bf", r"\bfseries"], r"\textbf"),
    **dict.fromkeys([r"\it", r"\em", r"\sl", r"\itshape"], r"\textit"),
    **dict.fromkeys([r"\sf", r"\sffamily"], r"\textsf"),
    **dict.fromkeys([r"\tt", r"\ttfamily"], r"\texttt"),
    **dict.fromkeys([r"\sc", r"\scshape"], r"\textsc"),
}
# MathJax prints the first four as they stand, and its authors count on that.
_CHARACTERS = {"_": r"\_", "&": r"\&", "#": r"\#", "^": r"\textasciicircum"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
_ACCENTS = frozenset(f"\\{accent}" for accent in "'`^\"~=.uvHcdbrkt")
_SPACES = frozenset([r"\,", r"\:", r"\;", r"\>", r"\!", r"\quad", r"\qquad", r"\enspace"])
_AS_IN_MATHS = frozenset([r"\color", r"\hspace", r"\boldmath", r"\label", r"\tag", *boxes.SIZES])
_AROUND_WORDS = frozenset([r"\underline", r"\phantom", r"\hphantom", r"\vphantom"])
_MATHS = {"$": "$", r"\(": r"\)"}


def text(rewriter: Rewriter, command: str, fonts: tuple[str, ...] = ()) -> None:
    """One argument, as words, in the `fonts` around it and that of the command."""
    font = FONTS.get(command, r"\text")
    fonts = () if font == r"\textrm" else fonts
    stream, line = rewriter.stream, rewriter.stream.line
    if not stream.skip("{"):
        stream.push([*stream.argument(command), Token("}", line)])
    rewriter.write("{")
    with rewriter.nested():
        _words(rewriter, fonts if font == r"\text" else (*fonts, font))
    if not stream.skip("}"):
        raise TexError(f'{command}{{ is never closed. Add a "}}".', line)
    rewriter.write("}")


def _words(rewriter: Rewriter, fonts: tuple[str, ...]) -> None:
    stream = rewriter.stream
    while True:
        if letters := _letters(rewriter, {} if r"\texttt" in fonts else _LIGATURES):
            rewriter.write(r"\text{", *[f"{font}{{" for font in fonts])
            rewriter.written += letters
            rewriter.write("}" * (len(fonts) + 1))
        command = stream.peek().text
        if command in ("", "}"):
            return
        if command in _SPACES or command in _AS_IN_MATHS:
            rewriter.item()
        elif command == "{":
            text(rewriter, r"\text", fonts)
        elif stream.take().text in FONTS:
            text(rewriter, command, fonts)
        elif command in _SWITCHES:
            fonts = (*fonts, _SWITCHES[command]) if _SWITCHES[command] != r"\textrm" else ()
        elif command in _AROUND_WORDS:
            rewriter.write(command)
            text(rewriter, command, fonts)
        elif command == r"\textcolor":
            rewriter.write("{")
            boxes.colour(rewriter, command)
            text(rewriter, command, fonts)
            rewriter.write("}")
        elif command == r"\ensuremath":
            rewriter.argument(command)
        else:
            rewriter.write("{")
            if rewriter.run(ENDS | {_MATHS[command]}) != _MATHS[command]:
                raise stream.error(
                    f"a {command} in \\text is never closed. Write \\$ for a dollar."
                )
            stream.take()
            rewriter.write("}")


_NOT_LETTERS = frozenset(
    ["", "{", "}", r"\textcolor", r"\ensuremath", *FONTS, *_SWITCHES, *_MATHS]
).union(_SPACES, _AS_IN_MATHS, _AROUND_WORDS)


def _letters(rewriter: Rewriter, ligatures: dict[str, str]) -> list[Token]:
    """As much as math-core can set in one piece."""
    stream = rewriter.stream
    with rewriter.aside() as letters:
        while stream.stack:
            token = stream.stack[-1]
            if token.text in _NOT_LETTERS and not rewriter.authors(token):
                break
            ahead = "".join(following.text for following in stream.stack[:-4:-1])
            stream.take()
            if macro := rewriter.macro(token):
                rewriter.expand(macro, token)
            elif ligature := next(filter(ahead.startswith, ligatures), None):
                del stream.stack[1 - len(ligature) :]
                rewriter.write(ligatures[ligature])
            elif token.text in _ACCENTS:
                rewriter.write(token.text, f"{{{stream.word(token.text)}}}")
            elif token.text == "\\\\":
                raise stream.error(r"\text cannot hold a \\. Give each row a \text of its own.")
            else:
                character = _CHARACTERS.get(token.text[0], token.text[0])
                # Without the braces, math-core would drop the space after "\%".
                rewriter.write(character + token.text[1:])
                rewriter.write(*["{}"] * (character[0] == "\\"))
    return letters
