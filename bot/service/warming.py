"""What a worker loads as it starts, so that nobody's first command waits for it."""

import gc
from importlib import import_module

from bot.display.text import manual_search
from rules.basics.rule_choice import DEFAULT_RULES
from rules.files.stock import stock_choices, tutorial_scenario

_IN_EITHER_LANE = (
    "bot.matches.snapshots",
    "bot.matches.actions.lateness",
    "bot.delivery.posts",
    "bot.display.maps.draw",
)
_FOR_COMMANDS = (
    "bot.leagues.snapshots",
    "bot.leagues.setting_up",
    "bot.setup.battles",
    "bot.shipyard.browsing",
    "bot.shipyard.importing",
)


def warm_up_background() -> None:
    """For resolutions and pictures alone."""
    # The main process names this function to its workers, and must not load Pillow for that.
    from bot.display.maps import style
    from bot.display.maps.canvas import Canvas, png

    for module in _IN_EITHER_LANE:
        import_module(module)
    # A tiny picture, since the memory for a large one would be kept.
    png(Canvas(1, 1, style.SPACE).finish())
    # All this lives for good, so no collection need walk it.
    gc.freeze()


def warm_up() -> None:
    """For any command."""
    for module in _FOR_COMMANDS:
        import_module(module)
    stock_choices()
    tutorial_scenario(DEFAULT_RULES)
    manual_search.matching_topics("fire", DEFAULT_RULES)
    warm_up_background()
