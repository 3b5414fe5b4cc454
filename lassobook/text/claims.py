"""The facts as a page sees them: looked up by name, and tested by claims."""

import ast
import builtins
import math
import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lassobook.compute.steps import given, given_each
from lassobook.errors import unknown
from lassobook.frozen import frozen

_BUILTINS = ("abs", "all", "any", "len", "max", "min", "range", "round", "set", "sorted", "sum")
FUNCTIONS = {name: getattr(builtins, name) for name in (*_BUILTINS, "zip")} | {
    name: getattr(math, name) for name in ("exp", "isclose", "log", "sqrt")
}


class NoFactsError(Exception):
    """facts.py failed. That has been reported, and what follows from it would be noise."""


class FactTable(Mapping[str, object]):
    @abstractmethod
    def under(self, start: str) -> list[str]:
        """The names that begin so, in order. `start` ends with a dot."""


class GivenFacts(FactTable):
    """The book's facts, given to steps group by group, so that a page depends on those it uses."""

    def __init__(self, facts: Mapping[str, object]) -> None:
        groups: dict[str, dict[str, object]] = {}
        for name, value in facts.items():
            groups.setdefault(_group(name), {})[name] = value
        self.groups, self.names = given_each("facts in", groups), given("facts", list(facts))

    def __getitem__(self, name: str) -> object:
        return self.groups.get(_group(name), {})[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names.value)

    def __len__(self) -> int:
        return len(self.names.value)

    def under(self, start: str) -> list[str]:
        return [name for name in self.groups.get(_group(start), ()) if name.startswith(start)]


def _group(name: str) -> str:
    return name[: name.find(".") + 1]


@frozen
class Facts:
    values: FactTable | None
    prefixes: tuple[str, ...] = ("",)

    @property
    def known(self) -> FactTable:
        if self.values is None:
            raise NoFactsError
        return self.values

    def within(self, prefix: str) -> "Facts":
        """The same facts, with those under `prefix` known by their short names too."""
        for start in (f"{outer}{prefix}." for outer in self.prefixes):
            if self.known.under(start):
                return replace(self, prefixes=(start, *self.prefixes))
        groups = {name.rpartition(".")[0] for name in self.known} - {""}
        raise ValueError(unknown("group of facts", prefix, groups))

    def expand(self, pattern: str) -> list[str]:
        """The prefixes that `a.*` stands for, in the order of facts.py."""
        if not pattern.endswith(".*"):
            return [pattern]
        start = self.within(pattern[:-2]).prefixes[0]
        tails = [name.removeprefix(start) for name in self.known.under(start)]
        groups = dict.fromkeys(start + tail.split(".")[0] for tail in tails if "." in tail)
        if not groups:
            raise ValueError(f'"{pattern}" matches no group of facts. Name them "{start}a.name".')
        return list(groups)

    def __contains__(self, name: str) -> bool:
        return any(prefix + name in self.known for prefix in self.prefixes)

    def __getitem__(self, name: str) -> object:
        for prefix in self.prefixes:
            if prefix + name in self.known:
                return self.known[prefix + name]
        names = {full.removeprefix(prefix) for full in self.known for prefix in self.prefixes}
        raise ValueError(unknown("value", name, names))

    def printable(self, name: str) -> object:
        value = self[name]
        for item in value if isinstance(value, list | tuple) else [value]:
            if item is None or item != item:
                raise ValueError(f'the fact "{name}" is {value}, so there is nothing to print.')
        return value

    def check(self, claim: str) -> None:
        holds, values = self.evaluate(claim)
        if not holds:
            advice = "Reword the text that it backs, then the claim."
            raise ValueError(f"this claim is false: {claim} ({values}). {advice}")

    def evaluate(self, expression: str) -> tuple[bool, str]:
        """Whether a Python expression is true, and the values of the facts in it, in words."""
        result, values = self.work_out(expression)
        if not values:
            raise ValueError(f'"{expression}" names no fact, so it checks nothing.')
        if not isinstance(result, bool):
            raise ValueError(f"{expression} is {_show(result)}, not true or false. Compare it.")
        return result, values

    def work_out(self, expression: str) -> tuple[object, str]:
        """The same, for an expression of any type."""
        try:
            tree = ast.parse(expression.strip(), mode="eval")
        except SyntaxError as error:
            raise ValueError(f'"{expression}" is not a Python expression: {error.msg}.') from None
        binder = _Binder(self, tree)
        code = compile(binder.visit(tree), "<claim>", "eval")
        values = ", ".join(f"{name} is {_show(value)}" for name, value in binder.used.items())
        variables = {f"fact {name}": value for name, value in binder.used.items()}
        try:
            return eval(code, {"__builtins__": FUNCTIONS, **variables}), values
        except Exception as error:
            raise ValueError(f"cannot work out {expression}: {error} ({values})") from None


def _show(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else repr(value)


class _Binder(ast.NodeTransformer):
    """Turns each dotted name of a fact into one variable, and notes its value."""

    def __init__(self, facts: Facts, tree: ast.AST) -> None:
        self.facts = facts
        self.used: dict[str, object] = {}
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        self.loop_variables = {node.id for node in names if isinstance(node.ctx, ast.Store)}

    def visit_Call(self, node: ast.Call) -> ast.AST:
        # A fact may share its name with a function, and a method is no part of a fact's name.
        if isinstance(node.func, ast.Attribute):
            node.func.value = self.visit(node.func.value)
        elif isinstance(node.func, ast.Name) and node.func.id not in FUNCTIONS:
            raise ValueError(unknown("function", node.func.id, FUNCTIONS))
        node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        return node

    def visit_Name(self, node: ast.expr) -> ast.AST:
        name = _dotted(node)
        if name in self.loop_variables or (name in FUNCTIONS and name not in self.facts):
            return node
        self.used[name] = self.facts[name]
        return ast.copy_location(ast.Name(f"fact {name}", ast.Load()), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self.visit_Name(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        return self.visit_Name(node) if _dotted(node) in self.facts else self.generic_visit(node)


def _dotted(node: ast.expr) -> str:
    """`share[60].low` is the fact "share.60.low", which Python could not parse."""
    return re.sub(r"\['?([^][']+)'?\]", r".\1", ast.unparse(node))
