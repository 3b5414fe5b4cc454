r"""Where a formula starts and ends in running text. Compile these patterns with `re.S`.

No search goes far past the next opener of its kind, so unclosed ones take linear time.
"""

ENVIRONMENTS = (
    r"(?:equation|displaymath|subequations|(?:fl)?align|align(?:ed)?at|aligned|split|eqnarray"
    r"|gather(?:ed)?|multline|[pbBvV]?matrix|d?cases|array)\*?"
)

_BRACED = r"\{(?:\\.|[^\\{}])*+\}"
for _ in range(8):
    _BRACED = rf"\{{(?:\\.|[^\\{{}}]|{_BRACED})*+\}}"

# A dollar inside \text{...} opens maths again, and does not close the formula.
_WORDS = r"(?:\\.|[^\\{}$`])*+"
_TEXT = rf"\\(?:text[a-z]*|[mhf]box|tag\*?)\ ?\{{{_WORDS}(?:\$(?:\\.|[^\\$`])++\${_WORDS})++\}}"
_PLAIN = rf"(?:(?!{_TEXT})\\.|[^\\$`])*+"
_INSIDE = rf"(?![$`]){_PLAIN}(?:{_TEXT}{_PLAIN}){{0,9}}+"
_COMMAND = r"\\(?!val\b)[a-zA-Z]"
# What no price and no sentence holds: a command, a script, a relation, or only lone letters.
_SURELY_MATHS = (
    r"(?!(?:[\d.,]+|[A-Z_]{4,})\s+[^\W\d_]{2})"
    rf"(?=[^$]*?(?:{_COMMAND}|[\^_=])|(?=[^$a-zA-Z]*+[a-zA-Z])(?:[^$a-zA-Z]|[a-zA-Z]\b)++\$)"
)

# Dollars hug their formula, and the closing one is followed by no digit: "$5-$10" is a price.
# Either rule is waived for what can only be maths: "3$\times$3", "$p<$0.05", "$A^\top $".
INLINE_MATHS = (
    r"\\\((?P<round>(?:\\[^()]|[^\\])++)\\\)"
    r"|\$`(?P<ticked>[^`]+)`\$"
    rf"|\$(?P<hugged>(?![\s$]){_INSIDE})"
    r"(?<!\s)(?<![^$\\]\()(?!(?<=[-–/\[])\$[\w\\])\$(?!\d)"
    rf"|\$(?P<before_digit>(?={_COMMAND}|[\^_]){_INSIDE}(?<![\s(])"
    rf"|(?![\s\d]){_INSIDE}(?<=[=<>])|[a-zA-Z]\ ?{_COMMAND}++)\$(?=\d)"
    r"|(?<!\d)(?<!\d\ )\$(?P<spaced>\ (?:[A-Za-z]|(?=[^$]*[\\^_=])(?:\\.|[^\\$`\n])+?)\ (?=\$)"
    rf"|{_SURELY_MATHS}{_INSIDE}(?=\$(?:[\s.,;:!?)*|-]|\Z)))\$(?![\w\\])"
)

# The three forms of a display. Each has its formula in the group "tex".
IN_DOLLARS = rf"\$\$(?P<tex>(?!\$)(?:{_TEXT}|\\.|[^\\$`]|\$(?!\$))++)\$\$"
IN_BRACKETS = r"\\\[(?P<tex>(?:\\[^\[\]]|[^\\])++)\\\]"
_BEGIN, _END = r"\\begin\{(?P=name)\}", r"\\end\{(?P=name)\}"
_BETWEEN = rf"(?:(?!{_BEGIN}|{_END})(?:\\.|[^\\]))"
IN_ENVIRONMENT = (
    rf"(?P<tex>\\begin\{{(?P<name>{ENVIRONMENTS})\}}"
    rf"(?:{_BETWEEN}|{_BEGIN}{_BETWEEN}*+{_END})*+{_END})"
)

_NAME = r"\s*(?:\\[a-zA-Z]++|\\.|\{\s*\\[^{}]++\})\s*"
_DEFINITION = (
    rf"\\(?:(?:(?:re)?new|provide)command\*?{_NAME}(?:\[[^\[\]]*\]\s*){{0,2}}"
    rf"|DeclareMathOperator\*?{_NAME}|DeclarePairedDelimiter{_NAME}{_BRACED}\s*"
    rf"|def{_NAME}(?:\#\d)*){_BRACED}"
)
DEFINITIONS = rf"(?P<tex>{_DEFINITION}(?:\s*{_DEFINITION})*+)"
"""Macros that are defined outside any formula, as Pandoc allows."""
