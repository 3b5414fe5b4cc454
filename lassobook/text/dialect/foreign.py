"""The syntax of other tools, and what to write in its place."""

import re

_REF = r"Write \ref{name}, and \label{name} where it points."
_CITE = r"Write \cite{key}, or \citet{key} inside a sentence."
_CODE = "Write ```python to show code, or ```{python} to run it."
_INCLUDE = "Copy the text into this page."
_IMAGE = "Write ![Description](file.png), and {#fig-name} after it for a numbered figure."
_LINK = "Write [words](page.md) or [words](https://...)."
TABLE = 'Write a table with pipes, and ": Caption {#tbl-name}" below it.'
_LIST = 'Write a list, with "- " or "1. " before each item.'
_REMOVE = "Remove it: the site lays itself out, and lists its pages and sections."
_BIBLIOGRAPHY = 'Put references.bib beside book.toml, and write "::: references" and ":::".'
_COMMENT = "Write <!-- a comment -->."
_RULER = "Put |---|---| below its first row. To break lines of verse, end each with a backslash."
_ALERTS = "Write > [!NOTE], [!TIP], [!IMPORTANT], [!WARNING] or [!CAUTION]."
_TABS = "Give each tab a heading."


def _block(kind: str) -> str:
    return f'Write "::: {kind}" and close it with ":::".'


def _by_name(advice: dict[str, str]) -> dict[str, str]:
    return {name: words for names, words in advice.items() for name in names.split()}


_SAME_NAME = "theorem lemma proposition corollary conjecture definition example algorithm proof "
_SAME_NAME += "remark exercise solution warning tip important"
# Directives, environments, admonitions and tags that hold a part of the page.
_PARTS = _by_name(
    {
        **{kind: _block(kind) for kind in _SAME_NAME.split()},
        "note admonition hint seealso info abstract question success": _block("callout"),
        "caution danger attention error bug failure": _block("warning"),
        "margin sidebar marginnote": _block("note"),
        "dropdown toggle details": _block("details Title"),
        "math": r"Write $$ ... $$, with \label{name} inside for a number.",
        "m": "Write $...$.",
        "figure figure-md maincolumn marginfigure fullwidth image wrapfigure tikzpicture": _IMAGE,
        "table list-table csv-table tabular longtable": TABLE,
        "code code-block code-cell sourcecode highlight verbatim lstlisting minted": _CODE,
        "itemize enumerate description": _LIST,
        "include include_relative literalinclude embed": _INCLUDE,
        "toctree tableofcontents contents index center document": _REMOVE,
        "bibliography thebibliography": _BIBLIOGRAPHY,
        "quote quotation epigraph": 'Start each line with "> ".',
        "tab-set tab-item tab tabs": _TABS,
        "if else elsif endif unless endunless for endfor assign capture endcapture endraw "
        "endhighlight endcomment": "Pages are no templates. Remove it, and write the text itself.",
        "raw": "Write the text or the HTML itself, without it.",
        "video youtube": "Write the HTML of a <video> or an <iframe>.",
        "var meta": r"Write the words, or \val{name} for a fact.",
        "link post_url": _LINK,
        "comment": _COMMENT,
        "cite d-cite": _CITE,
        "sidenote d-footnote": "Write ^[the note].",
    }
)
# Roles, and commands with an argument.
PHRASES = _by_name(
    {
        "eq eqref": r"Write \eqref{name}.",
        "label": r"Put \label{name} on the heading's line, or {#fig-name} after the image.",
        "eqlabel": r"Put \label{name} inside the formula.",
        "width height": "Put {width=400} directly after the image.",
        "begin_tab end_tab": _TABS,
        "ref numref autoref cref Cref nameref vref hyperref": _REF,
        "cite citet citep t p ts ps footcite": _CITE,
        "doc download href url": _LINK,
        "math ensuremath": "Write $...$.",
        "term": r"Write \term{name}.",
        "emph textit textsl it em": "Write *words*.",
        "textbf bf": "Write **words**.",
        "texttt verb code func class meth mod file command": "Write `code`.",
        "textsc": "Write [words]{.smallcaps}.",
        "underline": "Write [words]{.underline}.",
        "sub textsubscript": "Write <sub>words</sub>.",
        "sup textsuperscript": "Write <sup>words</sup>.",
        "footnote": "Write ^[the note].",
        "chapter title": 'Write "# Title".',
        "section": 'Write "## Title".',
        "subsection": 'Write "### Title".',
        "subsubsection paragraph": 'Write "#### Title".',
        "includegraphics": _IMAGE,
        "caption": 'Put it last in a "::: figure" or "::: table" block.',
        "input include": _INCLUDE,
        "end": "Remove it, with its \\begin.",
        "item": _LIST,
        "bibliography printbibliography addbibresource": _BIBLIOGRAPHY,
        "hspace hfill maketitle tableofcontents": _REMOVE,
        "usepackage documentclass bibliographystyle": _REMOVE,
    }
)
_BARE = (
    "item|hfill|maketitle|tableofcontents|printbibliography|verb|it|em|bf|"
    "textbf|textit|emph|alpha|beta|gamma|delta|epsilon|theta|lambda|mu|pi|rho|sigma|tau|phi|omega|"
    "times|leq|geq|approx|infty|cdot|pm|quad|qquad"
)
_ANY_PART = "Write its content as Markdown, in a ::: block if it needs one."
IN_FORMULA = r"Put a formula between $ and $. To show a backslash, write \\."
_ANY_TAG = "Write what it stands for, or put it between backticks to show it."
_ANY_ROLE = "Write the words, or a link."
_IN_TAG = r"(?:(?!\{%|%\}).)*+"
_REST = r".*"  # What follows belongs to the mistake, and would only give more of them.

# The tool, the characters that its syntax starts with, its pattern, and the advice. The group
# `shown` is quoted in the message, and the advice is more exact if the group `part` or `phrase`
# names something in the tables above.
SYNTAX = (
    ("MyST", "{", r"(?P<shown>\{(?:[a-z]+:)?(?P<phrase>[a-z][\w-]*)\})`[^`]+`", _ANY_ROLE),
    ("MyST", "(", r"^(?P<shown>\([\w:.-]+\)=)$", r"Put \label{name} at the end of the heading."),
    ("MyST", "+", r"^(?P<shown>\+\+\+)(?: \{[^\n]*)?$", "Remove it."),
    ("MyST", "%", r"\A(?P<shown>%) [^\n]*", rf"{_COMMENT} For a percent sign, write \%."),
    ("Sphinx", ":", r"(?<!\w)(?P<shown>:(?:[a-z]+:)?(?P<phrase>[a-z_]+):)`[^`]+`", _ANY_ROLE),
    ("Sphinx", ".", rf"^(?P<shown>\.\. (?:(?P<part>[\w-]+)::|_[\w:-]+:)){_REST}", _ANY_PART),
    (
        "MkDocs",
        "!",
        rf'^(?P<shown>!!! ?(?P<part>[a-zA-Z-]+))(?= "|[ a-z]*$){_REST}',
        _block("callout"),
    ),
    ("MkDocs", "?", rf'^(?P<shown>\?\?\?\+? ?[a-z-]+)(?= "|$){_REST}', _block("details Title")),
    ("MkDocs", "/", rf"^(?P<shown>/// ?(?P<part>[a-z-]+))(?= \||$){_REST}", _ANY_PART),
    ("MkDocs", "=", rf'^(?P<shown>===)[!+]? "{_REST}', _TABS),
    ("MkDocs", "-", rf"^(?P<shown>-+8<-+){_REST}", _INCLUDE),
    ("MkDocs", "[", r"^(?P<shown>\[TOC\]|\[\[_TOC_\]\])$", _REMOVE),
    ("MkDocs", "*", r"^(?P<shown>\*\[[^\[\]\n]+\]:)[^\n]*", 'List the term in a "::: glossary".'),
    ("a shortcode", "{", r"(?P<shown>\{\{[<%] *(?P<part>[\w-]+))[^{}]*\}\}", _ANY_TAG),
    (
        "Liquid",
        "{",
        rf"(?P<shown>\{{%-? *(?!raw %\}} )(?P<part>\w+)){_IN_TAG}%\}}"
        rf"(?:{_IN_TAG}\{{%-? *e(?:nd)?(?P=part) *-?%\}})?",
        _ANY_TAG,
    ),
    ("Distill", "<", r"(?P<shown><(?P<part>d-[a-z]+))(?:\s[^<>]*)?>", _ANY_TAG),
    ("Obsidian", "!", r"(?P<shown>!\[\[)[^\[\]]+\]\](?![(\[])", _IMAGE),
    (
        "escaped twice",
        "\\",
        r"(?P<shown>\\\\[(\[])(?:(?!\\\\[(\[]).)+?\\\\[)\]]",
        r"Write $...$, or $$...$$ for a display.",
    ),
    (
        "Liquid",
        "{",
        r"(?P<shown>\{\{ *(?:(?:site|page)\.|[^{}|]*\| *\w+_url)[^{}]*\}\})",
        "Write the text or the path itself.",
    ),
    ("kramdown", "{", r"(?P<shown>\{:\s*toc\s*\})", _REMOVE),
    ("kramdown", "{", r"(?P<shown>\{:[:/](?P<part>\w*))[^{}]*\}", "Remove it."),
    (
        "kramdown",
        "{",
        r"(?<![)\]`])(?P<shown>\{:\s*[.#a-z][^{}]*\})",
        'Remove it. For a box, write "::: callout" and close it with ":::".',
    ),
    ("MDX", "<", r"^(?P<shown></?(?P<part>[A-Z][a-z]\w+))(?:\s[^<>]*)?>$", _ANY_PART),
    ("bookdown", "(", r"\A(?P<shown>\(ref:[\w-]+\)) ", "Write the text where it is used."),
    ("bookdown", "(", r"\A(?P<shown>\((?:PART|APPENDIX)\\?\*?\)) ", "Put its pages in a folder."),
    ("bookdown", "\\", r"(?P<shown>\\@ref)\([^()]*\)", _REF),
    ("a table of lines", "+", rf"^(?P<shown>\+[-=:]{{3}})[-=:+]*\+\n\|{_REST}", TABLE),
    ("a table without its line of dashes", "|", rf"\A(?P<shown>\|) [^\n]*\n\|{_REST}", _RULER),
    ("one of Pandoc's lists", "#(", rf"\A(?P<shown>#\.|\(@\w*\)) {_REST}", _LIST),
    ("an unknown alert", "[", r"\A(?P<shown>\[!\w+\])(?![(\[])", _ALERTS),
    ("raw output", "{", r"(?<=`)(?P<shown>\{=\w+\})", "Write HTML as it is, and remove the rest."),
    (
        "LaTeX",
        "\\",
        rf"(?P<shown>\\begin\{{(?P<part>\w+)\*?\}})(?:.*?\\end\{{(?P=part)\*?\}}|{_REST})",
        _ANY_PART,
    ),
    (
        "LaTeX",
        "\\",
        r"(?P<shown>\\(?P<phrase>[a-zA-Z]++))\*?(?:\[[^\[\]]*\])?(?:\{(?:[^{}]|\{[^{}]*\})*+\})+",
        IN_FORMULA,
    ),
    ("LaTeX", "\\", rf"(?<![\w:.])(?P<shown>\\(?P<phrase>{_BARE}))(?![a-zA-Z])", IN_FORMULA),
)


def syntax_advice(tool: str, found: re.Match[str], otherwise: str) -> str:
    names = found.groupdict()
    advice = _PARTS.get((names.get("part") or "").lower()) or PHRASES.get(names.get("phrase", ""))
    return f'"{found["shown"]}" is {tool}. {advice or otherwise}'


def directive_advice(opening: str) -> str:
    """For a fence or a block that opens with braces which hold no attributes."""
    found = re.match(r"\{(?:prf:)?([a-z][\w:-]*)\}", opening)
    if not found:
        return 'write "::: kind Title", or attributes alone, as in ::: {#thm-name name="Title"}.'
    name, _, edge = found[1].rpartition("-")
    if edge == "end":
        return f'"{found[0]}" is MyST. Write ":::" to close the block.'
    advice = _PARTS.get(name if edge == "start" else found[1], _ANY_PART)
    return f'"{found[0]}" is MyST. {advice}'
