"""The lists of a page's footnotes. One that only a solution refers to stays in that solution."""

import re

from lassobook.text.body import render
from lassobook.text.citing import Citation
from lassobook.text.elements import inert, opening, split
from lassobook.text.galley import MENTION_SLOT, Galley
from lassobook.text.page import LAB_SLOT
from lassobook.text.tags import phrase

_WITHHELD = opening(r'details(?=\sclass="(?:solution|hint|answer)") template(?=\sdata-wrong)')
_MARK = re.compile(r'data-preview="footnote-(\d+)"')


def with_footnotes(galley: Galley, html: str, in_title: int) -> str:
    """The text of a page, whose first `in_title` marks stand above it."""
    notes = {}
    for number, note in enumerate(galley.notes.used, 1):  # A footnote may add another.
        notes[number] = note if isinstance(note, str) else render(galley, note.children)
        galley.written.previews[f"footnote-{number}"] = notes[number]
    for name, node in galley.notes.defined.items():
        if galley.written.whole and name not in galley.notes.numbers:
            galley.report(node.line, f"nothing refers to this footnote. Put [^{name}] in the text.")
    if not notes:
        return html
    lists = _Lists(notes, galley)
    # A mark in an attribute, such as an image's alt, is a mere digit there.
    unmarked = notes.keys() - lists.marks_in("".join([html, *notes.values()]))
    shown = lists.reached(html, {*range(1, in_title + 1), *unmarked})
    html, name = lists.within(html, shown), phrase("footnotes")
    foot = f'<section class="footnotes" aria-label="{name}">{lists.of(shown, shown)}</section>'
    return html + foot * bool(shown)


class _Lists:
    def __init__(self, notes: dict[int, str], galley: Galley) -> None:
        self.notes, self.galley, self.listed = notes, galley, set[int]()

    def marks_in(self, html: str) -> set[int]:
        """With those in the captions and citations for which it has only slots."""
        labs = self.galley.written.labs
        held: list[str] = [labs[int(slot)].caption for slot in LAB_SLOT.findall(html)]
        for slot in MENTION_SLOT.findall(html):
            if isinstance(mention := self.galley.mentions[int(slot)], Citation):
                held += [cited.before + cited.after for cited in mention.works]
        own = self.notes.keys() & map(int, _MARK.findall(html))
        return own.union(*map(self.marks_in, held))

    def reached(self, html: str, known: set[int]) -> set[int]:
        """`known`, with each note that a reader gets to from them or `html`, opening nothing."""
        found, texts = set(known), [html, *(self.notes[number] for number in known)]
        for text in texts:
            new = self.marks_in("".join(split(text, _WITHHELD)[::2])) - found
            texts += [self.notes[number] for number in new]
            found |= new
        return found

    def within(self, html: str, shown: set[int]) -> str:
        """Each withheld part of `html` gets a list of those of its notes that are not `shown`."""
        parts = split(html, _WITHHELD)
        for place in range(1, len(parts), 2):
            start, _, rest = parts[place].partition(">")
            inner, bracket, end = rest.rpartition("</")
            own = self.reached(inner, set()) - shown
            inner = self.within(inner, shown | own)
            inner += f'<div class="footnotes">{self.of(own, shown | own)}</div>' * bool(own)
            parts[place] = f"{start}>{inner}{bracket}{end}"
        return "".join(parts)

    def of(self, numbers: set[int], shown: set[int]) -> str:
        items = []
        for place, number in enumerate(sorted(numbers), 1):
            html, value = self.notes[number], f' value="{number}"' * (number != place)
            if number in self.listed:  # In another solution, which has its anchors.
                items.append(f"<li{value}>{inert(html)}</li>")
                continue
            self.listed.add(number)
            html, name = self.within(html, shown), phrase("back_to_mark", number=number)
            back = f' <a class="to-mark" href="#footnote-mark-{number}" aria-label="{name}">↑</a>'
            html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
            items.append(f'<li id="footnote-{number}"{value}>{html}</li>')
        return f"<ol>{''.join(items)}</ol>"
