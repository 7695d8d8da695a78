"""Terms and a player's library: a scenario may name its designs, and it keeps options that were not opened."""

import msgspec
from msgspec.structs import replace

from bot.display.message import Message, Upload
from bot.display.text.markup import escape, sentence
from bot.display.text.reasons import worded
from bot.matches.deadlines import deadline_in
from bot.matches.model.choices import Choices
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.options import Arranger, Reading, Request, read_request
from bot.runtime.refusal import Refused
from bot.shipyard.library import Library, Unopened, fielded
from rules.basics.errors import InputError
from rules.designs.design import Design
from rules.files.document import starts_as_json
from rules.files.reasons import Unplaced
from rules.files.scenario import read_scenario
from rules.files.stock import designs_before_stock


def _designs(library: Library) -> list[Design]:
    """A fleet's ship goes by its design's name, and by its own."""
    return [*library.designs, *(ship.as_new for fleet in library.fleets for ship in (*fleet.ships, *fielded(fleet)))]


def read_with_library(request: Request, server: ServerSettings, arrange: Arranger, library: Library) -> Reading:
    designs = [*_designs(library), *_designs(library.server)]
    return read_request(request, server, designs_before_stock(designs, Unplaced.NOT_IN_LIBRARIES), arrange)


def keep_unopened(kept: Unopened, terms: Terms, library: Library) -> None:
    library.unopened = replace(kept, choices=msgspec.json.encode(terms.choices).decode())


def take_unopened(token: int, arrange: Arranger, library: Library) -> tuple[Unopened, Terms]:
    """Of two presses at once, one gets them."""
    kept, library.unopened = library.unopened, None
    if not kept or kept.token != token:
        raise Refused("Those options have been used, or you have given others since. Copy them to use them again.")
    return kept, arrange(msgspec.json.decode(kept.choices, type=Choices))


def scenario_by_dm(text: str, library: Library) -> Message:
    """A battle needs a server, and its command needs a file, which is hard to make on a phone."""
    try:
        scenario = read_scenario(text, designs_before_stock(_designs(library), Unplaced.NOT_IN_OWN_LIBRARY))
        deadline_in(scenario.terms)
    except InputError as error:
        verdict = f"That is a scenario, but it has a fault: {sentence(escape(worded(error.reason)))}"
    else:
        verdict = f"That is a scenario, **{escape(scenario.name)}**, and I find no fault in it."
    use = "To play it, save this file. Then use `/battle new` in a server, and attach it under `file`."
    name = "scenario.json" if starts_as_json(text) else "scenario.toml"
    return Message(f"{verdict}\n{use}", upload=Upload(name, text.encode()))
