"""Terms as a scenario file, and what is said of a server's saved scenarios."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.message import Message, Option, Row, Upload
from bot.display.text.markup import escape, small
from bot.matches.arranging import choices_behind, in_force
from bot.matches.deadlines import write_deadline
from bot.matches.model.terms import Terms
from bot.matches.typed_terms import stock_key
from bot.runtime.refusal import Refused
from bot.setup import routes
from bot.setup.form import SavedListing
from rules.basics.text import fold
from rules.files.design_file import read_name
from rules.files.scenario import read_scenario
from rules.files.scenario_writer import write_scenario
from rules.files.stock import stock_design
from rules.files.terms_table import FileTerms

MOST_SAVED, MOST_SAVED_BY_ONE = 20, 5
SEALED = "Someone else wrote this scenario, and it holds their secrets, so only they can save or export it."
_WHO = "Whoever saved one, or anyone with Manage Server, can replace or delete it."
EXPLANATION = [
    "**Save** these terms under a name, and anyone here can choose them as a mission.",
    "**Export** them as a file, which `/battle new` and `/league new` take under `file`.",
    small(f"Players, their fleets and a league's format are not kept. {_WHO}"),
]


class ScenarioFile(NamedTuple):
    name: str
    about: str
    text: str
    secret: bool
    """It holds what only its author may read."""


def scenario_file(terms: Terms, name: str | None = None) -> ScenarioFile:
    """It says everything, so that it means the same in any server."""
    if choices_behind(terms).is_sealed:
        raise Refused(SEALED)
    now = in_force(terms)
    conduct = FileTerms(
        limits=terms.limits,
        fighter_surcharge=terms.surcharge if terms.points else None,
        deadline=write_deadline(terms.timing),
        pace=now.pace,
        reports=now.reports,
        friendly=now.friendly,
        difficulty=now.difficulty,
    )
    # A pick-up battle is named for its size, and a file can be played at any.
    usual_name = "Pick-up battle" if terms.origin == "pickup" else terms.scenario.name
    scenario = replace(terms.budgeted_scenario, name=name or usual_name, rules=now.rules, terms=conduct)
    text = write_scenario(scenario)
    # Designs are written in full, which can take a file past the size that is read.
    read_scenario(text, stock_design)
    return ScenarioFile(scenario.name, scenario.about, text, terms.origin == "uploaded")


def read_saved_name(text: str) -> str:
    name = read_name(text, "scenario")
    if stock_key(name):
        raise Refused(f'"{name}" is a stock scenario. Save yours under another name.')
    return name


def exported(file: ScenarioFile) -> Message:
    stem = "-".join(re.findall(r"[a-z0-9]+", fold(file.name))) or "scenario"
    text = "To play these terms again, attach this under `file` in `/battle new` or `/league new`."
    warning = f"\n{small('It holds your scenario’s secrets, so keep it from those who will play.')}"
    return Message(text + (warning if file.secret else ""), upload=Upload(f"{stem}.toml", file.text.encode()))


def saved(file: ScenarioFile) -> str:
    text = f"Saved as **{escape(file.name)}**. It is in the Mission menu, and under `scenario` in `/battle new`."
    return f"{text}\n{small('Anyone here can play it, but only you can export it.')}" if file.secret else text


def may_change(listing: SavedListing, user: int, manager: bool) -> bool:
    return manager or listing.saved_by == user


def require_may_change(listing: SavedListing, user: int, manager: bool) -> None:
    if not may_change(listing, user, manager):
        raise Refused(f'"{listing.name}" is a scenario that someone else saved. {_WHO}')


def require_room(listings: list[SavedListing], user: int, manager: bool) -> None:
    advice = "Replace one, or delete one with /battle scenarios"
    if len(listings) >= MOST_SAVED:
        raise Refused(f"A server keeps {MOST_SAVED} scenarios at most. {advice}")
    if not manager and sum(one.saved_by == user for one in listings) >= MOST_SAVED_BY_ONE:
        raise Refused(f"You may keep {MOST_SAVED_BY_ONE} scenarios in a server, and have that many. {advice}")


def confirm_replacing(place: routes.ForTerms, old: SavedListing) -> Message:
    yes = routes.ReplaceScenario(place.kind, place.number, old.id).button("Replace it", "danger")
    return Message(f"This server already has **{escape(old.name)}**. Replace it with these terms?", [[yes]])


def shelf(listings: list[SavedListing], user: int, manager: bool, lead: str = "") -> Message:
    lines = [f"- {escape(one.name)}" for one in listings]
    how = "To save one, press **Change terms** in a lobby of yours, and then **Save**."
    heading = (
        f"This server keeps {len(lines)} of {MOST_SAVED} scenarios:" if lines else "This server keeps no scenarios."
    )
    theirs = [Option(one.name, str(one.id)) for one in listings if may_change(one, user, manager)]
    rows: list[Row] = [[routes.ChooseToDelete().menu("Delete one", theirs)]] if theirs else []
    return Message("\n".join(filter(None, [lead, heading, *lines, small(f"{how} {_WHO}")])), rows, panel=True)


def confirm_deleting(listing: SavedListing) -> Message:
    buttons: Row = [
        routes.DeleteScenario(listing.id).button("Delete it", "danger"),
        routes.KeepScenario().button("Keep it"),
    ]
    question = f"Delete **{escape(listing.name)}**? Battles and leagues that use it keep their copy."
    return Message(question, [buttons], panel=True)


def deleted(listing: SavedListing) -> str:
    return f"**{escape(listing.name)}** is deleted."
