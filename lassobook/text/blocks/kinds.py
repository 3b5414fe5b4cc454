"""The `:::` blocks, one function for each kind."""

import re
from collections.abc import Callable

from lassobook.errors import unknown
from lassobook.text.blocks import glossary_block, lab_block, question_blocks
from lassobook.text.blocks.fenced import Block, Render
from lassobook.text.claims import NoFactsError
from lassobook.text.galley import Galley, Mention
from lassobook.text.outline import Node
from lassobook.text.prose import prose
from lassobook.text.tags import phrase

_OPTIONS = {**question_blocks.OPTIONS, "lab": lab_block.OPTIONS, "glossary": glossary_block.OPTIONS}
# Each with the key of its heading in the catalogue.
_ASIDES = {kind: kind for kind in ("aims", "summary", "warning", "tip", "important")}
_ASIDES |= {"callout": "note", "note": ""}
_THEOREMS = ("theorem", "lemma", "proposition", "corollary", "conjecture")
_QED = re.compile(r"\s?\\qed(?:here)?(?=(?:</\w+>\s*)+$)")  # LaTeX's way to ask for the square.
_LAST_LINE = re.compile(r"(?:</(?:p|li|ol|ul)>\s*)+$")
_OWN_END_MARK = re.compile(r"(?:[□■∎◻◼▪]|Q\.?E\.?D)[.\s]*(?:<[^<>]*>[.\s]*)*$")


def render_block(galley: Galley, node: Node, render: Render) -> str:
    if node.name not in _KINDS:
        if home := question_blocks.HOMES.get(node.name):
            galley.report(node.line, f'"::: {node.name}" belongs directly inside {home}.')
        else:
            galley.report(node.line, unknown("block", node.name, [*_KINDS, *question_blocks.HOMES]))
        return ""
    block = Block.read(galley, node, render, _OPTIONS.get(node.name, ()))
    facts = block.option("facts")
    with galley.within(facts.value, facts.line), galley.at(node.line):
        try:
            return _KINDS[node.name](block)
        except NoFactsError:
            galley.written.whole = False
    return ""


def _aside(block: Block) -> str:
    target, key = block.target(), _ASIDES[block.kind]
    name = block.title() or (key and phrase(key))
    target.preview = name or phrase("note")
    role = ' role="note"' * (block.kind not in ("aims", "summary"))
    heading = block.heading(name) if name else ""
    if block.kind == "warning" and block.argument:
        heading = block.heading(phrase("warning"), name)
    classes = "note" if block.kind == "note" else f"block {block.kind}"
    return f'<div class="{classes}" id="{target.id}"{role}>{heading}\n{block.body()}</div>'


def _statement(block: Block) -> str:
    target = block.target(block.kind.capitalize())
    target.preview = f"{block.heading(target.name, block.title())}\n{block.body()}"
    classes = f"block {block.kind}" + " asserted" * (block.kind in _THEOREMS)
    return f'<div class="{classes}" id="{target.id}">{target.preview}</div>'


def _remark(block: Block) -> str:
    """Like an equation, it has a number only if a label lets the text refer to it."""
    target = block.target("Remark" if block.label else "")
    name = target.name if target.word else phrase("remark")
    html = f"{block.heading(name, block.title())}\n{block.body()}"
    target.preview = html
    return f'<div class="block remark" id="{target.id}">{html}</div>'


def _proof(block: Block) -> str:
    target, title = block.target(), block.title_with_kind("of")
    target.preview, html = title, _QED.sub("", block.body())
    if not _OWN_END_MARK.search(html):
        mark = f'<span class="end-mark" role="img" aria-label="{phrase("end_of_proof")}"></span>'
        end = _LAST_LINE.search(html, max(0, len(html) - 200))
        html = f"{html[: end.start()]}{mark}{end[0]}" if end else f"{html}<p>{mark}</p>"
    heading = f'<p class="block-heading">{title}.</p>'
    return f'<div class="block proof" id="{target.id}">{heading}\n{html}</div>'


def _mistake(block: Block) -> str:
    if not block.argument or not block.children:
        raise ValueError('write the wrong statement after "::: mistake", and its correction below.')
    target = block.target()
    target.preview = statement = block.title()
    return (
        f'<div class="block mistake" id="{target.id}">{block.heading(phrase("mistake"))}'
        f'<p class="wrong-statement"><q>{statement}</q></p>\n{block.body()}</div>'
    )


def _details(block: Block) -> str:
    target = block.target()
    target.preview = title = block.title() or phrase("details")
    return (
        f'<details class="derivation" id="{target.id}"><summary>{title}</summary>\n'
        f"{block.body()}</details>"
    )


def _captioned(block: Block) -> str:
    target, content = block.target(block.kind.capitalize()), list(block.children)
    if not content:
        raise ValueError(f"this {block.kind} is empty. Put it between the two ::: lines.")
    last = None
    if not block.argument and len(content) > 1 and content[-1].kind == "paragraph":
        last = content.pop()
    elif not block.argument and len(content) > 1 and content[0].kind == "paragraph":
        last = content.pop(0) if content[1].kind == "table" else None

    def caption() -> str:
        return prose(block.galley, last.text, last.line) if last else block.title()

    above = caption() if block.kind == "table" else None  # Footnotes are counted as they are read.
    with block.galley.anchors.parts_of(target):
        html = block.render(block.galley, content)
    return target.figure(caption() if above is None else above, html)


def _when(block: Block) -> str:
    return block.body() if block.galley.facts.evaluate(block.argument)[0] else ""


def _references(block: Block) -> str:
    if block.argument:
        raise ValueError('nothing follows "::: references". Put a heading above it instead.')
    return block.body() + block.galley.mention(Mention("references", "", block.line))


_KINDS: dict[str, Callable[[Block], str]] = {
    **dict.fromkeys(_ASIDES, _aside),
    **dict.fromkeys([*_THEOREMS, "result", "definition", "example", "algorithm"], _statement),
    "proof": _proof,
    "remark": _remark,
    "mistake": _mistake,
    "details": _details,
    "figure": _captioned,
    "table": _captioned,
    "lab": lab_block.lab,
    "when": _when,
    "references": _references,
    "glossary": glossary_block.glossary,
    "exercise": question_blocks.exercise,
    "predict": question_blocks.predict,
    "solution": question_blocks.solution,
}
