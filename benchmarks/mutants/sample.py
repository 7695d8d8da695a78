"""Draws mutants with mutmut's operators, and says which lines must run for each to matter."""

import re
from functools import cache
from pathlib import Path

import libcst as cst
import msgspec
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.file_mutation import Mutation, MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import IgnoredCode

Lines = dict[str, set[int]]
"""By file."""


class Mutant(msgspec.Struct):
    path: str
    source: str
    """The whole file."""
    lines: set[int]
    function: set[int]
    """The lines of the function that it is in, if any."""
    names: list[str]
    """What its top-level statement defines."""


class _Everything(MutationVisitor):
    def on_visit(self, node: cst.CSTNode) -> bool:
        # mutmut's own runner cannot switch decorated functions, such as properties, so it passes over them.
        return isinstance(node, cst.FunctionDef) or super().on_visit(node)


def _mutations(path: str) -> tuple[MetadataWrapper, list[Mutation]]:
    tree = MetadataWrapper(cst.parse_module(Path(path).read_text()), unsafe_skip_copy=True)
    visitor = _Everything(mutation_operators, IgnoredCode(set(), set(), set()))
    tree.visit(visitor)
    return tree, visitor.mutations


def count_mutants(path: str) -> int:
    return len(_mutations(path)[1])


def make_mutants(path: str, numbers: list[int]) -> list[Mutant]:
    tree, mutations = _mutations(path)

    def lines_of(node: cst.CSTNode) -> set[int]:
        span = tree.resolve(PositionProvider)[node]
        return set(range(span.start.line, span.end.line + 1))

    def make(mutation: Mutation) -> Mutant:
        mutated = tree.module.deep_replace(mutation.original_node, mutation.mutated_node)
        assert isinstance(mutated, cst.Module)
        lines, holder = lines_of(mutation.original_node), mutation.contained_by_top_level_function
        statement = next(one for one in tree.module.body if lines_of(one) & lines)
        defined = re.search(r"^(?:async def |def |class )?(\w+(?:, \w+)*)", tree.module.code_for_node(statement), re.M)
        function = lines_of(holder) if isinstance(holder, cst.FunctionDef) else set()
        return Mutant(path, mutated.code, lines, function, defined[1].split(", ") if defined else [])

    return [make(mutations[number]) for number in numbers]


@cache
def source() -> dict[str, list[str]]:
    paths = sorted([*Path("bot").rglob("*.py"), *Path("rules").rglob("*.py")])
    return {path.as_posix(): path.read_text().splitlines() for path in paths}


def mentions(mutant: Mutant) -> Lines:
    """A table is built once, on import, so it matters wherever it is named."""
    name = re.compile(rf"\b(?:{'|'.join(mutant.names)})\b")
    private = all(one.startswith("_") for one in mutant.names)
    found = {
        path: {number for number, line in enumerate(source()[path], 1) if name.search(line)}
        for path in ([mutant.path] if private else source())
    }
    return {path: lines for path, lines in found.items() if lines}
