from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from bot.display.text.reasons import worded
from rules.basics.errors import InputError
from rules.basics.rule_choice import RuleChoice
from rules.campaign.refit import obstacle, open_refit, outcome
from rules.designs.design import Design
from rules.designs.notation import read_systems
from rules.drafting import draft_fleet
from rules.files.stock import stock_design, stock_fleets
from rules.limits.technology import races_of, wasted_gear
from rules.limits.typed import read_limits
from rules.pickup import FleetTerms, cost, fleet_faults, shares


def terms(limits, budget=1000, surcharge=2, rules=RuleChoice.HIGH_RES_SENSORS):
    return FleetTerms(budget, surcharge, False, read_limits(limits), rules)


def ship(*systems, mass=90, **frame):
    return Design("Test", mass, 10, 2, systems=read_systems(systems), **frame)


def faults(limits, *ships, **more):
    designs = [stock_design(one) if isinstance(one, str) else one for one in ships]
    return list(map(worded, fleet_faults(designs, terms(limits, **more))))


def test_each_stock_navy_is_of_one_race():
    races = [{race for one in fleet.ships for race in races_of(one.design)} for fleet in stock_fleets()]
    assert races == [*[{"human"}] * 4, {"kravak"}, {"phalon"}, {"human"}, {"savasku"}]


def test_a_race_is_judged_by_technology_and_never_by_name():
    assert faults("no kravak", replace(stock_design("Grit"), name="Wren")) == [
        "Wren has Kra'Vak technology, which is barred"
    ]
    assert faults("no kravak", replace(stock_design("Wren"), name="Kra'Vak Grit")) == []
    assert races_of(ship("beam-1", "pulser-M F")) == ["human", "phalon"]
    assert races_of(ship("fc", "adfc", "ftl", "bay standard", advanced=True)) == ["kravak"]
    assert races_of(ship("pds", armour=(2, 1))) == ["human", "phalon"]
    assert races_of(ship("cargo 10")) == ["human"]


def test_a_class_or_a_variant_is_barred_alone():
    assert faults("no beam-4", ship("beam-4 F", "beam-4 A")) == ['Test breaks the limit "no beam-4"']
    assert faults("no beam-4, no heavy fighters", ship("beam-3 F", "beam-5 F", "bay fast")) == []
    assert faults("no heavy fighters", ship("bay heavy")) == ['Test breaks the limit "no heavy fighters"']


def test_the_later_systems_can_be_barred():
    assert faults("no later systems", "Lancer") == []
    assert faults("no later systems", ship("graser-1 F", hull_rows=3)) == [
        "Test has later systems (3-row hull, graser), which are barred"
    ]
    assert races_of(ship("graser-1 F", advanced=True)) == ["human", "kravak"]


def test_a_mass_may_reach_its_cap_and_a_capital_ship_is_over_90():
    assert faults("max mass 90, no capital ships", ship()) == []
    assert faults("max mass 90, no capital ships", ship(mass=91)) == [
        "Test is mass 91, and the most allowed is 90",
        "Test is a capital ship (over mass 90), and those are barred",
    ]


def test_a_share_is_of_the_budget_and_not_of_what_is_spent():
    assert faults("capitals 42%", "Rampart") == []
    assert faults("capitals 42%", "Rampart", "Lantern", budget=999) == [
        "it has 420 points in capital ships: 1 over the 419 allowed"
    ]


def test_fighter_points_are_manned_bays_their_groups_the_surcharge_and_wombs():
    carrier, mother = ship("bay heavy", "bay"), stock_design("Siphonophore")
    assert shares([carrier], terms("fighters 10%")) == [("fighters", 27 + 30 + 12, 100)]
    assert shares([carrier], terms("fighters 10%", surcharge=0))[0].spent == 27 + 30
    assert shares([mother], terms("fighters 10%"))[0].spent == 9 * len(mother.fitted("womb"))
    assert faults("no fighters", ship("bay"), mother) == ["Siphonophore has fighters, which are barred"]


HARD_LIMITS = (
    *("none", "no fighters", "no humans", "Sa'Vasku only", "no FTL", "humans only, no beams", "max mass 20"),
    *("capitals 10%, fighters 5%", "no pds, no aliens", "Phalons only, no plasma", "no salvo missiles, no screens"),
)


def test_a_draft_is_legal_never_empty_and_buys_no_wasted_gear():
    rng, rules = Random(1), cycle(RuleChoice)
    for limits in HARD_LIMITS:
        for budget in (70, 300, 600, 900, 1500):
            given = terms(limits, budget, rules=next(rules))
            fleet = draft_fleet(given, rng.randrange)
            assert fleet_faults(fleet, given) == [], given
            assert not any(wasted_gear(design, given.rules) for design in fleet), given
            assert cost(fleet, given.surcharge) > budget // 2, given


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ("max mass 7", "no warship"),
        ("Phalons only, no pulsers or plasma", "no warship"),
        ("no humans", "cheapest is 54"),
    ],
)
def test_limits_that_leave_no_fleet_are_refused(limits, cause):
    with pytest.raises(InputError) as refusal:
        draft_fleet(terms(limits, 50), lambda _: 0)
    assert cause in worded(refusal.value.reason)


def test_a_refit_buys_within_the_limits_and_leaves_nobody_without_a_ship():
    given = terms("Phalons only", 100)
    refit = open_refit([], [], 0, given)
    assert "human technology" in worded(obstacle(refit, stock_design("Wren"), given))
    assert outcome(refit, given).fleet == [stock_design("Limpet")]
