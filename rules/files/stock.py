"""The built-in designs and scenarios."""

from functools import cache
from importlib.resources import files

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.fleet_file import read_fleets
from rules.files.imported import Fleet
from rules.files.scenario import Scenario, read_scenario


def _texts(folder: str) -> dict[str, str]:
    """By file name, less the number in front that gives the order."""
    paths = sorted(files("rules").joinpath("data", folder).iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".toml").partition("-")[2]: path.read_text(encoding="utf-8") for path in paths}


@cache
def stock_fleets() -> list[Fleet]:
    return [fleet for text in _texts("fleets").values() for fleet in read_fleets(text)]


@cache
def stock_designs() -> dict[str, Design]:
    return {fold(ship.design.name): ship.design for fleet in stock_fleets() for ship in fleet.ships}


def stock_design(name: str) -> Design:
    if fold(name) not in stock_designs():
        raise InputError(f'there is no stock design called "{name[:40]}"')
    return stock_designs()[fold(name)]


@cache
def stock_scenarios() -> dict[str, Scenario]:
    return {key: read_scenario(text, stock_design) for key, text in _texts("scenarios").items()}


def stock_scenario(name: str) -> Scenario:
    for key, scenario in stock_scenarios().items():
        if fold(name) in (key, fold(scenario.name)):
            return scenario
    raise InputError(f'There is no scenario called "{name[:40]}". There are: {", ".join(stock_scenarios())}.')


@cache
def tutorial_scenario() -> Scenario:
    return read_scenario(files("rules").joinpath("data", "tutorial.toml").read_text(encoding="utf-8"), stock_design)
