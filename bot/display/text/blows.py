"""Who hit whom and to what effect, and who missed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.display.hooks import Force, Harm, Telling, Tellings
from bot.display.text import credit, words
from bot.display.text.lines import Line, Weight
from bot.display.text.tellings import lasting_failures
from rules.basics.text import count, listed
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import PUBLIC, View

_MOST_NAMED = 3


class _Source(NamedTuple):
    force: Force
    damage: int
    is_a_mishap: bool = False


def blow_of(fact: Fact, told: Telling) -> f.Attack | Harm | None:
    blow = told.harm or fact
    return blow if isinstance(blow, f.Attack | Harm) and blow.damage else None


def _force(view: View, facts: Sequence[Fact], attacks: Sequence[f.Attack], others: Sequence[f.Attack] = ()) -> Force:
    """What made them, all from one ship. Beside those of other ships, it stands for its guns."""
    first, ship = attacks[0], credit.owner(view, attacks[0].source)
    if own_words := credit.attack_words(first.weapon).force:
        return own_words(view, facts, attacks)
    if others and credit.is_gun(first.weapon) and all(credit.owner(view, one.source) != ship for one in others):
        return Force(ship)
    used = Counter(credit.weapon_words(attack.weapon) for attack in attacks)
    weapons = [words.plural(name) if number > 1 else name for name, number in used.items()]
    return Force(f"{ship}'s {listed(weapons)}", len(attacks))


def _forces(view: View, facts: Sequence[Fact], volleys: Sequence[Sequence[f.Attack]]) -> list[Force]:
    return [_force(view, facts, shots, [other[0] for other in volleys if other is not shots]) for shots in volleys]


def _with_its_misses(view: View, facts: Sequence[Fact], hit: Sequence[f.Attack]) -> Sequence[f.Attack]:
    """Fighters whose dice all missed were part of the strike too."""
    if not credit.attack_words(hit[0].weapon).force:
        return hit
    at_it = (one for one in credit.of_kind(facts, f.Attack) if one.target == hit[0].target)
    return [one for one in at_it if _origin(view, one) == _origin(view, hit[0])]


def _origin(view: View, attack: f.Attack) -> tuple[str, str]:
    """A ship's guns count as one, and each kind of thing that it launched as another."""
    return credit.owner(view, attack.source), "" if credit.is_gun(attack.weapon) else attack.weapon


def _sources(view: View, facts: Sequence[Fact], blows: Sequence[f.Attack | Harm]) -> list[_Source]:
    """The heaviest first."""
    mishaps = words.grouped((blow for blow in blows if isinstance(blow, Harm)), lambda harm: harm.cause)
    shots = words.grouped((blow for blow in blows if isinstance(blow, f.Attack)), lambda shot: _origin(view, shot))
    sources = [_Source(Force(cause), sum(one.damage for one in harms), True) for cause, harms in mishaps.items()]
    volleys = [_with_its_misses(view, facts, attacks) for attacks in shots.values()]
    for force, attacks in zip(_forces(view, facts, volleys), volleys, strict=True):
        sources.append(_Source(force, sum(attack.damage for attack in attacks)))
    return sorted(sources, key=lambda source: -source.damage)


def _names(forces: Sequence[Force]) -> list[str]:
    return [force.in_a_list if force.in_a_list and forces[1:] else force.words for force in forces]


def _shares(sources: Sequence[_Source]) -> str:
    """The first says what the figures are."""
    names = _names([source.force for source in sources])
    if len(sources) == 1:
        return names[0]
    shares = [(name, source.damage) for name, source in zip(names, sources, strict=True)]
    if len(shares) > _MOST_NAMED:
        rest = sources[_MOST_NAMED - 1 :]
        shares[_MOST_NAMED - 1 :] = [(f"{len(rest)} others", sum(source.damage for source in rest))]
    (heaviest, most), *others = shares
    return listed([f"{heaviest} (dealing {most})", *(f"{name} ({damage})" for name, damage in others)])


def _number(sources: Sequence[_Source]) -> int:
    return sum(source.force.number for source in sources)


def _kill(name: str, sources: Sequence[_Source]) -> str:
    if any(source.is_a_mishap for source in sources):
        # A collision may do many times what the hull could take, so there are no figures.
        return f"**{name} is destroyed** by {words.some_of(_names([one.force for one in sources]), _MOST_NAMED)}"
    return f"{_shares(sources)} **{words.agreeing(_number(sources), 'destroy')} {name}**"


def _hit(name: str, sources: Sequence[_Source], armour: int, cripples: bool) -> str:
    damage = sum(source.damage for source in sources)
    soaked = f" ({'all' if armour == damage else armour} on armour)" if armour else ""
    if any(source.is_a_mishap for source in sources):
        return f"**{name} takes {damage}**{soaked} from {_shares(sources)}"
    if cripples:
        total = "" if sources[1:] else f" with {damage} damage"
        return f"{_shares(sources)} **{words.agreeing(_number(sources), 'cripple')} {name}**{total}"
    verb = words.agreeing(_number(sources), "hit" if sources[1:] else sources[0].force.verb)
    return f"{_shares(sources)} {verb} **{name} for {damage}**{soaked}"


def _drive_lost(view: View, facts: Sequence[Fact], target: str) -> str:
    """To one hit. A strained drive or an EMP warhead may have added another, which is told apart."""
    ship = words.condition_of(view, target)
    others = (one.systems for one in credit.of_kind(facts, f.KnockedOut) if one.ship == target)
    if not ship or any("drive" in systems for systems in others):
        return "part of its drive"
    return "half its thrust" if ship.thrust else "the drive"


def _knocked_out(view: View, facts: Sequence[Fact], target: str) -> str:
    failed, design = lasting_failures(facts, target), words.design_of(view, target)
    losses = words.system_names(failed, design, _MOST_NAMED, drive=_drive_lost(view, facts, target))
    return losses and f", knocking out {losses}"


def _toll(view: View, sources: Sequence[_Source], target: str) -> str:
    """What the attack cost those who made it."""
    lost = sum(loss.lost for source in sources for loss in source.force.losses)
    guns = [shot for source in sources for shot in source.force.lost_to]
    if not lost:
        return ""
    by = credit.defenders(view, guns) if any(shot.defender != target for shot in guns) else ["point defence"]
    return f"; {listed(by)} kills {count(lost, 'fighter')}"


def _hit_line(view: View, facts: Sequence[Fact], target: str, blows: Mapping[int, f.Attack | Harm]) -> Line:
    name, sources = words.marked(view, target), _sources(view, facts, list(blows.values()))
    effects = [fact for fact in facts if isinstance(fact, f.Damaged | f.Threshold) and fact.ship == target]
    told = (*(facts[place] for place in blows), *effects, *(loss for one in sources for loss in one.force.losses))
    damage, toll = sum(source.damage for source in sources), _toll(view, sources, target)
    heft = 8 * damage / (damage + 20)
    end = [fact for fact in credit.of_kind(facts, f.Destroyed) if fact.ship == target]
    if target in credit.shot_down(facts):
        brief = words.capitalised(f"**{name} is destroyed.**")
        return Line(f"{_kill(name, sources)}{toll}.", Weight.VITAL + 10 + heft, brief, (*told, *end))
    wounds, losses = credit.of_kind(effects, f.Damaged), "" if end else _knocked_out(view, facts, target)
    cripples = bool(losses) and any(one.is_crippling for one in wounds)
    text = f"{_hit(name, sources, sum(one.armour for one in wounds), cripples)}{losses}{toll}."
    ship = words.condition_of(view, target)
    # A prompt with few contacts lists every hull just below.
    with_hull = view.viewer == PUBLIC or len(view.contacts) > 2
    bar = words.pips(ship) if with_hull and ship and ship.status != "destroyed" else ""
    # A full bar would pass for no damage.
    if "▱" in bar and any(one.hull for one in wounds):
        text += f" {bar}"
    return Line(text, (Weight.VITAL if cripples else Weight.VITAL - 8) + heft, facts=told)


def hits(view: View, facts: Sequence[Fact], told: Tellings) -> Iterator[Line]:
    """One for each ship that was hurt."""
    suffered: dict[str, dict[int, f.Attack | Harm]] = defaultdict(dict)
    for place, (fact, alone) in enumerate(told):
        if blow := blow_of(fact, alone):
            suffered[blow.target][place] = blow
    return (_hit_line(view, facts, target, blows) for target, blows in suffered.items())


def _own_guns_astray(view: View, shots: Sequence[f.Attack]) -> Iterator[Line]:
    """An owner is told of a kind of gun that all missed while another hit, or it would seem not to have fired."""
    own = (shot for shot in shots if shot.source in view.ships and credit.is_gun(shot.weapon) and shot.dice)
    for alike in words.grouped(own, lambda shot: credit.weapon_words(shot.weapon)).values():
        if not any(shot.damage for shot in alike):
            yield _miss(view, (), [alike], reached=True)


def _miss(view: View, facts: Sequence[Fact], volleys: Sequence[Sequence[f.Attack]], reached: bool) -> Line:
    forces = _forces(view, facts, volleys)
    verb = words.agreeing(sum(force.number for force in forces), "miss") if reached else "cannot reach"
    who, target = words.some_of(_names(forces), _MOST_NAMED), volleys[0][0].target
    toll = _toll(view, [_Source(force, 0) for force in forces], target)
    told = (*(shot for shots in volleys for shot in shots), *(loss for force in forces for loss in force.losses))
    return Line(f"{who} {verb} {words.marked(view, target)}{toll}.", Weight.USEFUL + 12, facts=told)


def misses(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    """Of those who went for a ship, and did it no damage."""
    barriers = credit.blunted(facts)
    aimed = (shot for shot in credit.of_kind(facts, f.Attack) if not credit.attack_words(shot.weapon).mishap)
    missed: dict[tuple[str, bool], list[list[f.Attack]]] = defaultdict(list)
    for (_, target), shots in words.grouped(aimed, lambda shot: (_origin(view, shot), shot.target)).items():
        if any(id(shot) in barriers for shot in shots):
            continue
        if any(shot.damage or shot.weapon == "emp missile" for shot in shots):
            yield from _own_guns_astray(view, shots)
        else:
            missed[target, any(shot.dice for shot in shots)].append(shots)
    yield from (_miss(view, facts, volleys, reached) for (_, reached), volleys in missed.items())
