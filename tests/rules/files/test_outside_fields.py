"""In another tool's file, each field is read, is harmless, or refuses its ship by name."""

import copy
import json

import pytest

from bot.display.text.reasons import worded
from rules.basics.rule_set import STANDARD
from rules.designs.notation import write_systems
from rules.designs.pricing import mass_used, points
from rules.designs.wear import Wear
from rules.features.bioships.systems import is_bioship
from rules.files.fleet_file import read_fleets
from tests.fixtures import FIXTURES
from tests.reasons import refused, said

BUILT = json.loads((FIXTURES / "shipbuilder.json").read_text())
FORE = ["FP", "F", "FS"]
MANAGED = {
    **{"schema_version": 2, "id": "d1", "ruleset": "fb", "race": "human", "faction": None, "name": "Ark"},
    **{"type_label": "Carrier", "type_code": "CV", "hull_kind": "warship", "tmf": 100, "hull_boxes": 20},
    **{"armour": 5, "armour_layers": [3, 2], "thrust": 2, "ftl": True, "streamlining": "none", "hull_rows": 4},
    **{"hull_advanced": False, "drive_advanced": False, "ftl_advanced": False, "stealth_hull": 0, "ship_mass": 0},
    **{"armour_regen": False, "allow_rule_breaking": True, "notes": "Old", "modified": "2026-01-01"},
    "systems": [
        {"uid": "h", "type": "hangar", "bays": 2},
        {"uid": "l", "type": "sm_launcher", "arcs": FORE},
        {"uid": "m", "type": "sm_magazine", "capacity": 6, "feeds": ["l"]},
        {"uid": "r", "type": "sm_rack", "load": "std", "stages": 1, "arcs": FORE},
        {"uid": "s", "type": "screen", "level": 2},
        {"uid": "k", "type": "kgun", "class": 2, "range": "standard", "flak": "no", "arcs": ["F"]},
        {"uid": "c", "type": "hold", "kind": "troop", "mass": 4},
    ],
    "default_loadout": {
        "fighters": [{"hangar": "h", "type": "heavy"}, {"hangar": "h", "type": "standard"}],
        "magazines": [{"magazine": "m", "salvos": ["std"] * 3}],
        "pulsers": [],
    },
}
IN_A_FLEET = {
    **{"uid": "sh1", "design_id": "d1", "name": "Noah", "table_id": "CV-1", "squadron": "sq1", "status": "ready"},
    **{"location": "Home", "loadout": None, "notes": ""},
    "damage": {"hull": 0, "armour": 0, "systems_out": [], "drive_hits": 0, "fighters_lost": {}, "one_shot_used": []},
}
PLACED = {"name": "placeShip", "id": "K1", "owner": "Ann", "facing": 3, "speed": 4, "svg": "<symbol/>", "object": BUILT}
OURS = {"name": "Heron", "mass": 20, "hull": 6, "thrust": 2}


def fleet_of(document):
    (fleet,) = read_fleets(json.dumps(document))
    return fleet


def ship_of(document):
    (ship,) = fleet_of(document).ships
    return ship


def with_systems(*systems, **more):
    return ship_of(MANAGED | {"systems": list(systems), "default_loadout": {}} | more)


def campaign_ship(**more):
    return ship_of({"kind": "FTFleet", "fleet": {"ships": [IN_A_FLEET | more]}, "designs": [MANAGED]})


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(item)


FILES = {
    "ours": (OURS, lambda ship: {"ship": [ship, OURS]}),
    "ftShipBuilder": (BUILT, lambda ship: {"ships": [ship, BUILT]}),
    "ftGameViewer": (PLACED, lambda ship: {"commands": [ship, PLACED]}),
    "a managed design": (MANAGED, lambda ship: {"designs": [ship, MANAGED]}),
    "a managed ship": (IN_A_FLEET, lambda ship: {"fleet": {"ships": [ship, IN_A_FLEET]}, "designs": [MANAGED]}),
}


@pytest.mark.parametrize("form", FILES)
def test_a_new_field_at_any_depth_refuses_only_its_ship_unless_it_says_nothing(form):
    sound, in_a_file = FILES[form]
    clean = fleet_of(in_a_file(sound))
    assert not any(ship.problems for ship in clean.ships)
    for place in range(len(list(tables_in(sound)))):
        changed = copy.deepcopy(sound)
        table = list(tables_in(changed))[place]
        table["warp_core"] = 0
        assert fleet_of(in_a_file(changed)) == clean
        table["warp_core"] = 2
        fleet = fleet_of(in_a_file(changed))
        assert [ship for ship in fleet.ships if not ship.obstacles] == clean.ships[1:], table
        (refusal,) = [
            *said(fleet.left_out),
            *(f"{ship.title} {worded(one)}" for ship in fleet.ships for one in ship.obstacles),
        ]
        assert clean.ships[0].title in refusal and ("warp_core" in refusal or "unlisted" in refusal)


@pytest.mark.parametrize(
    ("document", "named"),
    [
        ({"ship": [OURS], "notes": "Mine", "morale": 3}, "morale"),
        ({"designs": [MANAGED], "schema_version": 2, "morale": 3}, "morale"),
        ({"fleet": {"ships": [IN_A_FLEET], "admiral": "Bo", "morale": 3}, "designs": [MANAGED]}, "morale"),
        ({"fleet": {"ships": [IN_A_FLEET], "dummy_bogeys": 2}, "designs": [MANAGED]}, "dummy bogeys"),
        ({"fleet": {"ships": [IN_A_FLEET], "gunboat_squadrons": [{}]}, "designs": [MANAGED]}, "gunboats"),
    ],
)
def test_what_belongs_to_no_ship_is_named(document, named):
    fleet = fleet_of(document)
    (note,) = said(fleet.notes)
    assert named in note and len(fleet.ships) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stealth_hull": 1}, "stealth hull"),
        ({"armour_regen": True}, "regenerative armour"),
        ({"hull_rows": 2}, "2 hull rows"),
        ({"hull_rows": 7}, "7 hull rows"),
        ({"hull_kind": "starbase"}, "starbase"),
        ({"ship_mass": 400}, "ship_mass = 400"),
        ({"ruleset": "ft4"}, '"ruleset = ft4"'),
        ({"race": "splat"}, '"race = splat"'),
        ({"armour": 4}, "4 armour in all, and 5 in its layers"),
        ({"default_loadout": {"gunboats": [{"type": "beam"}]}}, "gunboats"),
        ({"default_loadout": {"fighters": [{"hangar": "h", "type": "assault"}]}}, "assault fighters"),
        ({"default_loadout": {"magazines": [{"magazine": "m", "salvos": ["emp"]}]}}, '"emp salvos"'),
        ({"default_loadout": {"magazines": [{"magazine": "m", "salvos": ["er"] * 3}]}}, "more salvos than fit"),
    ],
)
def test_a_managed_design_that_would_change_is_refused(change, cause):
    (obstacle,) = said(ship_of(MANAGED | change).obstacles)
    assert cause in obstacle


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        ({"type": "phaser", "class": 2, "arcs": ["F"]}, '"phaser"'),
        ({"type": "amt", "arcs": ["F"]}, '"amt"'),
        ({"type": "pulse_torpedo", "class": 2, "arcs": ["F"]}, '"class = 2" in its pulse torpedo'),
        ({"type": "pulse_torpedo", "range": "short", "arcs": ["F"]}, '"range = short"'),
        ({"type": "needle_beam", "class": 3, "arcs": ["F"]}, '"class = 3"'),
        ({"type": "ecm", "level": 2}, '"level = 2"'),
        ({"type": "heavy_missile", "load": "er"}, '"load = er"'),
        ({"type": "nova_cannon", "arcs": ["A"]}, "facing A"),
        ({"type": "hold", "mass": 0}, "cargo 0"),
    ],
)
def test_a_managed_system_that_would_change_is_refused(system, cause):
    (obstacle,) = said(with_systems(system).obstacles)
    assert cause in obstacle


def test_a_hull_of_three_boxes_may_be_drawn_in_three_rows():
    assert not with_systems(tmf=10, hull_boxes=3, hull_rows=3, armour=0, armour_layers=[]).problems


def test_spinal_guns_face_ahead():
    ship = with_systems({"type": "nova_cannon", "arcs": ["F"]}, {"type": "wave_gun", "arcs": ["F"]})
    assert (write_systems(ship.design.systems), ship.problems) == (["ftl", "nova", "wave"], [])


def test_mass_lost_to_age_stays_lost_and_costs_nothing():
    young, aged = with_systems(), with_systems({"type": "age_penalty", "mass": 2})
    assert (points(aged.design), mass_used(aged.design)) == (points(young.design), mass_used(young.design) + 2)
    assert "2 mass to age" in worded(aged.differences[0])


def test_a_savasku_ship_is_a_bioship_with_a_drive_node():
    organs = [
        {"type": "power_generator", "capacity": 20},
        {"type": "stinger", "arcs": FORE},
        {"type": "pod_launcher", "arcs": ["FS"]},
        *({"uid": name, "type": name} for name in ("spicule", "cortex", "screen_node", "drone_womb")),
    ]
    drones = {"fighters": [{"hangar": "drone_womb", "type": "drone"}]}
    ship = with_systems(*organs, race="savasku", thrust=0, default_loadout=drones)
    wanted = "ftl; drivenode; generator 20; stinger FP F FS; pod FS; spicule; cortex; screennode; womb"
    assert ("; ".join(write_systems(ship.design.systems)), ship.problems, is_bioship(ship.design)) == (wanted, [], True)
    assert "wombs empty" in worded(ship.differences[0])


def test_a_half_empty_magazine_is_filled_aloud():
    ship = campaign_ship(loadout={"magazines": [{"magazine": "m", "salvos": ["std"]}]})
    assert said(ship.assumed) == ["2 more standard salvos, to fill a magazine of mass 6"]


@pytest.mark.parametrize(("rules", "name"), [("ftcd", "Cross Dimensions"), ("ftpc", "Project Continuum")])
def test_a_later_rule_set_is_repriced_aloud(rules, name):
    assert not ship_of(MANAGED).differences
    (note,) = said(ship_of(MANAGED | {"ruleset": rules}).differences)
    assert name in note and "price may differ" in note


@pytest.mark.parametrize(
    "priced",
    [
        lambda price: OURS | {"points": price},
        lambda price: BUILT | {"points": price},
        lambda price: MANAGED | {"source": {"kind": "catalog", "page": 3, "npv_book": price}},
    ],
)
def test_another_price_is_pointed_out(priced):
    ours = points(ship_of(priced(0)).design)
    assert ship_of(priced(ours)).differences == []
    assert said(ship_of(priced(ours + 1)).differences) == [f"costs {ours} points here, not the {ours + 1} stated"]


def test_a_campaigns_damage_is_carried_as_it_is_played():
    damage = {"hull": 3, "armour": 3, "systems_out": ["s", "k"], "drive_hits": 1}
    damage |= {"fighters_lost": {"h": 8}, "salvos_spent": {"m": 1}, "one_shot_used": ["r"]}
    ship = campaign_ship(status="damaged", damage=damage)
    assert (ship.design.name, ship.called, ship.problems) == ("Ark", "Noah", [])
    assert ship.design.wear == Wear(
        damage=6,
        armour_lost=(2, 4),
        down=("drive", "kgun1", "screen1", "screen2"),
        crew_lost=1,
        shots_spent=(("magazine1", 2), ("smr1", 2)),
        fighters_lost=(("bay1", 6), ("bay2", 2)),
    )
    standard = ship.design.under(STANDARD).wear
    assert (standard.damage, standard.armour_lost, dict(standard.shots_spent)["magazine1"]) == (3, (1, 2), 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"status": "destroyed"}, "was destroyed"),
        ({"status": "hulk"}, "is a hulk"),
        ({"status": "captured"}, "status = captured"),
        ({"damage": {"hull": 20}}, "all its hull boxes"),
        ({"damage": {"armour": 6}}, "had only 5"),
        ({"damage": {"systems_out": ["c"]}}, "its cargo knocked out"),
        ({"damage": {"systems_out": ["zz"]}}, '"zz"'),
        ({"damage": {"salvos_spent": {"m": 4}}}, "more shots than its magazine"),
    ],
)
def test_a_ship_that_cannot_come_as_it_is_stays_out(change, cause):
    (obstacle,) = said(campaign_ship(**change).obstacles)
    assert cause in obstacle


def test_a_vast_design_is_not_read_for_each_of_many_ships():
    with refused("more than 3 MB"):
        fleet_of({"fleet": {"ships": [IN_A_FLEET] * 300}, "designs": [MANAGED | {"junk": [0] * 10_000}]})


def test_numbers_may_be_saved_as_text():
    assert ship_of(json.loads(json.dumps(MANAGED), parse_int=str)) == ship_of(MANAGED)


def test_a_campaign_gives_each_of_its_fleets():
    fleets = [{"name": name, "ships": [IN_A_FLEET]} for name in ("North", "South")]
    document = {"kind": "FTCampaign", "campaign": {"name": "War"}, "fleets": fleets, "designs": [MANAGED]}
    assert [(one.name, len(one.ships), one.notes) for one in read_fleets(json.dumps(document))] == [
        ("North", 1, ()),
        ("South", 1, ()),
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hull": BUILT["hull"] | {"rows": 7}}, "7 hull rows"),
        ({"invaders": [{"type": "marines"}]}, "invaders"),
        ({"weapons": [{"name": "stinger"}]}, '"stinger"'),
        ({"weapons": [{"name": "torpedoPulse", "class": 2, "leftArc": "F", "numArcs": 1}]}, '"class = 2"'),
        ({"weapons": [{"name": "decoy", "type": "planet"}]}, "planet decoy"),
        ({"weapons": [{"name": "drive", "thrust": 2}]}, "more than one drive"),
        ({"fighters": [{"type": "standard", "skill": "legend"}]}, "legend"),
    ],
)
def test_a_shipbuilder_ship_that_would_change_is_refused(change, cause):
    (obstacle,) = said(ship_of(BUILT | change).obstacles)
    assert cause in obstacle


def test_what_shipbuilder_adds_to_every_export_is_harmless():
    extra = {"cpv": 9, "civilian": True, "uuid": "u", "notes": "*Old*", "layout": {"blocks": {"x": 1}}, "extras": {}}
    hangar = [
        part | {"isRack": False, "critRules": False} if part["name"] == "hangar" else part for part in BUILT["systems"]
    ]
    fighters = [group | {"name": "fighters", "id": "f"} for group in BUILT["fighters"]]
    assert ship_of(BUILT | extra | {"systems": hangar, "fighters": fighters}) == ship_of(BUILT)


def test_a_game_gives_the_ships_that_it_starts_with_and_says_what_it_leaves_behind():
    start = {"objects": [{"objType": "ship", "id": "K0", "owner": "Ann", "object": BUILT}, {"objType": "other"}]}
    later = [{"name": "moveShip", "id": "K0"}, {"name": "dmgShip", "ship": "K1", "hull": 3}]
    unhurt, hurt = fleet_of({"initialState": start, "commands": [PLACED, *later]}).ships
    assert unhurt.notes == () and "as it was placed" in worded(hurt.notes[0])
