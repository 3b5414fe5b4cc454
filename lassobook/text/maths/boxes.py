"""Commands that colour, embolden, resize or move a piece of a formula."""

import re
import unicodedata
from contextlib import nullcontext
from functools import cache, partial
from xml.etree.ElementTree import Element

from math_core import LatexError, LatexToMathML

from lassobook.text.maths.rewriter import Finish, Rewriter

# In ems, for text of 10 pt.
_UNITS = {"em": 1, "ex": 0.431, "mu": 1 / 18, "pt": 0.1, "bp": 0.1, "px": 0.075, "pc": 1.2}
_UNITS |= {"mm": 0.2845, "cm": 2.845, "in": 7.227, r"\jot": 0.3, r"\baselineskip": 1.2}
SIZES = {
    r"\tiny": 0.5,
    r"\scriptsize": 0.7,
    r"\footnotesize": 0.8,
    r"\small": 0.9,
    r"\normalsize": 1,
    r"\large": 1.2,
    r"\Large": 1.44,
    r"\LARGE": 1.73,
    r"\huge": 2.07,
    r"\Huge": 2.49,
}
# The names under which Unicode keeps letters that it had before its mathematical alphabets.
_EARLY_LETTERS = {
    "PLANCK CONSTANT": "ITALIC SMALL H",
    "PARTIAL DIFFERENTIAL": "ITALIC PARTIAL DIFFERENTIAL",
}


def css_length(tex: str) -> str | None:
    found = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+))(\\?[a-z]+)", tex.replace(" ", ""))
    if not found or found[2] not in _UNITS:
        return None
    return f"{float(found[1]) * _UNITS[found[2]]:.3f}".rstrip("0").rstrip(".") + "em"


def _length(rewriter: Rewriter, command: str, written: str | None = None) -> str:
    written = rewriter.stream.word(command) if written is None else written
    if length := css_length(written):
        return length
    raise rewriter.stream.error(f'{command} needs a length such as 1em or 3pt, not "{written}".')


def _optional_word(rewriter: Rewriter) -> str:
    return "".join(token.text for token in rewriter.stream.optional() or []).strip()


def _become(tag: str, **attributes: str) -> Finish:
    def finish(element: Element) -> None:
        element.tag = tag
        element.attrib |= attributes

    return finish


def space(rewriter: Rewriter, command: str) -> None:
    rewriter.stream.skip("*")
    rewriter.write(f"\\hspace{{{_length(rewriter, command)}}}")


def rule(rewriter: Rewriter, command: str) -> None:
    lift = _length(rewriter, command, _optional_word(rewriter) or "0pt")
    width, height = _length(rewriter, command), _length(rewriter, command)
    ink = Element("mspace", width=width, height=height, style="background:currentcolor")
    with (
        rewriter.marked(_become("mpadded", voffset=lift)),
        rewriter.marked(lambda e: e.append(ink)),
    ):
        rewriter.write("{}")


def raised(rewriter: Rewriter, command: str) -> None:
    with rewriter.marked(_become("mpadded", voffset=_length(rewriter, command))):
        rewriter.rules[r"\text"](rewriter, r"\text")


def smash(rewriter: Rewriter, command: str) -> None:
    sides = {"t": ["height"], "b": ["depth"]}.get(_optional_word(rewriter), ["height", "depth"])
    with rewriter.marked(_become("mpadded", **dict.fromkeys(sides, "0"))):
        rewriter.argument(command)


def lap(rewriter: Rewriter, command: str) -> None:
    r"""\mathllap, \mathclap and \mathrlap, which take no room."""
    overhang = _become("mrow", **{"class": command.removeprefix(r"\math")})
    with rewriter.marked(_become("mpadded", width="0")), rewriter.marked(overhang):
        rewriter.argument(command)


def size(rewriter: Rewriter, command: str) -> None:
    rewriter.mark(_become("mrow", mathsize=f"{SIZES[command]:.0%}"))


def colour(rewriter: Rewriter, command: str) -> None:
    r"""\color, which holds to the end of the group."""
    rewriter.mark(partial(_tint, _read_colour(rewriter, command)))


def coloured(rewriter: Rewriter, command: str) -> None:
    with rewriter.marked(partial(_tint, _read_colour(rewriter, command))):
        rewriter.argument(command)


def highlighted(rewriter: Rewriter, command: str) -> None:
    style = f"--tint:{_read_colour(rewriter, command)}"
    with rewriter.marked(_become("mrow", **{"class": "highlighted", "style": style})):
        rewriter.rules[r"\text"](rewriter, r"\text")


def _tint(css: str, element: Element) -> None:
    element.attrib |= {"class": "tinted", "style": f"--tint:{css}"}
    _keep_spacing(element)


def _keep_spacing(marked: Element) -> None:
    """A mark's braces take the space from a sign that stands alone in them."""
    if len(marked) == 1 and marked[0].tag == "mo" and marked[0].get("stretchy") != "false":
        marked[0].attrib.pop("lspace", None)
        marked[0].attrib.pop("rspace", None)


def _read_colour(rewriter: Rewriter, command: str) -> str:
    """As CSS. It may be a mixture: "red!60" is 60% red and the rest white."""
    model, written = _optional_word(rewriter), rewriter.stream.word(command).replace(" ", "")
    first, *mixed = written.split("!")
    css = _colour(model, first)
    for share, other in zip(mixed[::2], [*mixed[1::2], "white"], strict=False):
        known = css and share.isdecimal() and _colour("", other)
        css = f"color-mix(in srgb,{css} {share}%,{known})" if known else None
    if css:
        return css
    raise rewriter.stream.error(f'"{written}" is no colour. Write a name such as red, or #b22222.')


@cache
def _colour(model: str, name: str) -> str | None:
    if re.fullmatch(r"(?:[0-9a-fA-F]{3}){1,2}", digits := name.lstrip("\\#")):
        return f"#{digits}"
    if model == "gray":
        model, name = "rgb", f"{name},{name},{name}"
    tex = f"\\color{f'[{model}]' * bool(model)}{{{name}}}x"
    try:  # math-core has the names of dvips.
        mathml = LatexToMathML().convert_with_local_state(tex, displaystyle=False)
        return mathml.partition("color:")[2][:7]
    except LatexError:
        import webcolors

        return name if name.lower() in webcolors.names() else None


def fraktur(rewriter: Rewriter, command: str) -> None:
    r"""math-core makes ℍ of \mathfrak{I}."""

    def correct(marked: Element) -> None:
        for letters in marked.iter("mi"):
            letters.text = letters.text and letters.text.replace("ℍ", "ℑ")

    with rewriter.marked(correct):
        rewriter.write(command)
        rewriter.argument(command)


def upright_bold(rewriter: Rewriter, command: str) -> None:
    r"""\mathbf. Unicode has no bold letters without their dots, so those are drawn heavier."""

    def thicken(marked: Element) -> None:
        for letter in marked.iter("mi"):
            if unicodedata.normalize("NFKC", letter.text or "") in ("ı", "ȷ"):
                letter.set("class", "heavy")

    with rewriter.aside() as written:
        rewriter.write(command)
        rewriter.argument(command)
    is_dotless = any(token.text in (r"\imath", r"\jmath") for token in written)
    with rewriter.marked(thicken) if is_dotless else nullcontext():
        rewriter.written += written


def bold(rewriter: Rewriter, command: str) -> None:
    r"""\boldsymbol. math-core's would leave digits, signs and script letters as they were."""
    with rewriter.marked(_embolden):
        rewriter.argument(command)


def bold_from_here(rewriter: Rewriter, command: str) -> None:
    rewriter.mark(_embolden)


def _embolden(marked: Element) -> None:
    for element in marked.iter():
        if not element.text:
            continue
        italic = (
            element.tag == "mi" and len(element.text) == 1 and "mathvariant" not in element.attrib
        )
        letters = [_bold_letter(letter, italic) for letter in element.text]
        if element.tag in ("mi", "mn") and all(letters):
            element.text = "".join(letters)
        else:
            element.set("class", "heavy")
    _keep_spacing(marked)


@cache
def _bold_letter(letter: str, italic: bool) -> str:
    """Empty if Unicode has none."""
    if letter in "\ufe00\ufe01.":
        return letter
    name = unicodedata.name(letter, "")
    name = _EARLY_LETTERS.get(name, name).replace("BLACK-LETTER", "FRAKTUR")
    name = re.sub(r"MATHEMATICAL |LATIN |GREEK |LETTER |LUNATE |BOLD ", "", name)
    slanted = "ITALIC " * italic
    for wanted in (
        f"BOLD {slanted}{name}",
        f"BOLD {name}",
        name.replace("SANS-SERIF", "SANS-SERIF BOLD") * ("SANS-SERIF" in name),
    ):
        try:
            return unicodedata.lookup(f"MATHEMATICAL {wanted}")
        except KeyError:
            continue
    return ""
