"""The TeX of a BibTeX field, as text and as HTML. Import it only when there is one to read."""

import html
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from lassobook.text.maths import inline

_AROUND = {
    **dict.fromkeys(["emph", "textit", "textsl", "mkbibemph", "mkbibitalic"], "<i>{}</i>"),
    **dict.fromkeys(["textbf", "mkbibbold"], "<b>{}</b>"),
    **dict.fromkeys(["enquote", "mkbibquote"], "“{}”"),
    **dict.fromkeys(["textsc", "texttt", "textsf", "textrm", "textup", "textnormal"], "{}"),
    **dict.fromkeys(["mbox", "hbox", "text", "NoCaseChange", "MakeUppercase"], "{}"),
    **dict.fromkeys(["noopsort", "noop", "SortNoop", "vphantom", "hspace"], ""),
    "textsubscript": "<sub>{}</sub>",
    "textsuperscript": "<sup>{}</sup>",
    "mkbibparens": "({})",
}
_SWITCHES = {"em": "i", "it": "i", "itshape": "i", "sl": "i", "bf": "b", "bfseries": "b"}
_SILENT = "relax protect unskip xspace nobreakdash sc tt sf rm scshape upshape normalfont / - @"
_WORDS = {
    **dict.fromkeys([*_SILENT.split(), *_SWITCHES], ""),
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    **dict.fromkeys(["$", "textdollar"], r"\$"),
    **dict.fromkeys(["\\", "newblock", "par"], " "),
    "textbackslash": "\\",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textasciicircum": "^",
    "textquotedbl": '"',
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textperiodcentered": "·",
    "slash": "/",
    "hyphen": "-",
    "endash": "–",
    "emdash": "—",
    "cprime": "′",
    "S": "§",
}
_WRITING = latex2text.get_default_latex_context_db()
_PARSING = latexwalker.get_default_latex_context_db()
_PARSING.add_context_category(
    "fields", macros=[MacroSpec(name, "{") for name in [*_AROUND, "ensuremath"]], prepend=True
)
_NO_TEXT = re.compile("^cite|ref$|frac$|^verb$")  # pylatexenc has only a placeholder for these.
_IS_TEX = re.compile(r"[\\{}$~`]|--|''")
# Zotero escapes the maths of a title, as if it were text.
_ESCAPED_MATHS = re.compile(r"\\\$(?!\s)((?:(?!\\\$).)*?[\\^_].*?|[A-Za-z])(?<!\s)\\\$")
# Publishers' records bring these tags, which come out of `inline` escaped.
_TAGGED = re.compile(r"&lt;(i|b|em|sub|sup)&gt;(.*?)&lt;/\1&gt;")
_UNWANTED_TAG = re.compile(r"</?(?:span|scp|sc)\b[^<>]*>")


class _Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """Writes maths between \\( and \\), and emphasis as tags."""

    def __init__(self, macros: Mapping[str, str], keep_groups: bool) -> None:
        super().__init__(_WRITING, strict_latex_spaces=True)
        self.macros, self.keep_groups = macros, keep_groups

    def convert(self, tex: str) -> str:
        tex = re.sub(r"(?<!\\)([%&#])", r"\\\1", tex)  # In a field, these mean themselves.
        if len(re.findall(r"(?<!\\)\$", tex)) % 2:
            tex = re.sub(r"(?<!\\)\$", r"\\$", tex)
        # The braces give a last command its argument, for want of which the parser would crash.
        nodes = latexwalker.LatexWalker(tex + "{}", latex_context=_PARSING).get_latex_nodes()[0]
        return self.styled(nodes)

    def styled(self, nodes: Sequence[Any]) -> str:
        text = str(self.nodelist_to_text(nodes))
        tag = _SWITCHES.get(getattr(nodes[0], "macroname", "")) if nodes else None
        return f"<{tag}>{text}</{tag}>" if tag else text

    def group_node_to_text(self, node: Any) -> str:
        text = self.styled(node.nodelist)
        return f"{{{text}}}" if self.keep_groups and re.search("[ ,=]", text) else text

    def math_node_to_text(self, node: Any) -> str:
        opening, closing = map(len, node.delimiters)
        return rf"\({node.latex_verbatim()[opening:-closing]}\)"

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        arguments = [a for a in (node.nodeargd.argnlist if node.nodeargd else []) if a]
        if name in _WORDS:
            return _WORDS[name]
        if name in _AROUND:
            return _AROUND[name].format(self.nodelist_to_text(arguments))
        if name == "ensuremath":
            return rf"\({''.join(argument.latex_verbatim() for argument in arguments)}\)"
        if self.latex_context.get_macro_spec(name) and not _NO_TEXT.search(name):
            return str(super().macro_node_to_text(node))
        if name in self.macros and "#" not in self.macros[name]:
            return _Converter({}, self.keep_groups).convert(self.macros[name])
        if re.match(r"\{[^}]", node.parsing_state.s[node.pos + node.len :]):
            return ""  # A style, such as \pkg{glmnet}: its words follow.
        raise ValueError(
            f"unknown command \\{name}. Write it out, or define it under [macros] in book.toml."
        )


def unicode_text(tex: str, macros: Mapping[str, str], *, keep_groups: bool = False) -> str:
    """Raises ValueError. With `keep_groups`, braces stay where they hold words together."""
    tex = re.sub(r"\\href\{[^{}]*\}|(?<=\\)a(?=['`=])", "", tex)  # R writes é as \a'e.
    tex = re.sub(r"\\url\{([^{}]*)\}", lambda url: url[1].replace("~", r"\textasciitilde{}"), tex)
    if not keep_groups and not re.search(r"[\\$]", tex):
        tex = re.sub("[{}]", "", tex)  # They only keep capitals, and the parser is slow.
    text = _Converter(macros, keep_groups).convert(tex) if _IS_TEX.search(tex) else tex
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFC", re.sub(" +", " ", _UNWANTED_TAG.sub("", text))).strip()


def as_html(text: str, macros: Mapping[str, str]) -> str:
    """`text` is from `unicode_text`. Raises ValueError on bad maths."""
    markup, found = str(inline(_ESCAPED_MATHS.sub(r"\\(\1\\)", text), macros)), 1
    while found:
        markup, found = _TAGGED.subn(r"<\1>\2</\1>", markup)
    return markup


def address(tex: str) -> str:
    """A URL or DOI, without the escapes that some programs add."""
    tex = re.sub(r"\\url\b|\\textunderscore ?", lambda m: "_" * ("under" in m[0]), tex)
    for name, letter in {"textasciitilde": "~", "textless": "<", "textgreater": ">"}.items():
        tex = re.sub(rf"\\{name} ?", letter, tex)
    return re.sub(r"[\\{}]", "", tex.replace(r"$\sim$", "~")).replace("&amp;", "&").strip()
