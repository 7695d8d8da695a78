import doctest
import itertools
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.fixtures import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
ACROSS = [
    ("rules.orders", "rules.captain"),
    ("rules.captain", "rules.referee.state"),
    ("rules.basics", "random"),
    ("bot.commands", "sqlalchemy"),
    ("bot.commands", "bot.storage.schema"),
    ("bot.commands", "rules.referee.state"),
    ("bot.shipyard", "rules.referee.state"),
    ("bot.display", "rules.battle"),
    ("bot.matches.actions", "sqlalchemy"),
    ("bot.matches.actions", "bot.matches.messages.prompts"),
    ("bot.service", "discord"),
]


def upward_imports():
    """From each layer to the one above it."""
    for contract in (one for one in CONTRACTS if one["type"] == "layers"):
        (container,) = contract["containers"]
        for upper, lower in itertools.pairwise(layer.split(" | ") for layer in contract["layers"]):
            yield from ((f"{container}.{name}", f"{container}.{upper[0]}") for name in lower)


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


def test_the_library_example_runs():
    assert doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8") == (0, 9)
