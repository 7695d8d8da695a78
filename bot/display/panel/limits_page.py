"""The set-up panel's page of limits. Each control adds or lifts one limit, so a stale tap does what it says."""

from collections.abc import Callable, Iterable

from bot.display.message import MENU_SIZE, Option, Row, pages
from bot.display.routes import Route
from bot.display.text.blurbs import system_words
from bot.display.text.limits import RACE_TITLES, limit_lines, limit_phrases
from bot.display.text.markup import small
from rules.designs.catalogue import CATALOGUE
from rules.designs.system_type import Race
from rules.limits.model import LARGEST_CRUISER, NO_LIMITS, Barred, Limits
from rules.limits.names import NO_LATER, barring, name_of
from rules.limits.technology import ADVANCED_DRIVE, LAYERED_ARMOUR, RACES
from rules.limits.typed import checked, read_limits, write_limits
from rules.mechanics.sensors import SIZES

_LIFT = "lift "
_SHARES = (0, 10, 20, 25, 33, 40, 50, 60, 75)
_MASSES = (26, 40, 60, 80, 90, 100, 110, 120, 140, 150, 180, 200, 250, 300)
_FAMILIES = ("salvo missiles", "beams above class 2", "beams above class 3", "beams above class 4")
_NAVIES: dict[Race, str] = {
    "human": "Beams, torpedoes, missiles, screens and PDS",
    "kravak": "Gorrum Clans: K-guns and advanced drives",
    "phalon": "Nacre Broods: pulsers, plasma and layered armour",
    "savasku": "Deepwater Drift: living ships",
}
_FRAME = {ADVANCED_DRIVE: "Kra'Vak drives, which turn more sharply", LAYERED_ARMOUR: "Phalon armour, in several shells"}
_NOT_LISTED = ("sml", "smr", "magazine", "bay", "fc", "cargo", "tender", "tug", "streamlining", "ortillery")
"""Another choice covers each, or hardly anyone bars it. They can be typed."""


def _value(limit: Limits) -> str:
    return ", ".join(write_limits(limit))


def _label(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def _bars(limits: Limits, offers: Iterable[tuple[str, Limits, str]]) -> list[Option]:
    """Those that are not yet in force."""
    new = ((name, limit, detail) for name, limit, detail in offers if limits.plus(limit) != limits)
    return [Option(f"No {name}", _value(limit), detail) for name, limit, detail in new]


def _races(limits: Limits) -> list[Option]:
    aliens = Limits(tuple(race for race in RACES if race != "human"))
    offers = [(f"{RACE_TITLES[race]} technology", Limits((race,)), _NAVIES[race]) for race in RACES]
    offers.append(("aliens", aliens, "Human technology only"))
    leaving_one = [offer for offer in offers if limits.plus(offer[1]).races != RACES]
    return _bars(limits, [*leaving_one, ("later systems", NO_LATER, "Those from the editions after FT2.5")])


def _offer(barred: Barred) -> tuple[str, Limits, str]:
    return name_of(barred), barring(barred), _FRAME.get(barred.kind) or system_words(barred.kind, barred.variant).blurb


def _listed_kinds(armament: bool) -> list[Barred]:
    """An organ is barred with its race."""
    items = {kind: item for kind, item in CATALOGUE.items() if kind not in _NOT_LISTED and item.shelf != "living"}
    kinds = [kind for kind, item in items.items() if item.is_armament == armament]
    return [Barred(kind, variant=variant) for kind in kinds for variant in ("", *items[kind].forms)]


def _weapons(limits: Limits) -> list[Option]:
    families = [(name, read_limits(f"no {name}"), "") for name in _FAMILIES]
    return _bars(limits, [*families, *map(_offer, _listed_kinds(armament=True))])


def _other_systems(limits: Limits) -> list[Option]:
    return _bars(limits, map(_offer, [*_listed_kinds(armament=False), Barred(ADVANCED_DRIVE), Barred(LAYERED_ARMOUR)]))


def _numbers(limits: Limits, choices: dict[Limits, tuple[str, str]], unlimited: str) -> list[Option]:
    """The one in force is marked, even if it was typed and is not among the choices."""
    any_choice = next(iter(choices))
    in_force = limits.minus(limits.minus(any_choice))
    if in_force and in_force not in choices:
        choices = {in_force: (_label(limit_phrases(in_force)[0]), ""), **choices}
    options = [Option(label, _value(one), detail, one == in_force) for one, (label, detail) in choices.items()]
    return [Option(unlimited, _LIFT + _value(any_choice), chosen=not in_force), *options]


def _share_label(share: int, what: str) -> str:
    return f"{_label(what)}: at most {share}% of the budget" if share else f"No {what}"


def _sizes_within(mass: int) -> str:
    return next((f"Up to a {size}" for size, most in SIZES.items() if most == mass), "")


def _number_menus(limits: Limits) -> dict[str, list[Option]]:
    masses = {Limits(most_mass=mass): (f"No ship over mass {mass}", _sizes_within(mass)) for mass in _MASSES}
    capital, fighter = f"A capital ship is over mass {LARGEST_CRUISER}", "Counts bays, their groups and the surcharge"
    capitals = {Limits(capital_share=share): (_share_label(share, "capital ships"), capital) for share in _SHARES}
    fighters = {Limits(fighter_share=share): (_share_label(share, "fighters"), fighter) for share in _SHARES}
    return {
        "mass": _numbers(limits, masses, "Ships of any mass"),
        "capitals": _numbers(limits, capitals, "Any share in capital ships"),
        "fighters": _numbers(limits, fighters, "Any share in fighters"),
    }


def _lifts(limits: Limits) -> list[Option]:
    barred = {f"{RACE_TITLES[race]} technology": Limits((race,)) for race in limits.races}
    barred |= {name_of(one): barring(one) for one in limits.systems}
    barred |= {"later systems": NO_LATER} if limits.bars_later else {}
    return [Option(f"Allow {name}", _LIFT + _value(limit)) for name, limit in barred.items()][:MENU_SIZE]


def limits_text(limits: Limits, budget: int) -> list[str]:
    lines = limit_lines(limits, budget) or ["No limits on fleets."]
    return [*lines, small("Limits bind the fleets that players bring.")]


def limits_rows(limits: Limits, route: Callable[[str], Route]) -> list[Row]:
    """At most 18 components. `route(control)` leads to `limits_after`, with a menu's value or else the control."""
    listings = {
        "race": ("Bar a race, or the later systems", _races(limits)),
        "weapon": ("Bar a weapon", _weapons(limits)),
        "system": ("Bar another system", _other_systems(limits)),
        "lift": ("Allow something again", _lifts(limits)),
    }
    rows: list[Row] = [
        [route(f"{control}{number}").menu(prompt + (" (continued)" if number else ""), page)]
        for control, (prompt, options) in listings.items()
        for number, page in enumerate(pages(options))
    ]
    rows += [[route(control).menu(_label(control), options)] for control, options in _number_menus(limits).items()]
    return [*rows, [route("none").button("Lift every limit")]] if limits else rows


def limits_after(limits: Limits, tapped: str) -> Limits:
    """`tapped` may also be typed limits, to add; or `none`."""
    if tapped.startswith(_LIFT):
        return limits.minus(read_limits(tapped.removeprefix(_LIFT)))
    more = read_limits(tapped)
    return checked(limits.plus(more)) if more else NO_LIMITS
