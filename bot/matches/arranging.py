"""From an organiser's choices to the terms that are played, and back."""

from contextlib import suppress
from typing import TypeVar

from msgspec.structs import asdict, replace

from bot.matches.deadlines import deadline_in
from bot.matches.model.choices import PICKUP, UPLOAD, Access, Choices, PublicChoices, Usual, Written
from bot.matches.model.terms import Terms
from rules.basics.errors import InputError
from rules.basics.rule_choice import RULE_OPTIONS
from rules.drafting import open_navies
from rules.files.scenario import Scenario
from rules.files.stock import stock_choices, stock_scenario
from rules.limits.model import NO_LIMITS
from rules.pickup import pickup_setup
from rules.pieces.battlefield import Battlefield
from rules.stretching import stretched
from rules.terrain import can_be_scattered, with_terrain

T = TypeVar("T")

TABLES = {"small": (72.0, 48.0), "medium": (108.0, 72.0), "large": (160.0, 100.0)}
USUAL_POINTS, USUAL_VELOCITY, USUAL_TURNS = 600, 6, 12
PICKUP_ABOUT = "Bring a fleet. Nobody sees it before the battle."
_PICKUP_WITH_SENSORS = "Bring a fleet. It stays secret until the end."
_FOR_BROUGHT_FLEETS = (
    "points",
    "limits",
    "velocity",
    "cloaks",
    "decoy_endurance",
    "aces",
    "fighter_surcharge",
    "allowance",
)


def source_of(choices: Choices) -> Scenario:
    """The mission as it is written."""
    if choices.written:
        return choices.written.scenario
    if choices.mission != PICKUP:
        return stock_scenario(choices.mission)
    points, table = choices.points or USUAL_POINTS, choices.table or TABLES["medium"]
    setup = pickup_setup(choices.sides or 2, table, USUAL_VELOCITY, USUAL_TURNS, ())
    return Scenario(f"{points}-point battle", PICKUP_ABOUT, setup, 2)


def fixed(choices: Choices) -> set[str]:
    """The options that the mission settles for itself, or that mean nothing in it."""
    source, is_pickup = source_of(choices), choices.mission == PICKUP
    setup, field = source.setup, source.setup.field
    # Where terrain will not fall would tell of places that only the author knows.
    is_sealed = choices.is_sealed
    is_a_race = any(one.kind == "exit" for one in setup.objectives)
    is_about_its_terrain = not choices.written and bool(field.clouds or field.asteroids)
    found = {
        "sides": not is_pickup and source.least_sides == len(setup.sides),
        "table": bool(setup.objectives) and (is_sealed or is_a_race or not source.size),
        "terrain": is_sealed or is_about_its_terrain or not can_be_scattered(setup),
        "movement": any(piece.course is not None for piece in setup.pieces),
        "cloaks": any(piece.design.needing("cloaks") for piece in setup.pieces),
        "rounds": choices.knockout,
    }
    if not is_pickup and not source.size:
        found |= dict.fromkeys(_FOR_BROUGHT_FLEETS, True)
    return {name for name, is_fixed in found.items() if is_fixed}


def _first(chosen: T | None, written: T | None, usual: T) -> T:
    if chosen is not None:
        return chosen
    return usual if written is None else written


def _laid_out(source: Scenario, choices: Choices) -> Scenario:
    """At its size, on its table, for its sides."""
    scenario = source.scaled(choices.points) if choices.points and source.size else source
    setup = scenario.setup
    if choices.table and choices.table != setup.field.table:
        setup = stretched(setup, choices.table)
    if choices.terrain:
        setup = with_terrain(setup, choices.terrain, choices.shuffle)
    names = [side.name for side in setup.sides]
    playing = names[: max(choices.sides or len(names), scenario.least_sides)]
    return replace(scenario, setup=replace(scenario, setup=setup).for_sides(playing))


def _with_options(field: Battlefield, choices: Choices, surcharge: int | None) -> Battlefield:
    switches = {
        "cloaks": choices.cloaks,
        "decoy_endurance": choices.decoy_endurance,
        "fighter_surcharge": None if surcharge is None else bool(surcharge),
        "aces": choices.aces,
        "vector": choices.movement and choices.movement == "vector",
    }
    kept = [option for option in field.options if option not in RULE_OPTIONS and switches.get(option) is not False]
    added = [option for option, is_on in switches.items() if is_on and option not in kept]
    velocity = field.start_velocity if choices.velocity is None else choices.velocity
    return replace(
        field,
        options=(*kept, *added, *field.rule_choice.options),
        start_velocity=None if velocity == "sensors" else velocity,
        turns=choices.turns or field.turns,
    )


def terms_of(choices: Choices) -> Terms:
    """The organiser outranks the scenario's file, which outranks the server. Raises if they cannot be played."""
    source, usual = source_of(choices), choices.usual
    chosen, file = replace(choices, **dict.fromkeys(fixed(choices))), source.terms
    scenario = _laid_out(source, chosen).under(chosen.rules, usual.rules)
    if chosen.mission == PICKUP and scenario.setup.field.has_sensors:
        scenario = replace(scenario, about=_PICKUP_WITH_SENSORS)
    points = (chosen.points or USUAL_POINTS) if chosen.mission == PICKUP else scenario.size
    surcharge = _first(chosen.fighter_surcharge, file.fighter_surcharge, scenario.setup.field.rules.fighter_surcharge)
    field = _with_options(scenario.setup.field, chosen, surcharge if points else None)
    deadline = _first(chosen.deadline, deadline_in(file), usual.deadline)
    terms = Terms(
        replace(scenario, setup=replace(scenario.setup, field=field)),
        choices,
        origin="pickup" if chosen.mission == PICKUP else "stock",
        points=points,
        surcharge=surcharge if points else 0,
        limits=_first(chosen.limits, file.limits, NO_LIMITS) if points else NO_LIMITS,
        deadline=deadline.seconds,
        schedule=deadline.schedule,
        channel_reports=_first(chosen.reports, file.reports, usual.reports) == "channel",
        pace=_first(chosen.pace, file.pace, usual.pace),
        friendly=_first(chosen.friendly, file.friendly, False),
        difficulty=_first(chosen.difficulty, file.difficulty, "normal"),
    )
    for budget in {terms.budget(side) for side in terms.sides} - {0}:
        open_navies(terms.fleet_terms._replace(budget=budget))
    if chosen.written:
        return replace(terms, origin="shared" if chosen.written.access == "open" else "uploaded")
    return terms


def in_force(terms: Terms) -> PublicChoices:
    """With nothing left unsaid but the mission and its terrain."""
    field = terms.scenario.setup.field
    usual = Usual(
        deadline=terms.timing,
        reports="channel" if terms.channel_reports else "thread",
        pace=terms.pace,
        rules=field.rule_choice,
    )
    return PublicChoices(
        usual,
        **asdict(usual),
        limits=terms.limits,
        points=terms.points or None,
        sides=len(terms.sides),
        table=field.table,
        velocity="sensors" if field.start_velocity is None else field.start_velocity,
        turns=field.turns,
        movement="vector" if field.is_vector else "cinematic",
        cloaks="cloaks" in field.options,
        decoy_endurance="decoy_endurance" in field.options,
        aces="aces" in field.options,
        fighter_surcharge=terms.surcharge,
        friendly=terms.friendly,
        difficulty=terms.difficulty,
    )


def _leading_to(terms: Terms, start: Choices) -> Choices:
    """With only what must be said, so that the rest follows a change of mission or of rules."""
    wanted, plain = asdict(in_force(terms)), asdict(in_force(terms_of(start)))
    return replace(start, **{name: value for name, value in wanted.items() if value != plain[name]})


def choices_behind(terms: Terms) -> Choices:
    """Where they were not kept, a scenario that cannot be made again from the stock is taken as it stands."""
    if terms.choices:
        return terms.choices
    bare = Choices(in_force(terms).usual)
    if terms.origin == "pickup":
        keys = [PICKUP]
    else:
        keys = [key for key, one in stock_choices().items() if one.name == terms.scenario.name]
    for key in keys:
        with suppress(InputError):
            choices = _leading_to(terms, replace(bare, mission=key))
            if replace(terms_of(choices), practice=terms.practice).as_played == terms.as_played:
                return choices
    written = Written(terms.budgeted_scenario, "sealed" if terms.origin == "uploaded" else "open")
    return _leading_to(terms, replace(bare, mission=UPLOAD, upload=written))


def with_mission(terms: Terms, mission: str | Scenario) -> Terms:
    """For the same players and fleets. The mission is `PICKUP`, a stock one's key, or a player's scenario."""
    now = in_force(terms)
    choices = replace(
        choices_behind(terms),
        rules=now.rules,
        deadline=now.deadline,
        pace=now.pace,
        reports=now.reports,
        friendly=now.friendly,
    )
    if terms.points:
        choices = replace(
            choices, points=now.points, limits=now.limits, cloaks=now.cloaks, fighter_surcharge=now.fighter_surcharge
        )
    choices = replace(choices, mission=mission) if isinstance(mission, str) else uploading(choices, mission, "sealed")
    return replace(terms_of(choices), choices=None)


def uploading(choices: Choices, scenario: Scenario, access: Access) -> Choices:
    """`access` is to its secrets, if it has any."""
    setup = scenario.setup
    has_secrets = setup.pieces or scenario.briefings or any(one.secret for one in setup.objectives)
    return replace(choices, mission=UPLOAD, upload=Written(scenario, access if has_secrets else "open"))
