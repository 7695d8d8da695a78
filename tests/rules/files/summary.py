"""All that a reader made of a text, on one line."""

from bot.display.text.reasons import worded
from rules.designs.notation import write_systems
from rules.files.design_file import wear_lines
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_designs


def _remarks(**reasons):
    return [f"[{kind}: {worded(reason)}]" for kind, some in reasons.items() for reason in some]


def ship_words(ship):
    """Its name, mass/hull/thrust, and whatever else it has."""
    design = ship.design
    parts = [design.name, ship.called and f'"{ship.called}"']
    if design.as_new != stock_designs().get(design.name.lower()):
        parts += [
            f"{design.mass}/{design.hull}/{design.thrust}{'a' * design.advanced}",
            design.armour and f"armour {list(design.armour)}",
            ", ".join(write_systems(design.systems)),
        ]
    remarks = _remarks(unusable=ship.obstacles, assumed=ship.assumed, differs=ship.differences)
    return " ".join(filter(None, [*parts, *wear_lines(design.wear), *remarks]))


def summary(text):
    parts = []
    for fleet in read_fleets(text, stock_designs()):
        ships = " | ".join(map(ship_words, fleet.ships))
        parts += [fleet.name and f"{fleet.name}:", ships, *_remarks(without=fleet.left_out, note=fleet.notes)]
    return " ".join(filter(None, parts))
