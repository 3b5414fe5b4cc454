"""Blocks of code, highlighted when their language is known."""

from functools import lru_cache
from html import escape

from lassobook.text.tags import phrase, scroller


@lru_cache(maxsize=1024)
def code_block(code: str, language: str) -> str:
    return scroller("pre", phrase("code"), f"<code>{_highlight(code, language)}</code>", "code")


def _highlight(code: str, language: str) -> str:
    if language in ("", "text", "plain"):
        return escape(code)
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
