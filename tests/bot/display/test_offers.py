"""Whatever the panel offers works when it is tapped."""

import random
from collections import Counter

import pytest

from bot.display.message import Button, Menu
from bot.display.panel.page import Page, units
from bot.display.panel.screens import screen
from bot.display.routes import Tap, read_route
from bot.display.taps import ALL_SHIPS, PagePath, read_tap
from bot.display.text.reasons import worded
from rules.advice.forecast import forecast, why_no_gun_fires
from rules.advice.picking import message_for
from rules.basics.windows import FIRING, MOVING
from rules.battle import Battle
from rules.features.bioships.systems import is_bioship
from rules.features.cloaks.doctrine import sweep_dice
from rules.features.cloaks.orders import Sweep
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.orders.sheet import write
from tests.rules.chaos import random_setup

SECTIONS = ("", "fire", "fighters", "power", "doctrine")


def offered(view, sheet, path):
    """The label, the detail and the pick of each order on that page."""
    for item in (item for row in screen(Page(1, view, sheet, path))[1] for item in row):
        if isinstance(item, Menu):
            choices = [(one.label, one.detail, one.value) for one in item.options]
        elif isinstance(item, Button) and not item.disabled and (route := read_route(item.route, [Tap])):
            choices = [(item.label, "", route.control)]
        else:
            continue
        for label, detail, value in choices:
            if isinstance(pick := read_tap(value), Pick):
                yield label, detail, pick


def tapped(view, sheet, pick):
    return write(view, sheet, message_for(view, sheet, pick))


def fault(view, sheet, detail, pick):
    """An order for all ships works if any ship carries it out. One that is offered as a long shot may fail."""
    echo = tapped(view, sheet, pick)
    if echo.refused and not (pick.scope == "all" and echo.accepted):
        return worded(echo.refused[0].reason)
    if view.window not in (*MOVING, *FIRING):
        return None
    ahead = forecast(view, echo.sheet)
    written = [line.order for line in echo.accepted if line.window == ahead.view.window]
    if of_type(written, Sweep) and not sweep_dice(ahead.view.fleet, ahead.orders):
        return "a sweep that rolls nothing"
    failing = {one.text: worded(one.reason) for one in ahead.refused}
    if detail.startswith("fails if "):
        ships = [ahead.view.ships[order.unit] for order in written]
        return "no move would let it fire" if all(map(why_no_gun_fires, ships)) else None
    if pick.scope == "all":
        return "no ship can" if written and all(spell(order) in failing for order in written) else None
    if newly := failing.keys() - {one.text for one in forecast(view, sheet).refused}:
        return failing[min(newly)] if written else None
    for shot in of_type(written, Fire)[-1:]:
        fired = {name for one in of_type(ahead.orders, Fire, shot.unit) for name in one.weapons}
        if not fired.issuperset(shot.weapons):
            return "a shot that is dropped"
    return None


def faults(seed, taps_a_window):
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng, vector=seed % 4 == 3), b"seed")
    battle.paces = dict.fromkeys(battle.state.sides, ("half", "full", "turn")[seed % 3])
    while battle.state.turn < 3 and not battle.state.result:
        for side in battle.state.fighting if battle.state.window != "deploy" else ():
            view = battle.view(side)
            living = [ship.id for ship in view.fleet if is_bioship(ship.design)]
            for _ in range(taps_a_window if view.fleet else 0):
                path = PagePath(rng.choice([*units(view), ALL_SHIPS, *living * 3]), rng.choice(SECTIONS))
                choices = [one for one in offered(view, battle.sheet(side), path) if one[2].scope != "withdraw"]
                if choices:
                    label, detail, pick = rng.choice(choices)
                    yield (why := fault(view, battle.sheet(side), detail, pick)) and (view.window, label, pick, why)
                    battle.sheets[side] = tapped(view, battle.sheet(side), pick).sheet
        battle.resolve()


@pytest.mark.parametrize("seed", range(4))
def test_a_tap_is_neither_refused_nor_dropped(seed):
    found = Counter(faults(seed, 8))
    assert found.pop(None) > 50
    assert not found
