"""The entries of the menu of missions."""

from collections.abc import Iterable

from bot.display.message import Option
from bot.matches.arranging import PICKUP_ABOUT
from bot.matches.model.choices import PICKUP
from bot.setup.form import STORED, SavedListing
from rules.files.stock import stock_missions, stock_scenarios


def own_fleet_options() -> list[Option]:
    missions = (Option(one.name, key, f"Your own fleets. {one.about}") for key, one in stock_missions().items())
    return [Option("Pick-up battle", PICKUP, f"No objectives. {PICKUP_ABOUT}"), *missions]


def saved_options(saved: Iterable[SavedListing]) -> list[Option]:
    return [Option(one.name, f"{STORED}{one.id}", f"This server's. {one.about}".strip()) for one in saved]


def given_fleet_options() -> list[Option]:
    return [Option(one.name, key, f"Ships given. {one.about}") for key, one in stock_scenarios().items()]
