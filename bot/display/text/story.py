"""What happened, from one viewer's facts, in the order that it happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.display.hooks import Harm, Tellings, added
from bot.display.text import credit, words
from bot.display.text.builds import build_words
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import escape
from bot.display.text.scores import role_beside_class, role_note
from bot.display.text.tellings import lasting_failures, telling
from rules.basics.text import count, listed
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.ship_class import ship_class
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import PUBLIC, View

_MOST_NAMED, _MOST_IDENTIFIED = 3, 4


def story(view: View, facts: Sequence[Fact]) -> list[Line]:
    view = credit.with_origins(view, facts)
    told = [(fact, telling(view, facts, fact)) for fact in facts]
    lines = [
        *_hits(view, facts, told),
        *_misses(view, facts),
        *added(lambda feature: feature.summaries(view, told)),
        *_ordnance_stopped(view, facts),
        *_sightings(view, facts),
        *_launches(view, facts),
    ]
    covered = {alone.covers for _, alone in told}
    for fact, alone in told:
        if alone.line and (type(fact), getattr(fact, "ship", "")) not in covered:
            lines.append((fact, Line(alone.line, alone.weight)))
    places = {id(fact): place for place, fact in enumerate(facts)}
    return [line for _, line in sorted(lines, key=lambda pair: places[id(pair[0])])]


def _identity(view: View, track: str) -> str:
    design = words.design_of(view, track)
    note = role_note(view, track) if role_beside_class(view, track) else ""
    kind = ship_class(design) if design else "ship"
    name = escape(view.names[track])
    shared = view.name_counts[view.names[track]] > 1
    return f"{words.a(f'{name}-class {kind}')}{note}" if shared else f"the {kind} {name}{note}"


def _identities(view: View, tracks: list[str]) -> str:
    """Many ships of several sides are counted by side, or "10 more" would be taken for the first one's fleet."""
    fleets = {side.name: [one for one in tracks if one[0] == side.name[0].upper()] for side in view.sides}
    shares = [count(len(ships), f"{words.side_name(side)} ship") for side, ships in fleets.items() if ships]
    if len(tracks) > _MOST_IDENTIFIED and len(shares) > 1:
        return listed(shares)
    return words.some_of([f"{track} is {_identity(view, track)}" for track in tracks], _MOST_IDENTIFIED)


def _sightings(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    identified = credit.of_kind(facts, f.Identified)
    for fact in (fact for fact in identified if fact.decoy):
        yield fact, Line(f"{fact.ship} turns out to be **a decoy**.", Weight.IMPORTANT)
    if ships := [fact for fact in identified if not fact.decoy]:
        wanted = {track for one in view.own_objectives for track in one.tracks}
        weight = Weight.VITAL if wanted & {fact.ship for fact in ships} else Weight.USEFUL + 10
        yield ships[0], Line(f"Identified: {_identities(view, [fact.ship for fact in ships])}.", weight)
    for sides, seen in words.grouped(credit.of_kind(facts, f.Exposed), lambda fact: fact.to).items():
        yours = words.some_of([words.call(view, one.ship) for one in seen], 4)
        have = "has" if len(sides) == 1 else "have"
        yield seen[0], Line(f"{words.side_names(sides)} {have} identified your {yours}.", Weight.MINOR)


def _launches(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    for ship, pieces in words.grouped(credit.of_kind(facts, f.Launched), lambda fact: fact.ship).items():
        kinds = Counter(credit.weapon_words(one.kind) if one.kind in LAUNCHERS else "fighter group" for one in pieces)
        what = listed([words.a(kind) if number == 1 else count(number, kind) for kind, number in kinds.items()])
        design = words.design_of(view, ship)
        source = build_words(design).launch_note if design else ""
        yield pieces[0], Line(f"{words.call(view, ship)} launches {what}{source}.", Weight.USEFUL)
    if missed := credit.of_kind(facts, f.Spent):
        lost = dict.fromkeys(credit.owned(view, fact.marker, fact.kind) for fact in missed)
        verb = "finds" if len(lost) == 1 else "find"
        yield missed[0], Line(f"{words.a_few(lost)} {verb} no target.", Weight.MINOR + 10)


def _ordnance_stopped(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    killers: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Defended) and fact.kills:
            killers[fact.threat].append(credit.defender(view, fact))
        elif isinstance(fact, f.ShotDown) or (isinstance(fact, f.SalvoLock) and not fact.left):
            marker = credit.owned(view, fact.marker, fact.kind if isinstance(fact, f.ShotDown) else "salvo")
            by = words.a_few(killers.pop(fact.marker, ["point defence"]))
            yield fact, Line(f"{marker} is shot down by {by}.", Weight.USEFUL + 5)


class _Source(NamedTuple):
    words: str
    damage: int
    verb: str
    """What it does to a ship, if it is a weapon."""


def _by_a_group(attack: f.Attack) -> bool:
    return credit.attack_words(attack.weapon).attacker is not None


def _weapons(attacks: Sequence[f.Attack]) -> str:
    used = Counter(credit.weapon_words(attack.weapon) for attack in attacks)
    return listed([words.plural(name) if number > 1 else name for name, number in used.items()])


def _sources(view: View, blows: Sequence[f.Attack | Harm]) -> list[_Source]:
    """The heaviest first. A ship's groups are apart from its own weapons."""
    mishaps: Counter[str] = Counter()
    shots: dict[tuple[str, bool], list[f.Attack]] = defaultdict(list)
    for blow in blows:
        if isinstance(blow, Harm):
            mishaps[blow.cause] += blow.damage
        else:
            shots[credit.owner(view, blow.source), _by_a_group(blow)].append(blow)
    sources = [_Source(cause, damage, "") for cause, damage in mishaps.items()]
    for (ship, by_groups), attacks in shots.items():
        weapons = _weapons(attacks)
        verb = "hit" if by_groups or len(attacks) > 1 else "hits"
        sources.append(_Source(f"{ship}'s {weapons}", sum(attack.damage for attack in attacks), verb))
    return sorted(sources, key=lambda source: -source.damage)


def _blows(name: str, sources: list[_Source], armour: int) -> str:
    damage = sum(source.damage for source in sources)
    soaked = f" ({'all' if armour == damage else armour} on armour)" if armour else ""
    if len(sources) == 1 and sources[0].verb:
        return f"{sources[0].words} {sources[0].verb} **{name} for {damage}**{soaked}"
    if len(sources) == 1:
        return f"**{name} takes {damage}**{soaked} from {sources[0].words}"
    named = sources if len(sources) <= _MOST_NAMED + 1 else sources[:_MOST_NAMED]
    shares = [f"{source.damage} from {source.words}" for source in named]
    if rest := sources[len(named) :]:
        shares.append(f"{sum(source.damage for source in rest)} from {count(len(rest), 'other')}")
    return f"**{name} takes {damage}**{soaked}: {', '.join(shares[:-1])}, and {shares[-1]}"


def _knocked_out(view: View, facts: Sequence[Fact], target: str) -> str:
    failed, losses = lasting_failures(facts, target), []
    if failed.count("drive") == 1:
        failed.remove("drive")
        ship = words.condition_of(view, target)
        # A strained drive or an EMP warhead may have added another hit, which is told apart.
        others = (one.systems for one in credit.of_kind(facts, f.KnockedOut) if one.ship == target)
        if not ship or any("drive" in systems for systems in others):
            losses.append("part of its drive")
        else:
            losses.append("half its thrust" if ship.thrust else "the drive")
    if failed:
        losses.append(words.system_names(failed, words.design_of(view, target), 3))
    return f", knocking out {(', ' if ' and ' in losses[-1] else ' and ').join(losses)}" if losses else ""


def _hits(view: View, facts: Sequence[Fact], told: Tellings) -> Iterator[tuple[Fact, Line]]:
    """One for each ship that was hurt, beside the first blow, or the last if they destroyed it."""
    suffered: dict[str, list[tuple[Fact, f.Attack | Harm]]] = defaultdict(list)
    for fact, alone in told:
        blow = alone.harm or fact
        if isinstance(blow, f.Attack | Harm) and blow.damage:
            suffered[blow.target].append((fact, blow))
    destroyed = credit.shot_down(facts)
    # A prompt with few contacts lists every hull just below.
    with_hulls = view.viewer == PUBLIC or len(view.contacts) > 2
    for target, blows in suffered.items():
        name, sources = words.call(view, target), _sources(view, [blow for _, blow in blows])
        (first, _), (last, _) = blows[0], blows[-1]
        heft = min(9, sum(source.damage for source in sources) / 3)
        if target in destroyed:
            yield last, Line(f"{_blows(name, sources, 0)}. **{name} is destroyed.**", Weight.VITAL + 10 + heft)
            continue
        wounds = [fact for fact in facts if isinstance(fact, f.Damaged) and fact.ship == target]
        text = f"{_blows(name, sources, sum(one.armour for one in wounds))}{_knocked_out(view, facts, target)}."
        ship = words.condition_of(view, target)
        if with_hulls and ship and ship.status != "destroyed" and any(one.hull for one in wounds):
            text += f" {words.pips(ship)}"
        yield first, Line(text, Weight.VITAL - 4 + (target in view.ships) + heft)


def _attacker(view: View, shot: f.Attack) -> str:
    return words.call(view, shot.source) if credit.is_gun(shot.weapon) else credit.owned(view, shot.source, shot.weapon)


def _missers(volleys: Mapping[str, Sequence[f.Attack]]) -> str:
    """With their guns, unless there are too many for a line."""
    if len(volleys) >= _MOST_NAMED:
        return words.a_few(volleys)
    guns = {who: f"'s {_weapons(shots)}" for who, shots in volleys.items() if credit.is_gun(shots[0].weapon)}
    return listed([who + guns.get(who, "") for who in volleys])


def _misses(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    """Of those who went for a ship, and did it no damage."""
    barriers = credit.blunted(facts)
    volleys = words.grouped(credit.of_kind(facts, f.Attack), lambda shot: (_attacker(view, shot), shot.target))
    missed: dict[tuple[str, bool], dict[str, list[f.Attack]]] = defaultdict(dict)
    for (attacker, target), shots in volleys.items():
        if any(id(shot) in barriers for shot in shots):
            continue
        if not any(shot.damage or shot.weapon == "emp missile" for shot in shots):
            missed[target, any(shot.dice for shot in shots)][attacker] = shots
            continue
        # An owner is told of a kind of gun that all missed while another hit, or it would seem not to have fired.
        own = (shot for shot in shots if shot.source in view.ships and credit.is_gun(shot.weapon) and shot.dice)
        for gun, alike in words.grouped(own, lambda shot: credit.weapon_words(shot.weapon)).items():
            if not any(shot.damage for shot in alike):
                guns = f"{words.plural(gun)} miss" if len(alike) > 1 else f"{gun} misses"
                yield alike[0], Line(f"{attacker}'s {guns} {words.call(view, target)}.", Weight.USEFUL + 12)
    for (target, reached), by in missed.items():
        first, *others = (shot for shots in by.values() for shot in shots)
        is_one = not (others if credit.is_gun(first.weapon) else len(by) > 1 or _by_a_group(first))
        verb = "misses" if is_one else "miss"
        text = f"{_missers(by)} {verb if reached else 'cannot reach'} {words.call(view, target)}."
        yield first, Line(text, Weight.USEFUL + 12)
