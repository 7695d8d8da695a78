from collections.abc import Iterator, Sequence

from bot.display.hooks import added
from bot.display.text.advice import Advice
from bot.display.text.courses import course_cautions, courses_given_up
from bot.display.text.doubts import early_doubt
from bot.display.text.markup import code, escape, sentence, small
from bot.display.text.perils import hazard_lines
from bot.display.text.phrases import describe
from bot.display.text.reasons import worded
from bot.display.text.subjects import addressing, said_of
from bot.display.text.words import WINDOW_NAMES, a_few, call, chance, grouped, known_as, with_names
from bot.display.text.written import BOTH_HALVES, MOST_NAMED, Deed, deed_of, how_often, quoted_in_words
from rules.advice.forecast import Forecast, after_moves, forecast
from rules.basics.text import listed
from rules.basics.windows import FIRING, MOVING
from rules.doctrine.auto_fire import auto_weapons, kept_for_defence
from rules.mechanics.movement import helm
from rules.mechanics.weapons import defenders
from rules.orders.families.courses import SetCourse
from rules.orders.families.gunnery import Fire, FireAtWill, GunneryOrder, Hold, weapons_used
from rules.orders.families.moves import Move
from rules.orders.families.ordnance import LaunchOrdnance, aim_point
from rules.orders.faults import BadWords
from rules.orders.fire_control import has_control_for
from rules.orders.order import of_type, standing_after
from rules.orders.sheet import Echo, Refusal, Sheet, SheetLine, is_a_first_choice
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.views.view import View

_LONGEST_OFFER = 900


def with_offers(refusal: Refusal, why: str = "") -> str:
    """Why it is refused, and what would work."""
    why = why or sentence(escape(worded(refusal.reason)))
    if refusal.choices:
        return f"{why} Did you mean {listed([code(one, _LONGEST_OFFER) for one in refusal.choices], 'or')}?"
    return f"{why} The nearest that works: {code(refusal.example, _LONGEST_OFFER)}" if refusal.example else why


def _why(view: View, refusal: Refusal) -> str:
    return with_names(view, sentence(escape(worded(refusal.reason))))


def _refusal_line(refusal: Refusal, why: str = "") -> str:
    if refusal.reason.kind is BadWords.MAY_MEAN_READY:
        return "If your orders are done, press **Ready** or send `ready`."
    return f"**Refused** {code(refusal.text, 80)}: {with_offers(refusal, why)}"


def echo_lines(view: View, echo: Echo, cautions: bool = True, replacing: Sequence[str] = ()) -> list[str]:
    """`replacing` tells in words of replaced orders that the echo leaves out."""
    both = {one.order for one in echo.accepted if one.window == "fire1"} & set(echo.sheet.get("fire2", []))
    early_fire = any(line.window in FIRING and line.window != view.window for line in echo.accepted)
    ahead = forecast(view, echo.sheet) if early_fire and view.window in (*MOVING, *FIRING) else None
    if ahead:
        halves = view.field.rules.fire_windows
        doubted = {order: [half for half in halves if early_doubt(view, ahead, order, half)] for order in both}
        both -= {order for order in both if order.opens_fire and doubted[order] == ["fire2"]}
    shown = [line for line in echo.accepted if line.window != "fire2" or line.order not in both]
    alike = grouped(shown, lambda line: _accepted(view, echo, ahead, line, line.order in both))
    lines = [_said_once(view, deed, same) if isinstance(deed, Deed) else deed for deed, same in alike.items()]
    if echo.passed_over:
        units = a_few((call(view, one.unit or "") for one in echo.passed_over), 6)
        lines.append(small(f"That leaves out {units}: {_why(view, echo.passed_over[0])}"))
    lines += [*replacing, *courses_given_up(view, echo)]
    others = [line for line in echo.replaced if not (isinstance(line.order, SetCourse) and line.order.course)]
    if replaced := quoted_in_words(view, others):
        lines.append(small(f"Replaced: {replaced}."))
    lines += map(_refusal_line, echo.refused)
    if cautions and (echo.accepted or echo.replaced):
        lines += [*hazard_lines(view, echo.sheet), *_cautions(view, echo)]
    return lines


def _said_once(view: View, deed: Deed, lines: Sequence[SheetLine]) -> str:
    units = list(dict.fromkeys(line.order.unit for line in lines))
    if deed.subject or len(units) == 1:
        return f"{deed.when}{deed.subject or call(view, units[0])} {deed.does}."
    return deed.when + said_of(view, units, deed.does, MOST_NAMED)


def _accepted(view: View, echo: Echo, ahead: Forecast | None, line: SheetLine, in_both_halves: bool) -> Deed | str:
    """What it does, or else a whole line that doubts it."""
    order = line.order
    if line.window == view.window:
        if isinstance(order, LaunchOrdnance) and _is_wasted(view, echo.sheet, order):
            return f"{describe(view, order)}. **No enemy ship is expected near enough to that point to be hit.**"
        return deed_of(view, line, ending=_cost(view, echo.sheet, order) if isinstance(order, Move) else "")
    label = BOTH_HALVES if in_both_halves else WINDOW_NAMES[line.window].capitalize()
    if not isinstance(order, (GunneryOrder, *added(lambda feature: feature.phrased_unchecked))):
        return deed_of(view, line, f"{label}, checked when it opens: ", how_often(line, echo.accepted))
    doubt = early_doubt(view, ahead, order, line.window) if ahead else ""
    return f"{label}: {doubt}" if doubt else deed_of(view, line, f"{label}: ")


def _is_wasted(view: View, sheet: Sheet, order: LaunchOrdnance) -> bool:
    """Of a salvo or a bolt, if every contact holds its course."""
    if order.kind == "missile":
        return False
    later = after_moves(view, sheet)
    there = (marker for marker in later.markers.values() if marker.at == aim_point(view, order))
    return not any(key in later.contacts for marker in there for key in marker.attacking)


def _cost(view: View, sheet: Sheet, order: Move) -> str:
    """Of a move that is on the sheet, to follow its phrase."""
    ship, manoeuvre = view.ships[order.unit], order.manoeuvre
    if ship.stores.decoy_cef is not None:
        plot, change = (manoeuvre, STEADY) if view.window == "plot" else (ship.now.plot, manoeuvre)
        fuel = view.movement.decoy_fuel(plot, change)
        return f", spending {fuel} of its {ship.stores.decoy_cef} fuel in this turn"
    if view.window == "plot":
        moved = after_moves(view, sheet).ships[ship.id]
        if not (view.field.rules.has_mid_turn and moved.may(Act.CHANGE_COURSE)):
            return ""
        return f", leaving {helm.uncommitted(moved) or 'no'} thrust for mid-turn"
    if manoeuvre == STEADY or ship.decoy:
        return ""
    return f", with a risk of {chance(helm.drive_risk(ship))} that this fails and harms the drive"


def _other_guns(view: View, echo: Echo) -> Iterator[str]:
    """Of ships that have just been given fire orders which name only some of their guns."""
    joining, silent = [], []
    firing = ((one.window, one.order.unit) for one in echo.accepted if isinstance(one.order, Fire))
    for window, unit in dict.fromkeys(firing):
        ship, orders = view.ships[unit], echo.sheet[window]
        standing = standing_after(ship, [*echo.sheet.get(view.window, []), *orders])
        if window != view.window and not all(order.weapons for order in of_type(orders, Fire, unit)):
            continue
        named = weapons_used(ship, orders)
        others = (gun for gun in auto_weapons(ship, standing) if gun.id not in named)
        if of_type(orders, FireAtWill, unit) or not any(has_control_for(ship, gun, orders) for gun in others):
            continue
        if window != view.window and is_a_first_choice(view) and standing.auto_fire:
            joining.append(unit)
        else:
            silent.append(unit)
    if joining:
        later = " at the end of the turn" if view.window in FIRING else ""
        order = f"{addressing(view, joining)} auto off"
        text = f"{_idle_guns(view, joining)} will join in{later}. {code(order)} stops that."
        yield Advice(text, {"Only the guns that I name": order})
    if silent:
        order = f"{addressing(view, silent)} fire at will"
        text = f"{_idle_guns(view, silent)} will not fire. {code(order)} frees them."
        yield Advice(text, {"Fire the other guns too": order})


def _idle_guns(view: View, ships: Sequence[str]) -> str:
    names = a_few(call(view, ship) for ship in ships)
    return f"The other guns of {names}" if ships[1:] else f"{names}'s other guns"


def _holds(view: View, echo: Echo) -> Iterator[str]:
    """How long they last."""
    with_guns = {ship.id for ship in view.own_fleet if not ship.decoy}
    holds = [line for line in echo.accepted if isinstance(line.order, Hold) and line.order.unit in with_guns]
    written = echo.sheet.get(view.window, [])
    units = dict.fromkeys(line.order.unit for line in holds)
    for is_brief, alike in grouped(units, lambda unit: standing_after(view.ships[unit], written).auto_fire).items():
        who = "all" if len(alike) == len(with_guns) > 1 else ", ".join(alike)
        if is_brief:
            when = "at mid-turn" if all(line.window == "fire1" for line in holds) else "in this turn"
            text = f"The hold is **only {when}**. {code(f'{who} auto off')} holds fire until you say."
            yield Advice(text, {"Hold fire until I say": f"{who} auto off"})
        else:
            text = f"The hold lasts **until you say**: name a target, or send {code(f'{who} auto on')}."
            yield Advice(text, {"Turn auto fire back on": f"{who} auto on"})


def _cautions(view: View, echo: Echo) -> Iterator[str]:
    orders = echo.sheet.get(view.window, [])
    fresh = [line.order for line in echo.accepted if line.window == view.window]
    yield from _other_guns(view, echo)
    yield from _holds(view, echo)
    yield from course_cautions(view, orders, fresh)
    yield from added(lambda feature: feature.cautions(view, echo))
    for unit in dict.fromkeys(order.unit for order in of_type(fresh, Fire)):
        ship = view.ships[unit]
        firing = {name for order in of_type(orders, Fire, unit) for name in order.weapons}
        guards = [weapon.id for weapon in defenders(ship)]
        if view.incoming(ship) and guards and firing.issuperset(guards):
            yield f"**{call(view, unit)} has nothing left to defend with.**"
        elif lost := [gun.id for gun in kept_for_defence(view, ship) if gun.id in firing]:
            yield f"{call(view, unit)}'s {listed(lost)} will not be free to defend."


def notice_lines(view: View, refusals: Sequence[Refusal]) -> list[str]:
    """Of early orders, as their window opened."""
    # The loss of a ship is news enough, and no mistake of the player's.
    refusals = [one for one in refusals if one.unit not in view.ships or view.ships[one.unit].status == "active"]
    to_auto_fire = [one for one in refusals if one.fell_back and one.of_guns]
    lines = list(dict.fromkeys(_refusal_line(one, _why(view, one)) for one in refusals if one not in to_auto_fire))
    return [*lines, _fell_back(view, to_auto_fire)] if to_auto_fire else lines


def _fell_back(view: View, refusals: Sequence[Refusal]) -> str:
    """One line however many there are, so only the first is explained."""
    first, *others = refusals
    typed = first.text.removeprefix(f"{first.unit} ")
    target = typed.removeprefix("fire ")
    order = code(typed, 50) if " " in target else f"fire at {known_as(view, target)}"
    why = _why(view, first)
    ships = a_few(call(view, one.unit or "") for one in others)
    also = f" Orders for {ships} failed too." if others else ""
    return f"{call(view, first.unit or '')} could not {order}: {why}{also} The rest fell to auto fire."
