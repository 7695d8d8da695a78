"""Who hit whom, with what, and what came of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bot.display.text.heavy import FRONT_NAMES
from bot.display.text.lines import Line, Weight
from bot.display.text.words import a, call, condition_of, design_of, pips, plural, side_name, some_of, system_names
from rules.basics.text import count, listed
from rules.designs.catalogue import CATALOGUE
from rules.designs.notation import kind_of
from rules.mechanics.weapons import WEAPONS
from rules.views import facts as f
from rules.views.close_facts import COLLISION, JUMP_SHOCK
from rules.views.heavy_facts import Backfired, GroupSwept, Reflected
from rules.views.scenario_facts import Jolted
from rules.views.view import PUBLIC, View

_MOST_NAMED = 3


def shot_down(facts: Sequence[f.Fact]) -> set[str]:
    """A ship can be hit and then blow up by itself, and only those who know it can tell which ended it."""
    unhurt = {fact.ship for fact in facts if isinstance(fact, f.CoreEffect) and fact.system == "power"}
    hit = {fact.target for fact in facts if isinstance(fact, f.Attack) and fact.damage}
    finished = {fact.ship for fact in facts if isinstance(fact, f.Damaged) and not fact.left}
    return {fact.ship for fact in facts if isinstance(fact, f.Destroyed)} & (finished | (hit - unhurt))


def weapon_words(name: str) -> str:
    """From an attack's weapon: `beam`, `torpedo`, `needle missile`."""
    kind = kind_of(name)
    return (
        CATALOGUE[kind].title.removeprefix("pulse ")
        if kind in WEAPONS and "missile" not in name
        else _OTHERS.get(name, name)
    )


_OTHERS = {"plasma": "plasma bolt", "emp missile": "EMP missile"}
_OTHERS |= {"nova": "nova round", "wave": "wave gun", "reflex": "reflection"}


def owner(view: View, facts: Sequence[f.Fact], piece: str, side: str) -> str:
    """The ship that launched a group or a marker; or else its side."""
    if piece in view.ships or piece in view.contacts or piece in view.names:
        return call(view, piece)
    launchers = (fact.ship for fact in facts if isinstance(fact, f.Launched) and fact.piece == piece)
    ship = next(launchers, None) or (piece[:-1] if piece[-1].islower() else None)
    return call(view, ship) if ship else side_name(side)


def _attacker(view: View, facts: Sequence[f.Fact], attack: f.Attack) -> str:
    if attack.weapon in (COLLISION, JUMP_SHOCK):
        return call(view, attack.source)
    if kind_of(attack.weapon) in WEAPONS and "missile" not in attack.weapon:
        return call(view, attack.source)
    return owner(view, facts, attack.source, attack.side) + ("'s fighters" if attack.weapon == "fighters" else "")


def _weapons(attacks: Sequence[f.Attack]) -> str:
    used = Counter(weapon_words(attack.weapon) for attack in attacks)
    return listed([plural(name) if number > 1 else a(name) for name, number in used.items()])


def _blows(view: View, facts: Sequence[f.Fact], target: str, hits: list[f.Attack]) -> str:
    heaviest_first = sorted(hits, key=lambda attack: -attack.damage)
    by = list(dict.fromkeys(_attacker(view, facts, attack) for attack in heaviest_first))
    verb = "hits" if len(by) == 1 and hits[0].weapon != "fighters" else "hit"
    weapons = _weapons([attack for attack in hits if attack.weapon != "fighters"])
    damage = sum(attack.damage for attack in hits)
    return f"{some_of(by, _MOST_NAMED)} {verb} **{call(view, target)} for {damage}**{weapons and f', with {weapons}'}"


def _lasting_failures(facts: Sequence[f.Fact], ship: str) -> list[str]:
    """Not those that were mended straight away."""
    failed = Counter(
        name for one in facts if isinstance(one, f.Threshold) and one.ship == ship for name, _ in one.failed
    )
    return list(
        (failed - Counter(one.system for one in facts if isinstance(one, f.Mended) and one.ship == ship)).elements()
    )


def _harm(view: View, facts: Sequence[f.Fact], target: str) -> str:
    """The rest of the sentence, from its comma or full stop."""
    if target in shot_down(facts):
        return f". **{call(view, target)} is destroyed.**"
    ship, damaged = (
        condition_of(view, target),
        [one for one in facts if isinstance(one, f.Damaged) and one.ship == target],
    )
    armour = sum(one.armour for one in damaged)
    if damaged and not any(one.hull for one in damaged):
        return ", all on armour."
    failed = _lasting_failures(facts, target)
    systems = [name for name in failed if name != "drive" or (ship and not ship.thrust)]
    losses = [system_names(systems, design_of(view, target), 3)] if systems else []
    if len(systems) < len(failed):
        losses.append("half its thrust")
    # A prompt with few contacts lists every hull just below.
    shows_hull = view.viewer == PUBLIC or len(view.contacts) > 2
    soaked = f" ({armour} on armour)" if armour else ""
    return (
        soaked
        + (f", knocking out {' and '.join(losses)}." if losses else ".")
        + (f" {pips(ship)}" if ship and damaged and shows_hull else "")
    )


def hit_lines(view: View, facts: Sequence[f.Fact]) -> Iterator[tuple[f.Fact, Line]]:
    """One for each ship that was hurt, beside the first fact that it tells of."""
    hits: dict[str, list[f.Attack]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Attack) and fact.damage:
            hits[fact.target].append(fact)
    for target, attacks in hits.items():
        damage = min(9, sum(attack.damage for attack in attacks) / 3)
        weight = Weight.VITAL + 10 if target in shot_down(facts) else Weight.VITAL - 4 + (target in view.ships)
        yield attacks[0], Line(_blows(view, facts, target, attacks) + _harm(view, facts, target), weight + damage)
    for fact in facts:
        if isinstance(fact, Backfired):
            harm = "." if fact.ship in hits else _harm(view, facts, fact.ship)
            words = f"**{call(view, fact.ship)}'s wave gun backfires**, for {fact.damage} to its own hull{harm}"
            yield fact, Line(words, Weight.VITAL)
        if isinstance(fact, f.Scraped) and fact.damage:
            harm = "." if fact.ship in hits else _harm(view, facts, fact.ship)
            yield (
                fact,
                Line(f"{call(view, fact.ship)} takes {fact.damage} from speeding through dust{harm}", Weight.IMPORTANT),
            )
    jolts = [fact for fact in facts if isinstance(fact, Jolted)]
    for ship in dict.fromkeys(fact.ship for fact in jolts):
        own = [fact for fact in jolts if fact.ship == ship]
        words = f"{call(view, ship)} takes {sum(fact.damage for fact in own)} from the FTL arrival"
        yield own[-1], Line(words + _harm(view, facts, ship), Weight.VITAL)


def miss_lines(view: View, facts: Sequence[f.Fact]) -> Iterator[tuple[f.Fact, Line]]:
    """Of those who fired at a ship, and did it no damage."""
    attacks = [fact for fact in facts if isinstance(fact, f.Attack)]
    scored = {(_attacker(view, facts, one), one.target) for one in attacks if one.damage or one.weapon == "emp missile"}
    scored |= {(call(view, fact.firer), fact.ship) for fact in facts if isinstance(fact, Reflected)}
    missed: dict[str, dict[str, f.Attack]] = defaultdict(dict)
    for attack in attacks:
        if (who := _attacker(view, facts, attack), attack.target) not in scored:
            missed[attack.target].setdefault(who, attack)
    for target, by in missed.items():
        names = list(by)
        verb = "misses" if len(by) == 1 and by[names[0]].weapon != "fighters" else "miss"
        yield (
            next(iter(by.values())),
            Line(f"{some_of(names, _MOST_NAMED)} {verb} {call(view, target)}.", Weight.USEFUL + 12),
        )


def _killer(view: View, earlier: Sequence[f.Fact], group: str) -> str:
    for fact in reversed(earlier):
        if isinstance(fact, f.Defended) and fact.threat == group:
            return f"{call(view, fact.defender)}'s point defence"
        if isinstance(fact, f.Defended) and fact.defender == group:
            return "the missiles that it stops"
        if isinstance(fact, GroupSwept) and fact.group == group:
            return a(FRONT_NAMES[fact.kind])
        if isinstance(fact, f.Dogfight) and group in fact.enemies:
            return f"group {fact.group}"
    return "a plasma burst"


def loss_lines(view: View, facts: Sequence[f.Fact]) -> Iterator[tuple[f.Fact, Line]]:
    losses: dict[str, list[tuple[f.Losses, str]]] = defaultdict(list)
    for place, fact in enumerate(facts):
        if isinstance(fact, f.Losses):
            losses[fact.group].append((fact, _killer(view, facts[:place], fact.group)))
    thinned: dict[str, list[f.Losses]] = defaultdict(list)
    for group, parts in losses.items():
        if parts[-1][0].left:
            for fact, killer in parts:
                thinned[killer].append(fact)
        else:
            weight = Weight.VITAL - 2 if group in view.groups else Weight.USEFUL + 14
            yield parts[0][0], Line(f"Group {group} is wiped out by {parts[-1][1]}.", weight)
    for killer, hits in thinned.items():
        groups = some_of(list(dict.fromkeys(fact.group for fact in hits)), 4)
        lost = count(sum(fact.lost for fact in hits), "fighter")
        yield (
            hits[0],
            Line(f"{lost} of {groups} {'falls' if lost == '1 fighter' else 'fall'} to {killer}.", Weight.USEFUL + 6),
        )
