"""Changes to math-core's MathML, where browsers would not draw it as TeX does. See maths.css."""

import unicodedata
from xml.etree.ElementTree import Element, SubElement

_PRIMES = frozenset("′″‴⁗")
_TIGHT = {"lspace": "0", "rspace": "0"}
# Each as it is written over one letter, and its shape in maths.css. Chromium would draw a
# combining accent, which has no width, to the left of its letter.
_WIDE_ACCENTS = {"\u0302": ("ˆ", "hat"), "~": ("˜", "tilde"), "ˇ": ("ˇ", "check")}
_SMALL_ACCENTS = {"\u20d7": "→", "\u20db": "⋯", "\u20dc": "····"}


def mend(element: Element, display: bool) -> None:
    """`display` says whether a fraction would be set at full size here."""
    display = element.get("displaystyle", str(display).lower()) == "true"
    for index, child in enumerate(element):
        is_script = index > 0 and element.tag.startswith(("msub", "msup", "munder", "mover"))
        mend(child, display and not is_script and element.tag != "mfrac")
    match element.tag:
        case "mo" if element.text in _PRIMES:
            _prime(element)
        case "mo" if "minsize" in element.attrib:
            _sized_bracket(element)
        case "mrow" if display and element.find("mfrac") is not None:
            _bars_around_fraction(element)
        case "mover" | "munder" if element.get("accent") or element.get("accentunder"):
            _accent(element)
        case "mover" | "munder" | "munderover" if _is_long_arrow(element):
            _long_arrow(element)
        case "msub" | "msup" | "msubsup":
            _scripts(element)
        case "mtd" if [child.tag for child in element if child.text or len(child)] == ["mo"]:
            SubElement(element, "mi")  # Chromium gives no space to a sign that is a whole cell.
        case "mtext" if not element.text and len(element) == 1 and element[0].tag == "span":
            # With an element inside, it would be as tall as a line, and lift its accent.
            [span] = element
            element.attrib |= span.attrib
            element.text, element[:] = span.text, span


def _wrap(element: Element, tag: str, **attributes: str) -> None:
    """Make `element` a new one, which holds what it was."""
    inner = Element(element.tag, element.attrib)
    inner.text, inner[:] = element.text, element
    element.clear()
    element.tag, element.attrib, element[:] = tag, attributes, [inner]


def _draw(pair: Element, shape: str) -> None:
    """Add an empty box, which maths.css can give the shape of a sign that will not stretch."""
    _wrap(pair, "mrow", **{"class": shape})
    SubElement(SubElement(pair, "mtext"), "span")


def _prime(prime: Element) -> None:
    """TeX's prime is made to be a superscript. The font's is small and raised already."""
    prime.attrib = {"class": "prime", **_TIGHT}
    _wrap(prime, "mpadded", height="0.55em", depth="0", voffset="-0.5em")


def _sized_bracket(bracket: Element) -> None:
    r"""Chromium stretches \Big) only as a member of a row, so never under a script."""
    room = dict.fromkeys(_TIGHT, "0.2778em") if bracket.get("form") == "infix" else _TIGHT
    bracket.attrib = {**room, **bracket.attrib, "stretchy": "true", "symmetric": "true"}
    _wrap(bracket, "mrow")
    SubElement(bracket, "mi")  # Alone in its row, it would still count as a bare sign.


def _bars_around_fraction(row: Element) -> None:
    """WebKit leaves a bar unstretched unless it is to be at least twice as long."""
    for bar in row.iterfind("mo"):
        if bar.text in ("|", "‖") and bar.get("stretchy") != "false":
            bar.set("minsize", "2em")


def _accent(pair: Element) -> None:
    base, accent = pair
    mark, over = accent.text or "", pair.tag == "mover"
    if mark == "\u0332":
        accent.text, accent.attrib = "‾", {}
        pair.attrib |= {"class": "overline"} if over else {}
    elif mark in _WIDE_ACCENTS and accent.get("stretchy") == "true" and over:
        narrow, shape = _WIDE_ACCENTS[mark]
        if _is_letter(base):
            accent.text, accent.attrib = narrow, {"stretchy": "false"}
        else:
            _draw(pair, f"wide-{shape}")
    elif mark in _SMALL_ACCENTS:
        accent.text = _SMALL_ACCENTS[mark]
        accent.attrib = {"class": "small-accent", "stretchy": "false"}
    elif mark == "→":
        _draw(pair, "rightwards")
    elif mark in "˙¨˚˘´`":
        accent.set("stretchy", "false")


def _is_letter(element: Element) -> bool:
    return len("".join(element.itertext()).rstrip("\ufe00\ufe01")) == 1


def _scripts(scripted: Element) -> None:
    base, *scripts = scripted
    for script in scripts:
        if script.tag == "mo":  # WebKit would leave room for a binary operator.
            script.attrib |= _TIGHT
    # TeX sets the scripts of all letters level. A browser moves them for an accent or a tail.
    if base.get("accent") and base[1].get("stretchy") == "false" and _is_letter(base[0]):
        below = {"depth": "0"} if scripted.tag != "msup" else {}
        above = {"height": "0.5em"} if scripted.tag != "msub" else {}
        is_tall = not _is_among(base[0], "acegmnopqrsuvwxyzαγεηικμνπρστυφχω")
        _wrap(base, "mpadded", **below, **above)
        if above and is_tall:  # The accent still needs its room, as under a fraction's bar.
            _wrap(scripted, "mrow")
            SubElement(scripted, "mspace", height="0.92em")
    elif scripted.tag != "msup" and _is_among(base, "fgjpqyQβγζημξρφχψ"):
        _wrap(base, "mpadded", depth="0")


def _is_among(element: Element, letters: str) -> bool:
    letter = unicodedata.normalize("NFKC", "".join(element.itertext()))
    return len(letter) == 1 and letter in letters


def _is_long_arrow(element: Element) -> bool:
    label = element[1]
    return element[0].tag == "mo" and len(label) == 2 and label[1].get("width") == "3.5em"


def _long_arrow(labelled: Element) -> None:
    r"""math-core stacks each label of \xrightarrow on a strut, which lifts it off the arrow."""
    arrow = labelled[0]
    arrow.attrib |= {"stretchy": "true", **_TIGHT}
    labelled[1:] = [label[0] for label in labelled[1:]]
    if labelled.tag != "munder":
        _wrap(labelled[-1], "mpadded", voffset="-0.35em")
    if arrow.text == "→":
        _draw(labelled, "rightwards")
