"""Commands that are another way to write what we can typeset, and advice for some that are not."""

from lassobook.text.maths.macros import Macro, macro
from lassobook.text.maths.tex import Token

_ACCENTS = "hat check tilde acute grave dot ddot breve bar vec"
_GREEK = """alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi
    rho sigma tau upsilon phi varphi chi psi omega"""
_SYNONYMS = {
    # Letters
    "Bbb mathbbm mathds": r"\mathbb",
    "bold": r"\mathbf",
    "bm pmb mathbfit": r"\boldsymbol",
    "mathnormal": r"\mathit",
    "mathup symup symrm": r"\mathrm",
    "symbf mathbfup symbfup": r"\mathbf",
    "symbfit": r"\boldsymbol",
    "mathbfcal": r"\boldsymbol{\mathcal{#1}}",
    "mathbfscr": r"\boldsymbol{\mathscr{#1}}",
    "mathbfsf": r"\boldsymbol{\mathsf{#1}}",
    "scr": r"\cal",
    **{f"up{name}": f"\\mathrm{{\\{name}}}" for name in _GREEK.split()},
    **{name.title(): f"\\{name}" for name in _ACCENTS.split()},
    "mit": r"\it",
    "frak": r"\mathfrak",
    "ensuremath mathmbox vcenter": "{#1}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
    # Signs
    "dotsc dotso hdots mathellipsis": r"\ldots",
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
    "arrowvert": r"\vert",
    "Arrowvert": r"\Vert",
    "mathdollar": r"\$",
    "euro": r"\text{€}",
    "textmu": r"\text{µ}",
    "*": "*",  # GitHub's authors escape it.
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
    "matrix array": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "lefteqn": r"\mathrlap{\displaystyle#1}",
    "shoveleft shoveright": "{#1}",
    "overunderset": r"\overset{#1}{\underset{#2}{#3}}",
    "stackbin": r"\mathbin{\overset{#1}{#2}}",
    "splitfrac splitdfrac": r"\begin{multlined}#1\\#2\end{multlined}",
    "vdotswithin": r"\mathrel{\mathrlap{\;\vdots}\hphantom{#1}}",
    "skew": "#2{#3}",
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
    "hfill hfil hfilll": r"\quad",
    # These steer only fine spacing, page breaks, or numbering that is off unless asked for.
    "allowbreak nobreak allowdisplaybreaks protect relax qedhere - / displaylimits": "",
    "nonumber notag adjustlimits nonscript": "",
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
    "includegraphics xymatrix picture CD tikzpicture tikzcd": "Draw it as an image.",
    "tabular": "Write a Markdown table, or \\begin{array}.",
    "cline": "Write \\hline, which rules the whole row.",
    "hdotsfor": "Write \\cdots in each column.",
    "bordermatrix kbordermatrix": "Write \\begin{array}, with the labels as a row and a column.",
    "eqno leqno": "Write \\tag{...}.",
    "buildrel": "Write \\overset{above}{sign}.",
    "root": "Write \\sqrt[n]{x}.",
    "raise lower": "Write \\raisebox{1pt}{$x$}.",
    "Aboxed": "Put \\boxed{...} around each side of the &.",
    "MoveEqLeft": "Begin the row with a &.",
    "verb": "Write \\texttt{...}.",
    "above overwithdelims atopwithdelims": "Write \\frac or \\genfrac.",
    "SI si qty num unit": "Write the unit as 3\\,\\mathrm{kg}.",
    "ce": "Write the formula as \\mathrm{H_2O}.",
    "newenvironment": "Write the environment out where it is used.",
    "numcases": "Write \\begin{cases}.",
    "IEEEeqnarray": "Write \\begin{align}.",
}
ADVICE = {name: advice for names, advice in _ADVICE.items() for name in names.split()}
"""By the name of a command or an environment."""
