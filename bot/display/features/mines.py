from collections.abc import Iterator, Sequence

from bot.display.hooks import AttackWords, Feature, Offer, Phrase, Symbol, SystemWords, Telling, Tellings
from bot.display.text.credit import owner
from bot.display.text.dice_keys import BEAM_KEY
from bot.display.text.lines import Line, Weight
from bot.display.text.words import a_few, grouped, marked, place, several
from rules.advice.forecast import Forecast
from rules.basics.windows import MOVING
from rules.features.mines.facts import MINE, MineFact, MineLaid, MineSwept
from rules.features.mines.model import MINE_DICE, MINE_RADIUS, SWEEP_LETS_BY, Minesweeping
from rules.features.mines.orders import BadMines, LayMine, MineOrder, Minesweep
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.facts import Attack, MapMark
from rules.views.listing import Fact
from rules.views.view import View

_SWEEP_ODDS = f"{SWEEP_LETS_BY + 1}+ clears a mine, and a {SWEEP_LETS_BY - 1} sets it off"


def _mines(number: int) -> str:
    return several(number, "mine", "a ")


def _phrase(view: View, order: MineOrder) -> Phrase:
    match order:
        case LayMine():
            return Phrase("lays", "Lay", f"{_mines(order.number)} where it is now")
        case Minesweep():
            return Phrase("sweeps", "Sweep", "for mines, and will fire at no ship in this turn")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    layers = ship.ready("minelayer")
    left = sum(ship.stores.shots[layer.id] for layer in layers)
    for number in range(1, len(layers) + 1):
        detail = f"{MINE_DICE} beam dice at an enemy that passes within {MINE_RADIUS} · {left} left"
        yield Offer(LayMine(ship.id, number), detail=detail, weight=Weight.MINOR)
    enemy_can_lay = any(contact.known and contact.known.working("minelayer") for contact in view.live_contacts)
    if enemy_can_lay or any(mine.side != view.viewer for mine in view.mines):
        yield Offer(Minesweep(ship.id), "Sweep for mines", f"{_SWEEP_ODDS} · it fires at no ship", Weight.MINOR)


def _tell(view: View, facts: Sequence[Fact], fact: MineFact) -> Telling:
    ship = marked(view, fact.ship)
    match fact:
        case MineLaid():
            return Telling()  # gathered with the others that it laid
        case MineSwept():
            did = "clears" if fact.die > SWEEP_LETS_BY else "slips past" if fact.die == SWEEP_LETS_BY else "sets off"
            needs = f"needs {SWEEP_LETS_BY + 1}+ to clear mine {fact.mine}, and below {SWEEP_LETS_BY} sets it off"
            line = f"{ship} {did} {owner(view, fact.mine)}'s mine."
            return Telling(line, Weight.USEFUL + 5, f"{ship} {needs}: rolls {fact.die}.")


def _laid(view: View, told: Tellings) -> Iterator[Line]:
    for ship, mines in grouped((fact for fact, _ in told if isinstance(fact, MineLaid)), lambda one: one.ship).items():
        text = f"{marked(view, ship)} lays {several(len(mines), 'mine', 'a ')}."
        yield Line(text, Weight.USEFUL + 5, facts=tuple(mines))


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    for order in of_type(sheet.get(view.window, []), LayMine, ship.id):
        yield f"lays {_mines(order.number)}"
    facts = [*ahead.facts, *ahead.second_half] if view.mines and view.window in MOVING else []
    swept = [fact.mine for fact in facts if isinstance(fact, MineSwept) and fact.ship == ship.id]
    hits = [fact for fact in facts if isinstance(fact, Attack) and fact.weapon == MINE]
    if swept:
        yield f"tries to clear {_mines(len(swept))} ({_SWEEP_ODDS})"
    if met := [hit.source for hit in hits if hit.target == ship.id]:
        yield f"**runs into {_mines(len(met))}**"


def _sightings(view: View, whole: bool) -> Iterator[Line]:
    if places := [place(mine.at) for mine in view.mines if mine.side != view.viewer]:
        where = a_few((f"at {one}" for one in places), len(places) if whole else 3)
        yield Line(f"{'Enemy mines' if places[1:] else 'An enemy mine'} {where}", Weight.IMPORTANT)


def _plans(view: View, sheet: Sheet) -> Iterator[MapMark]:
    for order in of_type(sheet.get(view.window, []), LayMine):
        yield MapMark("new", view.viewer, "mine", view.ships[order.unit].at)


FEATURE = Feature(
    sentences={
        Minesweeping.SWEEPING: "it is sweeping for mines",
        BadMines.NO_NUMBER: "that needs a number of mines, or nothing more",
        BadMines.NOT_AIMED: "a mine is left where its ship begins the move, and cannot be aimed",
        BadMines.TOO_MANY: "{ship} can lay {most:#mine} at a time",
    },
    phrase=_phrase,
    offers=_offers,
    under_way={LayMine: "Laying mines", Minesweep: "Minesweeping"},
    tell=_tell,
    summaries=_laid,
    attacks={MINE: AttackWords("mine", mark="mine", keys=lambda *_: [BEAM_KEY])},
    threats=(MineLaid,),
    routine=(MineLaid,),
    acts=_acts,
    sightings=_sightings,
    symbols={"mine": Symbol(pixels=16, spikes=8, ring=MINE_RADIUS)},
    plans=_plans,
    systems={
        "minesweeper": SystemWords("Clears the mines on its course"),
        "minelayer": SystemWords("Leaves mines in its wake", "mines"),
    },
)
