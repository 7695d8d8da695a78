"""FullThrustFleetManager's systems and loadouts, in our notation."""

from typing import Annotated, Any, TypeVar

import msgspec

from rules.basics.errors import InputError
from rules.basics.geometry import divide_rounded
from rules.basics.text import count, fold
from rules.designs.book_words import read_fittings
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.notation import MAX_BAYS, MAX_SYSTEMS
from rules.files.document import convert
from rules.files.field_faults import MISSILES_HAVE_NO_ARCS, lacking, not_understood, strange_fighters

_Short = msgspec.Meta(max_length=MAX_SYSTEMS)

_TYPES = {
    **{same: same for same in ("pds", "adfc", "scattergun", "minesweeper", "ortillery", "ecm", "spicule", "cortex")},
    **dict.fromkeys(("cloak", "cloaking_device", "cloaking_field"), "cloak"),
    **dict.fromkeys(("superior_sensors", "compact_superior_sensors"), "superior"),
    **dict.fromkeys(("hold", "troop_berthing", "passenger_berthing", "age_penalty"), "cargo {mass}"),
    **dict.fromkeys(("plasma_bolt", "plasma_bolt_launcher"), "plasma-{class} {arcs}"),
    "fire_control": "fc",
    "beam": "beam-{class} {arcs}",
    "kgun": "kgun-{class} {arcs}",
    "pulse_torpedo": "torpedo {arcs}",
    "needle_beam": "needle {arcs}",
    "submunition": "subpack {arcs}",
    "mkp": "mkp {arcs}",
    "sm_launcher": "sml {arcs}",
    "sm_rack": "smr {load} {arcs}",
    "mt_missile": "missile",
    "minelayer": "minelayer {mines}",
    "tug_drive": "tug {tow_mass}",
    "reflex_field": "reflex",
    "vapour_shroud": "shroud",
    "enhanced_sensors": "enhanced",
    "area_ecm": "areaecm",
    "weasel_cruiser": "weasel 90",
    "weasel_capital": "weasel 140",
    "power_generator": "generator {capacity}",
    "stinger": "stinger {arcs}",
    "pod_launcher": "pod {arcs}",
    "screen_node": "screennode",
}
"""Those that become one system each, by the fields in braces."""
_WORKED_OUT = {
    "hangar": ("bays",),
    "drone_womb": (),
    "sm_magazine": ("capacity", "feeds"),
    "screen": ("level",),
    "pulser": ("arcs",),
    "tender_bay": ("capacity",),
    "boat_bay": ("mass",),
    "nova_cannon": ("arcs",),
    "wave_gun": ("arcs",),
    "heavy_missile": ("arcs",),
}
"""The others, with the fields that each reads."""
_HARMLESS = ("uid", "type", "label", "name", "notes")
_USUAL = {"class": 1, "level": 1, "stages": 1, "load": "std", "range": "standard"}


class _System(msgspec.Struct):
    type: str
    uid: str = ""
    size: int = msgspec.field(default=1, name="class")
    arcs: Annotated[list[str], _Short] = []
    level: Annotated[int, msgspec.Meta(ge=1, le=MAX_SYSTEMS)] = 1
    bays: Annotated[int, msgspec.Meta(ge=1, le=MAX_BAYS)] = 1
    capacity: int = 0
    mass: int = 0
    load: str = "std"
    mines: int = 0
    tow_mass: int = 0


class _Group(msgspec.Struct):
    hangar: str = ""
    type: str = "standard"
    extras: Any = None
    swing: Any = None


class _Salvos(msgspec.Struct):
    magazine: str = ""
    salvos: Annotated[list[str], _Short] = []
    stages: int = 1


class _Setting(msgspec.Struct):
    pulser: str = ""
    mode: str = ""


class _Loadout(msgspec.Struct):
    fighters: Annotated[list[dict[str, Any]], _Short] = []
    magazines: Annotated[list[dict[str, Any]], _Short] = []
    pulsers: Annotated[list[dict[str, Any]], _Short] = []
    craft: Any = None
    gunboats: Any = None


Load = TypeVar("Load", _Group, _Salvos, _Setting, _Loadout)


class Fitter:
    """Gathers one ship's systems, and all that must be said of them."""

    def __init__(self, table: dict[str, Any], where: str) -> None:
        self.entries: list[tuple[str, str]] = []
        """For each of our systems in order, the `uid` that it came from and our notation."""
        self.obstacles: list[str] = []
        self.assumed: list[str] = []
        self.notes: list[str] = []
        self._where = where
        loadout = self._load(table, _Loadout)
        self._groups = [self._load(group, _Group) for group in loadout.fighters]
        loads = [self._load(salvos, _Salvos) for salvos in loadout.magazines]
        self._salvos: dict[str, list[str]] = {}
        for load in loads:
            self._salvos.setdefault(load.magazine, []).extend(map(fold, load.salvos))
        settings = [self._load(setting, _Setting) for setting in loadout.pulsers]
        self._modes = {setting.pulser: setting.mode for setting in settings}
        later = {
            "small craft": loadout.craft,
            "gunboats": loadout.gunboats,
            "modified fighters": any(group.extras or group.swing for group in self._groups),
            "multi-stage salvos": any(load.stages > 1 for load in loads),
        }
        self.obstacles += [lacking(what) for what, present in later.items() if present]

    def _load(self, table: dict[str, Any], kind: type[Load]) -> Load:
        self.obstacles += not_understood(table, kind.__struct_fields__, holder="its loadout")
        return convert(table, kind, f"{self._where}, in its loadout")

    def fit(self, uid: str, *entries: str) -> None:
        for entry in map(str.strip, entries):
            try:
                numbers = [fitting.number for fitting in read_fittings(entry)]
            except InputError as error:
                self.obstacles.append(str(error))
                continue
            if numbers == [1]:
                self.entries.append((uid, entry))
            else:
                self.obstacles.append(f'"{entry[:60]}" is not one system')

    def fit_all(self, tables: list[dict[str, Any]]) -> None:
        for number, table in enumerate(tables, 1):
            name = fold(str(table.get("type", "")))
            words = name[:40].replace("_", " ")
            if name not in _TYPES and name not in _WORKED_OUT:
                self.obstacles.append(lacking(f'"{words}"') if name else "has a system with no type")
                continue
            self.obstacles += not_understood(table, _fields_of(name, table), _USUAL, f"its {words}")
            system = convert(table, _System, f"{self._where}, in system {number}")
            self.fit(system.uid, *self._entries(name, system))
        self.obstacles += [f"has {group.type[:40]} fighters with no hangar" for group in self._groups]

    def _entries(self, name: str, system: _System) -> list[str]:
        arcs = " ".join(system.arcs)
        match name:
            case "hangar":
                return self._bays(system)
            case "drone_womb":
                return self._womb(system)
            case "sm_magazine":
                return self._magazines(system)
            case "screen":
                return ["screen"] * system.level
            case "pulser":
                return [f"pulser {self._modes.get(system.uid, '')} {arcs}"]
            case "tender_bay":
                return [f"tender {divide_rounded(3 * system.capacity, 2)}"]
            case "boat_bay":
                return [f"cargo {divide_rounded(3 * system.mass, 2)}"]
            case "nova_cannon" | "wave_gun":
                if fold(arcs) not in ("", "f"):
                    self.obstacles.append(f"has a {name.replace('_', ' ')} facing {arcs[:40]}; one fires only ahead")
                return [name.partition("_")[0]]
            case "heavy_missile":
                if set(fold(arcs).split()) - {"fp", "f", "fs"}:
                    self.notes.append(MISSILES_HAVE_NO_ARCS)
                return ["missile"]
            case "age_penalty":
                self.notes.append(f"has lost {system.mass} mass to age, which is shown as cargo and costs nothing")
        load = "" if fold(system.load) == "std" else system.load
        return [_TYPES[name].format_map(msgspec.to_builtins(system) | {"arcs": arcs, "load": load})]

    def _aboard(self, uid: str, places: int) -> list[str]:
        """The types of the groups there, which then need no other place."""
        aboard = [group for group in self._groups if group.hangar == uid][:places]
        for group in aboard:
            self._groups.remove(group)
        return [fold(group.type).replace("_", "") for group in aboard]

    def _bays(self, hangar: _System) -> list[str]:
        kinds = self._aboard(hangar.uid, hangar.bays)
        self.obstacles += [strange_fighters(kind) for kind in kinds if kind not in FIGHTER_TYPES]
        manned = [f"bay {kind}" for kind in kinds if kind in FIGHTER_TYPES]
        return manned + ["bay"] * (hangar.bays - len(manned))

    def _womb(self, womb: _System) -> list[str]:
        for kind in self._aboard(womb.uid, 1):
            if kind == "drone":
                self.notes.append("starts with its wombs empty, and grows its drones in battle")
            else:
                self.obstacles.append(f"has {kind[:40]} fighters in a womb, which holds only drones")
        return ["womb"]

    def _magazines(self, magazine: _System) -> list[str]:
        """Its capacity is a mass. Ours hold one kind of salvo, so a mixed load makes two."""
        mass = magazine.capacity
        loaded = self._salvos.pop(magazine.uid, [])
        self.obstacles += [lacking(f'"{salvo[:40]}" salvos') for salvo in loaded if salvo not in ("std", "er")]
        extended = loaded.count("er")
        if 2 * len(loaded) + extended > mass:
            self.obstacles.append(f"has more salvos than fit its magazine of mass {mass}")
            return []
        standard, spare = divmod(mass - 3 * extended, 2)
        if spare and standard and not loaded:
            standard, extended, spare = standard - 1, 1, 0
            self.assumed.append(f"one ER salvo, to fill a magazine of mass {mass}")
        if loaded and (added := standard + extended - len(loaded)):
            self.assumed.append(f"{count(added, 'more standard salvo')}, to fill a magazine of mass {mass}")
        if spare:
            self.assumed.append(f"the magazine of mass {mass} is 1 smaller, as no salvo fits the rest")
        entries = [f"magazine {salvos} {kind}" for salvos, kind in ((standard, ""), (extended, "er")) if salvos]
        if not entries:
            self.obstacles.append(f"has a magazine of mass {mass}, which holds no salvo")
        return entries


def _fields_of(name: str, table: dict[str, Any]) -> list[str]:
    read = _WORKED_OUT.get(name) or [key for key in table if f"{{{key}}}" in _TYPES.get(name, "")]
    # A hold's kind is only what it carries.
    return [*_HARMLESS, *read, *(["kind"] if name == "hold" else [])]
