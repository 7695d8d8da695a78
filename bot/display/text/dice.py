"""The rolls, in words that explain themselves: what was needed, what was rolled and what it did."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, groupby

from bot.display.text import heavy
from bot.display.text.credit import fighter_type, is_gun, owned, owner, weapon_words, with_origins
from bot.display.text.dice_keys import dogfight_title, gun_title, keys, system_of, threat_kind
from bot.display.text.heavy import HeavyFact
from bot.display.text.markup import small
from bot.display.text.story_close import close_dice
from bot.display.text.story_scenario import ScenarioFact, scenario_dice
from bot.display.text.words import call, design_of, faces, length, plural, side_name, system_name
from rules.basics.dice import Chain
from rules.basics.geometry import distance
from rules.basics.text import count, listed
from rules.designs.catalogue import WEAPONS
from rules.designs.notation import kind_of
from rules.designs.weapon import BeamDice, Shot
from rules.features.fighters.facts import Dogfight, Morale
from rules.features.reflex.facts import Reflected
from rules.features.reflex.model import is_reflected
from rules.mechanics.aim import DUST_LOCKS_ON
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.mechanics.weapons import band_at, defence_of
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_PLAIN_DAMAGE = {
    "salvo": "a die of damage for each missile",
    "missile": "each die is damage",
    "nova": "each die is damage to the hull",
    "wave": "each die is damage to the hull",
}


def dice_lines(view: View, facts: Sequence[Fact]) -> list[str]:
    view = with_origins(view, facts)
    lines: list[str] = []
    notes: list[str] = []
    before: Fact | None = None
    for _, alike in groupby(facts, key=_same_roll):
        run = list(alike)
        if stray := _stray_shot(view, before, run[0]):
            lines.append(stray)
        elif line := _line(view, facts, run):
            lines.append(line)
            notes += (note for fact in run for note in keys(view, fact))
        before = run[-1]
    return [*lines, *map(small, dict.fromkeys(notes))]


def _stray_shot(view: View, before: Fact | None, fact: Fact) -> str | None:
    """O3: the die that a gun has just rolled to defend a friend can hit that friend."""
    if not (isinstance(before, f.Defended) and isinstance(fact, f.Attack) and is_gun(fact.weapon)):
        return None
    defence = defence_of(system_of(fact.weapon))
    same_die = (before.defender, before.weapon, before.dice) == (fact.source, fact.weapon, fact.dice)
    if not (same_die and defence and fact.damage and fact.dice == ((defence.hits_friend_on,),)):
        return None
    return (
        f"That {defence.hits_friend_on} also hits its friend {call(view, fact.target)}, for **{fact.damage} damage**."
    )


def _same_roll(fact: Fact) -> object:
    """Like weapons at one target are told together."""
    if isinstance(fact, f.Attack) and _is_beam(fact) and fact.dice:
        return fact.source, fact.weapon, fact.target, fact.start, fact.end
    return (fact.defender, fact.weapon, fact.threat) if isinstance(fact, f.Defended) else id(fact)


def _is_beam(attack: f.Attack) -> bool:
    return is_gun(attack.weapon) and isinstance(WEAPONS[kind_of(attack.weapon)].effect, BeamDice)


def _rolled(dice: Iterable[Chain]) -> str:
    return ", ".join(faces([chain]) for chain in dice)


def _aimed_shot(shot: f.Attack, result: str) -> str:
    """Of a weapon whose first die only hits or misses."""
    weapon = system_of(shot.weapon)
    hits_on = WEAPONS[weapon.kind].hits_on
    assert hits_on
    needs = hits_on(Shot(weapon, band_at(weapon, distance(shot.start, shot.end)) or 0))
    hit, *then = shot.dice[0]
    if then:
        return f"needs {needs}+; rolls {hit}, a hit, and then {_rolled([tuple(then)])} for {result}."
    if shot.damage:
        return f"needs {needs}+; rolls {hit}, a hit for {result}."
    return f"needs {needs}+{', or more if hindered' if hit >= needs else ''}; rolls {hit}, a miss."


def _attack(view: View, facts: Sequence[Fact], shots: list[f.Attack]) -> str | None:
    first = shots[0]
    if first.weapon == "reflex":
        return None  # its die is told with the field
    gun, name = is_gun(first.weapon), gun_title(first.weapon)
    if first.weapon == "fighters":
        kind = fighter_type(view, first.source)
        who = _group(
            first.source, view.origins[first.source].kind if kind and (kind.torpedoes or kind.ship_bonus) else ""
        )
    else:
        who = f"{owner(view, first.source)}'s {_one_or_several(len(shots), name)}"
    head = f"{who} at {call(view, first.target)}" + (f", {length(distance(first.start, first.end))}" if gun else "")
    damage = sum(shot.damage for shot in shots)
    result = f"**{damage} damage**" if damage else "no damage"
    if not first.dice:
        return f"{head}: out of reach."
    if gun and WEAPONS[kind_of(first.weapon)].hits_on:
        return f"{head}: {_aimed_shot(first, result)}"
    if gun and is_reflected(kind_of(first.weapon)) and _was_reflected(facts, first):
        result += " past the reflex field"
    how = f" ({_PLAIN_DAMAGE[first.weapon]})" if first.weapon in _PLAIN_DAMAGE else ""
    return f"{head}{how}: rolls {_rolled(chain for shot in shots for chain in shot.dice)} for {result}."


def _was_reflected(facts: Sequence[Fact], shot: f.Attack) -> bool:
    """A field's die comes straight after the shots that it is rolled against."""
    later = dropwhile(lambda fact: fact is not shot, facts)
    after = next((fact for fact in later if not isinstance(fact, f.Attack)), None)
    return isinstance(after, Reflected) and (after.firer, after.ship) == (shot.source, shot.target)


def _one_or_several(number: int, gun: str) -> str:
    return gun if number == 1 else count(number, gun, plural(gun))


def _group(key: str, title: str) -> str:
    return f"Group {key} ({title})" if title else f"Group {key}"


def _defence(view: View, shots: list[f.Defended]) -> str:
    first, kind = shots[0], threat_kind(view, shots[0].threat)
    if first.weapon == "fighters":
        who = f"Group {first.defender}"
    else:
        name = gun_title(first.weapon)
        who = f"{call(view, first.defender)}'s {_one_or_several(len(shots), name)}"
    threat = f"{weapon_words(kind)} {first.threat}" if kind else first.threat
    return f"{who} against {threat}: rolls {_rolled(chain for shot in shots for chain in shot.dice)}."


def _line(view: View, facts: Sequence[Fact], run: list[Fact]) -> str | None:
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
                f"{ship} needs {DUST_LOCKS_ON}+, or less with sensors, to see {call(view, fact.target)} through "
                f"dust: rolls {fact.die}, and {result}."
            )
        case f.Scraped():
            return (
                f"{ship} speeds through dust, and suffers a beam die: {_rolled([fact.dice])} for {fact.damage} damage."
            )
        case f.Defended():
            return _defence(view, [one for one in run if isinstance(one, f.Defended)])
        case f.SalvoLock():
            return (
                f"Salvo {fact.marker} rolls {fact.locked} for the missiles that lock on; {fact.locked - fact.left} "
                f"stopped, {fact.left} through."
            )
        case f.ShotDown():
            return f"{owned(view, fact.marker, fact.kind)} {fact.marker} is shot down."
        case Dogfight():
            who = _group(fact.group, dogfight_title(view, fact))
            kills = count(fact.kills, "kill") if fact.kills else "no kill"
            return f"{who} dogfights {listed(fact.enemies)}: rolls {_rolled(fact.dice)} for {kills}."
        case f.Losses():
            return f"Group {fact.group} loses **{count(fact.lost, 'fighter')}**, and has {fact.left} left."
        case Morale():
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
        case f.CoreEffect(system="bridge", die=6):
            return f"{ship} rolls 6, so the bridge is out until it is mended."
        case f.CoreEffect():
            return (
                f"{ship} rolls {fact.die} for the turns that {system_name(fact.system)} "
                f"{'is out' if fact.system == 'bridge' else 'lasts'}."
            )
        case f.EmergencyRepair():
            return (
                f"{ship}'s emergency repair rolls {fact.die}; a beam die of {_rolled([fact.casualty])} kills "
                f"{fact.killed or 'no'} crew."
            )
        case f.Mended():
            return f"{ship} rolls {fact.die}, and mends {system_name(fact.system, design_of(view, fact.ship))}."
    return None
