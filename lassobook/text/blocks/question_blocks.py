"""The blocks that ask questions: exercises with their versions and solutions, and predictions."""

from collections.abc import Sequence
from dataclasses import replace

from lassobook.text.blocks.fenced import Block
from lassobook.text.blocks.questions import OFF, Question
from lassobook.text.outline import Node
from lassobook.text.tags import phrase

OPTIONS = {
    "exercise": ("answer", "tolerance", "type", "versions"),
    "predict": ("answer", "tolerance", "type", "min", "max", "sets", "id"),
}
HOMES = {
    "hint": "an exercise or a predict block",
    "wrong": "an exercise or a predict block",
    "version": "an exercise",
    "answer": "a predict block",
}


def exercise(block: Block) -> str:
    galley, target = block.galley, block.target("Exercise")
    heading = block.heading(target.name, block.title())
    versions, html = _versions(block), ""
    keys: list[str] = []
    for index, (version, prefix, line) in enumerate(versions, 1):
        count = phrase("version_of", number=index, total=len(versions))
        count = f'<p class="version-count">{count}</p>'
        with galley.within(prefix, line), galley.at(version.line):
            question = Question(version, "solution", shared=len(versions) > 1)
            if question.kind != "open":  # The contents count only what can be done.
                keys.append(question.key)
            target.preview = target.preview or heading + question.text
            html += question.as_exercise(count if len(versions) > 1 else "", target.name)
    if keys:
        galley.written.questions.append(keys)
    if len(versions) > 1:
        button = f'<button type="button"{OFF}>{phrase("another_version")}</button>'
        html += f'<div class="another">{button}</div>'
    return f'<div class="block exercise" id="{target.id}">{heading}\n{html}</div>'


def predict(block: Block) -> str:
    target = block.target()
    target.preview = block.title() or phrase("predict")
    heading = block.heading(phrase("predict"), block.title())
    question = Question(block, "answer", shared=False)
    block.galley.written.questions.append([question.key])
    html = question.as_prediction()
    return f'<div class="block predict" id="{target.id}">{heading}\n{html}</div>'


def solution(block: Block) -> str:
    """One that stands apart from any exercise, as after an example or at the end of a page."""
    target = block.target()
    target.preview = title = block.title_with_kind("to|of")
    return (
        f'<details class="solution" id="{target.id}"><summary>{title}</summary>\n'
        f"{block.body()}</details>"
    )


def adopt_solutions(nodes: Sequence[Node]) -> list[Node]:
    """`nodes`, with the hints and solutions that directly follow an exercise moved into it."""
    kept: list[Node] = []
    for node in nodes:
        if kept and _is(kept[-1], "exercise") and (_is(node, "solution") or _is(node, "hint")):
            kept[-1] = replace(kept[-1], children=[*kept[-1].children, node])
        else:
            kept.append(node)
    return kept


def _versions(block: Block) -> list[tuple[Block, str, int]]:
    """Each version, with the prefix of its facts and the line that names it."""
    written = [node for node in block.children if _is(node, "version")]
    listed = block.option("versions")
    if written and listed.value:
        raise ValueError('use "versions:" or "::: version" blocks, not both.')
    if not written:
        patterns = listed.value.replace(",", " ").split()
        prefixes = [prefix for pattern in patterns for prefix in block.galley.facts.expand(pattern)]
        return [(block, prefix, listed.line) for prefix in prefixes or [""]]
    versions = []
    for node in written:
        own = Block.read(block.galley, node, block.render, ("answer", "tolerance", "type"))
        children = [
            part
            for child in block.children
            for part in (own.children if child is node else [] if child in written else [child])
        ]
        merged = replace(own, options=block.options | own.options, children=children)
        versions.append((merged, own.option("facts").value, own.option("facts").line))
    return versions


def _is(node: Node, kind: str) -> bool:
    return node.kind == "block" and node.name == kind
