"""The built-in designs and scenarios, and finding a design by its name."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.resources import files

from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.fleet_file import read_fleets
from rules.files.imported import Fleet
from rules.files.reasons import Place, Trait, Unplaced, located, refuse_first
from rules.files.scenario import Scenario, read_scenario


def _texts(folder: str) -> dict[str, str]:
    """By file name, less the leading number that gives the order."""
    paths = sorted(files("rules").joinpath("data", folder).iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".toml").partition("-")[2]: path.read_text(encoding="utf-8") for path in paths}


@cache
def stock_fleets() -> list[Fleet]:
    return [fleet for text in _texts("fleets").values() for fleet in read_fleets(text)]


@cache
def stock_designs() -> dict[str, Design]:
    return {fold(ship.design.name): ship.design for fleet in stock_fleets() for ship in fleet.ships}


def stock_design(name: str) -> Design:
    return _found(stock_designs(), Unplaced.NOT_IN_STOCK, name)


def _found(by_name: dict[str, Design], missing: Unplaced, name: str) -> Design:
    demand(fold(name) in by_name, missing, name=name)
    return by_name[fold(name)]


@cache
def stock_scenarios() -> dict[str, Scenario]:
    return {key: read_scenario(text, stock_design) for key, text in _texts("scenarios").items()}


@cache
def stock_missions() -> dict[str, Scenario]:
    """Those to which players bring their own fleets."""
    return {key: read_scenario(text, stock_design) for key, text in _texts("missions").items()}


def stock_choices() -> dict[str, Scenario]:
    return stock_scenarios() | stock_missions()


def stock_scenario(name: str) -> Scenario:
    known = stock_choices()
    for key, scenario in known.items():
        if fold(name) in (key, fold(scenario.name)):
            return scenario
    raise InputError(Unplaced.NO_SCENARIO(name=name, known=list(known)))


@cache
def tutorial_scenario(choice: RuleChoice = DEFAULT_RULES, lesson: Lesson = "basics") -> Scenario:
    """Its decoy is there only where it can fool anyone."""
    written = read_scenario(_texts("tutorial")[lesson], stock_design)
    pieces = tuple(piece for piece in written.setup.pieces if choice.sensors or not piece.decoy)
    return replace(written, setup=replace(written.setup, pieces=pieces)).under(choice)


def known_designs(designs: Iterable[Design]) -> dict[str, Design]:
    """By folded name: the first of these with it, or else the stock one."""
    return stock_designs() | {fold(design.name): design for design in reversed(list(designs))}


def designs_before_stock(designs: Iterable[Design], missing: Unplaced) -> Callable[[str], Design]:
    """Finds a design by name. `missing` says where one that is not found was looked for."""
    return partial(_found, known_designs(designs), missing)


def whole_designs(text: str) -> list[Design]:
    """Of a fleet file that supplies another file's designs, where a ship that is only partly read must not stand in."""
    fleets = read_fleets(text, stock_designs())
    ships = [ship for fleet in fleets for ship in fleet.ships]
    refuse_first(reason for fleet in fleets for reason in fleet.left_out)
    for ship in ships:
        refuse_first(located(Place.SHIP(name=ship.title), Trait.UNUSABLE(cause=cause)) for cause in ship.obstacles)
    named = [replace(ship.design, name=ship.called) for ship in ships if ship.called]
    return [*(ship.design for ship in ships), *named]
