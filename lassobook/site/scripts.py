"""Joins JavaScript modules into one classic script, because file:// blocks modules.

Each module becomes a function that returns its exports. That is only right for named imports and
for exports that never change, with no cycle among the modules, so all else is refused.
"""

import json
import re
from pathlib import Path

from lassobook.errors import ContentError, Problem, unknown
from lassobook.languages import spoken

SCRIPTS = Path(__file__).parents[1] / "static" / "js"

_NAME = r"[\w$]+"
_IMPORT = re.compile(
    rf'^import (\{{(?:\s*{_NAME}(?: as {_NAME})?\s*(?:,|(?=\}})))*\s*\}}) from "\./([\w-]+)\.js";',
    re.MULTILINE,
)
_EXPORT = re.compile(
    rf"^export (?=(?:async function|function|class|const) ({_NAME}))", re.MULTILINE
)
_COMMENT_OR_STRING = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | (["'])(?:\\.|[^\\\n])*?\1 | `(?:\\.|[^\\])*?`""",
    re.DOTALL | re.VERBOSE,
)
_MODULE_SYNTAX = re.compile(
    r"""(?<![\w$.]) (?:import | export(?!\s*\()) (?![\w$]|\s*:)  # A keyword, and not a property.
      | ^(?!\s|.*\basync\b) .*\bawait\b                          # An await at the top level.""",
    re.MULTILINE | re.VERBOSE,
)
_ADVICE = (
    'this cannot be joined into a classic script. Write `import { a, b as c } from "./name.js";` '
    "and `export function`, `export class` or `export const`, and await only inside a function."
)


def bundle(entry: str, folder: Path = SCRIPTS) -> str:
    """The module `entry` and all that it imports, with the words that they name."""
    bodies: dict[str, str] = {}
    exports: dict[str, list[str]] = {}

    def join(name: str, importers: tuple[str, ...]) -> None:
        file = folder / f"{name}.js"
        source = file.read_text(encoding="utf-8")

        def bind(statement: re.Match[str]) -> str:
            names, needed = statement.groups()
            if needed in (chain := (*importers, name)):
                raise _fault(file, statement, f"a cycle of imports: {' → '.join(chain)} → {needed}")
            if not (folder / f"{needed}.js").is_file():
                raise _fault(file, statement, f"there is no {needed}.js.")
            if needed not in bodies:
                join(needed, chain)
            for wanted in re.findall(rf"[{{,]\s*({_NAME})", names):
                if wanted not in exports[needed]:
                    raise _fault(file, statement, unknown("export", wanted, exports[needed]))
            return f'const {names.replace(" as ", ": ")} = modules["{needed}"];'

        body = _EXPORT.sub("", _IMPORT.sub(bind, source))
        code = _COMMENT_OR_STRING.sub(lambda text: re.sub(".", " ", text[0]), body)
        if leftover := _MODULE_SYNTAX.search(code):
            raise _fault(file, leftover, _ADVICE)
        exports[name] = _EXPORT.findall(source)
        returned = ", ".join(exports[name])
        bodies[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {returned} }};\n}})();\n'

    join(entry, ())
    code = "".join(bodies.values())
    words = json.dumps({key: word for key, word in spoken().items() if f'"{key}"' in code})
    return f'"use strict";\n{{\nconst modules = {{}};\nconst WORDS = {words};\n{code}}}\n'


def _fault(file: Path, found: re.Match[str], message: str) -> ContentError:
    return ContentError(Problem(file, found.string.count("\n", 0, found.start()) + 1, message))
