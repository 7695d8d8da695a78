"""What people call each thing that a limit can be about."""

from collections.abc import Iterator
from itertools import product

from rules.designs import synonyms
from rules.designs.catalogue import BUILDS, CATALOGUE
from rules.designs.system_type import Race, SystemType
from rules.limits.model import Barred, Limits
from rules.limits.technology import ADVANCED_DRIVE, HULL_ROWS, LAYERED_ARMOUR, RACES

NO_CAPITALS, NO_FIGHTERS, NO_LATER = Limits(capital_share=0), Limits(fighter_share=0), Limits(bars_later=True)

RACE_NAMES: dict[Race, tuple[str, ...]] = {
    "human": ("humans", "terrans"),
    "kravak": ("kravak", "kra vak", "kv", "gorrum", "gorrum clans"),
    "phalon": ("phalons", "nacre", "nacre broods"),
    "savasku": ("savasku", "sa vasku", "sv", "drift", "deepwater", "deepwater drift"),
}
HUMAN_NAVIES = (
    *("meridian", "meridian league", "cinder", "cinder compact", "halcyon", "halcyon wing", "veil", "free ports"),
    *("nac", "esu", "nsl", "fse", "unsc"),
)
"""They share one technology, so a limit cannot tell them apart."""

_FIGHTERS = ("fighters", "fighter groups", "fighter squadrons")
_LATER = ("later systems", "later", "later tech", "later technology", "later weapons", "later editions")
_ODD_ROWS = (3, 5, 6)
_FRAME = {
    Barred(ADVANCED_DRIVE): ("advanced drives", "advanced engines", "advanced grav drives", "grav drives"),
    Barred(LAYERED_ARMOUR): ("layered armour", "layered armor", "armour layers", "armor layers", "shell armour"),
    **{Barred(HULL_ROWS, rows): (f"{rows}-row hulls", f"{rows} hull rows", f"{rows} rows") for rows in _ODD_ROWS},
}
_FAMILIES = {
    **synonyms.AMBIGUOUS_NAMES,
    "missiles": ("sml", "smr", "missile"),
    "ecm": ("ecm", "areaecm"),
    **dict.fromkeys(
        ("spinal weapons", "spinal mounts"), tuple(kind for kind, item in CATALOGUE.items() if item.fires_ahead)
    ),
}
"""A word that a design takes for one system bars all of its family."""
_APART_FROM_FAMILY = {"missile": "heavy missiles", "ecm": "individual ECM"}
_UNCOUNTED = ("pds", "areaecm", "stealth", "streamlining", "cargo", "ortillery", "enhanced", "superior")


def barring(*barred: Barred) -> Limits:
    return Limits().plus(Limits(systems=barred))


def _variants_to_bar(item: SystemType) -> list[str]:
    """Not a setting, which is chosen afresh at deployment."""
    return [] if item.tunable else [variant for variant in item.variants if variant]


def _plural(title: str) -> str:
    return title + ("es" if title.endswith("o") else "s")


def name_of(barred: Barred) -> str:
    """One that is read back as that and nothing more."""
    if barred in _FRAME:
        return _FRAME[barred][0]
    kind, variant, item = barred.kind, barred.variant, CATALOGUE[barred.kind]
    if barred.size:
        return f"{item.title}-{barred.size}"
    if variant in item.forms:
        return _plural(item.forms[variant].title)
    name = item.title if kind in _UNCOUNTED else _APART_FROM_FAMILY.get(kind, _plural(item.title))
    return f"{variant} {'fighters' if kind == 'bay' else name}" if variant else name


def _system_names(kind: str, item: SystemType) -> Iterator[tuple[str, Barred]]:
    names = (*synonyms.SYSTEM_NAMES[kind], *item.design_names)
    for name in names:
        yield name, Barred(kind)
    for name, size in product(names, item.classes):
        for phrase in (f"{name} {size}", f"{name} class {size}", f"class {size} {name}"):
            yield phrase, Barred(kind, size)
    for name, variant in product((*names, *(_FIGHTERS if kind == "bay" else ())), _variants_to_bar(item)):
        for word in (variant, *synonyms.VARIANT_NAMES.get(variant, ())):
            for phrase in (f"{word} {name}", f"{name} {word}"):
                yield phrase, Barred(kind, variant=variant)
    for variant, form in item.forms.items():
        for name in (form.title, *form.names):
            yield name, Barred(kind, variant=variant)


def things_by_name() -> dict[str, Limits]:
    """Each name, with the limits that would bar the thing. Where names clash, the later stands."""
    things = {name: barring(one) for kind, item in CATALOGUE.items() for name, one in _system_names(kind, item)}
    things |= {name: barring(barred) for barred, names in _FRAME.items() for name in names}
    things["interceptors"] = barring(Barred("bay", variant="interceptor"))
    things |= {name: barring(*map(Barred, kinds)) for name, kinds in _FAMILIES.items()}
    things |= {name: Limits((race,)) for race, names in RACE_NAMES.items() for name in names}
    things |= {name: Limits((build.race,)) for build in BUILDS if build.race for name in build.names}
    aliens = Limits(tuple(race for race in RACES if race != "human"))
    things |= dict.fromkeys(("aliens", "alien races", "xenos"), aliens)
    things |= dict.fromkeys(("capitals", "cap ships"), NO_CAPITALS)
    return things | dict.fromkeys(_FIGHTERS, NO_FIGHTERS) | dict.fromkeys(_LATER, NO_LATER)
