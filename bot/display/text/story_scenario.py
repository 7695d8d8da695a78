"""Arrivals, asteroids and aces, in the report and among the dice."""

from typing import assert_never

from bot.display.text.lines import Line, Weight
from bot.display.text.words import call, place
from rules.features.fighters.facts import PilotsRolled, PilotsShown
from rules.pieces.fighter_group import Pilots
from rules.views.facts import Arrived, Dodged, DodgeRolled, Jolted
from rules.views.view import View

_PILOTS: dict[Pilots, str] = {"ace": "has an ace", "turkey": "is a turkey", "average": "is average"}

ScenarioFact = Arrived | Jolted | DodgeRolled | Dodged | PilotsRolled | PilotsShown


def scenario_line(view: View, fact: ScenarioFact) -> Line | None:
    match fact:
        case Arrived(lost=True):
            where = "inside an asteroid" if view.field.holds(fact.at) else "off the table"
            return Line(f"{call(view, fact.ship)} drops out of FTL {where}.", Weight.VITAL)
        case Arrived():
            how = "drops out of FTL" if fact.scatter else "arrives"
            return Line(f"**{call(view, fact.ship)} {how}** at {place(fact.at)}.", Weight.VITAL)
        case Dodged(crashed=True):
            return Line(f"{call(view, fact.ship)} flies into an asteroid.", Weight.VITAL)
        case Dodged():
            return Line(f"{call(view, fact.ship)} dodges an asteroid.", Weight.USEFUL)
        case PilotsRolled():
            told = fact.pilots != "average"
            return Line(f"Your group {fact.group} {_PILOTS[fact.pilots]}.", Weight.USEFUL) if told else None
        case PilotsShown():
            known = fact.group in view.groups
            return None if known else Line(f"Group {fact.group} {_PILOTS[fact.pilots]}.", Weight.USEFUL)
        case Jolted() | DodgeRolled():
            return None  # in `story_fire`, and among the dice
        case _:
            assert_never(fact)


def scenario_dice(view: View, fact: ScenarioFact) -> str | None:
    match fact:
        case Arrived():
            words = f"{call(view, fact.ship)} scatters: rolls {fact.scatter} mu, towards {fact.bearing} o'clock."
            return words if fact.scatter else None
        case Jolted():
            return f"{call(view, fact.ship)} suffers a die on its hull from an FTL arrival: **{fact.damage} damage**."
        case DodgeRolled():
            return (
                f"{call(view, fact.ship)} needs {max(1, fact.needs)}+, its speed less its thrust, to dodge an "
                f"asteroid: rolls {fact.die}."
            )
        case PilotsRolled():
            return f"Group {fact.group} rolls {fact.die} for its pilots, and {_PILOTS[fact.pilots]}."
        case Dodged() | PilotsShown():
            return None
        case _:
            assert_never(fact)
