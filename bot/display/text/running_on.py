"""What Run on will do, and why it ended."""

from collections.abc import Sequence
from typing import assert_never

from bot.display.text.credit import weapon_words
from bot.display.text.markup import small
from bot.display.text.perils import rescued
from bot.display.text.words import a, a_few, described
from rules.advice.running_on import CLOSE_RANGE, MOST_TURNS, Interruption, Run
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.synonyms import NUMBERS
from rules.orders.listing import Order
from rules.views.listing import Fact
from rules.views.map_marks import traps_for
from rules.views.view import View

STOPPED = "You are **no longer running on**."


def _ends(view: View, run: Run, *events: str) -> str:
    is_the_last = view.field.turns and run.last_turn >= view.field.turns
    latest = "the battle ends" if is_the_last else f"turn {run.last_turn + 1} begins"
    nearness = [f"an enemy could be within {run.limit} mu"] if run.limit else []
    return ", ".join([*nearness, *events, f"or {latest}"])


def offer_line(view: View, run: Run) -> str:
    return small(f"**Run on** skips ahead until {_ends(view, run, 'something happens')}.")


def running_line(view: View, run: Run) -> str:
    events = ["anyone fires", "a ship appears", "an enemy launches or vanishes"]
    if any(one.objective.kind == "hold" for one in view.objectives):
        events.append("a circle changes hands")
    events += dict.fromkeys(f"a {trap.kind} is near" for trap in traps_for(view, view.viewer))
    return f"**Running on** until {_ends(view, run, *events)}. Any order ends it."


def nothing_to_skip(view: View, in_tutorial: bool) -> str:
    """Why `run on` was taken as a plain Ready."""
    if in_tutorial:
        why = "the tutorial goes one step at a time"
    elif view.window == "deploy":
        why = "it can begin only once all ships are placed"
    else:
        why = "you would be asked again just as soon"
    return f"Run on counts as Ready here, since {why}."


def _launched_by(ship: str, news: Sequence[Fact]) -> str:
    kinds = (origin.kind for fact in news for origin in fact.origins({}).values() if origin.ship == ship)
    return a_few("fighters" if kind in FIGHTER_TYPES else a(weapon_words(kind)) for kind in kinds) or "something"


def _cause(view: View, run: Run, why: Interruption, news: Sequence[Fact]) -> str:
    unit = described(view, why.unit) if why.unit in (*view.contacts, *view.names) else why.unit
    match why.cause:
        case "asked":
            return "you asked to be consulted before firing"
        case "shot":
            return "shots have been fired"
        case "launch":
            return f"{unit} has launched {_launched_by(why.unit, news)}"
        case "appeared":
            return f"{unit} has appeared"
        case "vanished":
            return f"{described(view, why.unit)} is gone from the map"
        case "circle":
            return "a circle has changed hands"
        case "near":
            return f"{unit} could soon be within {run.limit} mu"
        case "trap":
            return f"a {why.trap} could soon be within {CLOSE_RANGE} mu"
        case "turns":
            return f"it lasts {NUMBERS[MOST_TURNS]} turns at most"
    assert_never(why.cause)


def ended_line(view: View, run: Run, why: Interruption, news: Sequence[Fact]) -> str:
    return f"**Run on has ended:** {_cause(view, run, why, news)}."


def steered_line(view: View, rescues: Sequence[Order]) -> str:
    rocks = " and asteroids" if view.field.asteroids else ""
    return f"To keep clear of the table's edge{rocks} while you ran on, {rescued(view, rescues)}."
