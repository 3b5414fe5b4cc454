"""Rules for what refers to another place on the page: footnotes, and links by name."""

from html import escape

from lassobook.text.dialect.attributes import BRACKETED
from lassobook.text.links import publish
from lassobook.text.notes import link_name
from lassobook.text.prose.lifting import Piece, Rule, Spot


def _inline_note(spot: Spot) -> Piece:
    return Piece(spot.galley.notes.add(f"<p>{spot.prose(spot.found[1])}</p>"))


def _named_link(spot: Spot) -> Piece | None:
    """Python-Markdown would not know a name from which code or maths had been lifted."""
    if not (defined := spot.galley.notes.addresses.get(link_name(spot.found["name"]))):
        return None
    address, title = map(escape, (publish(spot.galley, defined[0], spot.line), defined[1]))
    words = spot.prose(spot.found["words"] or spot.found["name"])
    return Piece(f'<a href="{address}"' + f' title="{title}"' * bool(title) + f">{words}</a>")


FOOTNOTE = Rule("[", r"\[\^([^\[\]\s]+)\]", lambda at: Piece(at.galley.notes.mark(at.found[1])))
INLINE_NOTE = Rule("^", rf"\^\[({BRACKETED})\](?!\()", _inline_note, in_raw_html=False)
NAMED_LINK = Rule(
    "[",
    r"(?<!!)(?:\[(?P<words>[^\[\]]+)\])?\[(?P<name>[^\[\]`$\\]*+(?=[`$\\])(?:\\.|[^\[\]\\])++)\](?:\[\])?(?![(\[])",
    _named_link,
    in_raw_html=False,
)
