"""The rolls, in words that explain themselves: what was needed, what was rolled and what it did."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.display.text import heavy
from bot.display.text.markup import small
from bot.display.text.story_close import close_dice
from bot.display.text.story_fire import owner, weapon_words
from bot.display.text.story_scenario import scenario_dice
from bot.display.text.words import call, design_of, faces, length, plural, side_name, system_name
from rules.basics.dice import Chain
from rules.basics.geometry import distance
from rules.basics.text import count, listed
from rules.designs.notation import kind_of
from rules.designs.system import System
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.mechanics.weapons import WEAPONS, BeamDice, Shot, band_at
from rules.views import facts as f
from rules.views.heavy_facts import HeavyFact
from rules.views.scenario_facts import ScenarioFact
from rules.views.view import View

_BEAM_DICE = (
    "Beam and fighter dice: a 4 or 5 scores 1. A 6 scores 2 and rolls again, shown as 6+3. A screen stops the 4s."
)
_DEFENCE_DICE = "Point defence scores as beam dice do; light guns need a 5. Against fighters, hits are halved."
_NEEDS = {
    "needle": "needs 5+, and a 6 wrecks a system",
    "mkp": "needs 4+, and a 6 hits twice",
    "salvo": "a die of damage for each missile",
    "mine": "two beam dice",
    "missile": "each die is damage",
    "plasma": "each die is damage, but screens stop the highest",
    "nova": "each die is damage to the hull",
    "wave": "each die is damage to the hull",
    "reflex": "5 throws back half, and 6 all",
    "emp missile": "needs 3+ after screens",
    "needle missile": "the first die is damage, and 4+ on the second wrecks a system",
}


def dice_lines(view: View, facts: Sequence[f.Fact]) -> list[str]:
    lines = []
    for _, run in groupby(facts, key=_same_roll):
        if line := _line(view, facts, list(run)):
            lines.append(line)
    beams = any(
        isinstance(one, f.Dogfight | f.Defended | f.Scraped) or (isinstance(one, f.Attack) and _is_beam(one))
        for one in facts
    )
    notes = [
        note
        for note, used in ((_BEAM_DICE, beams), (_DEFENCE_DICE, any(isinstance(one, f.Defended) for one in facts)))
        if used
    ]
    if any(isinstance(one, f.Attack) and one.weapon == "fighters" for one in facts):
        notes.append("Attack fighters add 1 to each die. A torpedo fighter does what it rolls, from 4 up.")
    return [*lines, *map(small, notes)]


def _same_roll(fact: f.Fact) -> object:
    """Like weapons at one target are told together."""
    if isinstance(fact, f.Attack) and _is_beam(fact) and fact.dice:
        return fact.source, fact.weapon, fact.target
    return (fact.defender, fact.threat) if isinstance(fact, f.Defended) else id(fact)


def _is_beam(attack: f.Attack) -> bool:
    weapon = WEAPONS.get(kind_of(attack.weapon))
    return attack.weapon == "fighters" or bool(weapon and isinstance(weapon.effect, BeamDice))


def _rolled(dice: Iterable[Chain]) -> str:
    return ", ".join(faces([chain]) for chain in dice)


def _attack(view: View, facts: Sequence[f.Fact], shots: list[f.Attack]) -> str:
    first, kind = shots[0], kind_of(shots[0].weapon)
    gun = kind in WEAPONS and "missile" not in first.weapon
    size = first.weapon.partition("-")[2]
    name = f"class-{size} {weapon_words(first.weapon)}" if size.isdecimal() else weapon_words(first.weapon)
    if first.weapon == "fighters":
        who = f"Group {first.source}"
    else:
        firer = call(view, first.source) if gun else owner(view, facts, first.source, first.side)
        who = f"{firer}'s {name if len(shots) == 1 else count(len(shots), name, plural(name))}"
    gap = distance(first.start, first.end)
    head = f"{who} at {call(view, first.target)}" + (f", {length(gap)}" if gun else "")
    damage = sum(shot.damage for shot in shots)
    result = f"**{damage} damage**" if damage else "no damage"
    if not first.dice:
        return f"{head}: out of reach."
    if gun and (hits_on := WEAPONS[kind].hits_on):
        hit, *then = first.dice[0]
        weapon = System("", kind)
        needs = hits_on(Shot(weapon, band_at(weapon, gap) or 0))
        if not then and damage:
            return f"{head}: needs {needs}+; rolls {hit}, a hit for {result}."
        if not then:
            return f"{head}: needs {needs}+{', or more if hindered' if hit >= needs else ''}; rolls {hit}, a miss."
        return f"{head}: needs {needs}+; rolls {hit}, a hit, and then {_rolled([tuple(then)])} for {result}."
    need = f" ({_NEEDS[first.weapon]})" if first.weapon in _NEEDS else ""
    return f"{head}{need}: rolls {_rolled(chain for shot in shots for chain in shot.dice)} for {result}."


def _threat(key: str) -> str:
    return f"group {key}" if key[-1].islower() else f"ordnance {key}"


def _line(view: View, facts: Sequence[f.Fact], run: list[f.Fact]) -> str | None:
    fact = run[0]
    if isinstance(fact, ScenarioFact):
        return scenario_dice(view, fact)
    if isinstance(fact, HeavyFact):
        return heavy.dice_line(view, fact)
    if line := close_dice(view, fact):
        return line
    ship = call(view, getattr(fact, "ship", ""))
    match fact:
        case f.Initiative():
            return f"{side_name(fact.order[0])} wins the initiative, so its fighters fly last."
        case f.Attack():
            return _attack(view, facts, [one for one in run if isinstance(one, f.Attack)])
        case f.CloudLock():
            result = "locks on" if fact.locked else "fails"
            return (
                f"{ship} needs 4+, or less with sensors, to see {call(view, fact.target)} through dust: rolls "
                f"{fact.die}, and {result}."
            )
        case f.Scraped():
            return (
                f"{ship} speeds through dust, and suffers a beam die: {_rolled([fact.dice])} for {fact.damage} damage."
            )
        case f.Defended():
            dice = (chain for one in run if isinstance(one, f.Defended) for chain in one.dice)
            return f"{call(view, fact.defender)} defends against {_threat(fact.threat)}: rolls {_rolled(dice)}."
        case f.SalvoLock():
            return (
                f"Salvo {fact.marker} rolls {fact.locked} for the missiles that lock on; {fact.locked - fact.left} "
                f"stopped, {fact.left} through."
            )
        case f.ShotDown():
            return f"{fact.marker} is shot down."
        case f.Dogfight():
            return f"Group {fact.group} dogfights {listed(fact.enemies)}: rolls {_rolled(fact.dice)}."
        case f.Losses():
            return f"Group {fact.group} loses **{count(fact.lost, 'fighter')}**, and has {fact.left} left."
        case f.Morale():
            result = "attacks" if fact.held else "holds back"
            pilots = {-1: ", less 1 for its ace", 0: "", 1: ", plus 1 as a turkey"}[fact.modifier]
            return f"Group {fact.group} must roll no more than its strength: rolls {fact.die}{pilots}, and {result}."
        case f.Threshold():
            design = design_of(view, fact.ship)
            rows = f"row {fact.rows[0]}" if len(fact.rows) == 1 else f"rows {fact.rows[0]} to {fact.rows[-1]}"
            failed = listed([f"{system_name(name, design)} ({die})" for name, die in fact.failed])
            return (
                f"{ship} loses hull {rows}, so each system rolls a d12 and fails on {max(1, fact.fails_on)}+. Failed: "
                f"{failed or 'none'}."
            )
        case f.CoreHit():
            return f"{ship}'s core check rolls {fact.die} on a d12, and fails: {system_name(fact.system)} is hit."
        case f.CoreEffect(system="power"):
            return f"{ship}'s power core explodes on {POWER_BLOWS_ON}+: rolls {fact.die}."
        case f.CoreEffect():
            return (
                f"{ship} rolls {fact.die} for the turns that {system_name(fact.system)} "
                f"{'is out' if fact.system == 'bridge' else 'lasts'}."
            )
        case f.EmergencyRepair():
            return (
                f"{ship}'s emergency repair rolls {fact.die}; a beam die of {_rolled([fact.casualty])} kills "
                f"{fact.killed} crew."
            )
        case f.Mended():
            return f"{ship}'s crew roll {fact.die}, and mend {system_name(fact.system, design_of(view, fact.ship))}."
    return None
