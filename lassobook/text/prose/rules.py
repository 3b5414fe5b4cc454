"""The syntax of running text. At each place, the first rule that fits is the one that counts."""

from lassobook.text.prose import citations, commands, markup, other_tools, references, tex

RULES = (
    markup.CODE,
    tex.DISPLAY,
    tex.BRACKETED,
    tex.ENVIRONMENT,
    tex.INLINE,
    tex.UNCLOSED,
    commands.VALUE,
    commands.CLAIM,
    commands.TERM,
    commands.MENTION,
    citations.COMMAND,
    commands.MISTAKEN,
    *other_tools.REFUSED,
    markup.ESCAPE,
    markup.HTML_COMMENT,
    markup.HTML_TAG,
    markup.ODD_TAG,
    markup.OPEN_ADDRESS,
    references.FOOTNOTE,
    references.INLINE_NOTE,
    references.NAMED_LINK,
    citations.BRACKETED,
    citations.BARE,
    other_tools.SPAN,
    other_tools.ATTRIBUTES_AFTER,
    other_tools.SCRIPT,
    other_tools.SPACE,
)
