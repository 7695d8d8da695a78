"""Reads the options of `/battle new` and `/league new`. A bad one is set aside, and the others stand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.text.markup import sentence
from bot.display.text.reasons import worded
from bot.matches import typed_terms
from bot.matches.arranging import fixed, source_of, terms_of, uploading
from bot.matches.model.choices import PICKUP, Choices, Deadline, Usual
from bot.matches.model.terms import ServerSettings, Terms
from bot.matches.typed_terms import SavedText
from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.basics.reasons import Reason
from rules.basics.text import listed
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.designs.design import Design
from rules.files.scenario import ScenarioFault, read_scenario
from rules.files.stock import stock_design
from rules.limits.typed import checked, read_limits

Arranger = Callable[[Choices], Terms]
"""`terms_of`, with whatever else its purpose demands."""

_OWN_FLEETS = "Add points for a pick-up battle, or choose a mission for your own fleets."
_WHY_FIXED = {
    "limits": "Limits bind the fleets that players bring, and {name} gives every side its ships. " + _OWN_FLEETS,
    "table": "The objectives of {name} are laid out for its own table.",
    "terrain": "{name} keeps its own terrain.",
    "movement": "{name} gives its ships courses, so it needs vector movement.",
    "rounds": "A knockout has as many rounds as its players need. Leave out rounds, or play a round robin.",
    "allowance": "A campaign needs a points limit for its fleets. Add the points option, such as points:600.",
}


@dataclass(frozen=True)
class Request:
    scenario: str | None = None
    file_text: str | None = None
    file_fault: Reason | None = None
    """Why the file that was attached could not be had."""
    saved: SavedText | None = None
    """The server's scenario that `scenario` names."""
    shuffle: int = 0
    rules: str | None = None
    limits: str | None = None
    points: int | None = None
    sides: int | None = None
    table: str | None = None
    terrain: str | None = None
    velocity: str | None = None
    turns: int | None = None
    cloaks: bool | None = None
    decoy_endurance: bool | None = None
    fighter_surcharge: int | None = None
    deadline: str | None = None
    reports: str | None = None
    pace: Pace | None = None
    movement: str | None = None
    aces: bool | None = None
    friendly: bool | None = None
    difficulty: Difficulty | None = None
    knockout: bool | None = None
    rounds: int | None = None
    allowance: int | None = None


def fault_sentence(error: InputError) -> str:
    text = worded(error.reason)
    # A full stop after a command would look like part of it.
    return text[:1].upper() + (text if "/" in text[-20:] else sentence(text))[1:]


@dataclass
class Faults:
    """Each bad option, with the sentence that says what is wrong. One sentence may cover several."""

    by_option: dict[str, str] = field(default_factory=dict)

    @contextmanager
    def catching(self, option: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.by_option[option] = fault_sentence(error)

    @property
    def sentences(self) -> list[str]:
        return list(dict.fromkeys(self.by_option.values()))


class Reading(NamedTuple):
    terms: Terms
    """Without the bad options."""
    faults: Faults

    def whole(self) -> Terms:
        """Raises if any option was bad."""
        if self.faults.sentences:
            raise Refused(" ".join(self.faults.sentences))
        return self.terms


def usual_in(server: ServerSettings) -> Usual:
    reports = server.channel_reports
    return Usual(
        Deadline(server.deadline, server.schedule), "channel" if reports else "thread", server.pace, server.rules
    )


def _with_mission(start: Choices, request: Request, find_design: Callable[[str], Design], faults: Faults) -> Choices:
    if request.file_fault:
        faults.by_option["file"] = fault_sentence(InputError(request.file_fault))
    elif request.file_text is not None:
        if request.scenario is not None:
            faults.by_option["scenario"] = "Choose one of scenario and file."
        with faults.catching("file"):
            return uploading(start, read_scenario(request.file_text, find_design), "author")
    elif request.scenario is not None:
        with faults.catching("scenario"):
            if request.saved:
                return typed_terms.with_saved(start, request.saved)
            return typed_terms.with_stock(start, request.scenario)
    return start


def _with_options(choices: Choices, given: dict[str, str], server: ServerSettings, faults: Faults) -> Choices:
    for name, text in given.items():
        with faults.catching(name):
            if name == "limits" and (typed := read_limits(text)):
                # They add to those of a saved set, or else of the scenario.
                earlier = source_of(choices).terms.limits if choices.limits is None else choices.limits
                choices = replace(choices, limits=checked(earlier.plus(typed)) if earlier else typed)
            else:
                choices = typed_terms.with_option(choices, name, text, server)
    return choices


def _misfits(choices: Choices, given: list[str]) -> dict[str, str]:
    """The options that this mission has no use for."""
    source, settled = source_of(choices), fixed(choices)
    least, most = source.least_sides, len(source.setup.sides)
    already_so = {
        "limits": not choices.limits,
        "movement": choices.movement == "vector",
        "cloaks": choices.cloaks and "cloaks" in source.setup.field.options,
    }
    stray = [name for name in given if name in settled and name != "sides" and not already_so.get(name)]
    found = {name: _WHY_FIXED[name].format(name=source.name) for name in stray if name in _WHY_FIXED}
    if "points" in stray:
        found["points"] = sentence(worded(ScenarioFault.FIXED_SIZE(scenario=source.name)))
    others = [name for name in stray if name not in found]
    advice = "" if source.size else f" {_OWN_FLEETS}"
    found |= dict.fromkeys(others, f"A scenario sets its own {listed(others)}.{advice}")
    if choices.sides and not least <= choices.sides <= most:
        found["sides"] = f"{source.name} is for {f'{least} to {most}' if least < most else most} sides."
    return found


def _playable(start: Choices, wanted: Choices, arrange: Arranger, faults: Faults) -> Terms:
    """Where the choices cannot all be had, each in turn is kept if it goes with those before it."""
    try:
        return arrange(wanted)
    except InputError:
        kept = start
    mission = {name: getattr(wanted, name) for name in ("mission", "upload", "saved")}
    steps = {"file" if wanted.upload else "scenario": mission}
    steps |= {name: {name: getattr(wanted, name)} for name in typed_terms.OPTIONS}
    for name, step in steps.items():
        with faults.catching(name):
            arrange(replace(kept, **step))
            kept = replace(kept, **step)
    return arrange(kept)


def read_request(
    request: Request,
    server: ServerSettings,
    find_design: Callable[[str], Design] = stock_design,
    arrange: Arranger = terms_of,
) -> Reading:
    faults = Faults()
    start = Choices(usual_in(server), mission=PICKUP if request.points else "duel", shuffle=request.shuffle)
    choices = _with_mission(start, request, find_design, faults)
    has_its_mission = not faults.by_option
    given = {name: str(getattr(request, name)) for name in typed_terms.OPTIONS if getattr(request, name) is not None}
    choices = _with_options(choices, given, server, faults)
    if has_its_mission:
        faults.by_option |= _misfits(choices, [name for name in given if name not in faults.by_option])
    return Reading(_playable(start, choices, arrange, faults), faults)


def terms_for(request: Request, server: ServerSettings, find_design: Callable[[str], Design] = stock_design) -> Terms:
    return read_request(request, server, find_design).whole()
