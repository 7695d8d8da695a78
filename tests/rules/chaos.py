"""Random fleets that carry every system, and random orders for them, legal and not."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import MOVING
from rules.designs.design import ROW_CHOICES
from rules.designs.notation import read_systems, write_systems
from rules.features.bioships.systems import is_bioship
from rules.files.design_file import read_design
from rules.orders.check import candidates
from rules.orders.order import spell
from rules.pieces.battlefield import Asteroid, Battlefield, Cloud, Edge
from rules.pieces.objective import Objective
from rules.pieces.setup import Piece, Setup, SideSetup, decoy_design
from rules.pieces.ship import Arrival

FITTINGS = [
    *("ftl", "streamlining partial", "screen", "adfc", "2x pds", "beam-1", "beam-2 all", "beam-4 FP F FS"),
    *("torpedo FP F FS", "needle F", "subpack FP F FS", "sml FP F FS", "sml AS A AP", "magazine 2", "magazine 1 er"),
    *("smr FP F FS", "missile", "missile emp", "missile needle", "cargo 2", "tender 2", "cloak", "enhanced"),
    *("superior", "ecm", "areaecm", "weasel 150", "decoy 40", "decoy 20 bay", "decoy 30 magazine", "stealth-1"),
    *("stealth-2", "array", "relay", "kgun-1", "kgun-3 F", "mkp F", "scattergun", "pulser-C all", "pulser-L F"),
    *("minelayer 2", "minesweeper", "ortillery", "tug 20"),
    *("plasma-2 FP F FS", "shroud", "bay"),
    *("nova", "wave", "2x wave", "reflex"),
    *(f"bay {kind}" for kind in ("standard", "interceptor", "fast", "attack", "longrange", "heavy", "torpedo")),
]
ORGANS = [
    *("ftl", "stinger AS A AP", "pod F", "pod FS", "2x spicule", "cortex", "2x womb", "screennode", "screennode"),
    *("enhanced", "stealth-1", "decoy 40", "weasel 150"),
]
LATER = ["graser-1 all", "graser-2 FP F FS", "graser-3 F", "graser-2 noreroll F FS", "torpedo long FP F FS"]
WORDS = [
    *("power", "grow", "leech", "leech1", "stinger1", "pod1", "generator2", "drivenode"),
    *("fire", "at", "system", "drive", "salvo", "missile", "plasma", "launch", "attack", "screen", "defend", "against"),
    *("sweep", "repair", "dump", "auto", "emergency", "cloak", "next", "roll", "deploy", "heading", "clear", "break"),
    *("intercept", "land", "move", "beam1", "pds1", "needle1", "decoy1", "pulser1", "bay1", "fc1", "power", "all"),
    *(
        "P2",
        "S1+2",
        "-3",
        "+9",
        "0",
        "2",
        "99999",
        "30,30",
        "-5,1e9",
        '"',
        ":",
        ",",
        "💥",
        "adjust:",
        "fire2:",
        "truce",
    ),
]


def rules_for(number):
    """Each of the four in turn."""
    return list(RuleChoice)[number % len(RuleChoice)]


def random_setup(rng, apart=False, vector=False, rules=DEFAULT_RULES):
    """With `apart`, blue starts beyond sensor range."""
    names = ("red", "blue", "green")[: rng.choice((2, 2, 3))]
    pieces = []
    for side in names:
        for number in range(3):
            table = {
                "name": f"{side} {number}",
                "mass": rng.randint(8, 120),
                "hull": rng.randint(1, 14),
                "thrust": rng.choice((0, 1, 2, 4, 6)),
                "advanced": rng.random() < 0.2,
                "armour": [rng.randint(0, 3) for _ in range(rng.randint(0, 3))],
                "systems": ["2x fc", *rng.sample(FITTINGS, 14)],
            }
            if number == 2 and rng.random() < 0.5:
                organs = [f"generator {rng.randint(1, 40)}", "drivenode", "cortex", "stinger FP F FS"]
                table |= {"thrust": 0, "hull": rng.randint(1, 30), "systems": organs + rng.sample(ORGANS, 8)}
            pieces.append(Piece(side, read_design(table)))
        pieces.append(Piece(side, decoy_design(30), decoy=True))
    options = ("cloaks", *rng.choice(((), ("decoy_endurance",))))
    options += ("vector",) if vector else ()
    gap = 60.0 if apart else 0.0
    dust = (Cloud((55.0, 70.0), 12.0),)
    field = Battlefield((110.0 + gap, 110.0), dust, rng.choice((3, 3, 3, 11)), 5, options, standing_orders=True)
    rocks = (Asteroid((54.0, 44.0), 3.0), Asteroid((57.0, 42.0), 2.0))
    field = replace(field, asteroids=rocks, options=(*field.options, "aces"))
    pieces.append(
        replace(pieces[0], at=(50.0, 50.0), velocity=9, arrival=Arrival(rng.randint(1, 6), rng.random() < 0.7))
    )
    zones = [(38.0, 40.0, 46.0, 62.0), (64.0 + gap, 40.0, 72.0 + gap, 62.0), (45.0, 28.0, 65.0, 36.0)]
    return Setup(field, tuple(map(SideSetup, names, zones)), tuple(pieces)).under(rules)


def with_objectives(setup):
    """Every kind, for every side, and one more ship that is about to leave."""
    names, objectives = tuple(piece.design.name for piece in setup.pieces if not piece.decoy), []
    for side in (side.name for side in setup.sides):
        objectives += [Objective(side, "exit", 50, names, edge, secret=edge == "west") for edge in get_args(Edge)]
        objectives += [Objective(side, kind, 20, names) for kind in ("destroy", "survive", "identify")]
        objectives.append(Objective(side, "hold", 10, at=(45.0, 50.0), radius=12.0))
    runner = replace(setup.pieces[0], at=(2.0, 100.0), heading=9, velocity=12)
    return replace(setup, pieces=(*setup.pieces, runner), objectives=tuple(objectives))


def with_later_systems(setup, rng):
    def refitted(piece):
        if piece.decoy or is_bioship(piece.design):
            return piece
        systems = read_systems([*write_systems(piece.design.systems), *rng.sample(LATER, 2)])
        return replace(piece, design=replace(piece.design, systems=systems, hull_rows=rng.choice(ROW_CHOICES)))

    return replace(setup, pieces=tuple(map(refitted, setup.pieces)))


def living_orders(rng, view, unit):
    """Leeches and landings need power and timing that chance seldom gives."""
    if unit not in view.ships or not is_bioship(view.ships[unit].design) or rng.random() < 0.4:
        return []
    if view.window in MOVING:
        drones = [key for key, group in view.groups.items() if group.carrier == unit]
        return [f"{unit} launch", *(f"{key} land" for key in drones)] if drones else [f"{unit} grow"]
    return [f"{unit} fire pod{rng.choice((1, 2))} leech at {key}" for key in view.contacts]


def random_orders(rng, view, units=None):
    """Plausible orders, picked evenly by kind, with some rubbish mixed in."""
    tracks = [*view.ships, *view.groups, *view.contacts, *view.flights, *view.markers]
    lines = []
    for unit in units or [*view.ships, *view.groups]:
        lines += living_orders(rng, view, unit)
        by_kind = {}
        for order in candidates(view, unit):
            by_kind.setdefault((type(order), getattr(order, "kind", None)), []).append(order)
        lines += [spell(rng.choice(options[:12])) for options in by_kind.values() if rng.random() < 0.35]
        if view.ships.get(unit) and view.ships[unit].ready("needle") and view.contacts:
            lines.append(
                f"{unit} fire needle1 at {rng.choice(list(view.contacts))} system {rng.choice(('drive', 'fc1'))}"
            )
        if unit in view.ships and view.contacts and view.window in MOVING and rng.random() < 0.1:
            lines.append(f"{unit} {rng.choice(('jump', 'strike', *(f'ram {key}' for key in view.contacts)))}")
        if rng.random() < 0.4:
            lines.append(" ".join([unit, *rng.choices(WORDS + tracks, k=rng.randint(0, 4))]))
    if view.window in MOVING and view.pace != "full" and not units:
        lines += [f"{ship.id} fire {rng.choice(tracks)}" for ship in view.fleet if rng.random() < 0.3]
        lines += ["ask"] if rng.random() < 0.2 else []
    return "\n".join(lines)


def random_standing_orders(rng, view, units=None):
    """Courses of every kind for about half the ships, and what no menu offers. Some are refused."""
    lines = []
    for unit in units or view.ships:
        enemy = rng.choice([*view.contacts, *(last.id for last in view.last_known), "nearest"])
        courses = [f"close on {enemy}", f"keep {rng.randint(1, 30)} from {enemy}", "go to exit", "course off"]
        courses += [f"go to {rng.randint(0, 120)},{rng.randint(0, 120)}", f"escort {rng.choice(list(view.ships))}"]
        if rng.random() < 0.5:
            lines.append(f"{unit} {rng.choice(courses)}{rng.choice(('', '', f' speed {rng.randint(1, 16)}'))}")
    return "\n".join([*lines, *_names_wards_and_priorities(Random(str(lines)), view, units or view.ships)])


def _names_wards_and_priorities(rng, view, units):
    for unit in units:
        systems = ["drive", "life", *(system.id for system in view.ships[unit].design.systems)]
        name = rng.choice(("Osprey", "Black Nova", "Éclair 2", "off"))
        orders = [f"rename {name}", f"repair priority {' '.join(rng.sample(systems, 2))}"]
        orders.append(f"adfc cover {rng.choice([*view.ships, 'nearest'])}")
        yield from (f"{unit} {order}" for order in orders if rng.random() < 0.4)
