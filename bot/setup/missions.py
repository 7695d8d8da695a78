"""The entries of the menu of missions."""

from collections.abc import Iterable, Mapping

from bot.display.message import Option
from bot.display.text.stock_lines import stock_line
from bot.matches.model.choices import PICKUP
from bot.setup.form import STORED, SavedListing
from rules.files.scenario import Scenario
from rules.files.stock import stock_missions, stock_scenarios


def _stock_options(stock: Mapping[str, Scenario], kind: str) -> list[Option]:
    return [Option(one.name, key, f"{kind}. {stock_line(key, one.about)}") for key, one in stock.items()]


def own_fleet_options() -> list[Option]:
    missions = _stock_options(stock_missions(), "Own fleets")
    return [Option("Pick-up battle", PICKUP, "Own fleets. A straight fight, with no objectives"), *missions]


def saved_options(saved: Iterable[SavedListing]) -> list[Option]:
    return [Option(one.name, f"{STORED}{one.id}", f"This server's. {one.about}".strip()) for one in saved]


def given_fleet_options() -> list[Option]:
    return _stock_options(stock_scenarios(), "Ships given")
