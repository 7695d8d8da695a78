"""One design from FullThrustFleetManager. Each field is read, is listed as harmless, or refuses the ship."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.geometry import divide_rounded
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.book_words import read_fittings
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.system import System
from rules.files import tool_names
from rules.files.design_file import read_ship
from rules.files.fields import Few, Table, convert, lacked, not_understood
from rules.files.imported import Imported
from rules.files.line_labels import ADVANCED_HULL_ROWS
from rules.files.reasons import Assumed, Foreign, Place, about
from rules.files.tool_names import ManagerSystem

_HARMLESS_IN_A_SYSTEM = ("uid", "type", "label", "name", "notes")
_USUAL = {"class": "1", "level": "1", "stages": "1", "load": "std", "range": "standard"}
_LATER_RULES = {"ftcd": "Cross Dimensions", "ftpc": "Project Continuum"}
_HARMLESS = (
    *("schema_version", "id", "faction", "type_label", "type_code", "allow_rule_breaking", "layout_hints"),
    *("notes", "modified"),
)


class _Group(msgspec.Struct):
    hangar: str = ""
    type: str = "standard"
    extras: Any = None
    swing: Any = None


class _Salvos(msgspec.Struct):
    magazine: str = ""
    salvos: Few[str] = []
    stages: int = 1


class _Setting(msgspec.Struct):
    pulser: str = ""
    mode: str = ""


class _Loadout(msgspec.Struct):
    fighters: Few[Table] = []
    magazines: Few[Table] = []
    pulsers: Few[Table] = []
    craft: Any = None
    gunboats: Any = None


class _Design(msgspec.Struct):
    tmf: int
    hull_boxes: int
    name: str | int = ""
    ruleset: str = "fb"
    race: str = "human"
    hull_kind: str = "warship"
    hull_rows: int = 4
    armour: int = 0
    armour_layers: list[int] = []
    thrust: int = 0
    ftl: bool = False
    streamlining: str = "none"
    drive_advanced: bool = False
    hull_advanced: bool = False
    ftl_advanced: bool = False
    stealth_hull: int = 0
    armour_regen: bool = False
    systems: Few[Table] = []
    default_loadout: Table = {}
    source: Table = {}
    """Its price, and which book or page it came from."""


class Fitted(NamedTuple):
    ship: Imported
    systems: dict[str, list[System]]
    """What each of the file's systems became, by its `uid`."""


Load = TypeVar("Load", bound=msgspec.Struct)


class _Fitter:
    """Gathers one ship's systems, and all that must be said of them."""

    def __init__(self, table: Table) -> None:
        self.entries: list[tuple[str, str]] = []
        """For each of our systems in order, the `uid` that it came from and our notation."""
        self.obstacles: list[Reason] = []
        self.assumed: list[Reason] = []
        self.notes: list[Reason] = []
        loadout = self._load(table, _Loadout)
        self._groups = [self._load(group, _Group) for group in loadout.fighters]
        self._loads = [self._load(salvos, _Salvos) for salvos in loadout.magazines]
        settings = [self._load(setting, _Setting) for setting in loadout.pulsers]
        self._modes = {setting.pulser: setting.mode for setting in settings}
        self.obstacles += lacked({"small craft": loadout.craft, "gunboats": loadout.gunboats})
        self.obstacles += lacked({"modified fighters": any(group.extras or group.swing for group in self._groups)})
        self.obstacles += lacked({"multi-stage salvos": any(load.stages > 1 for load in self._loads)})

    def _load(self, table: Table, kind: type[Load]) -> Load:
        self.obstacles += not_understood(table, kind.__struct_fields__, Place.PART(name="loadout"))
        with about(Place.PART(name="loadout")):
            return convert(table, kind)

    def fit(self, uid: str, *entries: str) -> None:
        for entry in map(str.strip, entries):
            try:
                demand([one.number for one in read_fittings(entry)] == [1], Foreign.NOT_ONE_SYSTEM, text=entry)
                self.entries.append((uid, entry))
            except InputError as error:
                self.obstacles.append(error.reason)

    def fit_all(self, tables: list[Table], rule_set: str) -> None:
        for number, table in enumerate(tables, 1):
            name = fold(str(table.get("type", "")))
            words = name[:40].replace("_", " ")
            form = tool_names.form_of(tool_names.MANAGER_FORMS.get(name, ()), table, rule_set)
            notation = form.notation if form else tool_names.MANAGER_SYSTEMS.get(name)
            if not notation:
                words = tool_names.OTHER_THAN_OURS.get(name, words)
                self.obstacles.append(Foreign.LACKED(name=words) if name else Foreign.BLANK_SYSTEM(field="type"))
                continue
            read = tool_names.MANAGER_FIELDS.get(name) or re.findall(r"{(\w+)}", notation)
            known = (*_HARMLESS_IN_A_SYSTEM, *read, *(form.fields if form else ()))
            self.obstacles += not_understood(table, known, Place.PART(name=words), _USUAL)
            with about(Place.NUMBERED(what="system", number=number)):
                system = convert(table, ManagerSystem)
            self._remark_on(name, system)
            self.fit(system.uid, *self._entries(notation, system))
        self.obstacles += [Foreign.NO_HANGAR(kind=group.type) for group in self._groups]

    def _remark_on(self, name: str, system: ManagerSystem) -> None:
        arcs = " ".join(system.arcs)
        if name in tool_names.MANAGER_AHEAD_ONLY and fold(arcs) not in ("", "f"):
            self.obstacles.append(Foreign.AHEAD_ONLY(name=name.replace("_", " "), arcs=arcs))
        if name == "heavy_missile" and set(fold(arcs).split()) - {"fp", "f", "fs"}:
            self.notes.append(Foreign.ARCS_IGNORED())
        if name == "age_penalty":
            self.notes.append(Foreign.AGED(mass=system.mass))
        for kind in self._held_in(system.uid, 1) if name in tool_names.MANAGER_GROWS else ():
            if kind == tool_names.MANAGER_GROWS[name]:
                self.notes.append(Foreign.GROWN_IN_BATTLE())
            else:
                self.obstacles.append(Foreign.NOT_GROWN(kind=kind))

    def _entries(self, notation: str, system: ManagerSystem) -> list[str]:
        if notation == "bay":
            return self._bays(system)
        if notation == "magazine":
            return self._magazines(system)
        worked_out = {
            "arcs": " ".join(system.arcs),
            "load": "" if fold(system.load) == "std" else system.load,
            "mode": self._modes.get(system.uid, ""),
            "room_for_capacity": divide_rounded(3 * system.capacity, 2),
            "room_for_mass": divide_rounded(3 * system.mass, 2),
        }
        entry = notation.format_map(msgspec.to_builtins(system) | worked_out)
        return [entry] * (system.level if notation == "screen" else 1)

    def _held_in(self, uid: str, places: int) -> list[str]:
        """The types of the groups there, which then need no other place."""
        held = [group for group in self._groups if group.hangar == uid][:places]
        for group in held:
            self._groups.remove(group)
        return [fold(group.type).replace("_", "") for group in held]

    def _bays(self, hangar: ManagerSystem) -> list[str]:
        kinds = self._held_in(hangar.uid, hangar.bays)
        known = list(FIGHTER_TYPES)
        self.obstacles += [Foreign.GROUP_TYPE(kind=kind, known=known) for kind in kinds if kind not in known]
        manned = [f"bay {kind}" for kind in kinds if kind in known]
        return manned + ["bay"] * (hangar.bays - len(manned))

    def _magazines(self, magazine: ManagerSystem) -> list[str]:
        """Its capacity is a mass. Ours hold one kind of salvo, so a mixed load makes two."""
        mass = magazine.capacity
        loaded = [fold(salvo) for load in self._loads if load.magazine == magazine.uid for salvo in load.salvos]
        self._loads = [load for load in self._loads if load.magazine != magazine.uid]
        self.obstacles += [Foreign.LACKED(name=f"{salvo} salvos") for salvo in loaded if salvo not in ("std", "er")]
        extended = loaded.count("er")
        if 2 * len(loaded) + extended > mass:
            self.obstacles.append(Foreign.MAGAZINE_OVERFULL(mass=mass))
            return []
        standard, spare = divmod(mass - 3 * extended, 2)
        if spare and standard and not loaded:
            standard, extended, spare = standard - 1, 1, 0
            self.assumed.append(Assumed.ONE_ER_SALVO(mass=mass))
        if loaded and standard + extended != len(loaded):
            self.assumed.append(Assumed.MORE_SALVOS(number=standard + extended - len(loaded), mass=mass))
        if spare:
            self.assumed.append(Assumed.SMALLER_MAGAZINE(mass=mass))
        entries = [f"magazine {salvos} {kind}" for salvos, kind in ((standard, ""), (extended, "er")) if salvos]
        if not entries:
            self.obstacles.append(Foreign.MAGAZINE_TOO_SMALL(mass=mass))
        return entries


def read_fitted(table: Table, loadout: Table | None = None) -> Fitted:
    """`loadout` is a ship's own, in place of its design's."""
    rules = fold(str(table.get("ruleset", "fb")))
    demand(rules != "ft2", Foreign.SECOND_EDITION)
    unread = not_understood(table, (*_Design.__struct_fields__, *_HARMLESS))
    design = convert(table, _Design)
    price = convert(design.source.get("npv_book", 0), int, "npv_book")
    race = fold(design.race).replace("'", "").replace("_", "")
    fitter = _Fitter(design.default_loadout if loadout is None else loadout)
    if design.ftl:
        fitter.fit("", "ftl")
    if fold(design.streamlining) not in ("", "none"):
        fitter.fit("", f"streamlining {fold(design.streamlining)}")
    fitter.fit("", *tool_names.MANAGER_RACES.get(race, ()))
    fitter.fit_all(design.systems, rules)
    ours = {
        "name": design.name or "Unnamed",
        "mass": design.tmf,
        "hull": design.hull_boxes,
        "rows": ADVANCED_HULL_ROWS if design.hull_advanced else design.hull_rows,
        "armour": design.armour_layers if any(design.armour_layers) else design.armour,
        "thrust": design.thrust,
        "advanced": design.drive_advanced or race == "kravak",
        "systems": [entry for _, entry in fitter.entries],
    }
    ship = read_ship(ours).hindered(*_obstacles(design, rules, race), *unread, *fitter.obstacles)
    if rules in _LATER_RULES:
        fitter.notes.append(Foreign.LATER_RULES(rules=_LATER_RULES[rules]))
    systems: dict[str, list[System]] = {}
    for (uid, _), system in zip(fitter.entries, ship.design.systems, strict=True):
        systems.setdefault(uid, []).append(system)
    ship = replace(ship, assumed=(*ship.assumed, *fitter.assumed), notes=tuple(dict.fromkeys(fitter.notes)))
    return Fitted(replace(ship, stated_points=price, foreign=True), systems)


def _obstacles(design: _Design, rules: str, race: str) -> Iterator[Reason]:
    yield from lacked({"advanced FTL": design.ftl_advanced and design.ftl})
    if design.stealth_hull:
        yield Foreign.MASSLESS_STEALTH()
    yield from lacked({"regenerative armour": design.armour_regen})
    if fold(design.hull_kind) not in ("warship", "merchant"):
        yield Foreign.LACKED(name=f"{design.hull_kind} hull")
    if rules != "fb" and rules not in _LATER_RULES:
        yield Foreign.UNREAD_FIELD(field="ruleset", value=design.ruleset)
    if race not in tool_names.MANAGER_RACES:
        yield Foreign.UNREAD_FIELD(field="race", value=design.race)
    layered = sum(design.armour_layers)
    if layered and design.armour not in (0, layered):
        yield Foreign.ARMOUR_DIFFERS(total=design.armour, layered=layered)
