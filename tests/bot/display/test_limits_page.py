import pytest

from bot.display.message import MENU_SIZE, Menu
from bot.display.panel.limits_page import limits_after, limits_rows
from bot.shipyard.routes import Retype
from rules.basics.errors import InputError
from rules.limits.model import NO_LIMITS
from rules.limits.typed import read_limits

MANY = read_limits("no kravak, no later systems, no nova or beam-4, max mass 77, capitals 50%, no fighters")


def options(limits):
    menus = [control for row in limits_rows(limits, Retype) for control in row if isinstance(control, Menu)]
    assert all(0 < len(menu.options) <= MENU_SIZE for menu in menus) and len(menus) <= 8
    assert all(len({one.value for one in menu.options}) == len(menu.options) for menu in menus)
    return {one.label: one for menu in menus for one in menu.options}


@pytest.mark.parametrize("limits", [NO_LIMITS, MANY])
def test_each_choice_changes_something_and_pressing_it_again_changes_no_more(limits):
    for option in options(limits).values():
        after = limits_after(limits, option.value)
        assert (after == limits) == option.chosen, option
        assert limits_after(after, option.value) == after


def test_what_is_in_force_is_marked_and_can_be_lifted_one_by_one():
    offered, limits = options(MANY), MANY
    chosen = [label for label, option in offered.items() if option.chosen]
    assert chosen == ["No ship over mass 77", "Capital ships: at most 50% of the budget", "No fighters"]
    for label in offered:
        if label.startswith(("Allow", "Any", "Ships of any")):
            limits = limits_after(limits, offered[label].value)
    assert limits == NO_LIMITS


def test_the_last_race_is_not_offered_and_a_stale_tap_cannot_bar_it():
    humans_only = read_limits("humans only")
    assert "No human technology" not in options(humans_only)
    with pytest.raises(InputError):
        limits_after(humans_only, options(NO_LIMITS)["No human technology"].value)
