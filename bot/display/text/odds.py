from collections.abc import Sequence

from bot.display.text.markup import small
from bot.display.text.reasons import worded
from bot.display.text.words import a, call, chance, contact_word, length
from rules.advice.forecast import after_moves, at_mid_turn, early_fire, forecast, why_no_gun_fires
from rules.advice.odds import Odds, Prospect, odds_of, prospects
from rules.basics.geometry import distance
from rules.basics.windows import FIRING, MID_TURN, MOVING
from rules.designs.catalogue import CATALOGUE
from rules.mechanics.volley_odds import Budget
from rules.orders.listing import Order
from rules.orders.sheet import Sheet
from rules.views.view import Contact, View

_MOST_TARGETS = 6
_MOST_TOGETHER = 4
_LIMITED_SHOTS = "A weapon with limited shots counts only if you have ordered it to fire, or no other gun can."


def odds_words(found: Odds, target: Contact, screened: bool = True) -> str:
    words = f"{found.damage:.1f} damage"
    if found.threshold is None or found.kill is None:
        return words if target.known or not screened else f"{words} if unscreened"
    return f"{words} · threshold {chance(found.threshold)} · kill {chance(found.kill)}"


def odds_lines(view: View, sheet: Sheet, unit: str | None, target: str | None) -> list[str]:
    if view.window not in (*MOVING, *FIRING):
        return ["There is no fire in this window. Ask again once the turn's moves are being plotted."]
    ahead, budget = forecast(view, sheet), Budget()
    first = after_moves(view, sheet)
    lines = _phase(first, ahead.written, unit, target, budget)
    lines += [
        f"{key} attacks {call(view, blow.target)}: {blow.average:.1f} damage, before point defence."
        for key, blow in ahead.attacks.items()
        if target in (None, blow.target) and unit in (None, first.groups[key].carrier)
    ][:_MOST_TARGETS]
    if first.window in MID_TURN and view.window == "plot":
        mid_turn, rest = at_mid_turn(first, sheet)
        ending = _phase(after_moves(mid_turn, rest), early_fire(mid_turn, rest)[0], unit, target, budget)
        lines = ["__At mid-turn__", *lines, "__At the end of the turn__", *ending]
    enemy = contact_word(view.field)
    basis = f"after your moves, if every {enemy} holds its course" if view.window in MOVING else "now"
    return [*lines, small(f"Average damage {basis}. {_LIMITED_SHOTS}")]


def _phase(view: View, orders: Sequence[Order], unit: str | None, target: str | None, budget: Budget) -> list[str]:
    ships = [ship for ship in view.ships.values() if ship.id == unit or (not unit and ship.status == "active")]
    reached = prospects(view, orders, ships, [key for key in view.contacts if target in (None, key)], _MOST_TARGETS)
    lines = [line for key, attacks in reached.items() for line in _at(view, view.contacts[key], attacks, budget)]
    attacking = {one.ship for attacks in reached.values() for one in attacks}
    idle = {ship.id: why_no_gun_fires(ship, orders) for ship in ships if not ship.decoy and ship.id not in attacking}
    if not reached and not all(idle.values()):
        lines.append(f"No gun has {call(view, target) if target else a(contact_word(view.field))} in arc and in reach.")
    return lines + [f"{call(view, key)} {worded(why)}." for key, why in idle.items() if why][:_MOST_TARGETS]


def _at(view: View, contact: Contact, attacks: list[Prospect], budget: Budget) -> list[str]:
    lines = [f"**At {call(view, contact.id)}**"]
    for attack in attacks[:_MOST_TARGETS]:
        blow, gap = attack.blows[0], length(distance(view.ships[attack.ship].at, contact.at))
        weapon = "" if blow.shot else f"'s {CATALOGUE[blow.weapon].title}"
        found = odds_words(odds_of(contact, [attack], budget), contact, screened=bool(blow.shot))
        lines.append(f"{call(view, attack.ship)}{weapon}, {gap}: {found}")
    best = list({attack.ship: attack for attack in sorted(attacks, key=lambda attack: attack.average)}.values())
    if 1 < len(best) <= _MOST_TOGETHER:
        lines.append(f"Together: {odds_words(odds_of(contact, best, budget), contact)}")
    return lines
