"""What other tools call our systems. Each is given in our notation, with the tool's fields in braces."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

import msgspec

from rules.basics.text import fold
from rules.designs.notation import MAX_BAYS, MAX_SYSTEMS
from rules.files.fields import Few, is_neutral


class ToolForm(NamedTuple):
    """What a tool's system is here, when its fields have certain values."""

    notation: str
    fields: Mapping[str, tuple[str, ...]] = {}
    """With the values that each may have. An empty one stands for false, and for a field that is left out."""
    rule_sets: tuple[str, ...] = ()
    """Where its name means that in only some of the tool's."""


def form_of(forms: Iterable[ToolForm], table: Mapping[str, object], rule_set: str = "") -> ToolForm | None:
    said = {key: fold(str(value)) for key, value in table.items() if not is_neutral(value)}
    in_force = (form for form in forms if not form.rule_sets or rule_set in form.rule_sets)
    return next((form for form in in_force if all(said.get(key, "") in form.fields[key] for key in form.fields)), None)


HEAVIER_HERE = ("enhanced", "superior", "ecm", "areaecm", "stealth", "cloak", "weasel")

BUILDER_SYSTEMS = {
    **{same: same for same in ("ftl", "adfc", "minesweeper", "ortillery", "pds", "scattergun", "shroud", "reflex")},
    **dict.fromkeys(("cloakdevice", "cloakfield"), "cloak"),
    "firecontrol": "fc",
    "spinalnova": "nova",
    "spinalwave": "wave",
    "missile": "missile",
    "submunition": "subpack {arcs}",
    "torpedopulse": "torpedo {arcs}",
    "salvolauncher": "sml {arcs}",
    "mkp": "mkp {arcs}",
    "beam": "beam-{class} {arcs}",
    "kgun": "kgun-{class} {arcs}",
    "pbl": "plasma-{class} {arcs}",
    "screen": "{level}x screen",
    "minelayer": "minelayer {capacity:g}",
}
"""ftShipBuilder's."""
_PULSER_RANGES = {"": "m", "undefined": "m", "long": "l", "medium": "m", "short": "c"}
BUILDER_BAY_RATIOS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
BUILDER_CHOICES = {
    "sensors": ("advanced", {"false": "enhanced", "true": "superior"}),
    "ecm": ("area", {"false": "ecm", "true": "areaecm"}),
    "magazine": ("modifier", dict.fromkeys(("", "er"), "magazine {capacity:g} {modifier}")),
    "salvo": ("modifier", dict.fromkeys(("", "er"), "smr {modifier} {arcs}")),
    "decoy": ("type", {"": "weasel 90", "cruiser": "weasel 90", "capital": "weasel 140"}),
    "bay": ("type", dict.fromkeys(BUILDER_BAY_RATIOS, "cargo {bay_mass}") | {"tender": "tender {bay_mass}"}),
    "pulser": ("range", {theirs: f"pulser-{ours} {{arcs}}" for theirs, ours in _PULSER_RANGES.items()}),
    "needle": ("class", {"1": "needle {arcs}"}),
}
"""Those that depend on one field, and what each of its values gives."""
BUILDER_FORMS = {
    # One that is not heavy is another weapon, lighter and shorter in reach.
    "graser": [
        ToolForm("graser-{class} {arcs}", {"heavy": ("true",), "highintensity": ("true",)}),
        ToolForm("graser-{class} noreroll {arcs}", {"heavy": ("true",), "highintensity": ("",)}),
    ],
    "torpedopulse": [ToolForm("torpedo long {arcs}", {"modifier": ("long",)})],
}
"""They outrank the other tables."""
BUILDER_USUAL_ARCS = {"salvo": ("FP", 3)}
"""The first and how many, where that is not the one arc ahead."""
BUILDER_OTHER_FIELDS = {
    "drive": ("thrust", "advanced"),
    "ftl": ("transfermass",),
    "bay": ("capacity", "ratio"),
    "salvolauncher": ("magazine",),
    "missile": ("leftarc", "numarcs", "arc"),
}

MANAGER_SYSTEMS = {
    **{same: same for same in ("pds", "adfc", "scattergun", "minesweeper", "ortillery", "ecm", "spicule", "cortex")},
    **dict.fromkeys(("cloak", "cloaking_device", "cloaking_field"), "cloak"),
    **dict.fromkeys(("superior_sensors", "compact_superior_sensors"), "superior"),
    **dict.fromkeys(("hold", "troop_berthing", "passenger_berthing", "age_penalty"), "cargo {mass}"),
    **dict.fromkeys(("plasma_bolt", "plasma_bolt_launcher"), "plasma-{class} {arcs}"),
    **dict.fromkeys(("mt_missile", "heavy_missile"), "missile"),
    "fire_control": "fc",
    "beam": "beam-{class} {arcs}",
    "kgun": "kgun-{class} {arcs}",
    "pulse_torpedo": "torpedo {arcs}",
    "lrpt": "torpedo long {arcs}",
    "needle_beam": "needle {arcs}",
    "submunition": "subpack {arcs}",
    "mkp": "mkp {arcs}",
    "sm_launcher": "sml {arcs}",
    "sm_rack": "smr {load} {arcs}",
    "sm_magazine": "magazine",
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
    "screen": "screen",
    "hangar": "bay",
    "drone_womb": "womb",
    "pulser": "pulser {mode} {arcs}",
    "tender_bay": "tender {room_for_capacity}",
    "boat_bay": "cargo {room_for_mass}",
    "nova_cannon": "nova",
    "wave_gun": "wave",
}
"""FullThrustFleetManager's."""
MANAGER_FORMS = {
    # Project Continuum's is another weapon, and it calls ours heavy.
    "graser": [
        ToolForm("graser-{class} {arcs}", {"no_reroll": ("",)}, ("fb", "ftcd")),
        ToolForm("graser-{class} noreroll {arcs}", {"no_reroll": ("true", "1")}, ("fb", "ftcd")),
    ],
    "heavy_graser": [
        ToolForm("graser-{class} {arcs}", {"intensity": ("high",)}),
        ToolForm("graser-{class} noreroll {arcs}", {"intensity": ("", "standard")}),
    ],
    "pulse_torpedo": [
        ToolForm("torpedo long {arcs}", {"range": ("long",)}),
        ToolForm("torpedo long {arcs}", {"class": ("2",)}, ("ftcd",)),
    ],
}
"""They outrank that table."""
OTHER_THAN_OURS = {"graser": "light graser"}
"""What to call a system that is refused, where its tool's name for it is that of one of ours."""
MANAGER_AHEAD_ONLY = ("nova_cannon", "wave_gun")
MANAGER_GROWS = {"drone_womb": "drone"}
"""Those that start empty, and the one type of group that each may hold."""
MANAGER_FIELDS = {
    **dict.fromkeys((*MANAGER_AHEAD_ONLY, "pulser", "heavy_missile"), ("arcs",)),
    "hangar": ("bays",),
    "sm_magazine": ("capacity", "feeds"),
    "screen": ("level",),
    "tender_bay": ("capacity",),
    "boat_bay": ("mass",),
    "hold": ("mass", "kind"),
}
"""The fields that each may have, where they are not just those in braces."""
MANAGER_RACES = {"human": (), "kravak": (), "phalon": (), "savasku": ("drivenode",)}
"""With the systems that all their ships have, and so the file does not list."""


class ManagerSystem(msgspec.Struct):
    """The fields that those may have in braces."""

    type: str
    uid: str = ""
    size: int = msgspec.field(default=1, name="class")
    arcs: Few[str] = []
    level: Annotated[int, msgspec.Meta(ge=1, le=MAX_SYSTEMS)] = 1
    bays: Annotated[int, msgspec.Meta(ge=1, le=MAX_BAYS)] = 1
    capacity: int = 0
    mass: int = 0
    load: str = "std"
    mines: int = 0
    tow_mass: int = 0
