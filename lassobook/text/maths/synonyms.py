"""Commands that are another way to write what we can typeset, and advice for some that are not."""

from lassobook.text.maths.macros import Macro, macro
from lassobook.text.maths.tex import Token

_SYNONYMS = {
    # Letters
    "Bbb mathbbm mathds": r"\mathbb",
    "bold": r"\mathbf",
    "bm pmb mathbfit": r"\boldsymbol",
    "mathnormal": r"\mathit",
    "mathup": r"\mathrm",
    "mathsfit": r"\mathsf",
    "mit": r"\it",
    "frak": r"\mathfrak",
    "ensuremath vcenter": "{#1}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
    # Signs
    "dotsc dotso mathellipsis": r"\ldots",
    "dotsb dotsm dotsi": r"\cdots",
    "colon": r"\mskip2mu\mathord{:}\mskip6mu",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "shortmid": r"\mid",
    "nshortmid": r"\nmid",
    "shortparallel": r"\parallel",
    "nshortparallel": r"\nparallel",
    "varpropto": r"\propto",
    "smallsetminus": r"\setminus",
    "smallsmile": r"\smile",
    "smallfrown": r"\frown",
    "centerdot": r"\cdot",
    "mapsfrom": r"\mathrel{↤}",
    "centernot": r"\not",
    "intop": r"\int\limits",
    "smallint": r"{\textstyle\int}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    # Arrangements
    "cr newline tabularnewline": r"\\",
    "toprule midrule bottomrule": r"\hline",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "lefteqn": r"\mathrlap{\displaystyle#1}",
    "shoveleft shoveright": "{#1}",
    "prescript": "{}^{#1}_{#2}{#3}",
    "nicefrac sfrac": r"{{}^{#1}\!/_{#2}}",
    "cancelto": r"\cancel{#2}^{\nearrow#1}",
    "fbox framebox": r"\boxed{\text{#1}}",
    "llap": r"\mathllap{\text{#1}}",
    "rlap": r"\mathrlap{\text{#1}}",
    "clap": r"\mathclap{\text{#1}}",
    "bgroup": "{",
    "egroup": "}",
    # Space
    "enskip": r"\enspace",
    "strut": r"\mathstrut",
    "hfill hfil": r"\quad",
    # These steer only the breaking of lines and pages, or numbering that is off unless asked for.
    "allowbreak nobreak allowdisplaybreaks protect relax qedhere - / displaylimits": "",
    "nonumber notag": "",
}

SYNONYMS: dict[str, Macro] = {
    **{
        f"\\{name}": macro(body, standard=True)
        for names, body in _SYNONYMS.items()
        for name in names.split()
    },
    # Each takes an argument that changes nothing here.
    **dict.fromkeys(
        (r"\require", r"\vspace", r"\leftroot", r"\uproot", r"\raisetag"), Macro([], arity=1)
    ),
    r"\displaybreak": Macro([], arity=1, default=[Token("4")]),
}

_ADVICE = {
    "intertext shortintertext noalign": "End the display, write the words, and start another.",
    "href url hyperref": "Put the link in the text beside the formula.",
    "cite citep citet footnote": "Put it in the text beside the formula.",
    "includegraphics xymatrix CD tikzpicture tikzcd": "Draw it as an image.",
    "tabular": "Write a Markdown table, or \\begin{array}.",
    "cline": "Write \\hline, which rules the whole row.",
    "hdotsfor": "Write \\cdots in each column.",
    "bordermatrix kbordermatrix": "Write \\begin{array}, with the labels as a row and a column.",
    "eqno leqno": "Write \\tag{...}.",
    "buildrel": "Write \\overset{above}{sign}.",
    "above": "Write \\frac or \\genfrac.",
    "SI si qty num unit": "Write the unit as 3\\,\\mathrm{kg}.",
    "ce": "Write the formula as \\mathrm{H_2O}.",
    "newenvironment": "Write the environment out where it is used.",
    "numcases": "Write \\begin{cases}.",
    "IEEEeqnarray": "Write \\begin{align}.",
}
ADVICE = {name: advice for names, advice in _ADVICE.items() for name in names.split()}
"""By the name of a command or an environment."""
