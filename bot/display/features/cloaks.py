from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import Feature, Offer, Phrase, SystemWords, Telling
from bot.display.message import Button
from bot.display.panel.page import Page
from bot.display.text.advice import Advice, for_ship
from bot.display.text.dice_keys import rolled
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import code, small
from bot.display.text.words import ago, chance, described, grouped, marked, marked_side, place, some_of, whose
from rules.advice.forecast import Forecast
from rules.basics.text import count
from rules.basics.windows import FIRING, MOVING
from rules.designs.synonyms import NUMBERS
from rules.features.cloaks.doctrine import (
    controls_are_wasted,
    controls_sweeping,
    for_one_more_die,
    last_found,
    sweep_dice,
)
from rules.features.cloaks.facts import CloakFact, FoundOut, Located, Swept, Vanished
from rules.features.cloaks.model import Cloaking, sweep_chance, sweep_number
from rules.features.cloaks.orders import BadCloak, BadSweep, Cloak, CloakOrder, StopSweep, Sweep
from rules.mechanics.sensors import MAX_CLOAK, pooled_dice, sensors_of
from rules.orders.check import allowed
from rules.orders.families.deployment import deployments
from rules.orders.fire_control import sweepers, sweeps
from rules.orders.listing import Order
from rules.orders.order import of_type, spell, spell_words, survivor
from rules.orders.picks import Pick, withdrawal
from rules.orders.sheet import Echo, Sheet
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.listing import Fact
from rules.views.view import View

_WHILE_CLOAKED = "unseen, but it cannot fire, and cannot come back early"


def _phrase(view: View, order: CloakOrder) -> Phrase:
    match order:
        case Cloak():
            return Phrase("cloaks", "Cloak", f"for {count(order.turns, 'turn')}")
        case StopSweep():
            return Phrase("stops", "Stop", "sweeping")
        case Sweep(fire_controls=0):
            return Phrase("sweeps", "Sweep")
        case Sweep():
            return Phrase("sweeps,", "Sweep,", f"with {count(order.fire_controls, 'fire control')}")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    orders = sheet.get(view.window, [])
    if view.window == "deploy" and not ship.placed and ship.working("cloak"):
        now = deployments(view, orders)[ship.id]
        for turns in range(MAX_CLOAK + 1):
            label = f"Start cloaked for {turns}" if turns else "Start uncloaked"
            yield Offer(replace(now, cloaked=turns), label, part="cloaked", weight=Weight.IMPORTANT)
    yield from (
        Offer(Cloak(ship.id, turns), detail=_WHILE_CLOAKED, weight=Weight.IMPORTANT)
        for turns in range(1, MAX_CLOAK + 1)
    )


def _odds(view: View, dice: int) -> str:
    """`2 dice, needing a 6: 31%`, and the easier roll for any ship that was found lately."""
    usual = sweep_number(None, view.turn)
    numbers = {key: sweep_number(turn, view.turn) for key, turn in last_found(view).items()}
    words = f"{count(dice, 'die', 'dice')}, needing a {usual}: {chance(sweep_chance(dice, usual))}"
    if warm := [described(view, key) for key, number in numbers.items() if number < usual]:
        least = min(numbers.values())
        words += f"; {least}+ for {some_of(warm, 2)}: {chance(sweep_chance(dice, least))}"
    return words


def _sweep_button(page: Page, label: str, added: Sequence[Sweep]) -> Button:
    """With what the whole side would then roll."""
    later = page.at_the_fire_window
    others = [one for one in later.orders if not any(survivor(one, new, False) is None for new in added)]
    dice, needed = sweep_dice(later.view.fleet, [*others, *added]), sweep_number(None, page.view.turn)
    alike = grouped(added, spell_words)
    text = "; ".join(f"{','.join(one.unit for one in same)} {words}" for words, same in alike.items())
    return page.button(f"{label} (a {needed}: {chance(sweep_chance(dice, needed))})", Pick(text))


def _switches(page: Page, ship: Ship) -> Iterator[Button]:
    if not page.view.field.has_sweeps or page.view.window not in (*MOVING, *FIRING):
        return
    later = page.at_the_fire_window
    view, orders, ship = later.view, later.orders, later.view.ships[ship.id]
    diverting = [sweep.unit for sweep in of_type(orders, Sweep) if sweep.fire_controls and view.commands(sweep.unit)]
    if ship.id in diverting:
        yield page.stop_button("Sweeping", withdrawal([Sweep], *diverting))
    elif sweeps(ship, orders):
        stop = Pick(spell(StopSweep(ship.id))) if ship.standing.sweep else withdrawal([Sweep], ship.id)
        yield page.stop_button("Sweeping", stop)
    elif allowed(view, Sweep(ship.id), orders):
        yield _sweep_button(page, "Sweep for cloaks", [Sweep(ship.id)])
    is_at_the_guns = page.path.section == "fire" or later is page
    # It is offered only whole: with enough fire controls, from as many ships as it takes, for a die.
    if is_at_the_guns and (needed := for_one_more_die(view, ship, orders)):
        yield _sweep_button(page, f"Sweep with {count(controls_sweeping(needed), 'fire control')}", needed)


def _wasted_sweep(orders: Sequence[Order]) -> Iterator[str]:
    if controls_are_wasted(orders):
        controls = count(controls_sweeping(orders), "fire control")
        least = next(word for number, word in enumerate(NUMBERS) if pooled_dice((), number))
        yield f"**Sweeping with {controls} finds nothing**, and takes them from the guns. One die needs {least} in all."


def _cautions(view: View, echo: Echo) -> Iterator[str]:
    if window := next((entry.window for entry in echo.accepted if isinstance(entry.order, Sweep)), None):
        # Otherwise the forecast follows, with the roll in it.
        if echo.readiness and (dice := sweep_dice(view.fleet, echo.sheet[window])):
            yield f"Your sweep rolls {_odds(view, dice)}."
        yield from _wasted_sweep(echo.sheet[window])


def _tell(view: View, facts: Sequence[Fact], fact: CloakFact) -> Telling:
    match fact:
        case Vanished():
            return Telling(f"{marked(view, fact.ship)} cloaks.", Weight.IMPORTANT, shared="{ships} cloak.")
        case Swept():
            sweep = f"{whose(view, fact.side)} sweep for cloaked ships"
            line = "" if any(isinstance(other, Located) for other in facts) else f"{sweep} finds nothing."
            return Telling(line, Weight.MINOR, f"{sweep} rolls {rolled(fact.dice)}.")
        case Located():
            return Telling(f"**{marked(view, fact.ship)} is located**, cloaked, at {place(fact.at)}.", Weight.VITAL)
        case FoundOut():
            finding = f"{marked_side(fact.by)} has located {marked(view, fact.ship)}"
            return Telling(f"**{finding}** under its cloak.", Weight.VITAL)


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    by_sensors = any(one.id == ship.id for one in sweepers(ahead.view, ahead.orders))
    if by_sensors or of_type(ahead.orders, Sweep, ship.id):
        dice = sweep_dice(ahead.view.fleet, ahead.orders)
        yield f"sweeps at any range ({_odds(view, dice)})" if dice else "sweeps"


def _last_known(view: View, whole: bool) -> Iterator[Line]:
    for last in view.last_known:
        course = f", heading {last.motion.heading}, speed {last.motion.velocity}" if last.motion else ""
        where = f"last known at {place(last.at)}{course}"
        yield Line(f"{marked(view, last.id)}, cloaked · {where} · {ago(view, last.move_number)}", Weight.ASIDE)


def _tips(view: View) -> list[str]:
    if view.window not in MOVING or not view.field.has_sweeps or sweepers(view, ()):
        return []
    able = [ship for ship in view.own_fleet if ship.may(Act.SWEEP) and sensors_of(ship)]
    if not able:
        return []
    order = spell(Sweep(able[0].id))
    return [Advice(small(f"To hunt cloaked ships: {code(order)}"), {for_ship(view, able[0].id, "sweep"): order})]


FEATURE = Feature(
    sentences={
        Cloaking.CLOAKED: "it is cloaked",
        BadCloak.NO_TURNS: f"a cloak lasts 1 to {MAX_CLOAK} turns",
        BadCloak.JUST_RETURNED: "{ship} has just returned, and stays visible for this turn",
        BadCloak.RUNS_ITS_TIME: "a cloak runs for the turns that were ordered, and then drops by itself",
        BadSweep.SWEEP_NOT_AIMED: "a sweep looks for cloaked ships, and takes no target",
        BadCloak.ON_A_DECOY: "a decoy has no cloak",
        BadSweep.NO_NUMBER: "that needs a number of fire controls",
        BadSweep.NOT_IN_PLAY: "this battle is played without sensors, so nothing can find a cloaked ship",
        BadSweep.NO_SENSOR: "{ship} has no enhanced or superior sensor working",
        BadSweep.TOO_MANY_CONTROLS: "{ship} has {free:#fire control} free",
    },
    phrase=_phrase,
    phrased_unchecked=(Sweep, StopSweep),
    offers=_offers,
    switches=_switches,
    under_way={Cloak: "Cloaking"},
    cautions=_cautions,
    tell=_tell,
    threats=(Vanished, Located),
    routine=(Vanished,),
    before_moving={Cloak: "cloaks"},
    acts=_acts,
    doubts=lambda ahead: _wasted_sweep(ahead.orders),
    states=lambda _, ship: [f"cloaked for {count(ship.cloak.turns, 'turn')}"] if ship.cloaked else [],
    habits=lambda standing: ["sweeping"] if standing.sweep else [],
    sightings=_last_known,
    tips=_tips,
    systems={"cloak": SystemWords("Hides the ship, if the battle allows cloaks")},
)
