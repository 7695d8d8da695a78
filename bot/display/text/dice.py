"""The rolls, in words that explain themselves: what was needed, what was rolled and what it did."""

from collections.abc import Sequence
from itertools import groupby

from bot.display.hooks import Telling
from bot.display.text.credit import (
    attack_words,
    blunted,
    group_named,
    is_gun,
    of_kind,
    owner,
    weapon_words,
    with_origins,
)
from bot.display.text.dice_keys import attack_keys, defence_keys, gun_title, has_heavy_dice, rolled, threat_kind
from bot.display.text.markup import small
from bot.display.text.tellings import telling
from bot.display.text.words import capitalised, length, marked, several
from rules.basics.geometry import distance
from rules.basics.text import count
from rules.designs.catalogue import WEAPONS
from rules.designs.notation import gun_of, kind_of
from rules.designs.weapon import BeamDice, Shot
from rules.mechanics.weapons import band_at, defence_of
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View


def dice_lines(view: View, facts: Sequence[Fact]) -> list[str]:
    view, barriers = with_origins(view, facts), blunted(facts)
    lines: list[str] = []
    keys: list[str] = []
    previous: Fact | None = None
    for _, alike in groupby(facts, key=_same_roll):
        run = list(alike)
        first = run[0]
        if stray := _stray_shot(view, previous, first):
            told = Telling(dice=stray)
        elif isinstance(first, f.Attack):
            line = _attack(view, of_kind(run, f.Attack), barriers.get(id(first), ""))
            told = Telling(dice=line, keys=attack_keys(view, first) if first.dice else ())
        elif isinstance(first, f.Defended):
            told = Telling(dice=_defence(view, of_kind(run, f.Defended)), keys=defence_keys(view, first))
        else:
            told = telling(view, facts, first)
        if told.dice:
            lines.append(capitalised(told.dice))
            keys += told.keys
        previous = run[-1]
    return [*lines, *map(small, dict.fromkeys(keys))]


def _stray_shot(view: View, before: Fact | None, fact: Fact) -> str | None:
    """O3: the die that a gun has just rolled to defend a friend can hit that friend."""
    if not (isinstance(before, f.Defended) and isinstance(fact, f.Attack) and is_gun(fact.weapon)):
        return None
    defence = defence_of(gun_of(fact.weapon))
    same_die = (before.defender, before.weapon, before.dice) == (fact.source, fact.weapon, fact.dice)
    if not (same_die and defence and fact.damage and fact.dice == ((defence.hits_friend_on,),)):
        return None
    friend = marked(view, fact.target)
    return f"That {defence.hits_friend_on} also hits its friend {friend}, for **{fact.damage} damage**."


def _same_roll(fact: Fact) -> object:
    """Like weapons at one target are told together."""
    if isinstance(fact, f.Attack) and is_gun(fact.weapon) and fact.dice:
        is_beam = isinstance(WEAPONS[kind_of(fact.weapon)].effect, BeamDice)
        return (fact.source, fact.weapon, fact.target, fact.start, fact.end) if is_beam else id(fact)
    return (fact.defender, fact.weapon, fact.threat) if isinstance(fact, f.Defended) else id(fact)


def _aimed_shot(shot: f.Attack, result: str) -> str:
    """Of a weapon whose first die only hits or misses."""
    weapon = gun_of(shot.weapon)
    hits_on = WEAPONS[weapon.kind].hits_on
    assert hits_on
    needs = hits_on(Shot(weapon, band_at(weapon, distance(shot.start, shot.end)) or 0))
    hit, *then = shot.dice[0]
    if then:
        return f"needs {needs}+; rolls {hit}, a hit, and then {rolled([tuple(then)])} for {result}."
    if shot.damage:
        return f"needs {needs}+; rolls {hit}, a hit for {result}."
    return f"needs {needs}+{', or more if hindered' if hit >= needs else ''}; rolls {hit}, a miss."


def _heavy_shots(shots: list[f.Attack], result: str) -> str:
    """The last of each one's dice are those for damage."""
    scoring = rolled(chain for shot in shots for chain in shot.dice[:-1])
    damage = tuple(face for shot in shots for face in shot.dice[-1])
    if not damage:
        return f"rolls {scoring} for no hits."
    return (
        f"rolls {scoring} for {count(len(damage), 'hit')}, and then {rolled((face,) for face in damage)} for {result}."
    )


def _attack(view: View, shots: list[f.Attack], barrier: str) -> str:
    first = shots[0]
    words, gun = attack_words(first.weapon), is_gun(first.weapon)
    if words.dice is not None:
        source, target = marked(view, first.source), marked(view, first.target)
        return words.dice.format(source=source, target=target, rolls=rolled(first.dice), damage=first.damage)
    if words.attacker:
        who = words.attacker(view, first)
    else:
        who = f"{owner(view, first.source)}'s {several(len(shots), gun_title(first.weapon))}"
    head = f"{who} at {marked(view, first.target)}" + (f", {length(distance(first.start, first.end))}" if gun else "")
    damage = sum(shot.damage for shot in shots)
    result = f"**{damage} damage**" if damage else "no damage"
    if not first.dice:
        return f"{head}: out of reach."
    if gun and WEAPONS[kind_of(first.weapon)].hits_on:
        return f"{head}: {_aimed_shot(first, result)}"
    if gun and has_heavy_dice(first.weapon):
        return f"{head}: {_heavy_shots(shots, result)}"
    how = f" ({words.dice_note})" if words.dice_note else ""
    past = f" past {barrier}" if barrier else ""
    return f"{head}{how}: rolls {rolled(chain for shot in shots for chain in shot.dice)} for {result}{past}."


def _defence(view: View, shots: list[f.Defended]) -> str:
    first, kind = shots[0], threat_kind(view, shots[0].threat)
    if first.weapon == "fighters":
        who = group_named(view, first.defender)
    else:
        who = f"{marked(view, first.defender)}'s {several(len(shots), gun_title(first.weapon))}"
    threat = f"{owner(view, first.threat)}'s {weapon_words(kind) if kind else 'group'} {first.threat}"
    return f"{who} against {threat}: rolls {rolled(chain for shot in shots for chain in shot.dice)}."
