from collections.abc import Iterator, Sequence

from bot.display.hooks import AttackWords, Feature, Intent, Offer, Phrase, Telling
from bot.display.panel.combat_menus import nearest_first
from bot.display.text.credit import of_kind
from bot.display.text.lines import Weight
from bot.display.text.words import call, marked
from rules.advice.forecast import Forecast
from rules.basics.geometry import near
from rules.basics.text import count
from rules.features.ramming.facts import COLLISION, Impact, RamFact, Rammed, RamNotTried, RamRolled
from rules.features.ramming.model import NERVE, RAM_RANGE, RamRationale
from rules.features.ramming.orders import Ram
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.facts import Destroyed
from rules.views.listing import Fact
from rules.views.view import View

_MOST_OFFERED = 3
_COLLISION = "{source} collides with {target} for **{damage} damage**."


def _phrase(view: View, order: Ram) -> Phrase:
    return Phrase("tries", "Try", f"to ram {call(view, order.target)}")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    risk = f"must end within {RAM_RANGE}, roll a {NERVE} and then beat its roll; it may wreck both ships"
    for contact in nearest_first(view.live_contacts, ship.at)[:_MOST_OFFERED]:
        if near(ship.at, contact.at, ship.velocity + ship.thrust + contact.velocity + RAM_RANGE):
            yield Offer(Ram(ship.id, contact.id), detail=risk, weight=Weight.MINOR)


def _tell(view: View, facts: Sequence[Fact], fact: RamFact) -> Telling:
    ship, target = marked(view, fact.ship), marked(view, getattr(fact, "target", ""))
    match fact:
        case RamNotTried(nerve=None):
            return Telling(f"{ship} gets no chance to ram {target}.", Weight.IMPORTANT)
        case RamNotTried():
            line = f"{ship}'s crew lose their nerve, and do not ram {target}: it takes a {NERVE}."
            return Telling(line, Weight.IMPORTANT, f"{ship}'s crew need a {NERVE} to ram: they roll {fact.nerve}.")
        case RamRolled():
            thrust = f"thrust {fact.thrust}" if fact.thrust else "no thrust"
            roll = f"{ship} rolls {fact.die}, and adds {thrust}"
            return Telling(dice=f"A rammer needs the higher total: {roll}.")
        case Rammed(hit=True):
            return Telling(f"**{ship} rams {target}.**", Weight.VITAL + 20)
        case Rammed() if any(one.ship == fact.ship for one in of_kind(facts, Destroyed)):
            return Telling(f"Before it is lost, {ship} tries to ram {target}, and misses.", Weight.VITAL - 9)
        case Rammed():
            return Telling(f"{target} evades {ship}'s ram.", Weight.VITAL - 9)
        case Impact():
            return Telling(dice=f"{ship} rolls {fact.die}, times its {count(fact.boxes, 'hull box', 'hull boxes')}.")


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    later = ahead.view.ships[ship.id]
    if target := later.now.ramming:
        tries = any(isinstance(fact, RamNotTried) and fact.ship == ship.id and fact.nerve for fact in ahead.facts)
        fails = "is too far to ram" if later.may(Act.ATTACK) else "cannot ram"
        yield f"{'**tries to ram**' if tries else fails} {call(view, target)}"


FEATURE = Feature(
    sentences={
        RamRationale.MORE_TO_LOSE: (
            "{target} has more to lose than {ship}, so ram it. "
            "They must meet, the crew must roll a {nerve}, and both may be wrecked."
        ),
    },
    phrase=_phrase,
    offers=_offers,
    under_way={Ram: "Ramming"},
    tell=_tell,
    attacks={COLLISION: AttackWords("collision", dice=_COLLISION, mishap="the collision with {source}")},
    acts=_acts,
    plans=lambda view, sheet: [Intent(ram.unit, ram.target) for ram in of_type(sheet.get(view.window, []), Ram)],
)
