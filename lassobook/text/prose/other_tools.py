"""Rules for Pandoc's spans and attributes, and for the syntax that we refuse."""

import re
from functools import partial
from html import escape

from lassobook.text.dialect import foreign
from lassobook.text.dialect.attributes import ATTRIBUTES, BRACKETED, read_attributes
from lassobook.text.galley import UNKNOWN
from lassobook.text.prose.lifting import NOTHING, Piece, Rule, Spot

_COPIED = ("title", "lang", "dir", "target", "rel", "download", "loading", "alt")
_SIZES = ("width", "height")
_LINK_END = re.compile(r"\]\((?:[^()]|\([^()]*\))*+\)\Z|\]\[[^\[\]]*\]\Z")


def _html_attributes(spot: Spot) -> tuple[tuple[str, str], ...]:
    given = read_attributes(spot.found["attributes"])
    given.check([*_COPIED, *_SIZES, "style", "fig-alt"])
    values = given.values
    if (given.id or "").startswith("fig-"):
        raise ValueError("a numbered figure is a paragraph of its own. Put blank lines around it.")
    sizes = [
        f"{key}: {values[key]}{'px' * values[key].isdigit()}" for key in _SIZES if key in values
    ]
    html = {key: values.get(key) for key in _COPIED} | {
        "alt": values.get("fig-alt", values.get("alt")),
        "id": given.id and spot.galley.anchors.chosen(given.id, spot.line),
        "class": " ".join(given.classes),
        "style": "; ".join(filter(None, [*sizes, values.get("style")])),
    }
    return tuple((key, value) for key, value in html.items() if value)


def _span(spot: Spot) -> Piece:
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in _html_attributes(spot))
    return Piece(f"<span{attributes}>{spot.prose(spot.found['text'])}</span>")


def _attributes(spot: Spot) -> Piece | None:
    if spot.before(1) == "`":
        return NOTHING  # The language of a few words of code.
    if _LINK_END.search(spot.before(1000)):
        return Piece(escape(spot.found[0]), attributes=_html_attributes(spot))
    if re.match(r"\{ ?[#.][a-z]", spot.found[0]):
        raise ValueError(
            f"{spot.found[0]} belongs to nothing here. Put it directly after a heading, an image, "
            r"a display or [some words]. To show a brace, write \{."
        )
    return None


def _script(spot: Spot) -> Piece | None:
    if not spot.galley.is_pandoc:
        return None
    tag = "sub" if spot.found[1] == "~" else "sup"
    return Piece(f"<{tag}>{spot.prose(spot.found[2])}</{tag}>")


def _space(spot: Spot) -> Piece | None:
    return Piece("\u00a0", kind="text") if spot.galley.is_pandoc else None


def _r_code(spot: Spot) -> None:
    if spot.galley.is_pandoc:
        raise ValueError(r"R does not run here. Write the number, or \val{name} for a fact.")


def _tex_quotes(spot: Spot) -> None:
    raise ValueError("``...'' is LaTeX. Write straight \"quotes\", which are curled for you.")


def _refuse(tool: str, advice: str, spot: Spot) -> Piece:
    message = foreign.syntax_advice(tool, spot.found, advice)
    spot.galley.report(spot.line, message)
    # A formula that lacks its dollars is one mistake, however many commands it has.
    return Piece(
        "?", UNKNOWN, end=len(spot.passage.text) if foreign.IN_FORMULA in message else None
    )


_GIVEN = rf"(?P<attributes>{ATTRIBUTES})"
SPAN = Rule("[", rf"(?<![!\]])\[(?P<text>{BRACKETED})\]{_GIVEN}", _span, in_raw_html=False)
ATTRIBUTES_AFTER = Rule("{", _GIVEN, _attributes, in_raw_html=False)
SCRIPT = Rule("~^", r"(?<![~/\[])([~^])([^\s~^/\[]{1,40})\1(?!\1)", _script, in_raw_html=False)
SPACE = Rule("\\", r"\\(?: |\Z)", _space, in_raw_html=False)
# These lay out a printed page, and Pandoc too leaves them out of a web page.
FOR_PRINT = Rule(
    "\\{",
    r"(?<![\w:.])\\(?:newpage|clearpage|pagebreak|noindent|centering|(?:big|med|small)skip|vfill)\b"
    r"|(?<!:)\\(?:index|vspace\*?)\{(?:[^{}]|\{[^{}]*\})*+\}|\{\{< *pagebreak *>\}\}",
    lambda _: NOTHING,
)
TEX_WORD = Rule(
    "\\",
    r"(?<!:)\\(?:(?P<dots>l?dots)|(?P<name>(?:La)?TeX))\b(?:\{\})?",
    lambda spot: Piece(spot.found["name"] or "…", kind="text"),
)
TEX_QUOTES = Rule("`", r"(?<![^\s(])``\w[^`]{0,300}?(?<![\s=(])''(?![^`]*``(?!\w))", _tex_quotes)
R_CODE = Rule("`", r"(?<!`)`r [^`]+`", _r_code)
REFUSED = tuple(
    Rule(starts, pattern, partial(_refuse, tool, advice))
    for tool, starts, pattern, advice in foreign.SYNTAX
)
