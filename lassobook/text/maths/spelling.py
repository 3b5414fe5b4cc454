"""MathML in ordinary characters, for places where markup cannot go."""

import html
import re
import unicodedata

from markupsafe import escape

from lassobook.compute.calls import reused


def spell_formulas(markup: str) -> str:
    """Some HTML, with its formulas in ordinary characters."""
    return re.sub(r"<math.*?</math>", lambda m: escape(spell_mathml(m[0])), markup, flags=re.S)


def plain_html(markup: str) -> str:
    """The text that a reader sees in some HTML."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spell_formulas(markup))).split())


_SUBSCRIPTS = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_SUPERSCRIPTS = dict(zip("0123456789−+*∗′″⊤∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺**′″ᵀ°", strict=True))
_ACCENTS = {
    mark: combining
    for marks, combining in {
        "ˆ^\u0302": "\u0302",
        "˜~": "\u0303",
        "¯‾": "\u0304",
        "˙": "\u0307",
        "¨": "\u0308",
        "ˇ": "\u030c",
        "→": "\u20d7",
    }.items()
    for mark in marks
}
_SPACED = frozenset("=<>≤≥≠≈∈∉→+−×±")


@reused
def spell_mathml(mathml: str) -> str:
    open_elements: list[list[str]] = [[]]
    mathml = re.sub(r'<mspace width="\d[^>]*>', " ", mathml)
    mathml, tags = mathml.replace('<mfrac linethickness="0"', "<choose"), list[str]()
    for closing, tag, empty, text in re.findall(r"<(/?)(\w+)[^>]*?(/?)>|([^<]+)", mathml):
        if text or empty:
            open_elements[-1].append(html.unescape(text))
        elif closing:
            children = open_elements.pop()
            open_elements[-1].append(_spell_element(tags.pop(), children, not open_elements[-1]))
        else:
            open_elements.append([])
            tags.append(tag)
    spelt = re.sub("\u2061(?![(\\[])", " ", "".join(open_elements[0]))  # Follows "log" and its kin.
    spelt = re.sub("[\u2061-\u2064\ufe00\ufe01]", "", spelt)
    return unicodedata.normalize("NFC", " ".join(spelt.split()))


def _spell_element(tag: str, children: list[str], first: bool) -> str:
    match tag, children:
        case "mo", [sign] if sign in _SPACED and not first:
            return f" {sign} "
        case "mo", [","]:
            return ", "
        case "mover", [base, accent] if accent.strip() in _ACCENTS:
            return base + _ACCENTS[accent.strip()]
        case "mover" | "munder", [base, "⏞" | "⏟" | "‾"]:
            return base
        case "msub" | "munder", [base, below]:
            return base + _script(below, "_", _SUBSCRIPTS)
        case "msup" | "mover", [base, above]:
            return base + _script(above, "^", _SUPERSCRIPTS)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, "_", _SUBSCRIPTS) + _script(above, "^", _SUPERSCRIPTS)
        case "mfrac", [top, bottom]:
            return f"{_group(top)}/{_group(bottom)}"
        case "choose", [top, bottom]:
            return f"{top} choose {bottom}"
        case "mroot", [radicand, index]:
            return f"{_script(index, '^', _SUPERSCRIPTS)}√{_group(radicand)}"
        case "mphantom", _:
            return " "
        case "msqrt", _:
            return "√" + _group("".join(children))
        case "mtd", _:
            return "".join(children) + " "
    return "".join(children)


def _script(text: str, mark: str, small: dict[str, str]) -> str:
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + _group(text)


def _group(text: str) -> str:
    text = text.strip()
    return f"({text})" if re.search(r"[ /]", text) else text
