"""What a nova cannon or a wave gun sends dead ahead."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.display.hooks import Deed, Feature, Harm, Swathe, Telling
from bot.display.text.credit import attack_words, before, group_named, of_kind, owned
from bot.display.text.dice_keys import rolled
from bot.display.text.lines import Weight
from bot.display.text.rule_sets import turn_words
from bot.display.text.words import applying, call, marked, some_of
from rules.advice.forecast import Forecast, forecast
from rules.basics.windows import FIRING, MOVING
from rules.features.fronts.facts import FrontFact, FrontSwept, GroupSwept
from rules.features.fronts.model import PHASES, corners, stretches
from rules.features.fronts.orders import BadFront
from rules.mechanics.shots import Blow
from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.feature_pieces import Front
from rules.views.listing import Fact
from rules.views.view import View

STRAIGHT_TO_THE_HULL = "each die is damage to the hull"
FURTHEST = {kind: phases[-1][-1].far for kind, phases in PHASES.items()}


def _projectile(kind: str) -> str:
    words = attack_words(kind)
    return words.projectile or words.title


def _name(view: View, front: Front) -> str:
    return f"{call(view, front.ship)}'s {_projectile(front.kind)}"


def _tell(view: View, facts: Sequence[Fact], fact: FrontFact) -> Telling:
    match fact:
        case FrontSwept():
            # Where it caught something and is spent, its hits tell it all.
            does = ", and ".join(applying({"catches nothing": not fact.caught, "flies on": fact.flies_on}))
            weight = Weight.IMPORTANT if fact.flies_on else Weight.USEFUL + 12
            return Telling(does and f"{marked(view, fact.front.ship)}'s {_projectile(fact.front.kind)} {does}.", weight)
        case GroupSwept():
            caught = f"A {_projectile(fact.kind)} catches {group_named(view, fact.group)}"
            front = of_kind(before(facts, fact), FrontSwept)[-1].front
            harm = Harm(fact.group, owned(view, front.ship, front.kind))
            return Telling(dice=f"{caught}: rolls {rolled(fact.dice, ' ')} for its losses.", harm=harm)


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    firer = ""
    for fact in facts:
        if isinstance(fact, FrontSwept):
            firer = fact.front.ship
        elif isinstance(fact, GroupSwept):
            yield fact, Deed(fact.group, firer, sum(map(sum, fact.dice)))


def _in_its_way(view: View, blows: Sequence[Blow]) -> list[str]:
    """The viewer's own come first, so that a shortened list still warns of them."""
    own, others = [], []
    for blow in blows:
        name = call(view, blow.target)
        if blow.target in view.ships or blow.target in view.groups:
            own.append(f"**your own {name}**")
        else:
            others.append(f"{name} (about {round(blow.average)} damage)" if blow.target in view.contacts else name)
    return own + others


def _outlook(ahead: Forecast, only: str | None) -> Iterator[str]:
    view, blows = ahead.view, (blow for blow in ahead.blows if blow.weapon in PHASES)
    for sweep in of_kind(ahead.facts, FrontSwept):
        front, caught = sweep.front, _in_its_way(view, list(islice(blows, len(sweep.caught))))
        name = _name(view, front) + (" in flight" if front.phase else "")
        if only not in (None, front.ship, *sweep.caught):
            continue
        if caught:
            yield f"{name} will catch {some_of(caught, 4)}."
        elif front.side == view.viewer:
            yield f"{name} will catch nothing in this {turn_words(view.field.rules).phase}."


def _swathes(field: Battlefield, front: Front, swept: bool) -> list[Swathe]:
    return [Swathe(front.side, corners(front, stretch), swept) for stretch in stretches(field, front)]


def _plans(view: View, sheet: Sheet) -> list[Swathe]:
    fronts = list(view.fronts)
    if view.window in (*MOVING, *FIRING) and any(ship.ready(*PHASES) for ship in view.fleet):
        fronts = [sweep.front for sweep in of_kind(forecast(view, sheet).facts, FrontSwept)]
    return [swathe for front in fronts for swathe in _swathes(view.field, front, swept=False)]


FEATURE = Feature(
    sentences={
        BadFront.HAS_A_TARGET: "that fires dead ahead, and takes no target",
        BadFront.OTHER_WEAPONS: "a ship that makes a front fires nothing else",
        BadFront.SECOND: "{ship} makes only one front at a time",
    },
    tell=_tell,
    deeds=_deeds,
    threats=(FrontSwept,),
    outlook=_outlook,
    traces=lambda field, fact: _swathes(field, fact.front, swept=True) if isinstance(fact, FrontSwept) else [],
    swathe_key={f"{' or '.join(PHASES)}: next": False, f"{' or '.join(PHASES)}: past": True},
    plans=_plans,
)
