"""What fighters did and suffered, in a report. They are told by carrier and strength."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from bot.display.hooks import Force, Tellings
from bot.display.text.builds import build_words
from bot.display.text.credit import before, defenders, fighter_type, launcher, of_kind, owner
from bot.display.text.lines import Line, Weight
from bot.display.text.words import a_few, agreeing, design_of, grouped, plural, spelled
from rules.basics.text import count
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.features.fighters import facts as f
from rules.features.fighters.model import dogfight_bonus, dogfight_kills
from rules.views.facts import Attack, Defended, Launched, Losses
from rules.views.listing import Fact
from rules.views.view import View


def dogfight_style(view: View, fight: f.Dogfight) -> tuple[int, bool]:
    """The bonus on its dice, and whether it was weak. CEF is secret, and shows only in what the dice killed."""
    kind = fighter_type(view, fight.group) or FIGHTER_TYPES["standard"]
    bonus = dogfight_bonus(kind, view.origins[fight.group].pilots if fight.group in view.origins else "average")
    kills_if_fresh = sum(dogfight_kills(fight.dice, enemy_screens(view, fight), bonus, False))
    return bonus, kind.clumsy or kills_if_fresh != fight.kills


def enemy_screens(view: View, fight: f.Dogfight) -> list[int]:
    return [(fighter_type(view, enemy) or FIGHTER_TYPES["standard"]).screen for enemy in fight.enemies]


def _strength(view: View, facts: Sequence[Fact], fact: Fact, group: str) -> int:
    """Of the group at that fact, or 0 where nothing shows it."""
    later = facts[len(before(facts, fact)) :]
    if losses := [loss for loss in of_kind(later, Losses) if loss.group == group]:
        return losses[0].lost + losses[0].left
    return view.flights[group].fighters if group in view.flights else 0


def _fighters(strengths: Iterable[int], kind: str = "") -> tuple[str, int]:
    """With the number that a verb agrees with."""
    known = list(strengths)
    total, noun = sum(known), f"{kind} fighter".lstrip()
    return (f"{spelled(total)} {noun if total == 1 else plural(noun)}", total) if all(known) else ("fighters", 2)


def _from_carrier(view: View, group: str, strengths: Iterable[int], kind: str = "") -> Force:
    fighters, number = _fighters(strengths, kind)
    mark, carrier = owner(view, group).split(" ", 1)
    return Force(f"{mark} {fighters} from {carrier}", number, "strike", in_a_list=f"{mark} {carrier}'s {fighters}")


class _Loss(NamedTuple):
    fact: Losses
    shots: list[Defended]
    others: list[str]
    """Whatever else caused it."""


def _ends_a_run(fact: Fact, group: str) -> bool:
    if isinstance(fact, f.Morale):
        return fact.group == group and not fact.held
    return isinstance(fact, Attack) and fact.source == group


def _lost_attacking(facts: Sequence[Fact], attack: Attack) -> _Loss | None:
    """What point defence took from its group just before."""
    loss: _Loss | None = None
    shots: list[Defended] = []
    for fact in before(facts, attack):
        if isinstance(fact, Defended) and fact.threat == attack.source and fact.kills:
            shots.append(fact)
        elif isinstance(fact, Losses) and fact.group == attack.source:
            loss = _Loss(fact, shots, []) if shots else None
            shots = []
        elif _ends_a_run(fact, attack.source):
            loss = None
    return loss


def _ship_killers(view: View, groups: Iterable[str]) -> str:
    """Their kind, if all are of one that hits ships harder."""
    kind, *others = {view.origins[group].kind if group in view.origins else "standard" for group in groups}
    return kind if not others and (FIGHTER_TYPES[kind].torpedoes or FIGHTER_TYPES[kind].ship_bonus) else ""


def strike_force(view: View, facts: Sequence[Fact], attacks: Sequence[Attack]) -> Force:
    """All that went in, though a group that attacks twice is counted once. Each fighter rolls a die, and an ace two."""
    strengths: dict[str, int] = {}
    losses: list[_Loss] = []
    for attack in attacks:
        has_ace = attack.source in view.origins and view.origins[attack.source].pilots == "ace"
        went_in = len(attack.dice) - has_ace if attack.dice else _strength(view, facts, attack, attack.source)
        if loss := _lost_attacking(facts, attack):
            losses.append(loss)
            went_in = loss.fact.lost + loss.fact.left
        strengths.setdefault(attack.source, went_in)
    force = _from_carrier(view, attacks[0].source, strengths.values(), _ship_killers(view, strengths))
    return force._replace(losses=[one.fact for one in losses], lost_to=[shot for one in losses for shot in one.shots])


def _with_killers(view: View, told: Tellings) -> Iterator[_Loss]:
    """A group's losses follow the dice that caused them. Only a plasma bolt's are not told."""
    shots: dict[str, list[Defended]] = defaultdict(list)
    others: dict[str, list[str]] = defaultdict(list)
    for place, (fact, telling) in enumerate(told):
        match fact:
            case f.Dogfight():
                kills: Sequence[int] = [fact.kills]
                if len(fact.enemies) != 1:
                    kills = dogfight_kills(fact.dice, enemy_screens(view, fact), *dogfight_style(view, fact))
                for enemy in compress(fact.enemies, kills):
                    others[enemy].append(f"{owner(view, fact.group)}'s fighters")
            case Defended() if fact.kills:
                shots[fact.threat].append(fact)
            case _ if telling.harm:
                others[telling.harm.target].append(telling.harm.cause)
            case Losses():
                earlier, _ = told[place - 1]
                if isinstance(earlier, Defended) and earlier.defender == fact.group:
                    yield _Loss(fact, [], [f"the blast of {owner(view, earlier.threat)}'s missiles"])
                else:
                    guns = shots.pop(fact.group, [])
                    yield _Loss(fact, guns, others.pop(fact.group, [] if guns else ["a plasma burst"]))


def _losses(view: View, facts: Sequence[Fact], told: Tellings) -> Iterator[Line]:
    """But for those that are told with the strike that they were lost in."""
    strikes = (attack for attack in of_kind(facts, Attack) if attack.weapon == "fighters")
    with_strikes = {id(loss.fact) for attack in strikes if (loss := _lost_attacking(facts, attack))}
    apart = (loss for loss in _with_killers(view, told) if id(loss.fact) not in with_strikes)
    for carrier, losses in grouped(apart, lambda loss: owner(view, loss.fact.group)).items():
        guns = defenders(view, (shot for loss in losses for shot in loss.shots))
        by = a_few([*(cause for loss in losses for cause in loss.others), *guns])
        text = f"{carrier} loses {count(sum(loss.fact.lost for loss in losses), 'fighter')} to {by}"
        weight = Weight.USEFUL + 14
        if gone := [loss.fact.group for loss in losses if not loss.fact.left]:
            flying = any(owner(view, group) == carrier for group in view.flights)
            text += f", wiping out {_groups(len(gone))}{'' if flying else ', and has none left in flight'}"
            weight = Weight.VITAL - 2 if gone[0] in view.groups else weight + 1
        yield Line(f"{text}.", weight, facts=tuple(loss.fact for loss in losses))


def _groups(number: int) -> str:
    return "a group" if number == 1 else f"{spelled(number)} groups"


def _bloodless(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    """Without this, a report with nothing but such a dogfight would pass for one with no shots."""
    hurt = {owner(view, fact.group) for fact in of_kind(facts, Losses)}
    met = [fact for fact in facts if isinstance(fact, f.Dogfight | f.Engaged)]
    for carriers, fights in grouped(met, lambda one: _carriers_in(view, one)).items():
        if hurt.isdisjoint(carriers):
            does = "dogfight, and lose nobody" if of_kind(fights, f.Dogfight) else "meet in a dogfight"
            yield Line(f"Fighters from {a_few(carriers, 4)} {does}.", Weight.MINOR + 10, facts=tuple(fights))


def _carriers_in(view: View, fight: f.Dogfight | f.Engaged) -> tuple[str, ...]:
    enemies = fight.enemies if isinstance(fight, f.Dogfight) else (fight.enemy,)
    return tuple(sorted({owner(view, group) for group in (fight.group, *enemies)}))


def _launches(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    groups = (fact for fact in of_kind(facts, Launched) if fact.kind in FIGHTER_TYPES)
    for ship, launched in grouped(groups, lambda fact: fact.ship).items():
        fighters, _ = _fighters(_strength(view, facts, fact, fact.piece) for fact in launched)
        design = design_of(view, ship)
        text = f"{owner(view, ship)} launches {fighters}{build_words(design).launch_note if design else ''}."
        yield Line(text, Weight.USEFUL, facts=tuple(launched))


_Incident = f.Morale | f.BrokeOff | f.Landed | f.LostAboard | f.PilotsShown


def _incident(view: View, facts: Sequence[Fact], alike: Sequence[_Incident]) -> tuple[str, float]:
    """Of one kind, to groups of one carrier."""
    first, carrier = alike[0], owner(view, alike[0].group)
    strengths = {one.group: _strength(view, facts, one, one.group) for one in alike}
    who = _from_carrier(view, first.group, strengths.values())
    match first:
        case f.Morale():
            nerve = "loses its nerve, and makes" if who.number == 1 else "lose their nerve, and make"
            return f"{who.words} {nerve} no attack.", Weight.VITAL - 5 if first.group in view.groups else Weight.USEFUL
        case f.BrokeOff():
            return f"{who.words} {agreeing(who.number, 'break off')} from a dogfight.", Weight.MINOR + 10
        case f.Landed():
            return f"{carrier} lands {_groups(len(alike))} of fighters.", Weight.MINOR + 10
        case f.LostAboard():
            return f"{carrier} loses {_groups(len(alike))} of fighters in its bays.", Weight.IMPORTANT
        case f.PilotsShown():
            pilots = "an ace" if first.pilots == "ace" else "a group of poor pilots"
            return f"{carrier}'s fighters turn out to have {pilots} among them.", Weight.MINOR


def _is_news(view: View, fact: _Incident) -> bool:
    if isinstance(fact, f.PilotsShown):
        return fact.group not in view.groups and fact.pilots != "average"
    return not (isinstance(fact, f.Morale) and fact.held)


def fighter_news(view: View, told: Tellings) -> Iterator[Line]:
    facts = [fact for fact, _ in told]
    yield from _losses(view, facts, told)
    yield from _bloodless(view, facts)
    yield from _launches(view, facts)
    incidents = (fact for fact in facts if isinstance(fact, _Incident) and _is_news(view, fact))
    kinds = grouped(incidents, lambda one: (type(one), getattr(one, "pilots", ""), launcher(view, one.group)))
    for alike in kinds.values():
        yield Line(*_incident(view, facts, alike), facts=tuple(alike))
