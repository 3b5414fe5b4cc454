"""The syntax of running text. At each place, the first rule that fits is the one that counts."""

from lassobook.text.prose import citations, commands, markup, notes, tex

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
    markup.ESCAPE,
    markup.HTML_COMMENT,
    markup.HTML_TAG,
    markup.ODD_TAG,
    markup.OPEN_ADDRESS,
    notes.FOOTNOTE,
    citations.BRACKETED,
    citations.BARE,
)
