from collections.abc import Iterator, Sequence

from bot.display.features.fronts import FURTHEST, STRAIGHT_TO_THE_HULL
from bot.display.hooks import AttackWords, Deed, Feature, Harm, Offer, Phrase, SystemWords, Telling
from bot.display.message import Button
from bot.display.panel.page import Page
from bot.display.text.credit import of_kind
from bot.display.text.lines import Weight
from bot.display.text.words import design_of, marked
from rules.features.fronts.doctrine import caught_by
from rules.features.fronts.model import front_from
from rules.features.wave_gun.facts import Backfired, Charged, WaveFact
from rules.features.wave_gun.model import FULL_CHARGE, Waving, charged_guns
from rules.features.wave_gun.orders import BadWave, Charge, FireWave, WaveOrder
from rules.orders.check import allowed
from rules.orders.families.doctrine import Expend
from rules.orders.order import spell, standing_after
from rules.orders.picks import Pick
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.listing import Fact
from rules.views.view import View


def _phrase(view: View, order: WaveOrder) -> Phrase:
    match order:
        case Charge(on=True):
            return Phrase("charges", "Charge", "its wave gun")
        case Charge():
            return Phrase("stops", "Stop", "charging its wave gun")
        case FireWave():
            return Phrase("fires", "Fire", f"{order.gun or 'its wave gun'} dead ahead, and nothing else")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    now = standing_after(ship, sheet.get(view.window, []))
    if not now.charge:
        odds = f"a die a turn until it has {FULL_CHARGE} · a gun that fails empties its charge into the hull"
        yield Offer(Charge(ship.id, True), detail=odds)
    if ship.ready("wave"):
        yield Offer(Expend(ship.id, not now.expend))
    for gun in charged_guns(ship):
        caught = len(caught_by(view, front_from(ship, "wave")))
        detail = f"{caught or 'nothing'} in its way, friends included"
        yield Offer(FireWave(ship.id, gun), detail=detail, weight=Weight.IMPORTANT)


def _switches(page: Page, ship: Ship) -> Iterator[Button]:
    if standing_after(ship, page.orders).charge and ship.working("wave"):
        yield page.stop_button("Charging", Pick(spell(Charge(ship.id, False))))
    elif allowed(page.view, Charge(ship.id, True), page.orders):
        yield page.button("Charge its wave gun", Pick(spell(Charge(ship.id, True))))


def _tell(view: View, facts: Sequence[Fact], fact: WaveFact) -> Telling:
    match fact:
        case Charged():
            design = design_of(view, fact.ship)
            which = f" ({fact.system})" if design and design.fitted("wave")[1:] else ""
            gun = f"{marked(view, fact.ship)}'s wave gun{which}"
            dice = f"{gun} rolls {fact.die} for its charge, and has {fact.charge}."
            same = [one for one in of_kind(facts, Charged) if (one.ship, one.system) == (fact.ship, fact.system)]
            if fact is not same[-1]:
                return Telling(dice=dice)
            if fact.charge >= FULL_CHARGE:
                return Telling(f"{gun} is charged, and can fire.", Weight.IMPORTANT, dice)
            return Telling(f"{gun} charges to {fact.charge} of {FULL_CHARGE}.", Weight.MINOR + 10, dice)
        case Backfired():
            return Telling(harm=Harm(fact.ship, "its own wave gun's backfire", fact.damage))


def _states(_: View, ship: Ship) -> Iterator[str]:
    idle = "" if ship.standing.charge else ", not charging"
    guns = ship.working("wave")
    for gun in guns:
        charge = ship.stores.charge.get(gun.id, 0)
        so_far = f"at {charge} of {FULL_CHARGE}" if charge else "empty"
        state = f"charged ({charge})" if charge >= FULL_CHARGE else so_far + idle
        yield f"wave gun {gun.id} {state}" if guns[1:] else f"wave gun {state}"


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    for fact in facts:
        if isinstance(fact, Backfired):
            yield fact, Deed(fact.ship, damage=fact.damage, mishap="its own wave gun")


FEATURE = Feature(
    sentences={
        Waving.FIRING: "its wave gun is firing",
        BadWave.NO_TARGET: "charge starts charging a wave gun, and is either on or off",
        BadWave.NO_GUN: "{ship} has no wave gun",
        BadWave.NOT_CHARGED: (
            '{gun} has {charge} of the {full} charge that it needs{idle:?; "% charge" starts charging it}'
        ),
    },
    phrase=_phrase,
    offers=_offers,
    switches=_switches,
    under_way={FireWave: "Firing the wave"},
    tell=_tell,
    deeds=_deeds,
    attacks={"wave": AttackWords("wave gun", projectile="wave", dice_note=STRAIGHT_TO_THE_HULL)},
    states=_states,
    systems={"wave": SystemWords(f"Charges, then sweeps dead ahead to {FURTHEST['wave']}")},
)
