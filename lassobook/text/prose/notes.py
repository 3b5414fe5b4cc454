"""Rules for the marks of footnotes."""

from lassobook.errors import unknown
from lassobook.text.prose.lifting import Piece, Rule, Spot


def _footnote(spot: Spot) -> Piece:
    galley, name = spot.galley, spot.found[1]
    if name not in galley.footnotes:
        hint = unknown("footnote", name, galley.footnotes)
        raise ValueError(f'{hint} Define it on a line that starts with "[^{name}]:".')
    used, anchor = galley.footnotes_used, ""
    if name not in used:
        used.append(name)
        anchor = f' id="footnote-mark-{len(used)}"'
    number = used.index(name) + 1
    return Piece(
        f'<sup><a class="footnote-mark"{anchor} href="#footnote-{number}" '
        f'data-preview="footnote-{number}" aria-label="Footnote {number}">{number}</a></sup>'
    )


FOOTNOTE = Rule("[", r"\[\^([^\[\]\s]+)\]", _footnote)
