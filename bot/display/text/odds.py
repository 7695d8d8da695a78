"""The odds in words."""

from bot.display.text.markup import small
from bot.display.text.words import call, chance, length
from rules.advice.forecast import forecast
from rules.advice.odds import Odds, odds
from rules.basics.geometry import distance
from rules.basics.windows import FIRING, MOVING
from rules.orders.choices import allowed
from rules.orders.families.gunnery import Fire
from rules.orders.sheet import Sheet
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
    ahead = forecast(view, sheet)
    orders = sheet.get(view.window, []) if view.window in FIRING else []
    ships = [ship for ship in ahead.fleet if unit in (None, ship.id)]
    reached = {
        key: shots
        for key in ahead.contacts
        if target in (None, key)
        and (shots := [s for ship in ships if isinstance(s := allowed(ahead, Fire(ship.id, key), orders), Fire)])
    }
    lines = []
    for key in sorted(reached, key=lambda key: -len(reached[key]))[:_MOST_TARGETS]:
        shots = reached[key]
        lines.append(f"**At {call(view, key)}**")
        for shot in shots[:_MOST_TARGETS]:
            gap = length(distance(ahead.ships[shot.unit].at, ahead.contacts[key].at))
            lines.append(
                f"{call(view, shot.unit)}, {gap}: {odds_words(odds(ahead, [shot], orders), ahead.contacts[key])}"
            )
        if 1 < len(shots) <= _MOST_TOGETHER:
            lines.append(f"Together: {odds_words(odds(ahead, shots, orders), ahead.contacts[key])}")
    basis = "after your moves, if every contact holds its course" if view.window in MOVING else "now"
    if not lines:
        return [f"Nothing is in arc and in reach {basis}."]
    return [*lines, small(f"Average damage {basis}, from the weapons that `fire` uses unasked.")]
