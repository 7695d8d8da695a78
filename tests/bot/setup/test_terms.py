"""Choices, the terms that they give, and those terms as a file."""

from itertools import combinations, product

import pytest
from msgspec.structs import replace

from bot.leagues.options import arrange
from bot.matches.model.terms import SavedSet, ServerSettings
from bot.matches.options import Request, read_request, terms_for
from bot.setup.form import SavedListing
from bot.setup.saving import require_room, scenario_file
from rules.basics.errors import InputError
from rules.basics.geometry import distance
from rules.basics.rule_choice import RuleChoice
from rules.files.scenario import doubts
from rules.files.stock import stock_missions
from rules.limits.typed import read_limits
from rules.terrain import Terrain
from tests.bot.matches.game import CLOSE_QUARTERS, terms

CLUB = ServerSettings(
    deadline=None,
    channel_reports=True,
    pace="turn",
    rules=RuleChoice.STANDARD,
    sets=[SavedSet("Club night", RuleChoice.HIGH_RES, read_limits("no nova"))],
)


def test_rules_come_from_the_organiser_the_file_the_server_and_then_both():
    def rules(server, **options):
        return terms_for(Request(**options), server).fleet_terms.rules.value

    file = f'rules = "high-res"\n{CLOSE_QUARTERS}'
    assert rules(CLUB, file_text=file, rules="standard+sensors") == "standard+sensors"
    assert [rules(CLUB, file_text=file), rules(CLUB), rules(ServerSettings())] == [
        "high-res",
        "standard",
        "high-res+sensors",
    ]
    assert [terms(points=100, rules=one).surcharge for one in ("standard", "high-res")] == [0, 2]
    chosen = terms_for(Request(points=600, rules="club NIGHT", limits="no fighters"), CLUB)
    assert chosen.limits == read_limits("no nova, no fighters")


def test_bad_options_are_all_named_and_the_others_stand():
    request = Request(scenario="convoy", rules="standard", deadline="soon", turns=5, velocity="3", pace="turn")
    chosen, faults = read_request(request, ServerSettings())
    assert set(faults.by_option) == {"rules", "deadline", "velocity"}
    assert chosen.as_played == terms(scenario="convoy", turns=5, pace="turn").as_played


@pytest.mark.parametrize(
    "options",
    [
        {"points": 750, "sides": 3, "terrain": "mixed", "limits": "no fighters, max mass 90", "velocity": "sensors"},
        {"scenario": "escort", "points": 1000, "rules": "standard", "fighter_surcharge": 3, "cloaks": True},
        {"scenario": "recon", "deadline": "8pm UTC+5:30", "friendly": True, "difficulty": "hard"},
        {"scenario": "melee", "sides": 4, "deadline": "2.5 minutes", "movement": "vector", "terrain": "dust"},
        {"table": "77x55", "deadline": "none", "reports": "channel", "pace": "full", "rules": "high-res"},
    ],
)
def test_an_exported_file_reads_back_to_the_same_terms_in_any_server(options):
    def played(one):
        scenario = one.scenario.with_budgets({side: one.budget(side) for side in one.sides})
        name = "Pick-up battle" if one.origin == "pickup" else scenario.name
        return replace(one, scenario=replace(scenario, name=name), origin="stock").as_played

    chosen = terms(**options)
    assert played(terms_for(Request(file_text=scenario_file(chosen).text), CLUB)) == played(chosen)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("pase = 'turn'", "pace"), ("pace = 'fast'", "half"), ("deadline = 'soon'", "unit"), ("limits = 'no x'", "x")],
)
def test_a_bad_terms_table_is_refused(line, reason):
    with pytest.raises(InputError, match=reason):
        terms(file_text=f"{CLOSE_QUARTERS}\n[terms]\n{line}")


@pytest.mark.parametrize("terrain", [one.value for one in Terrain][1:])
def test_terrain_is_the_same_for_each_side_and_clear_of_the_zones(terrain):
    tables = [{"points": 100, "sides": n, "table": size} for n, size in product((2, 3, 6), ("40x40", "400x400"))]
    for shuffle, options in enumerate([{}, *tables, *({"scenario": key} for key in stock_missions())]):
        setup = terms(terrain=terrain, shuffle=shuffle, **options).scenario.setup
        circles = [*setup.field.clouds, *setup.field.asteroids]
        assert circles and not doubts(setup)
        assert all(distance(one.at, other.at) > one.radius + other.radius for one, other in combinations(circles, 2))
        ranges = []
        for x1, y1, x2, y2 in (side.zone for side in setup.sides):
            for one in circles:
                assert distance(one.at, (min(max(one.at[0], x1), x2), min(max(one.at[1], y1), y2))) > one.radius
            ranges.append(sorted(distance(one.at, ((x1 + x2) / 2, (y1 + y2) / 2)) for one in circles))
        assert all(theirs == pytest.approx(ranges[0], abs=1.5) for theirs in ranges)


def test_saved_scenarios_are_bounded_for_a_person_and_for_a_server():
    kept = [SavedListing(number, str(number), "", number // 5) for number in range(20)]
    require_room(kept[:19], 3, manager=False)
    require_room(kept[:19], 1, manager=True)
    for listings, manager, reason in ((kept[:19], False, "may keep 5"), (kept, True, "keeps 20")):
        with pytest.raises(InputError, match=reason):
            require_room(listings, 1, manager)


def test_another_table_moves_the_zones_and_objectives_with_it():
    written, moved = (terms(scenario="meeting", table=size).scenario.setup for size in (None, "216x144"))
    assert [side.zone for side in moved.sides] == [tuple(2 * one for one in side.zone) for side in written.sides]
    assert {(one.at, one.radius) for one in moved.objectives if one.at} == {
        ((2 * one.at[0], 2 * one.at[1]), 2 * one.radius) for one in written.objectives if one.at
    }


def test_a_league_takes_the_usual_deadline_where_its_scenario_has_none():
    request = Request(file_text=scenario_file(terms(deadline="none")).text)
    assert read_request(request, ServerSettings(deadline=600), arrange=arrange).whole().deadline == 600


def test_a_side_with_a_budget_has_room_for_its_fleet():
    mission = scenario_file(terms(points=600)).text + '[[ship]]\nside = "red"\ndesign = "Flint"\ncount = '
    terms(file_text=f"{mission}20")
    with pytest.raises(InputError, match="20 ships and decoys at most"):
        terms(file_text=f"{mission}21")
