"""What happened, from one viewer's facts, in the order that it happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import assert_never

from bot.display.text import heavy
from bot.display.text.credit import owned, weapon_words, with_origins
from bot.display.text.heavy import HeavyFact
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import escape
from bot.display.text.story_bioships import bioship_line
from bot.display.text.story_close import CloseFact, close_line, jumped_out
from bot.display.text.story_defence import bloodless_lines, loss_lines, ordnance_lines
from bot.display.text.story_fire import hit_lines, lasting_failures, miss_lines, shot_down
from bot.display.text.story_scenario import ScenarioFact, scenario_line
from bot.display.text.words import (
    a,
    call,
    design_of,
    faces,
    outcome,
    place,
    ship_class,
    side_name,
    side_names,
    some_of,
    system_name,
    system_names,
)
from rules.basics.text import count, listed
from rules.designs.design import Design
from rules.features.bioships.facts import (
    BioshipFact,
    DronesAbsorbed,
    DronesGrown,
    GeneratorLost,
    LeechClung,
    LeechFed,
    PowerShared,
)
from rules.features.boarding.facts import CAPTURED
from rules.features.cloaks.facts import CloakFact, FoundOut, Located, Swept, Vanished
from rules.features.fighters.facts import BrokeOff, Dogfight, Engaged, FighterFact, Landed, LostAboard, Morale, Rearming
from rules.features.surrender.facts import STRUCK
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.repairs import POWER_BLOWS_ON, REVIVAL_TOTAL
from rules.views import facts as f
from rules.views.facts import CoreFact
from rules.views.listing import Fact
from rules.views.view import View


def story(view: View, facts: Sequence[Fact]) -> list[Line]:
    view = with_origins(view, facts)
    told = [
        *hit_lines(view, facts),
        *miss_lines(view, facts),
        *loss_lines(view, facts),
        *bloodless_lines(facts),
        *ordnance_lines(view, facts),
        *_sightings(view, facts),
        *_launches(view, facts),
        *((fact, line) for fact in facts if (line := _line(view, facts, fact))),
    ]
    places = {id(fact): place for place, fact in enumerate(facts)}
    return [line for _, line in sorted(told, key=lambda pair: places[id(pair[0])])]


def _class_of(view: View, fact: f.Identified) -> str:
    design = design_of(view, fact.ship)
    return ship_class(design) if design else "ship"


def _sightings(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    identified = [fact for fact in facts if isinstance(fact, f.Identified)]
    for fact in (fact for fact in identified if fact.decoy):
        yield fact, Line(f"{fact.ship} turns out to be **a decoy**.", Weight.IMPORTANT)
    if ships := [fact for fact in identified if not fact.decoy]:
        names = [f"{fact.ship} is the {_class_of(view, fact)} {escape(view.names[fact.ship])}" for fact in ships]
        wanted = {track for one in view.own_objectives for track in one.tracks}
        weight = Weight.VITAL if wanted & {fact.ship for fact in ships} else Weight.USEFUL + 10
        yield ships[0], Line(f"Identified: {some_of(names, 4)}.", weight)
    exposed: dict[tuple[str, ...], list[f.Exposed]] = defaultdict(list)
    for one in facts:
        if isinstance(one, f.Exposed):
            exposed[one.to].append(one)
    for sides, seen in exposed.items():
        yours = some_of([call(view, one.ship) for one in seen], 4)
        yield (
            seen[0],
            Line(f"{side_names(sides)} {'has' if len(sides) == 1 else 'have'} identified your {yours}.", Weight.MINOR),
        )


def _launches(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    launched: dict[str, list[f.Launched]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Launched):
            launched[fact.ship].append(fact)
    for ship, pieces in launched.items():
        kinds = Counter(weapon_words(one.kind) if one.kind in LAUNCHERS else "fighter group" for one in pieces)
        what = listed([a(kind) if number == 1 else count(number, kind) for kind, number in kinds.items()])
        design = design_of(view, ship)
        source = ", made of its own hull, which its enemies score" if design and design.bioship else ""
        yield pieces[0], Line(f"{call(view, ship)} launches {what}{source}.", Weight.USEFUL)
    if missed := [fact for fact in facts if isinstance(fact, f.Spent)]:
        lost = [owned(view, fact.marker, fact.kind) for fact in missed]
        yield missed[0], Line(f"No target is found by {some_of(list(dict.fromkeys(lost)), 3)}.", Weight.MINOR + 10)


def _line(view: View, facts: Sequence[Fact], fact: Fact) -> Line | None:
    """Every kind of fact is named here or in `_aboard`, so that one with no line anywhere is a type error."""
    assert isinstance(fact, CoreFact | FighterFact | CloakFact | BioshipFact | HeavyFact | CloseFact)
    if isinstance(fact, ScenarioFact):
        return scenario_line(view, fact)
    if isinstance(fact, HeavyFact):
        return heavy.story_line(view, fact)
    if isinstance(fact, CloseFact):
        return close_line(view, fact)
    ship = call(view, getattr(fact, "ship", ""))
    match fact:
        case f.Scored() if any(score for _, score in fact.scores):
            scores = ", ".join(f"{side_name(side)} {score}" for side, score in fact.scores)
            return Line(f"Sensor roll: {scores}. The lowest is placed first, in view of the rest.")
        case f.SensorDice() if fact.dice:
            return Line(f"Your dice for the sensor roll: {faces(fact.dice)}.", Weight.ASIDE)
        case f.Asked():
            return Line(
                f"{side_name(fact.side)} asked to stop before firing, so all may give fire orders.", Weight.IMPORTANT
            )
        case Vanished():
            return Line(f"{ship} cloaks.", Weight.IMPORTANT)
        case f.DecoyLaunched():
            return Line(f"{ship} launches decoy {fact.decoy}.")
        case f.Retracked():
            words = (
                f"**{escape(view.names[fact.ship])} is now {fact.ship}.** Its decoy has taken the id {fact.was}, to "
                "confuse the enemy."
            )
            return Line(words, Weight.VITAL)
        case f.Appeared() if not any(_explains(other, fact.ship) for other in facts):
            return Line(f"{ship} appears.", Weight.IMPORTANT)
        case f.LookChanged():
            return Line(f"{fact.ship} now shows as {a(fact.size or 'bogey')}.")
        case Swept() if not any(isinstance(other, Located) for other in facts):
            return Line(f"Your sweep rolls {faces(fact.dice)}, and finds nothing.", Weight.MINOR)
        case Located():
            return Line(f"**{ship} is located**, cloaked, at {place(fact.at)}.", Weight.VITAL)
        case FoundOut():
            return Line(f"**{side_name(fact.by)} has located {ship}** under its cloak.", Weight.VITAL)
        case f.CloudLock(locked=False):
            return Line(f"{ship} cannot lock on to {call(view, fact.target)} through the dust.")
        case f.Attack(weapon="emp missile"):
            return Line(f"{owned(view, fact.source, fact.weapon)} bursts on {call(view, fact.target)}.")
        case f.Destroyed() if fact.ship not in shot_down(facts):
            return Line(f"**{ship} is destroyed.**", Weight.VITAL)
        case f.Departed() if jumped_out(facts, fact.ship) or f.GotThrough(fact.ship) in facts:
            return None
        case f.GotThrough():
            return Line(f"**{ship} gets through.**", Weight.VITAL)
        case f.Hulked() if fact.cause == CAPTURED:
            return None  # told with the boarding
        case f.Departed() if not _withdrawn(facts, fact):
            return Line(f"**{ship} leaves the table.**", Weight.VITAL)
        case Engaged():
            return Line(f"Group {fact.group} catches {fact.enemy} in a dogfight.", Weight.MINOR + 10)
        case BrokeOff():
            return Line(f"Group {fact.group} breaks off.", Weight.MINOR + 10)
        case Morale(held=False):
            weight = Weight.VITAL - 5 if fact.group in view.groups else Weight.USEFUL
            return Line(f"Group {fact.group} loses its nerve, and makes no attack.", weight)
        case Landed():
            return Line(f"Group {fact.group} lands.", Weight.MINOR + 10)
        case Rearming():
            later = f"can launch again in turn {fact.ready_from}" if fact.ready_from else "is too battered to fly again"
            return Line(f"{fact.group} {later}.")
        case LostAboard():
            return Line(f"Group {fact.group} is lost in its bay.", Weight.IMPORTANT)
        case f.Beaten(conceded=False) if view.has_objectives:
            return Line(f"**{side_name(fact.side)} has no ship left here.** Its score stands.", Weight.VITAL + 10)
        case f.Beaten():
            return Line(
                f"**{side_name(fact.side)} {'concedes' if fact.conceded else 'is beaten'}.**", Weight.VITAL + 10
            )
        case f.Ended():
            return Line(f"**{outcome(fact.result)}.**", Weight.VITAL + 20)
        case (
            f.DriveChecked() | f.CoreHit() | f.CoreEffect() | f.EmergencyRepair() | f.KnockedOut() | f.Mended()
            | f.DriveSaved() | f.RepairFailed() | f.Revival() | f.BridgeRecovered() | f.Hulked()
        ):  # fmt: skip
            overtaken = fact.ship in shot_down(facts) or _mended_at_once(facts, fact)
            return None if overtaken else _aboard(ship, design_of(view, fact.ship), fact)
        case f.Identified() | f.Exposed() | f.Launched() | f.Spent():
            return None  # gathered with others of their kind
        case f.Attack() | f.Scraped() | f.Damaged() | f.Threshold() | f.Destroyed():
            return None  # in `story_fire`
        case f.Losses() | f.ShotDown() | f.SalvoLock():
            return None  # in `story_defence`
        case f.Initiative() | f.CloudLock() | f.Defended() | Dogfight() | Morale():
            return None  # among the dice
        case f.Scored() | f.Departed() | f.SensorDice() | f.Appeared() | Swept() | f.Deployed():
            return None  # nothing to tell
        case PowerShared() | DronesGrown() | DronesAbsorbed() | GeneratorLost() | LeechClung() | LeechFed():
            return None if fact.ship in shot_down(facts) else bioship_line(ship, fact)
        case f.Luck() | f.Frame():
            return None  # kept for the end of the battle
        case _:
            assert_never(fact)


def _mended_at_once(facts: Sequence[Fact], fact: Fact) -> bool:
    """Neither the failure nor the repair is told."""
    return isinstance(fact, f.Mended) and fact.system in lasting_failures(_before(facts, fact), fact.ship)


def _before(facts: Sequence[Fact], fact: Fact) -> list[Fact]:
    return list(takewhile(lambda other: other is not fact, facts))


def _withdrawn(facts: Sequence[Fact], fact: f.Departed) -> bool:
    """Whether it only went with its beaten side."""
    earlier = [other for other in _before(facts, fact) if not isinstance(other, f.Departed)]
    return bool(earlier) and isinstance(earlier[-1], f.Beaten) and earlier[-1].side[0].upper() == fact.ship[0]


def _explains(fact: Fact, newcomer: str) -> bool:
    return (isinstance(fact, f.DecoyLaunched) and fact.decoy == newcomer) or (
        isinstance(fact, f.Retracked) and fact.ship == newcomer
    )


_Aboard = (
    f.DriveChecked | f.CoreHit | f.CoreEffect | f.EmergencyRepair | f.KnockedOut | f.Mended
    | f.DriveSaved | f.RepairFailed | f.Revival | f.BridgeRecovered | f.Hulked
)  # fmt: skip


# The bridge and life support get a line of their own, with what was rolled.
_CORE_COSTS = {
    "power": ", which may explode until it is mended",
    "computer": ", so it must plot a turn ahead",
    "comms": ", so it fires last",
    "sensors": ", so its targets count as further off",
}


def _aboard(ship: str, design: Design | None, fact: _Aboard) -> Line:
    system = system_name(getattr(fact, "system", ""), design)
    match fact:
        case f.DriveChecked() if fact.die >= fact.fails_on:
            return Line(f"**{ship} strains its drive**, so its mid-turn change fails.", Weight.VITAL)
        case f.DriveChecked():
            return Line(f"{ship}'s drive stands the mid-turn change.", Weight.MINOR + 10)
        case f.CoreHit():
            return Line(f"**{ship} is hit in {system}**{_CORE_COSTS.get(fact.system, '')}.", Weight.IMPORTANT + 5)
        case f.CoreEffect(system="bridge"):
            span = "until it is mended" if fact.die == 6 else f"for {count(fact.die, 'turn')}, counting this one"
            return Line(f"{ship} is out of control {span}.", Weight.IMPORTANT + 4)
        case f.CoreEffect(system="life"):
            return Line(f"{ship}'s life support will last {count(fact.die, 'more turn')}.", Weight.IMPORTANT)
        case f.CoreEffect():
            return Line(
                f"{ship}'s damaged power core {'explodes' if fact.die >= POWER_BLOWS_ON else 'holds'}.", Weight.VITAL
            )
        case f.EmergencyRepair():
            result = "saves" if fact.mended else "fails to save"
            cost = f", and loses {fact.killed} crew" if fact.killed else ""
            return Line(f"{ship}'s emergency party {result} {system}{cost}.", Weight.IMPORTANT)
        case f.KnockedOut(cause="strain"):
            return Line(f"{ship}'s strained drive takes a hit.", Weight.IMPORTANT)
        case f.KnockedOut():
            cause = "to an EMP warhead" if fact.cause == "emp" else f"for good to a {fact.cause}"
            return Line(f"{ship} loses {system_names(fact.systems, design) or 'nothing'} {cause}.", Weight.IMPORTANT)
        case f.Mended():
            return Line(f"{ship} mends {system}.", Weight.USEFUL + 12)
        case f.DriveSaved():
            return Line(f"{ship} mends its strained drive in time.", Weight.USEFUL + 12)
        case f.RepairFailed():
            return Line(f"{ship} fails to mend {system}.", Weight.MINOR + 12)
        case f.Revival() if fact.total >= REVIVAL_TOTAL:
            return Line(f"{ship}'s survivors are back at their posts.", Weight.IMPORTANT)
        case f.Revival():
            return Line(f"{ship} has no crew at their posts ({fact.total} of {REVIVAL_TOTAL} towards a recovery).")
        case f.BridgeRecovered():
            return Line(f"{ship}'s bridge recovers.", Weight.IMPORTANT)
        case f.Hulked() if fact.cause == STRUCK:
            return Line(f"**{ship} strikes its colours**, and drifts as a hulk.", Weight.VITAL)
        case f.Hulked():
            why = "it dumped its core" if fact.cause == "power" else "life support ran out"
            return Line(f"**{ship} is a dead hulk**: {why}.", Weight.VITAL)
