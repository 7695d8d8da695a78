"""What each fact says by itself, in the report and among the dice."""

from collections.abc import Sequence

from bot.display.hooks import Harm, Telling, added, features, taker
from bot.display.text.credit import attack_words, before, group_named, of_kind, owned, shot_down
from bot.display.text.dice_keys import LONE_BEAM_KEY, face_scores, rolled
from bot.display.text.lines import Weight
from bot.display.text.markup import escape
from bot.display.text.side_marks import side_mark
from bot.display.text.words import (
    a,
    a_few,
    design_of,
    grouped,
    is_decoy,
    lost_systems,
    marked,
    marked_side,
    outcome,
    place,
    side_of,
    system_name,
    whose,
)
from rules.basics.text import count, listed
from rules.designs.system import ALTERNATE_CORE
from rules.designs.weapon import beam_score, beam_total
from rules.mechanics.repairs import POWER_BLOWS_ON, REVIVAL_TOTAL
from rules.mechanics.weapons import DUST_LOCKS_ON
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_Aboard = (
    f.DriveChecked | f.CoreHit | f.CoreEffect | f.EmergencyRepair | f.KnockedOut | f.Mended
    | f.DriveSaved | f.RepairFailed | f.Revival | f.BridgeRecovered | f.Hulked
)  # fmt: skip


def telling(view: View, facts: Sequence[Fact], fact: Fact) -> Telling:
    tell = taker(type(fact), [tell_core, *(feature.tell for feature in features())])
    return tell(view, facts, fact)


def _mark(view: View, track: str) -> str:
    return side_mark(side_of(view, track))


def _identifying(facts: Sequence[Fact], ship: str) -> list[f.Identified]:
    return [fact for fact in of_kind(facts, f.Identified) if fact.ship == ship]


def _is_told_by_its_effect(facts: Sequence[Fact], burst: f.Attack) -> bool:
    """Of an EMP warhead."""
    pulsed = {fact.ship for fact in of_kind(facts, f.KnockedOut) if fact.cause == "emp"}
    return burst.target in pulsed | shot_down(facts)


def _lost_to(view: View, facts: Sequence[Fact], loss: f.KnockedOut) -> str:
    shots = (shot for shot in of_kind(before(facts, loss), f.Attack) if shot.target == loss.ship)
    by = a_few(owned(view, shot.source, shot.weapon) for shot in shots if loss.cause in shot.weapon)
    return f"to {by or 'an EMP warhead'}" if loss.cause == "emp" else f"for good to {by or a(loss.cause)}"


def _fatal(ship: str, line: str, dice: str = "") -> Telling:
    return Telling(line, Weight.VITAL + 10, dice, covers=(f.Destroyed, ship))


def _sensor_scores(scores: dict[str, int]) -> str:
    """They are in the order that the sides deploy."""
    figures = ", ".join(f"{marked_side(side)} {score or 'nothing'}" for side, score in scores.items())
    ties = [" before ".join(map(marked_side, sides)) for sides in grouped(scores, scores.get).values() if sides[1:]]
    broken = f" Another roll broke the tie: {'; '.join(ties)}." if ties else ""
    return f"Sensor roll scores: {figures}. The lowest is placed first, in view of the rest.{broken}"


def tell_core(view: View, facts: Sequence[Fact], fact: f.CoreFact) -> Telling:
    ship = marked(view, getattr(fact, "ship", ""))
    if isinstance(fact, _Aboard):
        told = _aboard(view, facts, ship, fact)
        return told._replace(line="") if fact.ship in shot_down(facts) else told
    match fact:
        case f.Scored() if any(score for _, score in fact.scores):
            return Telling(_sensor_scores(dict(fact.scores)))
        case f.SensorDice() if fact.dice:
            score = f"That scores {beam_total(fact.dice)}: {face_scores('scores', beam_score)}."
            dice = f"{whose(view, fact.side)} dice for the sensor roll: {rolled(fact.dice, ' ')}."
            return Telling(f"{dice} {score}", Weight.ASIDE)
        case f.Initiative():
            return Telling(dice=f"{marked_side(fact.order[0])} wins the initiative, so its fighters fly last.")
        case f.Asked() if fact.side in view.asking:
            words = f"{marked_side(fact.side)} asked to stop before firing, so all may give fire orders."
            return Telling(words, Weight.IMPORTANT)
        case f.Asked():
            return Telling(f"{marked_side(fact.side)} asked to stop before firing.", Weight.ASIDE)
        case f.DecoyLaunched():
            return Telling(f"{ship} launches decoy {fact.decoy}.", covers=(f.Appeared, fact.decoy))
        case f.Retracked():
            renamed = f"**{_mark(view, fact.ship)} {escape(view.names[fact.ship])} is now {fact.ship}.**"
            why = f"Its decoy has taken the id {fact.was}, to confuse the enemy."
            return Telling(f"{renamed} {why}", Weight.VITAL, covers=(f.Appeared, fact.ship))
        case f.Appeared() if any(one.decoy for one in _identifying(facts, fact.ship)):
            return Telling()
        case f.Appeared():
            return Telling(f"{ship} appears.", Weight.IMPORTANT, shared="{ships} appear.")
        case f.LookChanged() if not _identifying(facts, fact.ship):
            looks = f"now looks like {a(fact.size)}" if fact.size else "now hides its size"
            return Telling(f"{_mark(view, fact.ship)} Contact {fact.ship} {looks}.")
        case f.Arrived():
            dice = f"{ship} scatters: rolls {fact.scatter} mu, towards {fact.bearing} o'clock." if fact.scatter else ""
            if fact.lost:
                where = "inside an asteroid" if view.field.holds(fact.at) else "off the table"
                return Telling(f"{ship} drops out of FTL {where}.", Weight.VITAL, dice)
            one, many = ("drops out of FTL", "drop out of FTL") if fact.scatter else ("arrives", "arrive")
            line = f"**{ship} {one}** at {place(fact.at)}."
            return Telling(line, Weight.VITAL, dice, shared=f"**{{ships}} {many}.**")
        case f.Jolted():
            dice = f"{ship} suffers a die on its hull from an FTL arrival: **{fact.damage or 'no'} damage**."
            return Telling(dice=dice, harm=Harm(fact.ship, "an FTL arrival", fact.damage))
        case f.DodgeRolled():
            needs = f"{max(1, fact.needs)}+, its speed less its thrust,"
            return Telling(dice=f"{ship} needs {needs} to dodge an asteroid: rolls {fact.die}.")
        case f.Dodged(crashed=True):
            return _fatal(fact.ship, f"**{ship} flies into an asteroid, and is destroyed.**")
        case f.Dodged():
            return Telling(f"{ship} dodges an asteroid.", shared="{ships} dodge asteroids.")
        case f.Scraped():
            roll = f"{rolled([fact.dice])} for {fact.damage or 'no'} damage"
            dice = f"{ship} speeds through dust, and suffers a beam die: {roll}."
            return Telling(dice=dice, keys=[LONE_BEAM_KEY], harm=Harm(fact.ship, "speeding through dust", fact.damage))
        case f.CloudLock():
            target, result = marked(view, fact.target), "locks on" if fact.locked else "fails"
            helped = ", or less with sensors," if view.field.has_sensors else ""
            needs = f"{ship} needs {DUST_LOCKS_ON}+{helped} to see {target} through dust"
            line = "" if fact.locked else f"{ship} cannot lock on to {target} through the dust."
            shared = "{ships} cannot lock on through the dust."
            return Telling(line, dice=f"{needs}: rolls {fact.die}, and {result}.", shared=shared)
        case f.Attack(weapon="emp missile") if not _is_told_by_its_effect(facts, fact):
            return Telling(f"{owned(view, fact.source, fact.weapon)} bursts on {marked(view, fact.target)}.")
        case f.Attack() if attack_words(fact.weapon).mishap:
            cause = attack_words(fact.weapon).mishap.format(source=marked(view, fact.source))
            return Telling(harm=Harm(fact.target, cause, fact.damage))
        case f.SalvoLock():
            roll = f"{owned(view, fact.marker, 'salvo')} {fact.marker} rolls {fact.locked} for missiles that lock on"
            return Telling(dice=f"{roll}; {fact.locked - fact.left or 'none'} stopped, {fact.left or 'none'} through.")
        case f.ShotDown():
            return Telling(dice=f"{owned(view, fact.marker, fact.kind)} {fact.marker} is shot down.")
        case f.Losses():
            group, lost = group_named(view, fact.group), count(fact.lost, "fighter")
            return Telling(dice=f"{group} loses **{lost}**, and has {fact.left or 'none'} left.")
        case f.Threshold():
            rows = f"row {fact.rows[0]}" if len(fact.rows) == 1 else f"rows {fact.rows[0]} to {fact.rows[-1]} at once"
            check = f"each system rolls a d{view.field.rules.threshold_die} and fails on {max(1, fact.fails_on)}+"
            if len(fact.rows) > 1:
                alone = view.field.rules.threshold_number(fact.rows[-1])
                check += f" (row {fact.rows[-1]}'s {alone}+, less 1 for each extra row)"
            failed = listed([f"{system_name(name, design_of(view, fact.ship))} ({die})" for name, die in fact.failed])
            return Telling(dice=f"{ship} loses hull {rows}, so {check}. Failed: {failed or 'none'}.")
        case f.Destroyed() if is_decoy(view, fact.ship):
            return Telling(f"{ship} is destroyed.", Weight.IMPORTANT + 1)
        case f.Departed() if is_decoy(view, fact.ship) and not _withdrawn(facts, fact):
            return Telling(f"{ship} leaves the table.", shared="{ships} leave the table.")
        case f.Destroyed() if fact.ship not in shot_down(facts):
            return Telling(f"**{ship} is destroyed.**", Weight.VITAL + 10)
        case f.GotThrough():
            line, shared = f"**{ship} gets through.**", "**{ships} get through.**"
            return Telling(line, Weight.VITAL + 9, covers=(f.Departed, fact.ship), shared=shared)
        case f.Departed() if not _withdrawn(facts, fact):
            return Telling(f"**{ship} leaves the table.**", Weight.VITAL, shared="**{ships} leave the table.**")
        case f.Beaten(conceded=False) if view.has_objectives:
            return Telling(f"**{marked_side(fact.side)} has no ship left here.** Its score stands.", Weight.VITAL + 10)
        case f.Beaten():
            fate = "concedes" if fact.conceded else "is beaten"
            return Telling(f"**{marked_side(fact.side)} {fate}.**", Weight.VITAL + 10)
        case f.Ended():
            mark = f"{side_mark(fact.result.winner)} " if fact.result.winner else ""
            return Telling(f"**{mark}{outcome(fact.result)}.**", Weight.VITAL + 20)
        case f.Identified() | f.Exposed() | f.Launched() | f.Spent() | f.Attack() | f.Defended() | f.Damaged():
            return Telling()  # gathered with others of their kind
        case f.Scored() | f.Departed() | f.SensorDice() | f.Deployed() | f.Destroyed() | f.LookChanged():
            return Telling()  # nothing to tell
        case f.Luck() | f.Frame():
            return Telling()  # kept for the end of the battle


def lasting_failures(facts: Sequence[Fact], ship: str) -> list[str]:
    """Not those that were mended afterwards."""
    failed: list[str] = []
    for fact in facts:
        if isinstance(fact, f.Threshold) and fact.ship == ship:
            failed += [name for name, _ in fact.failed]
        elif isinstance(fact, f.Mended) and fact.ship == ship and fact.system in failed:
            failed.remove(fact.system)
    return failed


def _withdrawn(facts: Sequence[Fact], fact: f.Departed) -> bool:
    """Whether it only went with its beaten side."""
    earlier = [other for other in before(facts, fact) if not isinstance(other, f.Departed)]
    return bool(earlier) and isinstance(earlier[-1], f.Beaten) and earlier[-1].side[0].upper() == fact.ship[0]


def _core_check(view: View, facts: Sequence[Fact], fact: f.CoreHit) -> str:
    """Its number is not the one on the status display, so it says where it comes from."""
    rules = view.field.rules
    checks = [one for one in before(facts, fact) if isinstance(one, f.Threshold) and one.ship == fact.ship]
    roll = f"rolls {fact.die} on a d{rules.threshold_die} and fails"
    if not checks:
        return roll
    usual = checks[-1].fails_on
    if fact.system in ALTERNATE_CORE:
        return f"{roll} on {max(1, usual)}+, like the other systems"
    return f"{roll} on {usual + rules.core_margin}+ (the other systems' {usual}+, plus {rules.core_margin})"


def _aboard(view: View, facts: Sequence[Fact], ship: str, fact: _Aboard) -> Telling:
    design = design_of(view, fact.ship)
    system = system_name(getattr(fact, "system", ""), design)
    match fact:
        case f.DriveChecked() if fact.die >= fact.fails_on:
            return Telling(f"**{ship} strains its drive**, so its mid-turn change fails.", Weight.VITAL)
        case f.DriveChecked():
            shared = "{ships} make their mid-turn changes with no drive harmed."
            line = f"{ship} makes its mid-turn change with no harm to its drive."
            return Telling(line, Weight.MINOR + 10, shared=shared)
        case f.CoreHit():
            dice = f"{ship}'s core check {_core_check(view, facts, fact)}: {system} is hit."
            return Telling(dice=dice)
        case f.CoreEffect(system="bridge", die=6):
            return Telling(dice=f"{ship} rolls 6, so the bridge is out until it is mended.")
        case f.CoreEffect(system="bridge"):
            return Telling(dice=f"{ship} rolls {fact.die} for the turns that {system} is out.")
        case f.CoreEffect(system="life"):
            return Telling(dice=f"{ship} rolls {fact.die} for the turns that {system} lasts.")
        case f.CoreEffect():
            dice = f"{ship}'s power core explodes on {POWER_BLOWS_ON}+: rolls {fact.die}."
            if fact.die >= POWER_BLOWS_ON:
                return _fatal(fact.ship, f"**{ship} is destroyed** as its damaged power core explodes.", dice)
            return Telling(f"{ship}'s damaged power core holds.", Weight.USEFUL + 14, dice)
        case f.EmergencyRepair():
            casualties = f"a beam die of {rolled([fact.casualty])} kills {fact.killed or 'no'} crew"
            return Telling(dice=f"{ship}'s emergency repair rolls {fact.die}; {casualties}.", keys=[LONE_BEAM_KEY])
        case f.KnockedOut(cause="strain"):
            return Telling(f"{ship}'s strained drive takes a hit.", Weight.IMPORTANT)
        case f.KnockedOut():
            systems = lost_systems(fact.systems, design) or "nothing"
            return Telling(f"{ship} loses {systems} {_lost_to(view, facts, fact)}.", Weight.IMPORTANT)
        case f.Mended():
            return Telling(dice=f"{ship} rolls {fact.die}, and mends {system}.")
        case f.DriveSaved():
            return Telling(f"{ship} mends its strained drive in time.", Weight.USEFUL + 12)
        case f.RepairFailed():
            return Telling()  # gathered with its other repairs
        case f.Revival() if fact.total >= REVIVAL_TOTAL:
            return Telling(f"{ship}'s survivors are back at their posts.", Weight.IMPORTANT)
        case f.Revival():
            progress = f" ({fact.total} of {REVIVAL_TOTAL} towards a recovery)" if fact.total else ""
            return Telling(f"{ship} has no crew at their posts{progress}.")
        case f.BridgeRecovered() if any(one.ship == fact.ship for one in of_kind(facts, f.Destroyed)):
            return Telling()
        case f.BridgeRecovered():
            return Telling(f"{ship}'s bridge is working again.", Weight.IMPORTANT)
        case f.Hulked():
            why = "it dumped its core" if fact.cause == "power" else "life support ran out"
            lines = dict(added(lambda feature: feature.hulks.items()))
            line = lines.get(fact.cause, "**{ship} is a dead hulk**: {why}.")
            return Telling(line.format(ship=ship, why=why), Weight.VITAL + 10)
