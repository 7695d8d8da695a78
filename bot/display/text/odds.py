"""The odds in words."""

from msgspec.structs import replace

from bot.display.text.markup import small
from bot.display.text.outlook import silence_words
from bot.display.text.words import call, chance, length
from rules.advice.after_moves import after_moves
from rules.advice.forecast import forecast, why_unable
from rules.advice.missions import strike_damage
from rules.advice.odds import Odds, odds
from rules.basics.geometry import distance
from rules.basics.windows import FIRING, MOVING
from rules.mechanics.volley_odds import Budget
from rules.orders.choices import allowed
from rules.orders.families.gunnery import Fire
from rules.orders.sheet import Sheet, reopen
from rules.views.view import Contact, View

_MOST_TARGETS = 6
_MOST_TOGETHER = 4


def odds_words(found: Odds, target: Contact) -> str:
    words = f"{found.damage:.1f} damage"
    if found.threshold is None or found.kill is None:
        return words if target.known else f"{words} if unscreened"
    return f"{words} · threshold {chance(found.threshold)} · kill {chance(found.kill)}"


def odds_lines(view: View, sheet: Sheet, unit: str | None, target: str | None) -> list[str]:
    if view.window not in (*MOVING, *FIRING):
        return ["There is no fire in this window. Ask again once the turn's moves are being plotted."]
    first, budget = after_moves(view, sheet), Budget()
    lines = _phase(first, sheet if view.window in FIRING else {}, unit, target, budget)
    lines += [
        f"{key} attacks {call(view, aim)}: "
        f"{strike_damage(first.groups[key], first.contacts[aim]):.1f} damage, before point defence."
        for key, aim in forecast(view, sheet).attacks.items()
        if target in (None, aim) and unit in (None, first.groups[key].carrier)
    ][:_MOST_TARGETS]
    if view.window == "plot":
        mid_turn = replace(first, window="adjust", markers={})
        last = after_moves(mid_turn, reopen(mid_turn, sheet).sheet)
        lines = ["__At mid-turn__", *lines, "__At the end of the turn__", *_phase(last, {}, unit, target, budget)]
    basis = "after your moves, if every contact holds its course" if view.window in MOVING else "now"
    return [*lines, small(f"Average damage {basis}, without needles or limited shots.")]


def _phase(view: View, sheet: Sheet, unit: str | None, target: str | None, budget: Budget) -> list[str]:
    orders = sheet.get(view.window, [])
    ships = [ship for ship in view.ships.values() if ship.id == unit or (not unit and ship.status == "active")]
    unable = {ship.id: why for ship in ships if not ship.decoy and (why := why_unable(ship))}
    able = [ship for ship in ships if ship.id not in unable]
    reached = {
        key: shots
        for key in view.contacts
        if target in (None, key) and (shots := [s for ship in able if (s := allowed(view, Fire(ship.id, key), orders))])
    }
    lines = []
    for key in sorted(reached, key=lambda key: -len(reached[key]))[:_MOST_TARGETS]:
        shots, contact = reached[key], view.contacts[key]
        lines.append(f"**At {call(view, key)}**")
        for shot in shots[:_MOST_TARGETS]:
            gap = length(distance(view.ships[shot.unit].at, contact.at))
            lines.append(f"{call(view, shot.unit)}, {gap}: {odds_words(odds(view, [shot], orders, budget), contact)}")
        if 1 < len(shots) <= _MOST_TOGETHER:
            lines.append(f"Together: {odds_words(odds(view, shots, orders, budget), contact)}")
    if able and not reached:
        lines.append(f"No gun has {call(view, target) if target else 'a contact'} in arc and in reach.")
    return lines + [f"{call(view, key)} {silence_words(why)}." for key, why in unable.items()][:_MOST_TARGETS]
