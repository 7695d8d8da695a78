"""The catalogue, as the designer offers it and as it fires."""

from bot.display.text.reasons import worded
from rules.designs.catalogue import CATALOGUE
from rules.designs.notation import example_of, read_entry, write_systems
from rules.designs.pricing import bill, problems
from rules.designs.weapon import BeamDice, Shot
from rules.files.design_file import read_design


def _prices(kind, entry):
    offered = (entry.title, entry.shelf, example_of(kind), entry.first_amount, entry.default, entry.variants)
    yield f"{offered} {list(entry.classes)} {list(entry.amounts[:1])} {list(entry.amounts[-1:])}"
    for mass in (9, 55, 240):
        design = read_design({"name": "Kite", "mass": mass, "hull": 3, "thrust": 2, "systems": [example_of(kind)]})
        faults = [worded(problem) for problem in problems(design)]
        yield f"{write_systems(design.systems)} on {mass}: {tuple(bill(design)[-1])} {faults}"


def _shots(kind, entry):
    _, system = read_entry(example_of(kind))
    if defence := entry.defence(system):
        for threat in ("salvo", "missile", "plasma", "group"):
            yield f"{kind} at a {threat}: {[defence.kills(threat, (face,), 0) for face in range(1, 7)]}"
    if weapon := entry.weapon:
        system = weapon.loaded(system, 4, False) if weapon.loaded else system
        for band in range(weapon.bands(system)):
            for screen in range(3):
                effects = _effects(weapon.effect, Shot(system, band, screen))
                yield f"{kind} to {(band + 1) * weapon.band_length(system)}, screen {screen}: {effects}"


def _effects(effect, shot):
    if isinstance(effect, BeamDice):
        return effect.number(shot), effect.screen(shot), effect.rerolls(shot)
    by_face = [effect(shot, lambda _, face=face: face) for face in range(1, 7)]
    return [([(hit.kind, hit.amount, hit.depth) for hit in one.hits], one.knocks_out) for one in by_face]


def catalogue(part):
    for kind in sorted(CATALOGUE):
        yield from (_prices if part == "prices" else _shots)(kind, CATALOGUE[kind])
