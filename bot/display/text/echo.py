"""What the bot understood, said back."""

from collections.abc import Iterator, Sequence

from bot.display.text import briefing
from bot.display.text.markup import code, escape, sentence, small
from bot.display.text.orders import describe
from bot.display.text.words import WINDOW_NAMES, call, some_of
from rules.advice.auto_fire import kept_for_defence
from rules.basics.text import count, listed
from rules.mechanics.sensors import pooled_dice
from rules.mechanics.weapons import defenders
from rules.orders.families.fighters import Fly, Launch, launching
from rules.orders.families.gunnery import Fire, GunneryOrder
from rules.orders.families.sweeps import Sweep
from rules.orders.order import of_type, spell
from rules.orders.sheet import Echo, Refusal, SheetLine
from rules.orders.standing_orders import sweepers
from rules.views.view import View


def refusal_lines(refusals: Sequence[Refusal]) -> list[str]:
    return [
        f"**Refused** {code(refusal.text, 80)}: "
        + sentence(escape(refusal.reason))
        + (f" The nearest that works: {code(refusal.example)}" if refusal.example else "")
        for refusal in refusals
    ]


def echo_lines(view: View, echo: Echo, cautions: bool = True) -> list[str]:
    both = {one.order for one in echo.accepted if one.window == "fire1"} & set(echo.sheet.get("fire2", []))
    lines = [
        _entry(view, entry, entry.order in both)
        for entry in echo.accepted
        if entry.window != "fire2" or entry.order not in both
    ]
    if echo.passed_over:
        units = some_of([one.unit or "" for one in echo.passed_over])
        lines.append(small(f"Not {units}: {sentence(escape(echo.passed_over[0].reason))}"))
    if echo.replaced:
        lines.append(small(f"Replaced: {code('; '.join(spell(entry.order) for entry in echo.replaced), 600)}"))
    lines += refusal_lines(echo.refused)
    if cautions and (echo.accepted or echo.replaced):
        lines += [*briefing.edge_warnings(view, echo.sheet), *_cautions(view, echo)]
    return lines


def _entry(view: View, entry: SheetLine, in_both_halves: bool) -> str:
    if entry.window == view.window:
        return f"{describe(view, entry.order)}."
    label = "Both half-turns" if in_both_halves else WINDOW_NAMES[entry.window].capitalize()
    if isinstance(entry.order, GunneryOrder | Sweep):
        return f"{label}: {describe(view, entry.order)}."
    return f"{label}, checked when it opens: {code(spell(entry.order))}"


def _cautions(view: View, echo: Echo) -> Iterator[str]:
    orders = echo.sheet.get(view.window, [])
    fresh = [entry.order for entry in echo.accepted if entry.window == view.window]
    if window := next((entry.window for entry in echo.accepted if isinstance(entry.order, Sweep)), None):
        controls = sum(sweep.fire_controls for sweep in of_type(echo.sheet[window], Sweep))
        dice = pooled_dice(sweepers(view, echo.sheet[window]), controls)
        yield f"Your sweep rolls {count(dice, 'die', 'dice')}." + (
            " Five fire controls make the first die." if not dice else ""
        )
    for unit in dict.fromkeys(order.unit for order in of_type(fresh, Fire)):
        ship = view.ships[unit]
        firing = {name for order in of_type(orders, Fire, unit) for name in order.weapons}
        guards = [weapon.id for weapon in defenders(ship)]
        if view.incoming(ship) and guards and firing.issuperset(guards):
            yield f"**{call(view, unit)} has nothing left to defend with.**"
        elif lost := [gun.id for gun in kept_for_defence(view, ship) if gun.id in firing]:
            yield f"{call(view, unit)}'s {listed(lost)} will not be free to defend."
    for launch in of_type(fresh, Launch):
        groups = [key for key, group in view.groups.items() if launching(group, [launch])]
        if idle := [group for group in groups if not of_type(orders, Fly, group)]:
            yield f"With no mission, {listed(idle)} will stay put. Try {code(f'{idle[0]} screen {launch.unit}')}"


def notice_lines(view: View, refusals: Sequence[Refusal]) -> list[str]:
    """Of early orders, as their window opened."""
    # The loss of a ship is news enough, and no mistake of the player's.
    refusals = [one for one in refusals if one.unit not in view.ships or view.ships[one.unit].status == "active"]
    lines = refusal_lines([refusal for refusal in refusals if not refusal.fell_back])
    if ships := list(dict.fromkeys(call(view, one.unit or "") for one in refusals if one.fell_back)):
        lines.append(f"{some_of(ships, 3)} could not do all that you ordered, so auto fire chose for the rest.")
    return lines
