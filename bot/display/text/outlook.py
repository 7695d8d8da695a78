"""What happens if the player presses Ready now: the forecast in words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.display.hooks import Expectation, added
from bot.display.text.courses import Steering, courses_steered
from bot.display.text.credit import weapon_words
from bot.display.text.doubts import doubts
from bot.display.text.lines import Line, Need, Weight, block, fading, is_alarm, texts
from bot.display.text.phrases import phrase
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import turn_words
from bot.display.text.subjects import said_of, who
from bot.display.text.words import (
    a_few,
    call,
    described,
    drift_words,
    grouped,
    manoeuvre_words,
    some_of,
    system_name,
)
from rules.advice.forecast import Forecast, Silence, forecast
from rules.basics.geometry import turn_between
from rules.basics.reasons import Reason
from rules.basics.text import count, listed
from rules.basics.windows import MOVING
from rules.doctrine.paths import next_stop, path, path_with
from rules.doctrine.unasked import as_it_will_be
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.mechanics.weapons import defenders
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.families.ordnance import ReleaseDecoy
from rules.orders.families.repairs import Dump, repair_parties
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, of_type, standing_after
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.facts import Departed, GotThrough
from rules.views.view import Marker, View

_MOST_TARGETS = 2
_FINISHING = "finishes its move"
_STEADY = (manoeuvre_words(STEADY, None), _FINISHING)
_Said = set[tuple[str, str]]
"""What an echo has told, by unit."""
_AFTER_A_COLON = re.compile(r"^(Your ships|The decoy|No enemy is|Nothing needs|Unless)\b")


class _Plan(NamedTuple):
    """One ship's, as it would be said of that ship alone."""

    ship: str
    moving: str = ""
    fate: str = ""
    """How it is about to quit the battle, which leaves nothing more to say."""
    acts: Sequence[str] = ()
    fire: str = ""
    targets: Sequence[str] = ()
    damage: float = 0
    silence: Reason | None = None
    silence_words: str = ""
    """Empty where that has been said already."""
    ending: str = ""


def if_ready(
    view: View, sheet: Sheet, only: str | None = None, lead: str = "If you press Ready", echoed: Sequence[Order] = ()
) -> list[Line]:
    """It does not repeat the `echoed` orders."""
    lines = _outlook(view, sheet, only, echoed)
    if not lines and echoed:
        return []
    first, *others = lines or [Line("nothing happens.")]

    def led(text: str) -> str:
        return text and f"{lead}: {_AFTER_A_COLON.sub(lambda opening: opening[0].lower(), text)}"

    return [Line(led(first.text), Weight.ALWAYS, led(first.brief)), *others]


def outlook(view: View, sheet: Sheet, only: str | None = None) -> list[str]:
    """A sentence for each different thing that the side's units will do, or for one unit's."""
    return [one for text in texts(_outlook(view, sheet, only, ())) for one in text.splitlines()]


def _outlook(view: View, sheet: Sheet, only: str | None, echoed: Sequence[Order]) -> list[Line]:
    if view.window == "deploy":
        return [Line("your ships start as shown." if view.own_fleet[1:] else "your ship starts as shown.")]
    if view.window == "repair":
        idle = f"{call(view, only)} needs no mending." if only else "Nothing needs mending."
        return _weighed(list(_repairs(view, sheet.get(view.window, []), only)) or [idle])
    is_a_fleet = not only and len(view.own_fleet) > 1
    steering = courses_steered(view, sheet, terse=is_a_fleet)
    sheet = as_it_will_be(view, sheet)
    ahead = forecast(view, sheet)
    said = {(order.unit, phrase(view, order).deed) for order in echoed}
    ships = (ship for ship in view.own_fleet if only in (None, ship.id))
    plans = [_plan(view, sheet, ahead, ship, steering.get(ship.id), said, is_a_fleet) for ship in ships]
    lines = _of_a_fleet(view, plans, steering) if is_a_fleet else [_of_one_ship(view, plan) for plan in plans]
    others = added(lambda feature: feature.expectations(view, sheet, ahead))
    others = [one for one in others if only in (None, one.unit) and (one.unit, one.words) not in said]
    lines += fading(_summed(view, others), Need.BLOWS, 4)
    warnings = [*doubts(view, sheet, ahead, only), *added(lambda feature: feature.outlook(ahead, only))]
    lines += _weighed(dict.fromkeys(warnings))
    if not only:
        lines += _weighed([*_ordnance(view, ahead), *_defence(ahead)], Weight.IMPORTANT + 4)
    return [line for line in lines if line.text]


def _weighed(sentences: Iterable[str], usual: float = Weight.VITAL + 3) -> list[Line]:
    return [Line(one, Need.DECISION if is_alarm(one) else usual) for one in sentences]


def _about(damage: float, shared: bool = False, note: str = "") -> str:
    return f" (about {max(1, round(damage))} damage{' in all' * shared}{note})" if damage else ""


def _summed(view: View, expectations: Iterable[Expectation]) -> list[str]:
    """One sentence for those that do the same. The most damage comes first."""
    ranked = sorted((one for one in expectations if one.words), key=lambda one: -one.damage)
    sentences = []
    for words, same in grouped(ranked, lambda one: one.words).items():
        units, damage = [one.unit for one in same], sum(one.damage for one in same)
        about = (
            _about(damage, note=", before point defence") if units[0] in view.groups else _about(damage, bool(same[1:]))
        )
        sentences.append(said_of(view, units, words + about))
    return sentences


def _how_soon(view: View) -> str:
    return turn_words(view.field.rules).first_stop if view.window == "plot" else ""


def _of_one_ship(view: View, plan: _Plan) -> Line:
    later = list(filter(None, [plan.fate, *plan.acts, plan.fire, plan.silence_words, plan.ending]))
    link = ", then " if plan.fire else ", and " if len(later) == 1 else ", "
    deed = link.join(filter(None, [plan.moving, listed(later)]))
    return Line(deed and said_of(view, [plan.ship], deed + _about(plan.damage)))


def _of_a_fleet(view: View, plans: Sequence[_Plan], steering: Mapping[str, Steering]) -> list[Line]:
    """Its moves, then its fire, each of which can be summed up in a line."""
    steered = grouped(steering.values(), lambda one: one.aim)
    as_one = {aim: alike[0].words for aim, alike in steered.items() if len(set(alike)) == 1}
    worth_telling = (plan for plan in plans if plan.moving not in _STEADY or not view.ships[plan.ship].decoy)
    moving = [Expectation(plan.ship, as_one.get(plan.moving, plan.moving)) for plan in worth_telling if plan.moving]
    changing = [one.unit for one in moving if one.words not in _STEADY]
    moves = _summed(view, sorted(moving, key=lambda one: one.words in _STEADY))
    in_sum = said_of(view, changing, "manoeuvres as the map shows") if changing else ""
    apart = {key: one for key, one in steering.items() if one.braking and Expectation(key, one.words) not in moving}
    brakes = [Expectation(key, f"brakes {one.braking}") for key, one in apart.items()]
    deeds = [Expectation(plan.ship, deed) for plan in plans for deed in (plan.fate, *plan.acts, plan.ending)]
    return [
        block(moves, Need.STANDING, in_sum),
        *fading(_summed(view, brakes), Weight.USEFUL),
        *_weighed(_summed(view, deeds)),
        _fire_of_a_fleet(view, [plan for plan in plans if plan.fire]),
        *_silences(view, plans),
    ]


def _fire_of_a_fleet(view: View, firing: Sequence[_Plan]) -> Line:
    if not firing:
        return Line("")
    sentences = _summed(view, (Expectation(plan.ship, plan.fire, plan.damage) for plan in firing))
    about = _about(sum(plan.damage for plan in firing), shared=len(firing) > 1)
    targets = {target: None for plan in firing for target in plan.targets}
    at = listed(list(targets)) if len(targets) <= _MOST_TARGETS else count(len(targets), "target")
    return block(sentences, Need.STANDING, said_of(view, [plan.ship for plan in firing], f"fires on {at}{about}"))


def _silences(view: View, plans: Sequence[_Plan]) -> list[Line]:
    """A ship that never had a gun is left out."""
    armed = [plan for plan in plans if plan.fire or (plan.silence and plan.silence.kind is not Silence.UNARMED)]
    short = [plan.ship for plan in armed if plan.silence and plan.silence.kind is Silence.NOTHING_IN_REACH]
    if short and len(short) == len(armed):
        return [Line(f"No enemy is in reach of your guns{_how_soon(view)}.", Need.STANDING)]
    held = (Expectation(plan.ship, plan.silence_words) for plan in armed if plan.ship not in short)
    lines = fading(_summed(view, held), Weight.VITAL - 6, 4)
    if short:
        lines.append(Line(f"No enemy is in reach of {who(view, short)}{_how_soon(view)}.", Weight.USEFUL + 10))
    return lines


def _plan(
    view: View, sheet: Sheet, ahead: Forecast, ship: Ship, steering: Steering | None, said: _Said, in_a_fleet: bool
) -> _Plan:
    if leaving := added(lambda feature: feature.leaving(view, ahead, ship)):
        return _Plan(ship.id, fate=leaving[0])
    moving = _moving(view, sheet.get(view.window, []), ship, said, in_a_fleet) if view.window in MOVING else ""
    if steering and in_a_fleet:
        moving = "" if (ship.id, steering.aim) in said else steering.aim
    elif steering and (ship.id, steering.aim) not in said:
        moving = f"{steering.words}: it {moving}"
    status = ahead.view.ships[ship.id].status
    if status == "destroyed":
        return _Plan(ship.id, moving, "**crashes into an asteroid**")
    if status != "active":
        return _Plan(ship.id, moving, "gets through" if GotThrough(ship.id) in ahead.facts else "leaves the table")
    acts = [act for act in added(lambda feature: feature.acts(view, sheet, ahead, ship)) if (ship.id, act) not in said]
    plan = _Plan(ship.id, moving, acts=acts)
    near_the_edge = view.window == "plot" and not view.field.holds(path(view, ship, sheet)[-1].at)
    ending = ahead.second_half if near_the_edge else []
    if GotThrough(ship.id) in ending:
        plan = plan._replace(ending="gets through by the end of the turn")
    elif Departed(ship.id) in ending:
        plan = plan._replace(ending="leaves the table by the end of the turn")
    if fire := of_type(ahead.orders, Fire, ship.id):
        targets = [described(view, order.target) for order in fire]
        unsure = ", though a closer look may change that" if ahead.may_switch(ship) else ""
        return plan._replace(
            fire=f"fires on {a_few(targets)}{unsure}", targets=targets, damage=sum(map(ahead.damage, fire))
        )
    why = ahead.silent.get(ship.id)
    if not why or GotThrough(ship.id) in ending:
        return plan
    words = worded(why) + (_how_soon(view) if why.kind is Silence.NOTHING_IN_REACH else "")
    is_plain = (ship.id, words) in said or (why.kind is Silence.HINDERED and any(map(is_alarm, acts)))
    return plan._replace(silence=why, silence_words="" if is_plain else words)


def _moving(view: View, orders: Sequence[Order], ship: Ship, said: _Said, in_a_fleet: bool) -> str:
    manoeuvre = intended_manoeuvre(view, ship, orders)
    move = manoeuvre_words(manoeuvre, ship.velocity)
    result = drift_words(next_stop(view, path_with(view, ship, manoeuvre))) if manoeuvre.items else ""
    if (ship.id, move) in said:
        move = result and f"ends at {result.removeprefix('at ')}"
    elif view.window == "adjust" and manoeuvre == STEADY:
        to_come = 0 if in_a_fleet else turn_between(ship.heading, path_with(view, ship, STEADY)[0].heading)
        move = _FINISHING + (f" ({manoeuvre_words(Manoeuvre(to_come), None)})" if to_come else "")
    elif result:
        move += f" (result: {result})"
    before: dict[type[BaseOrder], str] = {ReleaseDecoy: "launches a decoy"}
    before.update(added(lambda feature: feature.before_moving.items()))
    unsaid = [order for order in orders if type(order) in before and (order.unit, phrase(view, order).deed) not in said]
    first = [words for kind, words in before.items() if of_type(unsaid, kind, ship.id)]
    return listed([*first, move] if move else first)


def _ordnance(view: View, ahead: Forecast) -> list[str]:
    fates: Counter[tuple[str, str]] = Counter()
    for marker in ahead.view.markers.values():
        if marker.side != view.viewer:
            continue
        if marker.attacking:
            ours = [key for key in marker.attacking if key not in view.contacts]
            names = [f"**your own {call(view, key)}**" if key in ours else call(view, key) for key in marker.attacking]
            fate = f"will go for {listed(names, 'or' if marker.kind == 'salvo' else 'and')}"
        else:
            fate = _missile_miss(view, ahead.view, marker) if marker.kind == "missile" else "will find no ship"
        fates[weapon_words(marker.kind), fate] += 1
    return [f"Your {kind if number == 1 else count(number, kind)} {fate}." for (kind, fate), number in fates.items()]


def _missile_miss(view: View, later: View, missile: Marker) -> str:
    """It attacks no ship but its own target."""
    quarry = later.contacts.get(missile.quarry)
    cloaked = any(place.id == missile.quarry for place in view.last_known)
    if not quarry and not cloaked:
        return "will hit nothing, with no target left"
    if not missile.flights:
        return f"will burn out without reaching {call(view, missile.quarry)}"
    if not quarry or not quarry.targetable:
        return f"will fly straight on while {call(view, missile.quarry)} is cloaked"
    return f"will not reach {call(view, missile.quarry)} yet"


def _defence(ahead: Forecast) -> Iterator[str]:
    able = (ship for ship in ahead.view.fleet if ship.may(Act.DEFEND))
    threatened = [ship for ship in able if any(one.side != ship.side for one in ahead.view.incoming(ship))]
    if any(defenders(ship) and standing_after(ship, ahead.orders).auto_defend for ship in threatened):
        yield "Point defence fires by itself, with any light gun that has no fire order."
    if off := [ship.id for ship in threatened if not standing_after(ship, ahead.orders).auto_defend]:
        yield f"**Point defence is off** on {who(ahead.view, off)}."


def _repairs(view: View, orders: Sequence[Order], only: str | None) -> Iterator[str]:
    for ship in (ship for ship in view.fleet if only in (None, ship.id)):
        if jobs := [system_name(job, ship.design) for job in repair_parties(ship, orders)]:
            yield f"{call(view, ship.id)} tries to mend {some_of(jobs, 4)}."
        if "power" in ship.down:
            dumps = of_type(orders, Dump, ship.id) or standing_after(ship, orders).auto_dump
            risk = "**it dumps the core and is a hulk**" if dumps else f"**it blows up on {POWER_BLOWS_ON}+**"
            yield f"Unless {call(view, ship.id)}'s power core is mended, {risk}."
