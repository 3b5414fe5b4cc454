"""Which parts of a module can change anything but the names that they bind.

`mp.dps = 50` changes what `compute` returns, though `compute` never mentions it. So code has an
effect unless it can be shown to have none: it alters no object, and all that it mentions is made
from libraries that keep no state, as a chart or a label is and a random generator is not.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile

from lassobook.authors.syntax import (
    Chain,
    Code,
    Import,
    Module,
    chain_of,
    filled,
    mentioned,
    parts_of,
    run_with,
    walk,
)

_STATELESS = {"altair", "builtins", "collections", "dataclasses", "enum", "functools", "itertools"}
_STATELESS |= {"lassobook", "math", "numba", "numpy", "pathlib", "textwrap", "typing"}
_EXCEPT = (
    "numpy.random",
    "numpy.set",
    "numba.extending",
    "builtins.setattr",
    "builtins.delattr",
    "builtins.open",
)
_EXCEPT_BUILTINS = {"eval", "exec", "globals", "locals", "vars", "__import__"}
# Other calls that alter something give no result, and are known by that.
_ALTERING = {"append", "extend", "insert", "pop", "popitem", "popleft", "setdefault", "update"}
_ALTERING |= {"add", "clear", "remove", "reverse", "sort"}
_CONTAINERS = ast.List | ast.Dict | ast.ListComp | ast.DictComp
# These evaluate each of their parts exactly once, and do nothing else with them.
_PLAIN = (
    *(ast.Assign, ast.AnnAssign, ast.Attribute, ast.BinOp, ast.Dict, ast.FormattedValue),
    *(ast.JoinedStr, ast.List, ast.Tuple, ast.arguments, ast.keyword),
)


class Effects:
    def __init__(self, code: Code) -> None:
        self.code = code
        self._verdicts: dict[ast.AST, bool] = {}
        self._containers = cache(lambda module: _containers(module.body))

    def of(self, module: Module, node: ast.AST) -> Iterator[ast.AST]:
        """The smallest parts of a top-level statement that hold its effects."""
        parts: Iterable[ast.AST] = ()
        if isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            # A decorator or a base class is handed the definition, and may keep it.
            takers = [*getattr(node, "decorator_list", ()), *getattr(node, "bases", ())]
            inside = node.body if isinstance(node, ast.ClassDef) else [node.args]
            is_taken = any(self._may_keep(module, taker) for taker in takers)
            if is_taken or getattr(node, "keywords", None) or self._any_in(module, inside):
                yield node
        elif self._is_plain(module, node):
            parts = parts_of(node)
        elif not isinstance(node, ast.Name | ast.arg) and self._is_risky(module, node):
            yield node
        for part in parts:
            yield from self.of(module, part)

    def _may_keep(self, module: Module, taker: ast.expr) -> bool:
        chain = chain_of(taker.func if isinstance(taker, ast.Call) else taker)
        is_method = len(chain) > 1 and not isinstance(self.code.origin(module, chain), str)
        return is_method or self._is_risky(module, taker)  # A method, as in @area.register.

    def _any_in(self, module: Module, nodes: Iterable[ast.AST]) -> bool:
        return any(effect for node in nodes for effect in self.of(module, node))

    def _is_plain(self, module: Module, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return isinstance(node, _PLAIN) and not any(map(_is_altered, walk(node)))
        while isinstance(node, ast.Call | ast.Attribute) and not chain_of(node):
            node = node.func if isinstance(node, ast.Call) else node.value
        origin = self.code.origin(module, chain_of(node)) if chain_of(node) else None
        # These keep the functions and data that they are given for later.
        return isinstance(origin, str) and origin.startswith(("lassobook.lab.", "altair."))

    def _is_risky(self, module: Module, node: ast.AST) -> bool:
        """Whether running a node, or any function in it, may change something."""
        if node not in self._verdicts:
            self._verdicts[node] = True  # While we look, in case others lead back to it.
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                ours, now = _containers([node]), set(walk(node))
            else:
                ours, now = self._containers(module), set(run_with(node))
            acts = any(_acts(part, ours if part in now else set()) for part in walk(node))
            chains = mentioned(node)
            self._verdicts[node] = acts or any(self._has_state(module, c, node) for c in chains)
        return self._verdicts[node]

    def _has_state(self, module: Module, chain: Chain, user: ast.AST) -> bool:
        origin = self.code.origin(module, chain)
        if isinstance(origin, str):
            library, _, name = origin.partition(".")
            is_dynamic = library == "builtins" and name in _EXCEPT_BUILTINS
            return library not in _STATELESS or origin.startswith(_EXCEPT) or is_dynamic
        if origin and origin[1] is not user:
            return self._is_risky(*origin)
        # Bound here or in several places: it is as risky as the statements that come before.
        earlier = takewhile(lambda each: each is not user, module.bindings.get(chain[0], ()))
        return any(self._is_risky(module, statement) for statement in earlier)


def _acts(node: ast.AST, containers: set[str]) -> bool:
    """Whether this node itself, apart from those in it, may alter an object."""
    match node:
        case _ if filled(node) in containers:
            return False
        case ast.Call(ast.Attribute(attr=method)) if method in _ALTERING:
            return True
        case ast.Call(ast.Name("next"), [ast.Name(), *_]) | ast.keyword("out"):
            return True
        case ast.Expr(ast.Call(callee) as call):
            return not filled(call) and chain_of(callee) != ("print",)
    kinds = Import | ast.AugAssign | ast.Global | ast.Nonlocal | ast.Match
    return isinstance(node, kinds) or _is_altered(node)


def _is_altered(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)


def _containers(statements: Iterable[ast.AST]) -> set[str]:
    """The names that only ever get a new list or dictionary, to which it is safe to add."""
    fresh, names, others = set[ast.AST](), set[str](), set[str]()
    for node in (node for statement in statements for node in walk(statement)):
        match node:
            case ast.Assign([ast.Name() as name], value) | ast.AnnAssign(
                ast.Name() as name, value=value
            ) if isinstance(value, _CONTAINERS):
                fresh.add(name)
                names.add(name.id)
            case ast.AugAssign(target):
                fresh.add(target)
            case ast.Name(other, ast.Store()) | ast.arg(other) if node not in fresh:
                others.add(other)
    return names - others
