"""Designs as they are posted, a line for each figure and each system: finds where each ship starts."""

from collections import Counter
from itertools import islice, pairwise

from msgspec.structs import replace

from rules.basics.errors import demand
from rules.basics.text import fold
from rules.designs.book_words import names_a_system
from rules.files.class_list import ClassLine, Known, class_and_names, counted, fleet_listed, read_class_lines
from rules.files.imported import MAX_SHIPS, Fleet, check_ship_count, read_each
from rules.files.line_labels import FIELDS
from rules.files.reasons import Typed
from rules.files.statements import COMMENT, GAP, SYSTEM, UNKNOWN, Statement, statements
from rules.files.typed_ship import mass_in, named, read_typed_ship, title_name

MAX_STATEMENTS, MAX_CHARACTERS = 20_000, 250_000


def read_lines(text: str, known: Known) -> Fleet:
    said = list(islice(statements(text[:MAX_CHARACTERS]), MAX_STATEMENTS + 1))
    fits = len(said) <= MAX_STATEMENTS and len(text) <= MAX_CHARACTERS
    demand(fits, Typed.TOO_LONG, lines=MAX_STATEMENTS, characters=MAX_CHARACTERS)
    masses = _masses(said)
    if not masses:
        demand(all(one.kind not in ("hull", "thrust") for one in said), Typed.NO_MASS)
        return read_class_lines(text, known)
    check_ship_count(len(masses))
    for place in masses:
        if _is_titled_like_a_system(said, place):
            said[place - 1] = Statement(UNKNOWN, said[place - 1].text)
    by_class = _take_classes(said, known)
    name = _take_fleet_name(said, masses, bool(by_class))
    demand(len(masses) == 1 or all(one.kind != SYSTEM for one in said[: masses[0]]), Typed.WHOSE_SYSTEM)
    cuts = [0, *(_start(said, *pair) for pair in pairwise(masses)), len(said)]
    return _fleet(name, [said[start:end] for start, end in pairwise(cuts)], by_class, known)


def _gives_a_mass(one: Statement) -> bool:
    return one.kind == "mass" or mass_in(one) is not None


def _masses(said: list[Statement]) -> list[int]:
    """The place of each ship's mass. A total, or a data panel's second mention of it, starts no new ship."""
    given = [place for place, one in enumerate(said) if _gives_a_mass(one)]
    given = [place for place in given if "total" not in fold(said[place].text)] or given
    hulls = [any(one.kind == "hull" for one in said[start:end]) for start, end in pairwise([*given, len(said)])]
    masses, kinds, has_hull = [], set[str](), False
    for place, hull_follows in zip(given, hulls, strict=True):
        if not kinds or said[place].kind in kinds or (has_hull and hull_follows):
            masses.append(place)
            kinds, has_hull = set(), False
        kinds.add(said[place].kind)
        has_hull |= hull_follows
    return masses


def _take_classes(said: list[Statement], known: Known) -> list[ClassLine]:
    """Lines such as `2x Lancer`, for a known design or one in this text. A title that has a count stays, without it."""
    filled = [place for place, one in enumerate(said) if one.kind != GAP]
    unknown = {place: counted(said[place].text) for place in filled if said[place].kind == UNKNOWN}
    counts = {place: entry for place, entry in unknown.items() if entry}
    if len(counts) > MAX_SHIPS:
        return []
    titles = {place for place, following in pairwise(filled) if _is_title(said, place, following)}
    described = {fold(title_name(said[place].text)) for place in titles - counts.keys()}
    described |= {fold(one.value) for one in said if one.kind == "name"}
    taken = []
    for place, entry in counts.items():
        if place in titles and not names_a_system(entry.words):
            said[place] = Statement(UNKNOWN, entry.words)
            taken.append(entry._replace(words=title_name(entry.words)))
        elif fold(entry.words) in described or class_and_names(entry.words, known):
            said[place] = Statement(GAP, "")
            taken.append(entry)
    return taken


def _is_title(said: list[Statement], place: int, following: int) -> bool:
    """It stands right above a ship's figures, or has a blank line on both sides."""
    if said[place].kind != UNKNOWN or said[following].kind not in ("mass", "displacement", "class"):
        return False
    return following == place + 1 or not place or said[place - 1].kind == GAP


def _take_fleet_name(said: list[Statement], masses: list[int], lists_classes: bool) -> str:
    name = next((one.value for one in said[: masses[0]] if fold(one.text).startswith("fleet:")), "")
    head = [one for one in said[: masses[0]] if one.kind in (UNKNOWN, COMMENT, "name")]
    if not name and (len(masses) > 1 or lists_classes) and len(head) > 1 and head[0].kind != "name":
        said[said.index(head[0])] = Statement(GAP, "")
        return head[0].text.rstrip(":")
    return name


def _fleet(name: str, described: list[list[Statement]], by_class: list[ClassLine], known: Known) -> Fleet:
    """A design that the text both describes and counts is there as often as it is counted."""
    names = [fold(named(said)[0]) for said in described]
    numbers = Counter[str]()
    for entry in by_class:
        numbers[fold(entry.words)] += entry.number
    counts = [numbers.get(one, 1) for one in names]
    others = [entry for entry in by_class if fold(entry.words) not in names]
    check_ship_count(sum(counts) + sum(entry.number for entry in others))
    fleet = read_each(name, described, read_typed_ship, counts)
    more = fleet_listed("", others, known)
    return replace(fleet, ships=fleet.ships + more.ships, left_out=fleet.left_out + more.left_out)


def _is_titled_like_a_system(said: list[Statement], mass: int) -> bool:
    """A ship may be called Needle or Shield."""
    kinds = [one.kind for one in said[max(mass - 2, 0) : mass]]
    return kinds in ([SYSTEM], [GAP, SYSTEM]) and said[mass - 1].text.isalpha()


def _start(said: list[Statement], last_mass: int, mass: int) -> int:
    """Where the ship with that mass begins: at its name, or else after the last ship's systems or a blank line."""
    last_mass = max(place for place in range(last_mass, mass) if _gives_a_mass(said[place]))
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
