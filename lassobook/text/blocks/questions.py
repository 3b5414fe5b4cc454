"""One question and its markup. static/js/questions.js brings it to life."""

import json
import re
from html import escape
from string import ascii_lowercase

from lassobook.errors import unknown
from lassobook.languages import say
from lassobook.text.blocks.answers import Answer, choose, read_answer, read_quantity
from lassobook.text.blocks.fenced import Block
from lassobook.text.blocks.question_keys import question_key
from lassobook.text.outline import Node
from lassobook.text.prose import prose
from lassobook.text.tags import phrase, unstarted

OFF = " disabled data-unstarted"  # Until static/js/started.js turns it on.
_TYPES = ("number", "yes/no", "choice", "several")
_STRAY_ANSWER = re.compile(r"answer\s*[:=]", re.I)
_TICK = re.compile(r"\[([ xX])\]\s+")


def _is_choices(node: Node) -> bool:
    return node.kind == "list" and all(
        item.children and _TICK.match(item.children[0].text) for item in node.children
    )


class Question:
    """One version of an exercise, or a prediction. `reveal` names the block that explains it."""

    def __init__(self, block: Block, reveal: str, *, shared: bool) -> None:
        self.block, self.galley, self.shared = block, block.galley, shared
        self.id = self.galley.anchors.fresh("question-text")
        self.parts: dict[str, list[Node]] = {"hint": [], "wrong": [], reveal: []}
        self.choices: list[str] = []
        self.ticked: list[str] = []
        text, choices = [], []
        for node in block.children:
            if node.kind == "block" and node.name in self.parts:
                self.parts[node.name].append(node)
            elif _is_choices(node):
                choices.append(node)
                self.add_choices(node)
            else:
                text.append(node)
        html = block.render(self.galley, text)
        self.text = f'<div class="question-text" id="{self.id}">{html}</div>'
        self.answer = self.read_right_answer()
        self.kind = self.read_kind()
        if self.kind == "open":
            self.refuse_stray_answer(text)
        printed = self.answer.text if self.answer else ""
        self.key = question_key(self.galley, self.kind, text + choices, printed)

    def add_choices(self, node: Node) -> None:
        if len(self.choices) + len(node.children) > len(ascii_lowercase):
            raise ValueError("a question can have 26 choices, a to z.")
        for item in node.children:
            first = item.children[0]
            if len(item.children) > 1:
                self.galley.report(
                    item.children[1].line, "a choice is one paragraph. Unindent this."
                )
            if first.text[1] != " ":
                self.ticked.append(ascii_lowercase[len(self.choices)])
            self.choices.append(prose(self.galley, _TICK.sub("", first.text, 1), first.line))

    def read_right_answer(self) -> Answer | None:
        written = self.block.option("answer")
        if self.ticked and written.value:
            raise ValueError('give the right answer once: with "[x]", or with "answer:".')
        if self.ticked:
            return choose(self.ticked)
        if written.value:
            with self.galley.at(written.line):
                return self.read(written.value)
        return None

    def read(self, written: str) -> Answer:
        tolerance = self.block.option("tolerance").value
        return read_answer(self.galley, written, tolerance, len(self.choices))

    def read_kind(self) -> str:
        """One of `_TYPES`; or "open", for an exercise with nothing to check."""
        written = self.block.option("type").value
        if written and written not in _TYPES:
            raise ValueError(unknown("type", written, _TYPES))
        if self.choices:
            several = written == "several" or (self.answer and "," in self.answer.text)
            return "several" if several else "choice"
        if written in ("choice", "several"):
            raise ValueError('list the choices, each starting with "- [ ]".')
        if self.answer:
            return "yes/no" if isinstance(self.answer.value, str) else "number"
        checked = self.block.options.keys() & {"answer", "tolerance", "type"}
        return written or ("number" if checked or "answer" in self.parts else "open")

    def refuse_stray_answer(self, text: list[Node]) -> None:
        """It would be published as a part of the question."""
        for node in [node for node in text if node.kind == "paragraph"]:
            for line, written in enumerate(node.text.split("\n"), node.line):
                if _STRAY_ANSWER.match(written.strip()):
                    self.galley.report(
                        line,
                        'readers would see this answer. Write "answer: ..." directly under the '
                        'opening line, or put it in a "::: solution".',
                    )

    def as_exercise(self, count: str, name: str) -> str:
        if self.kind != "open" and not self.answer and not self.block.option("answer").value:
            raise ValueError('this exercise has no answer. Add "answer: ..." or tick a choice.')
        reply = "" if self.kind == "open" else self.reply(phrase("your_answer"), phrase("check"))
        html = count + self.text + reply + self.wrongs() + self.hints()
        if self.answer or self.parts["solution"]:
            body = self.statement() + "".join(
                self.solution(n, name) for n in self.parts["solution"]
            )
            html += _folded("solution", phrase("solution"), body)
        return f'<div class="question"{self.settings({})}>{html}</div>\n'

    def as_prediction(self) -> str:
        if not self.parts["answer"]:
            raise ValueError('this prediction reveals nothing. Put an "::: answer" block in it.')
        parts = self.reply(phrase("your_guess"), phrase("commit")) + self.wrongs() + self.hints()
        stated = f'<div class="stated">{self.statement()}</div>' if self.answer else ""
        return (
            f'<div class="question"{self.settings(self.guess_settings())}>{self.text}{parts}'
            f'<details class="answer"><summary>{phrase("answer")}</summary>'
            f"{stated}{''.join(map(self.part, self.parts['answer']))}</details></div>"
        )

    def guess_settings(self) -> dict[str, object]:
        settings: dict[str, object] = {}
        for key, option in self.block.options.items():
            with self.galley.at(option.line):
                if key in ("min", "max", "sets") and self.kind != "number":
                    raise ValueError(f'"{key}" needs a question whose answer is a number.')
                if key in ("min", "max"):
                    settings[key] = read_quantity(self.galley, option.value)
                elif key in ("id", "sets"):
                    settings[key] = option.value
                if key == "sets" and not re.fullmatch(r"[\w-]+\.\w+", option.value):
                    raise ValueError('name a lab and its control, as in "sets: seeds.guess".')
                if key == "sets":
                    self.galley.links.to_labs.append((option.line, f"?{option.value}="))
        low, high = settings.get("min"), settings.get("max")
        if isinstance(low, float) and isinstance(high, float) and low > high:
            raise ValueError("min is above max, so no guess would do. Swap them.")
        return settings

    def settings(self, more: dict[str, object]) -> str:
        settings = {"key": self.key, "kind": self.kind, **more}
        if self.answer:
            settings |= {"answer": self.answer.value, "tolerance": self.answer.tolerance}
            settings["printed"] = self.answer.printed
        return f' data-question="{escape(json.dumps(settings))}"'

    def statement(self) -> str:
        if not self.answer:
            return ""
        text = escape(self.answer.printed)
        if self.choices:
            right = [f"({k}) {self.choices[ascii_lowercase.index(k)]}" for k in text.split(",")]
            if len(right) > 1:
                lines = "".join(f"<br><strong>{choice}</strong>" for choice in right)
                return f'<p class="right-answer">{phrase("right_answers")}{lines}</p>'
            [text] = right
        stated = phrase("right_answer", answer=f"<strong>{text}</strong>")
        return f'<p class="right-answer">{stated}</p>'

    def reply(self, prompt: str, action: str) -> str:
        # Not a <form>: a sandboxed frame would not let it be submitted.
        if self.kind == "number":
            fields = (
                f'<label class="number">{prompt} <input type="text" autocomplete="off" size="10" '
                f'spellcheck="false" aria-describedby="{self.id}"{OFF}></label>'
            )
        else:
            lettered = zip(ascii_lowercase, self.choices, strict=False)
            labels = {k: f'<span class="letter">({k})</span> <span>{v}</span>' for k, v in lettered}
            yes_no = {"yes": phrase("choose_yes"), "no": phrase("choose_no")}
            several = self.kind == "several"
            control, role = ("checkbox", "group") if several else ("radio", "radiogroup")
            fields = f'<p class="choose-all">{phrase("choose_all")}</p>' * several + "".join(
                f'<label><input type="{control}" name="{self.id}" value="{value}" '
                f'autocomplete="off"{OFF}> {label}</label>'
                for value, label in (labels or yes_no).items()
            )
            fields = (
                f'<div class="{"choices" if labels else "yes-no"}" role="{role}" '
                f'aria-labelledby="{self.id}">{fields}</div>'
            )
        note = unstarted(say("answer_still_opens"))
        return (
            f'<div class="reply">{fields}<button type="button" class="check"{OFF}>{action}'
            f'</button></div><div class="feedback" role="status">{note}</div>'
        )

    def wrongs(self) -> str:
        for node in [node for node in self.parts["wrong"] if not node.argument][1:]:
            self.galley.report(node.line, 'say which answer this is for, as in "::: wrong b".')
        html = ""
        for node in self.parts["wrong"]:
            with self.galley.at(node.line):
                html += self.wrong(node)
        return html

    def wrong(self, node: Node) -> str:
        if not self.answer and not self.block.option("answer").value:
            raise ValueError('no guess is wrong without a right one. Add "answer: ..." above.')
        body, settings = self.block.render(self.galley, node.children), {}
        if node.argument and self.answer:
            wrong = self.read(node.argument)
            if type(wrong.value) is not type(self.answer.value):
                raise ValueError(f'"{wrong.text}" cannot be an answer to this question.')
            if self.kind == "choice" and "," in wrong.text:
                raise ValueError('a reader picks one choice here. Give each its own "::: wrong".')
            # Among several, one letter means that choice, whether ticked wrongly or missed.
            if self.answer.overlaps(wrong) and (self.kind != "several" or "," in wrong.text):
                if self.shared:
                    return ""  # A slip may happen to give the right answer in one version.
                raise ValueError(f'"{wrong.text}" counts as right. Change it or the tolerance.')
            settings = {"answer": wrong.value, "tolerance": wrong.tolerance}
        return f'<template data-wrong="{escape(json.dumps(settings))}">{body}</template>'

    def hints(self) -> str:
        hints, word, html = self.parts["hint"], phrase("hint"), ""
        for number, node in enumerate(hints, 1):
            name = phrase("numbered", word=word, number=number) if len(hints) > 1 else word
            html += _folded("hint", name, self.part(node))
        return html

    def solution(self, node: Node, exercise: str) -> str:
        block = Block.read(self.galley, node, self.block.render)
        title, html = block.title(), _body(block)
        if title and title.lower() != phrase("solution").lower():
            html = f'<p class="block-heading">{title}</p>{html}'
        if block.label:
            target = block.target()
            target.preview = phrase("solution_of", subject=exercise)
            html = f'<div id="{target.id}">{html}</div>'
        return html

    def part(self, node: Node) -> str:
        block = Block.read(self.galley, node, self.block.render)
        if block.argument or block.label:
            self.galley.report(node.line, f'nothing follows "::: {node.name}". Write below it.')
        return _body(block)


def _folded(kind: str, summary: str, html: str) -> str:
    return f'<details class="{kind}"><summary>{summary}</summary>{html}</details>'


def _body(block: Block) -> str:
    with block.galley.within(block.option("facts").value, block.option("facts").line):
        return block.body()
