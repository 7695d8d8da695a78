"""The panel's menus. Each shows its term as it stands, and offers the usual values."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bot.display.message import MENU_SIZE, Option, menu_page
from bot.display.text.rule_sets import pace_words, rules_line, rules_name
from bot.display.text.words import side_name
from bot.matches.arranging import TABLES, USUAL_POINTS
from bot.matches.deadlines import write_deadline
from bot.matches.messages.deadline_words import in_brief
from bot.matches.model.choices import PICKUP, SAVED, UPLOAD, Deadline
from bot.matches.saved_sets import set_words
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.setup import missions
from bot.setup.form import RESHUFFLE, STORED, TURN_TO, TYPE_IT, UNSET, Form, Tap
from rules.basics.geometry import Point
from rules.basics.rule_choice import RuleChoice
from rules.basics.text import count
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.scenario import scaled_budgets
from rules.pieces.setup import top_start
from rules.terrain import Terrain

_POINTS = (200, 300, 400, 600, 800, 1000, 1500, 2000, 3000, 5000)
_TURNS = (6, 8, 10, 12, 16, 20, 30)
_VELOCITIES = (0, 4, 6, 8, 12)
_SURCHARGES = (0, 1, 2, 3, 4, 6)
_DEADLINES = (5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)
_ROUNDS = (1, 2, 3, 4, 5, 6, 8, 10)
_ALLOWANCE_SHARES = (0, 10, 20, 33, 50)
_DUST, _ROCKS = "Dust spoils aim, and harms fast ships", "Asteroids block fire, and wreck what hits them"
_TERRAIN = {
    Terrain.OPEN: ("Open space", ""),
    Terrain.DUST: ("Dust clouds", _DUST),
    Terrain.THICK_DUST: ("Thick dust", _DUST),
    Terrain.ASTEROIDS: ("A few asteroids", _ROCKS),
    Terrain.ASTEROID_FIELD: ("An asteroid field", _ROCKS),
    Terrain.MIXED: ("Dust and asteroids", ""),
}
_PACES: dict[Pace, str] = {
    "half": "To aim after the move, press Ask me before firing",
    "turn": "The quickest: it never stops to let you aim",
    "full": "The slowest: it always stops to let you aim",
}
_AS_WRITTEN = Option("As the mission has it", UNSET)


class Setting(NamedTuple):
    name: str
    """That of its option."""
    title: str
    current: str
    options: list[Option]
    speaks_for_itself: bool = False

    @property
    def marked(self) -> list[Option]:
        """A closed menu shows only the option that is chosen, so that one says what the menu is."""
        lead = "" if self.speaks_for_itself else f"{self.title}: "
        return [
            replace(one, label=lead + one.label, chosen=True) if one.value == self.current else one
            for one in self.options
        ]


class Box(NamedTuple):
    title: str
    hint: str
    longest: int = 100


BOXES = {
    "points": Box("Points for each fleet", "Such as 750"),
    "table": Box("Width and height of the table", "Such as 120x80"),
    "deadline": Box("Time for each answer, or days and a time", "Such as 36 hours, weekly, or Mon Thu 8pm London"),
    "turns": Box("Turn limit", "Such as 14"),
    "velocity": Box("Top starting speed", "Such as 10"),
    "fighter_surcharge": Box("Extra points for each fighter", "Such as 5"),
    "limits": Box("Limits to add", "Such as no heavy fighters, max mass 75", 400),
    "rounds": Box("Number of rounds", "Such as 7"),
    "allowance": Box("Points for each refit", "Such as 150"),
    "name": Box("The league's name", "Such as Spring cup", 50),
}


def _other(what: str) -> Option:
    return Option(f"Another {what}…", TYPE_IT)


def _with(usual: Iterable[int], current: int | None) -> list[int]:
    return sorted({*usual} if current is None else {*usual, current})


def mission(form: Form, tap: Tap) -> Setting:
    """A saved scenario that has since been deleted is still held, and so still offered."""
    listed = next((one for one in tap.scenarios if one.name == form.written.get(SAVED)), None)
    details = {UPLOAD: "The scenario that this was opened with", SAVED: "As this server had it"}
    held = [Option(name, key, details[key]) for key, name in form.written.items() if key == UPLOAD or not listed]
    options = [*held, *missions.own_fleet_options(), *missions.saved_options(tap.scenarios)]
    options += missions.given_fleet_options()
    current = f"{STORED}{listed.id}" if listed and form.chosen.mission == SAVED else form.chosen.mission
    place = next((place for place, one in enumerate(options) if one.value == current), 0)
    number = place // (MENU_SIZE - 1) if tap.menu_page is None else tap.menu_page
    return Setting("mission", "Mission", current, menu_page(options, number, lambda page: f"{TURN_TO}{page}"))


def rules(form: Form, tap: Tap) -> Setting:
    options = [Option(rules_name(one), one.value, rules_line(one).capitalize()) for one in RuleChoice]
    options += [Option(one.name, one.name, set_words(one)) for one in tap.server.sets]
    return Setting("rules", "Rules", form.terms.field.rule_choice.value, options, speaks_for_itself=True)


def side(form: Form) -> Setting:
    options = [Option(side_name(one.name), one.name) for one in form.terms.sides if one.name in form.side_choices]
    return Setting("side", "You play", form.side_choices[0], options)


def _budgets(form: Form, points: int) -> str:
    budgets = scaled_budgets(form.written_budgets, points)
    if len(set(budgets.values())) <= 1:
        return str(points)
    return ", ".join(f"{side_name(side)} {budget}" for side, budget in budgets.items())


def points(form: Form) -> Setting:
    options = [Option(_budgets(form, one), str(one)) for one in _with(_POINTS, form.terms.points)]
    return Setting("points", "Points", str(form.terms.points), [*options, _other("number")])


def _size(table: Point) -> str:
    return f"{table[0]:g} x {table[1]:g}"


def table(form: Form) -> Setting:
    current = form.terms.field.table or (0, 0)
    options = [Option(f"{name.capitalize()}, {_size(size)}", _size(size)) for name, size in TABLES.items()]
    if current not in TABLES.values():
        options.insert(0, Option(_size(current), _size(current)))
    if form.chosen.table and form.chosen.mission != PICKUP:
        options.append(_AS_WRITTEN)
    return Setting("table", "Table", _size(current), [*options, _other("size")])


def terrain(form: Form) -> Setting:
    options = [Option(label, one.value, detail) for one, (label, detail) in _TERRAIN.items()]
    field, chosen = form.terms.field, form.chosen.terrain
    has_its_own = not chosen and (field.clouds or field.asteroids)
    if has_its_own or (chosen and form.chosen.mission in form.written):
        options.insert(0, _AS_WRITTEN)
    if chosen not in (None, Terrain.OPEN):
        options.insert(0, Option("Reshuffle", RESHUFFLE, "The same terrain, laid out anew"))
    return Setting("terrain", "Terrain", UNSET if has_its_own else (chosen or Terrain.OPEN).value, options)


def _deadline_option(one: Deadline) -> Option:
    label = in_brief(one)
    return Option(label[0].upper() + label[1:], write_deadline(one))


def deadline(form: Form) -> Setting:
    current = form.terms.timing
    offered = [Deadline(seconds) for seconds in _DEADLINES] + ([Deadline(None)] if form.place.kind == "battle" else [])
    options = map(_deadline_option, offered if current in offered else [current, *offered])
    return Setting("deadline", "Deadline", write_deadline(current), [*options, _other("length, or days and a time")])


def pace(form: Form) -> Setting:
    rules = form.terms.field.rules
    options = [Option(pace_words(one, rules).capitalize(), one, _PACES[one]) for one in get_args(Pace)]
    return Setting("pace", "Pace", form.terms.pace, options)


def movement(form: Form) -> Setting:
    options = [
        Option("Cinematic", "cinematic", "Ships fly where they point"),
        Option("Vector", "vector", "Ships keep their momentum, and can face one way while they drift another"),
    ]
    return Setting("movement", "Movement", str(form.now.movement), options)


def turns(form: Form) -> Setting:
    limit = form.terms.field.turns
    options = [Option(count(one, "turn"), str(one)) for one in _with(_TURNS, limit)]
    if not limit:
        options.insert(0, Option("No limit", UNSET))
    elif form.chosen.turns and form.chosen.mission != PICKUP:
        options.append(_AS_WRITTEN)
    return Setting("turns", "Length", str(limit or UNSET), [*options, _other("number")])


def sides(form: Form) -> Setting:
    return Setting("sides", "Sides", str(form.now.sides), [Option(str(one), str(one)) for one in form.side_counts])


def velocity(form: Form) -> Setting:
    field = form.terms.field
    current = field.start_velocity if field.has_sensors else top_start(field, thrust=0, score=0, lowest_score=0)
    options = [Option(str(one), str(one)) for one in _with(_VELOCITIES, current)]
    if field.has_sensors:
        options.append(Option("Set by a sensor roll", "sensors"))
    value = "sensors" if current is None else str(current)
    return Setting("velocity", "Starting speed", value, [*options, _other("speed")])


def fighter_surcharge(form: Form) -> Setting:
    current = form.terms.surcharge
    labels = {
        one: f"{count(one, 'point')} extra each" if one else "Nothing extra" for one in _with(_SURCHARGES, current)
    }
    options = [Option(label, str(one)) for one, label in labels.items()]
    if form.chosen.fighter_surcharge is not None:
        options.append(Option("As the rules have it", UNSET))
    return Setting("fighter_surcharge", "Fighters", str(current), [*options, _other("number")])


def difficulty(form: Form) -> Setting:
    options = [Option(one.capitalize(), one) for one in get_args(Difficulty)]
    return Setting("difficulty", "The computer", form.terms.difficulty, options)


def knockout(form: Form) -> Setting:
    options = [
        Option("Round robin", "False", "Everyone plays everyone"),
        Option("Knockout", "True", "The loser is out"),
    ]
    return Setting("knockout", "Format", str(form.chosen.knockout), options)


def rounds(form: Form) -> Setting:
    current = form.chosen.rounds
    options = [
        Option("Enough for all to meet", "all"),
        *(Option(str(one), str(one)) for one in _with(_ROUNDS, current)),
    ]
    return Setting("rounds", "Rounds", str(current or "all"), [*options, _other("number")])


def allowance(form: Form) -> Setting:
    current = form.chosen.allowance if form.is_campaign else None
    size = form.terms.points or form.chosen.points or USUAL_POINTS
    amounts = _with((size * share // 100 for share in _ALLOWANCE_SHARES), current)
    options = [Option("No", "none", "Fleets start each battle as new")]
    options += [
        Option(f"Yes, with {count(one, 'point')} to refit", str(one), "Own fleets, whose losses and damage last")
        for one in amounts
    ]
    return Setting(
        "allowance", "Campaign", "none" if current is None else str(current), [*options, _other("allowance")]
    )
