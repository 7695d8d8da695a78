"""What became of each ship and what it did, from facts alone."""

import pytest

from bot.display.text.careers import career_lines, careers
from bot.display.text.markup import plain
from rules.basics.windows import Moment
from rules.designs.design import Design
from rules.features.bioships.facts import LeechClung, LeechFed
from rules.features.bioships.systems import LEECH_DAMAGE
from rules.features.boarding.facts import Boarded
from rules.features.fighters.facts import Dogfight
from rules.features.fronts.facts import FrontSwept, GroupSwept
from rules.features.jump.facts import Jumped
from rules.features.mines.facts import MineLaid
from rules.features.surrender.orders import STRUCK
from rules.features.wave_gun.facts import Backfired
from rules.pieces.feature_pieces import Front
from rules.pieces.setup import Piece, ship_from
from rules.views import facts as f
from tests.bot.matches.game import terms

HERE = (0, 0)
FIELD = terms(rules="standard").scenario.setup.field
NAMES = {"R1": "Lantern", "R2": "Heron", "B1": "Corsair"}


def hit(source, damage, target="B1"):
    return f.Attack(source, "", "beam-1", target, HERE, HERE, (), damage)


def ship(track, status):
    piece = Piece(side={"R": "red", "B": "blue"}[track[0]], design=Design(NAMES[track], 30, 10, 2))
    made = ship_from(piece, track, FIELD)
    made.status = status
    return made


def told(status, *turns):
    """`status` is Corsair's at the end."""
    ships = [ship("R1", "active"), ship("R2", "active"), ship("B1", status)]
    fleets = careers(ships, [(Moment(turn, "fire"), facts) for turn, facts in enumerate(turns, 1)])
    return plain("\n".join(line for side in ("red", "blue") for line in career_lines(fleets[side])))


def hurt(hull, armour=0, target="B1"):
    return f.Damaged(target, armour, hull, 0, 10)


GONE = f.Destroyed("B1", "blue", HERE)


@pytest.mark.parametrize(
    ("status", "facts", "fate"),
    [
        ("active", [], "survived, hull intact"),
        ("due", [], "never arrived"),
        ("departed", [], "left when its side conceded, hull intact"),
        ("departed", [f.Departed("B1")], "left the table in turn 1"),
        ("departed", [f.Departed("B1"), f.GotThrough("B1")], "got through in turn 1"),
        ("departed", [Jumped("B1", "gone"), f.Departed("B1")], "jumped out in turn 1"),
        ("destroyed", [Jumped("B1", "destroyed"), GONE], "destroyed by its own jump in turn 1"),
        ("destroyed", [f.Dodged("B1", crashed=True), GONE], "destroyed by an asteroid in turn 1"),
        ("destroyed", [Backfired("B1", "wave1", 9), hurt(9), GONE], "destroyed by its own wave gun in turn 1"),
        ("hulk", [f.Hulked("B1", STRUCK), f.Departed("B1")], "struck its colours in turn 1"),
        ("destroyed", [Boarded("R2", "B1", captured=True), GONE], "captured by 🟥 Heron in turn 1, then destroyed"),
    ],
)
def test_each_fate(status, facts, fate):
    assert told(status, facts).splitlines()[-1] == f"- Corsair: {fate}"


def test_a_kill_goes_to_the_heaviest_of_the_last_window_with_what_each_launched():
    launches = [f.Launched("R2", "R2a", "standard"), MineLaid("R2", "Rm1")]
    last = [hit("R2a", 3), hit("Rm1", 2), hurt(5), hit("R1", 4), hurt(4), GONE]
    assert told("destroyed", [*launches, hit("R1", 9), hurt(1, armour=8)], last).splitlines() == [
        "- Heron: survived, hull intact · dealt 5, 1 kill",
        "- Lantern: survived, hull intact · dealt 13",
        "- Corsair: destroyed by 🟥 Heron in turn 2",
    ]


def test_a_capture_is_not_counted_as_a_kill():
    assert "Heron: survived, hull intact · 1 capture\n" in told("destroyed", [Boarded("R2", "B1", captured=True), GONE])


def test_overkill_is_not_dealt():
    heron, lantern, _ = told("destroyed", [hit("R1", 200), hit("R2", 100), hurt(9), GONE]).splitlines()
    assert heron.endswith("dealt 3") and lantern.endswith("dealt 6, 1 kill")


def test_friendly_fire_is_named_and_earns_nothing():
    lines = told("active", [hit("R1", 10, "R2"), hurt(10, target="R2"), f.Destroyed("R2", "red", HERE)])
    assert "Heron: destroyed by 🟥 Lantern" in lines and "dealt" not in lines and "kill" not in lines


@pytest.mark.parametrize(
    ("status", "end", "fate"),
    [
        ("destroyed", [f.CoreEffect("B1", "power", 6), GONE], "destroyed"),
        ("hulk", [f.Hulked("B1", "power")], "reduced to a hulk"),
    ],
)
def test_a_core_that_fails_later_counts_for_whoever_hit_it(status, end, fate):
    hits = [hit("R1", 4), hurt(4), f.CoreHit("B1", "power", 6)]
    assert f"Corsair: {fate} by 🟥 Lantern in turn 2" in told(status, hits, [hit("R2", 1), hurt(1), *end])


def test_a_ship_keeps_its_deeds_and_its_leeches_through_a_change_of_id():
    later = [f.Retracked("R1", was="R9"), LeechFed("B1", LEECH_DAMAGE), hit("R1", 1), hurt(LEECH_DAMAGE + 1)]
    lines = told("active", [hit("R9", 2), LeechClung("B1", "leech1"), hurt(2)], later)
    assert f"Lantern: survived, hull intact · dealt {3 + LEECH_DAMAGE}" in lines


def test_namesakes_are_told_apart(monkeypatch):
    monkeypatch.setitem(NAMES, "R2", "Lantern")
    assert told("active", []).startswith("- R1 Lantern and R2 Lantern: survived")


def test_no_more_fighters_are_credited_than_fell():
    fire = [f.Defended("R1", "pds", "B1a", (), 4), Dogfight("R2a", ("B1a",), (), 2), f.Losses("B1a", 3, 0)]
    heron, lantern, _ = told("active", fire).splitlines()
    assert heron.endswith("downed 1 fighter") and lantern.endswith("downed 2 fighters")


def test_a_dogfights_kills_are_shared_between_its_enemies():
    fire = [Dogfight("R2a", ("B1a", "B1b"), (), 1), Dogfight("R1a", ("B1b",), (), 1)]
    heron, lantern, _ = told("active", [*fire, f.Losses("B1a", 1, 5), f.Losses("B1b", 1, 5)]).splitlines()
    assert heron.endswith("downed 1 fighter") and lantern.endswith("downed 1 fighter")


def test_a_front_counts_the_enemys_fighters_and_not_its_own_sides():
    facts = [FrontSwept(Front("R1", "red", "nova", HERE, 12), ("B1a", "R2a"), flies_on=False)]
    for group in ("B1a", "R2a"):
        facts += [GroupSwept(group, "nova", ((4,),)), f.Losses(group, 4, 2)]
    assert "Lantern: survived, hull intact · downed 4 fighters" in told("active", facts)
