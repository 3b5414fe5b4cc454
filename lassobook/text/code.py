"""Blocks of code, highlighted when their language is known."""

from html import escape

from lassobook.compute.calls import reused
from lassobook.text.tags import phrase, scroller


def code_block(code: str, language: str) -> str:
    return scroller("pre", phrase("code"), f"<code>{_highlight(code, language)}</code>", "code")


@reused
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
