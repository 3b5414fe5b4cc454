"""A book's Python as syntax trees: what each statement binds and mentions, and where names lead."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

# A name with the attributes that follow it, as ("np", "linalg", "solve").
Chain = tuple[str, ...]
Import = ast.Import | ast.ImportFrom
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(eq=False)
class Module:
    """A file, or a folder with or without __init__.py. Each import in `body` has one name."""

    file: Path
    body: list[ast.stmt]
    bindings: dict[str, list[ast.stmt]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        for statement in self.body:
            for name in bound([statement]) | set(filter(None, map(filled, run_with(statement)))):
                self.bindings[name].append(statement)


class Code:
    """The modules of a book. `read` gives a file's bytes, or None."""

    def __init__(self, folder: Path, read: Callable[[Path], bytes | None]) -> None:
        self.folder, self.read = folder, read
        self.modules: dict[Path, Module] = {}
        self.inside = cache(self._inside)

    def module(self, file: Path) -> Module:
        if file not in self.modules:
            self.modules[file] = Module(file, list(_statements(self.read(file) or b"")))
        return self.modules[file]

    def _inside(self, folder: Path, name: str) -> Module | None:
        """The module or package of this name in a folder of the book."""
        if folder.is_relative_to(self.folder) and name.isidentifier():
            package, file = folder / name / "__init__.py", folder / f"{name}.py"
            if file.is_file() and not package.is_file():
                return self.module(file)
            if any(package.parent.glob("*.py")) or any(package.parent.glob("*/*.py")):
                return self.module(package)
        return None

    def below(self, package: Module, name: str) -> Module | None:
        is_package = package.file.name == "__init__.py"
        return self.inside(package.file.parent, name) if is_package else None

    def imported(self, importer: Module, statement: Import, alias: ast.alias) -> list[Module]:
        """The book's modules that an import runs, outermost first. The last is the one it names."""
        first, *rest = library_of(statement, alias).split(".")
        if isinstance(statement, ast.ImportFrom) and statement.level:
            folder = importer.file.parents[: statement.level][-1]
            found = [self.module(folder / "__init__.py")] * folder.is_relative_to(self.folder)
            rest = [first, *rest] if first else []
        else:
            roots = (self.folder / "labs", self.folder)
            found = [m for root in roots if (m := self.inside(root, first))]
            # As in Python, a folder without __init__.py yields to anything else of its name.
            found = sorted(found, key=lambda module: not module.file.exists())[:1]
        for name in rest:
            if found and (inner := self.below(found[-1], name)):
                found.append(inner)
        return found

    def origin(self, module: Module, chain: Chain) -> str | tuple[Module, ast.stmt] | None:
        """What a name stands for: a library's dotted name, or the one statement that binds it."""
        for _ in range(20):  # Imports may run in a circle.
            name, rest = chain[0], chain[1:]
            statements = module.bindings.get(name) or module.bindings.get("*", [])
            if name not in module.bindings and hasattr(builtins, name):
                return ".".join(("builtins", *chain))
            if not statements and rest and (inner := self.below(module, name)):
                module, chain = inner, rest
                continue
            if len(statements) != 1:
                return None
            if not isinstance(statement := statements[0], Import):
                return module, statement
            source, chain = self.followed(module, statement, chain)
            if isinstance(source, str):
                return ".".join((source, *chain))
            if not chain:
                return None
            module = source
        return None

    def followed(self, module: Module, by: Import, chain: Chain) -> tuple[Module | str, Chain]:
        """The module or library in which a chain goes on past the import of its first name."""
        alias = by.names[0]
        library, found = library_of(by, alias), self.imported(module, by, alias)
        if isinstance(by, ast.ImportFrom):
            chain = chain if alias.name == "*" else (alias.name, *chain[1:])
            return (found[-1] if found else library), chain
        if alias.asname:
            return (found[-1] if found else library), chain[1:]
        return (found[0] if found else chain[0]), chain[1:]


def library_of(statement: Import, alias: ast.alias) -> str:
    return (statement.module or "") if isinstance(statement, ast.ImportFrom) else alias.name


def chain_of(node: ast.AST) -> Chain:
    """Empty unless the node is a name, perhaps with attributes."""
    if isinstance(node, ast.Attribute) and (before := chain_of(node.value)):
        return (*before, node.attr)
    return (node.id,) if isinstance(node, ast.Name) else ()


def body_of(function: Function | ast.ClassDef) -> list[ast.AST]:
    return [function.body] if isinstance(function, ast.Lambda) else list(function.body)


def parts_of(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, but far quicker, and without the marks for load and store."""
    parts = []
    for name in node._fields:
        if type(value := getattr(node, name, None)) is list:
            parts += [each for each in value if isinstance(each, ast.AST)]
        elif isinstance(value, ast.AST) and name != "ctx":
            parts.append(value)
    return parts


def walk(node: ast.AST, inside: Callable[[ast.AST], list[ast.AST]] = parts_of) -> list[ast.AST]:
    """A node and all that is `inside` it, level by level."""
    nodes = [node]
    for each in nodes:
        if type(each) not in (ast.Name, ast.Constant):
            nodes += inside(each)
    return nodes


def run_with(node: ast.AST, *, classes: bool = True) -> list[ast.AST]:
    """A node and those in it that run when it does, which the bodies of functions do not."""

    def at_once(each: ast.AST) -> list[ast.AST]:
        if isinstance(each, Function) or (isinstance(each, ast.ClassDef) and not classes):
            later = set(body_of(each))
            return [part for part in parts_of(each) if part not in later]
        return parts_of(each)

    return walk(node, at_once)


def bound(statements: Iterable[ast.AST]) -> set[str]:
    """The names that these statements bind in their own scope."""
    nodes = [node for statement in statements for node in run_with(statement, classes=False)]
    loops = {n for loop in nodes if isinstance(loop, ast.comprehension) for n in walk(loop.target)}
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) and node not in loops:
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def filled(node: ast.AST) -> str | None:
    """The name of the list or dictionary that a node puts something in."""
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "insert" | "update")):
            return name
        case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.AugAssign(ast.Name(name)):
            return name
    return None


def locals_of(function: Function, outer: frozenset[str] = frozenset()) -> frozenset[str]:
    parameters = {node.arg for node in walk(function.args) if isinstance(node, ast.arg)}
    declared = {n for node in walk(function) if isinstance(node, ast.Global) for n in node.names}
    return (outer | parameters | bound(body_of(function))) - declared


def mentioned(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[Chain]:
    """The names of its module that a node uses, now or when a function in it is called."""
    if chain := chain_of(node):
        yield from [chain] * (chain[0] not in local)
        return
    body, inner = list[ast.AST](), local
    if isinstance(node, Function):
        body, inner = body_of(node), locals_of(node, local)
    elif isinstance(node, Comprehension):
        yield from mentioned(node.generators[0].iter, local)
        local |= bound(loop.target for loop in node.generators)
    for child in parts_of(node):
        yield from mentioned(child, inner if child in body else local)


def _statements(source: bytes) -> Iterator[ast.stmt]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Running it reports the mistake.
        yield ast.Expr(ast.Constant(source))
        return
    for node in walk(tree) if b"__doc__" not in source else ():
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom):
            yield from (
                ast.ImportFrom(statement.module, [a], statement.level) for a in statement.names
            )
        elif isinstance(statement, ast.Import):
            yield from (ast.Import([alias]) for alias in statement.names)
        else:
            yield statement
