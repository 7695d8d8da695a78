"""Designs as they are posted: a name, then a line for each figure and each system."""

import re
from itertools import islice, pairwise

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.designs import pricing
from rules.designs.catalogue import percent
from rules.files.design_file import read_ship, ship_label
from rules.files.imported import WHAT_TO_SEND, Fleet, Imported, check_ship_count
from rules.files.line_labels import FIELDS
from rules.files.sheet import Sheet
from rules.files.statements import COMMENT, GAP, SYSTEM, UNKNOWN, Statement, statements

MAX_STATEMENTS, MAX_CHARACTERS = 20_000, 250_000


def read_lines(text: str) -> Fleet:
    said = list(islice(statements(text[:MAX_CHARACTERS]), MAX_STATEMENTS + 1))
    if len(said) > MAX_STATEMENTS or len(text) > MAX_CHARACTERS:
        raise InputError(f"a list has at most {MAX_STATEMENTS:,} lines and {MAX_CHARACTERS:,} characters")
    masses = _masses(said)
    for place in masses:
        if _is_titled_like_a_system(said, place):
            said[place - 1] = Statement(UNKNOWN, said[place - 1].text)
    if not masses:
        raise InputError(f'no line gives a mass, as "Mass: 30" would. {WHAT_TO_SEND}')
    check_ship_count(len(masses))
    name = next((one.value for one in said[: masses[0]] if fold(one.text).startswith("fleet:")), "")
    if len(masses) > 1:
        if any(one.kind == SYSTEM for one in said[: masses[0]]):
            raise InputError("it is unclear which ship a system belongs to; start each with its name and mass")
        head = [one for one in said[: masses[0]] if one.kind in (UNKNOWN, COMMENT, "name")]
        if not name and len(head) > 1 and head[0].kind != "name":
            name = head[0].text.rstrip(":")
            said[said.index(head[0])] = Statement(GAP, "")
    cuts = [0, *(_start(said, *pair) for pair in pairwise(masses)), len(said)]
    return Fleet(name, [_ship(said[start:end], number) for number, (start, end) in enumerate(pairwise(cuts), 1)])


def _masses(said: list[Statement]) -> list[int]:
    """The place of each ship's mass. A total under a ship that has given its mass starts no new one."""
    masses = [place for place, one in enumerate(said) if one.kind == "mass"]
    return [place for place in masses if "total" not in fold(said[place].text)] or masses


def _is_titled_like_a_system(said: list[Statement], mass: int) -> bool:
    """A ship may be called Needle or Shield."""
    kinds = [one.kind for one in said[max(mass - 2, 0) : mass]]
    return kinds in ([SYSTEM], [GAP, SYSTEM]) and said[mass - 1].text.isalpha()


def _start(said: list[Statement], last_mass: int, mass: int) -> int:
    """Where the ship with that mass begins: at its name, or else after the last ship's systems or a blank line."""
    place = mass
    while place > last_mass + 1 and said[place - 1].kind in FIELDS:
        place -= 1
        if said[place].kind == "name":
            return place
    if place == last_mass + 1:
        return mass
    if said[place - 1].kind in (UNKNOWN, COMMENT):
        return place - 1
    stands_apart = [one.kind for one in said[place - 3 : place]] in ([GAP, UNKNOWN, GAP], [GAP, COMMENT, GAP])
    return place - 2 if stands_apart else place


def _title(text: str) -> str:
    return re.split(r"(?<=\w)[ -]class\b", text, maxsplit=1, flags=re.IGNORECASE)[0].strip("\"“”'[]: ")


def _named(said: list[Statement]) -> tuple[str, list[Statement], list[str]]:
    """Its name, the statements after its title, and what else stood above them."""
    first = next(place for place, one in enumerate(said) if one.kind not in (UNKNOWN, COMMENT, GAP))
    above = sorted(
        (one for one in said[:first] if one.text), key=lambda one: (one.kind == COMMENT, one.text[-1] in ":.!?")
    )
    name = next((one.value.strip('"“”') for one in said if one.kind == "name" and one.value), "")
    if not name and above:
        name = _title(above.pop(0).text)
    name = name or next((_title(one.value) for one in said if one.kind == "class"), "")
    assumed = [f'"{one.text[:60]}" is only a remark' for one in above if one.kind == UNKNOWN]
    return name or "Unnamed", said[first:], assumed


def _ship(said: list[Statement], number: int) -> Imported:
    name, said, assumed = _named(said)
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
    if missing := [figure for figure in ("mass", "hull", "thrust") if figure not in figures]:
        unread = "".join(f"; {reason}" for reason in sheet.unread[:3])
        raise InputError(f"{where}: no line gives its {listed(missing, 'or')}{unread}. {WHAT_TO_SEND}")
    table = {figure: figures[figure] for figure in ("mass", "hull", "thrust")}
    armour = sheet.layers or figures.get("armour", 0)
    ship = read_ship(
        {**table, "name": name, "armour": armour, "advanced": sheet.advanced, "systems": sheet.systems}, where
    )
    if sheet.layers:
        assumed.append("its armour is listed from the innermost layer out")
    if not any(re.search("ftl|jump|hyperdrive", fold(one.text)) for one in said):
        assumed.append("no FTL drive, as none is listed")
    if any(not bay.variant for bay in ship.design.fitted("bay")):
        assumed.append('a bay is empty unless a line such as "2 standard fighter groups" fills it')
    if not sheet.unread and figures.get("points") not in (None, price := pricing.points(ship.design)):
        assumed.append(f"our price of {price} points, not the {figures['points']} that it states")
    return replace(ship, obstacles=tuple(dict.fromkeys(sheet.unread)), assumed=(*ship.assumed, *assumed))
