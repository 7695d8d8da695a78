"""One ship from its typed statements, with what they leave unsaid."""

import re

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.designs.biology import generators
from rules.designs.book_words import read_fittings
from rules.designs.catalogue import percent
from rules.designs.design import Design
from rules.files.design_file import ROWS_AS_DESIGNED, read_ship, ship_label
from rules.files.imported import WHAT_TO_SEND, Imported
from rules.files.sheet import Sheet
from rules.files.statements import COMMENT, GAP, UNKNOWN, Statement


def title_name(text: str) -> str:
    return re.split(r"(?<=\w)[ -]class\b", text, maxsplit=1, flags=re.IGNORECASE)[0].strip("\"“”'[]: ")


def named(said: list[Statement]) -> tuple[str, list[Statement], list[str]]:
    """Its name, the statements after its title, and what else stood above them."""
    first = next(place for place, one in enumerate(said) if one.kind not in (UNKNOWN, COMMENT, GAP))
    above = sorted(
        (one for one in said[:first] if one.text), key=lambda one: (one.kind == COMMENT, one.text[-1] in ":.!?")
    )
    name = next((one.value.strip('"“”') for one in said if one.kind == "name" and one.value), "")
    if not name and above:
        name = title_name(above.pop(0).text)
    name = name or next((title_name(one.value) for one in said if one.kind == "class"), "")
    assumed = [f'"{one.text[:60]}" is only a remark' for one in above if one.kind == UNKNOWN]
    return name or "Unnamed", said[first:], assumed


def read_typed_ship(said: list[Statement], number: int) -> Imported:
    name, said, assumed = named(said)
    where, sheet = ship_label({"name": name}, number), Sheet()
    try:
        for one in said:
            sheet.take(one)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    figures = sheet.figures
    if "hull" not in figures and figures.keys() >= {"mass", "hull percentage"}:
        figures["hull"] = percent(figures["mass"], figures["hull percentage"])
        assumed.append(f"hull {figures['hull']}, which is {figures['hull percentage']}% of its mass")
    if "power" in figures:
        sheet.systems.insert(0, f"generator {figures['power']}")
    kinds = {fitting.kind for system in sheet.systems for fitting in read_fittings(system)}
    if "generator" in kinds:
        figures.setdefault("thrust", 0)
        sheet.systems += ["drivenode"] if sheet.has_unrated_drive and "drivenode" not in kinds else []
    if missing := [figure for figure in ("mass", "hull", "thrust") if figure not in figures]:
        unread = "".join(f"; {reason}" for reason in sheet.unread[:3])
        raise InputError(f"{where}: no line gives its {listed(missing, 'or')}{unread}. {WHAT_TO_SEND}")
    table: dict[str, int] = {
        figure: figures[figure] for figure in ("mass", "hull", "thrust", "points") if figure in figures
    }
    table["rows"] = figures.get("number of hull rows", ROWS_AS_DESIGNED)
    armour = sheet.layers or figures.get("armour", 0)
    ship = read_ship(
        {**table, "name": name, "armour": armour, "advanced": sheet.advanced, "systems": sheet.systems}, where
    )
    return replace(
        ship,
        obstacles=tuple(dict.fromkeys((*ship.obstacles, *sheet.unread, *_power_obstacles(sheet, ship.design)))),
        assumed=(*ship.assumed, *assumed, *_unsaid(said, sheet, ship.design)),
    )


def _power_obstacles(sheet: Sheet, design: Design) -> list[str]:
    if len(design.fitted("generator")) > 1 and "power" in sheet.figures:
        return ["gives its power and also lists generators; keep one or the other"]
    ours = list(generators(design).values())
    if sheet.generators and sorted(sheet.generators) != ours:
        return [f"shares its power unevenly; its four generators would be {'/'.join(map(str, ours))}"]
    return []


def _unsaid(said: list[Statement], sheet: Sheet, design: Design) -> list[str]:
    words = " ".join(fold(one.text) for one in said)
    lacks_drive_node = design.bioship and not design.has_drive
    assumptions = {
        "its armour is listed from the innermost layer out": sheet.layers,
        "no FTL drive, as none is listed": not re.search("ftl|jump|hyperdrive", words),
        "no drive node, as none is listed, so it cannot move": lacks_drive_node,
        'an ordinary drive; an advanced one is written like "Thrust: 6A"': design.fitted("kgun")
        and not design.advanced,
        'a bay is empty unless a line such as "2 standard fighter groups" fills it': any(
            bay.kind == "bay" and not bay.variant for bay in design.fitted("bay")
        ),
    }
    return [assumption for assumption, holds in assumptions.items() if holds]
