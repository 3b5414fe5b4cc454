"""A digest of the author's code that can matter to a lab's states.

Every statement of every module that the lab imports counts, unless it has no effect and binds only
names that no counted statement mentions. Comments, positions, and the arguments of a `Lab` or a
control that only say how to show it do not count. So a chart or a label can share a file with
`compute`, and still be edited for nothing.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from lassobook.authors.effects import Effects
from lassobook.authors.installation import digest
from lassobook.authors.syntax import (
    Chain,
    Code,
    Import,
    Module,
    chain_of,
    library_of,
    mentioned,
    walk,
)

# Libraries that change nothing by being imported, and open files only where Python can see it.
TRANSPARENT = sys.stdlib_module_names - {"sqlite3", "dbm", "shelve", "ctypes"}
TRANSPARENT |= {"altair", "lassobook", "mpmath", "numba", "numpy", "scipy", "sklearn", "sympy"}
# Code that uses one of these can reach names that it does not mention.
_DYNAMIC = {"globals", "locals", "eval", "exec", "__import__", "import_module", "modules"}
_DYNAMIC |= {"spec_from_file_location", "run_module", "pickle", "joblib", "inspect", "_getframe"}
_DYNAMIC |= {"__globals__", "__subclasses__"}
_SPECIAL = ("*", "__all__", "__getattr__")  # These have a say in every name of their module.
_CONTROLS = ("Choice", "Cursor", "Dial", "Toggle")
_WORDS = {"label", "shown", "format", "hint"}
_DERIVED = {"defaults", "choices", "all_controls"}  # Of a Lab, from its controls and seeds.


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    files: frozenset[Path]  # Every module that was looked at.
    libraries: frozenset[str]
    strings: frozenset[str]  # With * for each field of an f-string.
    sources: Mapping[Path, bytes | None]  # All that it was worked out from.


def fingerprint(
    file: Path, name: str | None, folder: Path, read: Callable[[Path], bytes | None]
) -> Fingerprint:
    """Of what one name of a module needs, or of what all its names do."""
    code, attributes = Code(folder, read), set[str]()
    while True:
        counted = _Counted(code, attributes)
        counted.run(file, name)
        # An argument counts after all, if counted code reads the attribute of that name.
        if not (revived := counted.left_out & counted.attributes):
            return counted.fingerprint()
        attributes |= revived


class _Counted:
    def __init__(self, code: Code, revived: set[str]) -> None:
        self.code, self.revived, self.analysis = code, revived, Effects(code)
        self.ran: list[Module] = []
        # Each statement's place in the order of running, as far as that can matter.
        self.places: dict[ast.AST, tuple[int, str, int]] = {}
        self.effects = 0
        self.texts: dict[ast.AST, str] = {}
        self.asked: set[tuple[Module, Chain]] = set()
        self.attributes, self.left_out = set[str](), set[str]()
        self.libraries, self.strings = set[str](), set[str]()
        self.waiting: list[tuple[Module, ast.AST]] = []
        self.is_dynamic = False

    def run(self, file: Path, name: str | None) -> None:
        module = self.code.module(file)
        for folder in reversed(file.parents):
            if folder.parent.is_relative_to(self.code.folder):
                self.load(self.code.module(folder / "__init__.py"))
        self.load(module)
        self.need(module, (name,) if name else ())
        while self.waiting:
            self.count(*self.waiting.pop(0))
            for module in self.ran * self.is_dynamic:
                self.need(module, ())

    def fingerprint(self) -> Fingerprint:
        texts = sorted((self.places[node], text) for node, text in self.texts.items())
        return Fingerprint(
            digest([(file, text) for (_, file, _), text in texts]),
            frozenset(module.file for module in self.ran),
            frozenset(self.libraries),
            frozenset(self.strings),
            {file: self.code.read(file) for file in self.code.modules},
        )

    def load(self, module: Module) -> None:
        """Count what importing a module does."""
        if module in self.ran:
            return
        self.ran.append(module)
        file, folder = module.file, self.code.folder
        name = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
        for statement in module.body:
            effects: list[ast.AST] = []
            if isinstance(statement, Import):
                is_ours = self.load_imported(module, statement, statement.names[0])
                library = library_of(statement, statement.names[0]).partition(".")[0]
                if library == "__future__" or not (is_ours or library in {*TRANSPARENT, "pandas"}):
                    effects = [statement]
            else:
                effects = list(self.analysis.of(module, statement))
            for node in (statement, *effects):
                self.effects += node in effects
                self.places[node] = (self.effects, name, len(self.places))
            self.waiting += [(module, node) for node in effects]

    def load_imported(self, module: Module, statement: Import, alias: ast.alias) -> list[Module]:
        found = self.code.imported(module, statement, alias)
        for each in found:
            self.load(each)
        if found and (member := self.code.below(found[-1], alias.name)):
            self.load(member)
        return found

    def need(self, module: Module, chain: Chain) -> None:
        """Count what gives a name its value. An empty chain stands for all of a module's names."""
        if (module, chain) in self.asked:
            return
        self.asked.add((module, chain))
        self.load(module)
        if not chain:
            self.waiting += [(module, statement) for statement in module.body]
            inner = (path.stem for path in sorted(module.file.parent.glob("[!_]*")))
            for name in [*module.bindings, *inner]:
                self.need(module, (name,))
            return
        if below := self.code.below(module, chain[0]):
            self.need(below, chain[1:])
        for statement in (s for n in (chain[0], *_SPECIAL) for s in module.bindings.get(n, ())):
            self.waiting.append((module, statement))
            if isinstance(statement, Import):
                source, rest = self.code.followed(module, statement, chain)
                if isinstance(source, Module):
                    self.need(source, () if rest == ("*",) else rest)
                else:
                    self.libraries.add(source.partition(".")[0])
                    self.is_dynamic |= not _DYNAMIC.isdisjoint([*source.split("."), *rest])

    def count(self, module: Module, original: ast.AST) -> None:
        if original in self.texts:
            return
        node = self.without_display(module, original)
        self.texts[original] = ast.dump(node)
        if isinstance(node, Import):
            return
        for chain in mentioned(node):
            self.need(module, chain)
            self.is_dynamic |= chain[0] in _DYNAMIC and chain[0] not in module.bindings
        for part in walk(node):
            if isinstance(part, ast.Attribute):
                self.attributes.add("controls" if part.attr in _DERIVED else part.attr)
                self.attributes |= {"seeds", "cursor"} if part.attr in _DERIVED else set()
                self.is_dynamic |= part.attr in _DYNAMIC and part.attr.startswith("__")
            elif isinstance(part, Import):
                self.count_inner_import(module, part)
            for text in _strings(part):
                self.strings.add(text)
                self.attributes.add(text)  # As getattr would take it.
                # pandas' queries and patsy's formulas look names up in their caller.
                for word in re.findall(r"\w+", text) if re.search("[@~]", text) else ():
                    self.need(module, (word,))

    def count_inner_import(self, module: Module, statement: Import) -> None:
        for alias in statement.names:
            names = [*library_of(statement, alias).split("."), alias.name]
            if found := self.load_imported(module, statement, alias):
                is_member = isinstance(statement, ast.ImportFrom) and alias.name != "*"
                source = found[-1] if is_member or alias.asname else found[0]
                self.need(source, (alias.name,) if is_member else ())
            else:
                self.libraries.add(names[0])
                self.is_dynamic |= not {*_DYNAMIC, "importlib", "runpy"}.isdisjoint(names)

    def without_display(self, module: Module, node: ast.AST) -> ast.AST:
        """A copy of a node in which labs and controls lack the arguments that only show them."""
        if not any(self.displays(module, part) for part in walk(node)):
            return node

        def counts(name: str | None, argument: ast.AST, kind: str) -> bool:
            is_shown = name not in ("compute", None) if kind == "Lab" else name in _WORDS
            if not is_shown or name in self.revived:
                return True
            self.left_out.add(str(name))
            # What a top-level statement does is counted as the module loads.
            is_assigned = isinstance(node, ast.Assign | ast.AnnAssign)
            return not is_assigned and any(self.analysis.of(module, argument))

        for call in walk(node := deepcopy(node)):
            if isinstance(call, ast.Call) and (kind := self.displays(module, call)):
                call.keywords = [k for k in call.keywords if counts(k.arg, k.value, kind)]
                is_plain = not any(isinstance(argument, ast.Starred) for argument in call.args)
                if is_plain and len(call.args) > 1 and not counts("label", call.args[1], kind):
                    call.args[1] = ast.Constant("")
        return node

    def displays(self, module: Module, node: ast.AST) -> str | None:
        """The name of the class, if this makes a Lab or a control."""
        if isinstance(node, ast.Call) and (chain := chain_of(node.func)):
            origin = self.code.origin(module, chain) if chain[-1] in ("Lab", *_CONTROLS) else None
            return chain[-1] if origin == f"lassobook.lab.{chain[-1]}" else None
        return None


def _strings(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.JoinedStr):
        yield "".join(next(_strings(part), "*") for part in node.values)
