"""Changes to math-core's MathML, where browsers would not draw it as TeX does. See maths.css."""

from xml.etree.ElementTree import Element


def mend(math: Element) -> None:
    for element in list(math.iter()):
        if element.tag in ("mover", "munder") and element[1].tag == "mo":
            _accent(element)


def _accent(pair: Element) -> None:
    """Chromium draws a combining accent, which has no width, to the left of its letter."""
    base, accent = pair
    if accent.text == "\u0332":
        accent.text, accent.attrib = "‾", {}
    elif accent.text == "\u0302" and len("".join(base.itertext())) == 1:
        accent.text, accent.attrib = "ˆ", {"stretchy": "false"}
    elif accent.text == "\u20d7":
        accent.text, accent.attrib = "→", {"class": "small-accent", "stretchy": "false"}
    elif accent.text == "\u20db":
        accent.text, accent.attrib = "⋯", {"class": "small-accent"}
