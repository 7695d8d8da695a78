import ast
import doctest
import gc
import importlib
import inspect
import itertools
import pkgutil
import re
import shutil
import subprocess
import sys
import tomllib
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any, get_args, get_origin, get_type_hints

from bot.leagues.league import League
from bot.matches import fog
from bot.matches.actions import lobby, order_entry, seating
from bot.matches.model.change import Change
from bot.matches.model.match import Draft, Match
from bot.matches.model.meeting import Seat
from bot.matches.model.terms import Terms
from bot.matches.model.views import Reader
from rules.files.scenario import Scenario
from rules.files.stock import stock_scenario
from rules.pieces.setup import Piece, Setup
from tests.fixtures import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
ACROSS = [
    ("rules.orders", "rules.captain"),
    ("rules.captain", "rules.referee.state"),
    ("rules.basics", "random"),
    ("rules.features.nova.orders", "rules.referee.state"),
    ("rules.features.nova.captain", "rules.features.mines.referee"),
    ("rules.features.nova.model", "rules.features.nova.orders"),
    ("rules.doctrine", "rules.features.nova.model"),
    ("rules.advice.odds", "rules.referee.state"),
    ("bot.commands", "sqlalchemy"),
    ("bot.commands", "bot.storage.schema"),
    ("bot.commands", "rules.referee.state"),
    ("bot.shipyard", "rules.referee.state"),
    ("bot.display", "rules.battle"),
    ("bot.matches.actions", "sqlalchemy"),
    ("bot.matches.actions", "bot.matches.messages.prompts"),
    ("bot.service", "discord"),
    ("bot.service", "bot.matches.stored"),
    ("bot.commands", "bot.matches.model.match"),
    ("bot.matches.messages", "bot.matches.model.match"),
    ("bot.leagues.news", "bot.leagues.league"),
]
WRITERS = next(one["source_modules"] for one in CONTRACTS if one["name"].startswith("Whatever writes"))
SECRET_TYPES = (Match, Draft, Change, League, Terms, Scenario, Setup, Piece)
PLANTED_READS = [
    "out.match.begun().state",
    "out.match.battle and out.match.battle.state",
    "out.match._battle",
    "out.match.seed",
    "out.match.sealed_setup",
    "out.match.terms.scenario.setup.pieces",
    "out.match.seats[0].earlier_sheets",
    "reader.match.view_of(read.seat)",
    "reader.view.state",
    "read.step.resolution.events",
]


def upward_imports():
    """From each layer to the one above it."""
    for contract in (one for one in CONTRACTS if one["type"] == "layers" and "*" not in one["containers"][0]):
        (container,), allowed = contract["containers"], contract.get("ignored_imports", [])
        for upper, lower in itertools.pairwise(re.split(" [|:] ", layer) for layer in contract["layers"]):
            pairs = ((f"{container}.{name}", f"{container}.{upper[0]}") for name in lower)
            yield from (pair for pair in pairs if f"{pair[0]} -> {container}.**" not in allowed)


def test_a_planted_import_or_a_stray_module_fails_lint_in_every_layer(tmp_path):
    for package in ("bot", "rules"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    planted = [*upward_imports(), *ACROSS]
    for importer, imported in planted:
        path = tmp_path.joinpath(*importer.split("."))
        with (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).open("a") as file:
            file.write(f"import {imported}\n")
    (tmp_path / "rules" / "stray.py").touch()
    linter = shutil.which("lint-imports", path=Path(sys.executable).parent)
    run = subprocess.run([linter, "--no-cache"], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    said = " ".join(run.stdout.split())
    assert (run.returncode, "rules.stray" in said) == (1, True)
    assert [pair for pair in planted if "{} -> {}".format(*pair) not in said] == []


def test_a_read_of_the_truth_that_is_planted_in_a_writer_fails_the_type_check(tmp_path):
    source = (ROOT / "bot/matches/messages/order_replies.py").read_text(encoding="utf-8")
    before, head, after = source.partition("def echoed(out: Outgoing, reader: Reader, read: OrdersRead) -> None:\n")
    reads = "".join(f"    print({read})\n" for read in PLANTED_READS)
    (tmp_path / "planted.py").write_text(f"{before}{head}{reads}{after}", encoding="utf-8")
    command = [sys.executable, "-m", "mypy", tmp_path / "planted.py"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    refused = {int(line) for line in re.findall(r"planted.py:(\d+): error: .* has no attribute", run.stdout)}
    assert [read for line, read in enumerate(PLANTED_READS, before.count("\n") + 2) if line not in refused] == []


def is_ours(kind):
    return isinstance(kind, type) and kind.__module__.startswith(("bot.", "rules."))


def is_secret(kind):
    return kind in SECRET_TYPES or (is_ours(kind) and kind.__module__.startswith(("rules.referee", "rules.battle")))


def handed_to_writers():
    for name in WRITERS:
        inside = pkgutil.walk_packages(getattr(importlib.import_module(name), "__path__", []), f"{name}.")
        for module in map(importlib.import_module, (name, *(found.name for found in inside))):
            for function in filter(inspect.isfunction, vars(module).values()):
                yield from ((function.__name__, hint) for hint in get_type_hints(function).values())


@cache
def classes_by_name():
    """For annotations whose names are imported only for the type checker."""
    modules = [module for name, module in sys.modules.items() if name.startswith(("bot.", "rules."))]
    return {name: one for module in modules for name, one in vars(module).items() if is_ours(one)}


def members(kind):
    """The type of each field, and what each property and method gives."""
    names = classes_by_name() | vars(sys.modules[kind.__module__])
    for name, hint in get_type_hints(kind, localns=names).items():
        assert hint not in (Any, object), f"{kind.__name__}.{name} could hold anything"
        yield name, hint
    for name, member in inspect.getmembers_static(kind):
        function = member.func if isinstance(member, cached_property) else getattr(member, "fget", member)
        if inspect.isfunction(function) and not name.startswith("__"):
            gives = SimpleNamespace(__annotations__={"return": function.__annotations__.get("return")})
            yield name, get_type_hints(gives, classes_by_name() | function.__globals__)["return"]


def test_no_type_that_a_writer_is_handed_leads_to_the_truth():
    paths, waiting = {}, list(handed_to_writers())
    while waiting:
        path, hint = waiting.pop()
        kind = get_origin(hint) or hint
        waiting += [(path, one) for one in (hint if isinstance(hint, list) else get_args(hint))]
        if is_ours(kind) and kind not in paths:
            paths[kind] = path
            waiting += [(f"{path}.{name}", one) for name, one in members(kind)]
    assert {Reader, Seat} < set(paths)
    assert [path for kind, path in paths.items() if is_secret(kind)] == []


def test_nor_does_any_object_that_a_reader_holds():
    change = Change(Match(terms=Terms(stock_scenario("duel")), venue=None, organiser=1, seed=b"secret"), 0)
    lobby.open_lobby(change)
    seating.join(change, 2)
    order_entry.give(change, 2, "all auto off")
    held, waiting = {}, [fog.reader(change.match, 1)]
    while waiting:
        one = waiting.pop()
        if id(one) not in held and not isinstance(one, type):
            held[id(one)] = one
            waiting += gc.get_referents(one)
    [their_orders] = change.match.battle.sheet("blue").values()
    assert not {id(change.match.seed), *map(id, their_orders)} & set(held)
    assert [one for one in held.values() if is_secret(type(one))] == []


def test_commands_and_the_service_never_open_a_change():
    """They cannot import its type, but a lambda that they pass as an action needs none."""
    opened = []
    for path in (ROOT / "bot/app.py", *(ROOT / "bot/commands").rglob("*.py"), *(ROOT / "bot/service").rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        read = [node for node in nodes if isinstance(node, ast.Attribute) and node not in called]
        opened += [f"{path.name}:{node.lineno}" for node in read if node.attr in ("match", "steps")]
    assert opened == []


def test_an_action_notes_only_the_writers_that_are_checked():
    """One of its own could read the truth."""
    nodes = [node for path in (ROOT / "bot/matches").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    calls = [node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)]
    writers = [call.args[call.func.attr == "note_for"] for call in calls if call.func.attr in ("note", "note_for")]
    homes = {ast.unparse(writer).partition(".")[0] for writer in writers}
    assert homes and homes <= {path.stem for path in (ROOT / "bot/matches/messages").glob("*.py")}


def test_the_library_example_runs():
    assert doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8") == (0, 11)
