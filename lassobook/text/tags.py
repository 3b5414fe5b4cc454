"""Which `<` opens real HTML. In "p<n and k>0" none does, nor any in a span of code."""

import re

from markupsafe import Markup

from lassobook.languages import say, say_html

_BLOCK = (
    "address|article|aside|audio|blockquote|center|caption|col|colgroup|dd|details|div|dl|dt|"
    "fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|legend|li|nav|object|ol|p|"
    "link|main|meta|noscript|picture|pre|script|section|style|summary|svg|table|tbody|td|textarea|tfoot|th|thead|tr|ul|video"
)
_INLINE = (
    "a|abbr|b|bdi|bdo|br|button|canvas|cite|code|del|dfn|em|embed|i|img|input|ins|kbd|label|mark|"
    "meter|option|progress|q|rp|rt|ruby|s|samp|select|small|source|span|strong|sub|sup|time|track|"
    "u|var|wbr|circle|ellipse|g|line|path|polygon|polyline|rect|text|title|use|"
    "big|font|strike|tt|math|mi|mn|mo|mrow|msub|msup|mfrac|mtext"
)
_FLAGS = (
    "allowfullscreen|async|autoplay|checked|controls|default|defer|disabled|download|hidden|loop|"
    r"markdown|muted|open|playsinline|readonly|required|reversed|selected|data-[\w-]+"
)
_ATTRIBUTE = rf"""\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|(?:{_FLAGS})\b)"""

TAG = rf"(?i:</?(?:{_BLOCK}|{_INLINE})(?:{_ATTRIBUTE})*\s*/?>)"
BLOCK_START = re.compile(rf"""(?i:</?(?:{_BLOCK})(?:{_ATTRIBUTE})*\s*(?:/?>|$|[\w-]+="[^"]*$))""")
# Elements whose content is not prose, and may hold blank lines.
VERBATIM_START = re.compile(r"<(pre|script|style|textarea)(?=[\s>]|$)", re.I)
COMMENT = r"<!(?=--)(?s:.*?)-->"
NEVER_CLOSED = 'this comment is never closed. End it with "-->".'
# Each length of run may cost one vain search for its partner, so there are few lengths.
TICKS = r"(?<!`)`{1,16}+(?!`)"
CODE_SPAN = rf"(?P<ticks>{TICKS})(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"


def phrase(key: str, /, **html: object) -> str:
    """Words of the catalogue as HTML, around values that are HTML already."""
    return str(say_html(key, **{name: Markup(value) for name, value in html.items()}))


def scroller(tag: str, label: str, html: str, classes: str = "") -> str:
    """A box that scrolls sideways by itself, and that a keyboard can reach to do so."""
    classes = f"scroller {classes}".strip()
    return f'<{tag} class="{classes}" tabindex="0" role="group" aria-label="{label}">{html}</{tag}>'


def unstarted(meanwhile: str) -> Markup:
    """The note beside controls that wait for their script. static/js/started.js removes it."""
    note = Markup('<div class="unstarted"><strong>{}</strong> {} {}</div>')
    return note.format(say("controls_off"), meanwhile, say("reload_if_stuck"))


def ids_in(html: str) -> set[str]:
    return set(re.findall(r"""<[a-zA-Z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""", html))
