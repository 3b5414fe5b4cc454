"""The `::: lab` block: a whole lab or, with options, a part of one."""

import re

from markupsafe import Markup

from lassobook.formats import MINUS
from lassobook.text.blocks.fenced import Block
from lassobook.text.formulas import fact_and_format
from lassobook.text.page import LabUse, PartWanted, lab_slot
from lassobook.text.prose import prose
from lassobook.text.tags import phrase
from lassobook.text.values import machine_value

OPTIONS = ("chart", "controls", "readouts", "set")


def lab(block: Block) -> str:
    galley, name = block.galley, block.argument
    if len(name.split()) != 1:
        raise ValueError('write "::: lab" and the name of one lab, then its caption below.')
    lines = {key: option.line for key, option in block.options.items() if key in OPTIONS}
    anchor = "" if lines else "lab-" + re.sub(r"[^\w-]", "-", name)
    target = galley.target(block.label, block.line, "Figure", anchor)
    if any(node.kind != "paragraph" for node in block.children):
        galley.report(block.line, 'a caption holds only paragraphs. Close the lab with ":::".')
    paragraphs = [node for node in block.children if node.kind == "paragraph"]
    caption = " ".join(prose(galley, node.text, node.line) for node in paragraphs)
    target.preview = f"{block.heading(target.name, phrase('interactive'))}<p>{caption}</p>"
    part = _part(block) if lines else None
    galley.written.labs.append(
        LabUse(name, block.line, target.id, Markup(target.name), Markup(caption), part, lines)
    )
    return lab_slot(len(galley.written.labs) - 1)


def _part(block: Block) -> PartWanted:
    charts, controls, readouts = (_names(block, key) for key in OPTIONS[:3])
    if not charts and not readouts:
        raise ValueError('a part of a lab must show something. Add "chart: NAME" or "readouts:".')
    if len(charts) > 1:
        block.galley.report(block.option("chart").line, "a part shows one chart. Make two parts.")
    return PartWanted(charts[0] if charts else None, controls, readouts, _setting(block))


def _names(block: Block, key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(block.option(key).value.replace(",", " ").split()))


def _setting(block: Block) -> tuple[tuple[str, str], ...]:
    def value(found: re.Match[str]) -> str:
        return machine_value(*fact_and_format(block.galley, found[1])).replace(MINUS, "-")

    option, setting = block.option("set"), dict[str, str]()
    # A value of a menu may hold commas too.
    for pair in filter(None, re.split(r",\s*(?=\w+\s*=|$)", option.value)):
        with block.galley.at(option.line):
            name, _, text = (word.strip() for word in pair.partition("="))
            if not text:
                raise ValueError(f'write "set: n=30, seed=2", not "{pair}".')
            if name in setting:
                raise ValueError(f'"{name}" is set twice. Keep one.')
            setting[name] = re.sub(r"\\val\{([^{}]*)\}", value, text)
    return tuple(sorted(setting.items()))
