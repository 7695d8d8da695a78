import re

from bot.display.text.markup import sentence
from bot.display.text.templates import Sentences, filled
from rules.basics.errors import PlayFault, RecordFault
from rules.basics.geometry import ARCS
from rules.basics.rule_choice import RulesFault
from rules.basics.text import count, listed
from rules.campaign.refit import RefitFault
from rules.designs.book_words import Unclear, Unsaid
from rules.designs.notation import SystemFault
from rules.files.battle_file import BattleFault
from rules.files.design_file import WearFault
from rules.files.objective_table import ObjectiveFault
from rules.files.reasons import Assumed, FaultAt, FileFault, Foreign, Place, Trait, Typed, Unplaced
from rules.files.scenario import ScenarioDoubt, ScenarioFault

WHAT_TO_SEND = (
    'Send a list with one thing to a line, such as "Kestrel", "Mass: 30", "Hull: 9", "Thrust: 6", "FTL", "2 PDS" and '
    '"Class 2 Beam (FP,F,FS)"; or a TOML file; or the JSON from ftShipBuilder, FullThrustFleetManager or ftGameViewer.'
)
HOW_TO_USE = {
    "scenario": "To play it, use /battle new in a server, and attach it under file.",
    "battle file": "It holds orders or dice, so the command line plays it: halfturn referee FILE. To fight it here, "
    "take out seed, dice, initiative, orders and until, and attach it to /battle new under file.",
    "record": "To check its dice, run halfturn verify FILE on a computer. To watch the battle, use /battle replay.",
}
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of fields",
    "null": "blank",
}
_BOUNDS = {"<=": "at most", ">=": "at least", ">": "more than", "<": "less than", "": "exactly"}
_TOML_FAULTS = {
    ("Illegal character '\\n'", "Found invalid character '\\n'"): "has a quote that is never closed",
    ("Unterminated string", "Expected \"'"): "is reached with a quote still open",
    ("Invalid value",): "has a value that cannot be read; text needs quotes round it",
    ("Cannot overwrite a value",): "gives a field for the second time; each ship needs its own [[ship]] line",
    ("Unclosed array",): "is in a list that lacks a comma or its closing ]",
    ("Expected '=' after a key", "Invalid statement"): "is not a field and its value, such as mass = 30",
    ("Expected newline",): "goes on after its value; text needs quotes round all of it",
}
"""By how `tomllib` starts."""
_FIGURES = {"rows": "number of hull rows", "share": "hull percentage"}
_HOLDERS = {"shots_spent": "system with limited shots called that", "fighters_lost": "bay with fighters called that"}
_NOT_IN_STOCK = 'there is no stock design called "{name:.40}"'
_LIKE = '; write it like "{example}"'
_MOST_CAUSES = 3


def _lacks_role(name: str, known: list[str]) -> str:
    advice = f"name {listed(known, 'or')}" if known else f'give a ship role = "{name[:40]}"'
    return f'has the role "{name[:40]}"; {advice}'


def _field(path: tuple[str | int, ...]) -> str:
    """From the inside out: `item 2 of systems in ship`."""
    steps = [
        f"item {step + 1} of" if isinstance(step, int) else f"{step} in" if step else "an entry of" for step in path
    ]
    return " ".join(reversed(steps)).removesuffix(" in").removesuffix(" of")


def _demand(message: str) -> str:
    """From msgspec's words."""
    if size := re.match(r"Expected `(\w+)` of length ([<>]=|) ?(\d+)", message):
        return f"must have {_BOUNDS[size[2]]} {count(int(size[3]), 'character' if size[1] == 'str' else 'item')}"
    if bound := re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+)", message):
        return f"must be {_BOUNDS[bound[1]]} {float(bound[2]):,.10g}"
    if types := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", message):
        kinds = [_TYPES[kind] for kind in types[1].split(" | ") if kind in _TYPES and kind != "null"]
        given = "a number with decimals" if types[2] == "float" else _TYPES.get(types[2], "a date or a time")
        return f"must be {listed(kinds, 'or')}, not {given}"
    return "has a value that cannot be used"


def _invalid(language: str, message: str) -> str:
    """The parser's own words, unless we have plainer ones."""
    line = re.search(r"\(at (line \d+)", message)
    place = line[1] if line else "the last line"
    plainer = (f"{place} {fault}" for starts, fault in _TOML_FAULTS.items() if message.startswith(starts))
    return f"not valid {language}: {next(plainer, message)}"


def _invalid_json(message: str, around: tuple[str, str], line: int, column: int) -> str:
    before, found = around
    if found == "/":
        message = "it cannot hold a comment"
    elif before == "," and found in ("]", "}"):
        message = f"remove the comma before the {found}"
    return f"not valid JSON: {message.removesuffix(' at')} (line {line}, column {column})"


def _no_ship_read(causes: tuple[str, ...]) -> str:
    shown = list(causes[:_MOST_CAUSES])
    if more := len(causes) - len(shown):
        shown.append(f"{count(more, 'more ship')} cannot be read either")
    return " Also, ".join([*map(sentence, shown[:-1]), *shown[-1:]])


def _unread_field(field: str, value: str | None, holder: str | None = None) -> str:
    shown = f'the field "{field:.40}"' if value is None else f'"{field:.40} = {value:.40}"'
    return filled("has {shown}{holder:? in %}, which is not understood", shown=shown, holder=holder)


SENTENCES: Sentences = {
    Place.FILE: "the file",
    Place.NUMBERED: "{what} {number}",
    Place.FIELD: _field,
    Place.SHIP: 'ship "{name}"',
    Place.PART: "its {name}",
    Place.UNLISTED_PART: 'an unlisted system ("{uid:.40}")',
    FaultAt.AT: "{place}: {cause}",
    FaultAt.WITHIN: "{place}, in {cause}",
    FaultAt.SUBJECT: "{place} {cause}",
    Unplaced.NO_SCENARIO: 'There is no scenario called "{name:.40}". There are: {known:commas}.',
    Unplaced.NOT_IN_STOCK: _NOT_IN_STOCK,
    Unplaced.NOT_IN_FLEET_FILES: _NOT_IN_STOCK + ", and none in a fleet file given with --fleet",
    Unplaced.NOT_IN_LIBRARIES: _NOT_IN_STOCK + ", and none in your library or this server's. /fleet list shows them",
    Unplaced.NOT_IN_OWN_LIBRARY: _NOT_IN_STOCK
    + ", and none in your library. A design that a server shares is found only in that server",
    Trait.BAD_VALUE: _demand,
    Trait.ARCS_UNSAID: "needs its arcs and types written out, such as {example}",
    Trait.HULL_ROWS: "has {rows:#hull row}, and a design here has {known:or}",
    Trait.OTHER_PRICE: "costs {ours} points here, not the {stated} stated{by_groups:?, as its fighters are counted}",
    Trait.NO_FIGURES: "needs its mass, hull and thrust, as {cause}",
    Trait.UNUSABLE: "cannot be used: {cause}",
    Trait.ILLEGAL: lambda problems: f"is illegal: {'; '.join(problems[:5])}",
    Trait.DESIGN_AND_FIGURES: "names a design, so it can have no {figure} of its own",
    Trait.NO_SIGNATURE: "needs a signature, as in signature = 40",
    Trait.NO_WORKING_CLOAK: "is cloaked, but has no working cloak",
    Trait.NO_ARRIVAL_TURN: "arrives by FTL, so give the turn too, as in arrives = 3",
    Trait.NO_ARRIVAL_PLACE: "arrives later, so give the place too, as in at = [10, 40]",
    Trait.NEEDLESS_COURSE: "has a course, which needs the option vector",
    Trait.OFF_TABLE: "is off the table",
    FileFault.TOO_LARGE: "the file is larger than {megabytes} MB",
    FileFault.NOT_UTF8: "the file is not UTF-8 text; save it as UTF-8 and try again",
    FileFault.EMPTY: "the file is empty",
    FileFault.TOO_DEEP: "the file is nested more than {most} deep",
    FileFault.TOO_MANY_WORDS: "the file has more than {most:,} keys and values",
    FileFault.NUMBER_TOO_LONG: "the file has a number of more than {most} digits",
    FileFault.INVALID: _invalid,
    FileFault.INVALID_JSON: _invalid_json,
    FileFault.BLANK_NAME: "the {what} needs a name, and this one is blank",
    FileFault.TOO_MANY: "a {holder} holds at most {most:,} {what:and}, and this one has {number:,}",
    FileFault.NOT_ONE_OF: '{field} must be {known:or}, not "{text:.40}"',
    RulesFault.UNKNOWN: 'the rules must be {known:or}, not "{text:.40}"',
    RulesFault.WHICH_TURN: '"{text:.40}" does not say which turn to play: write {known:or}',
    RulesFault.CONFLICT: 'rules = "{rules}" and the option {option} disagree; keep one of them',
    FileFault.GIVEN_TWICE: "the {what} {name:.40} is given twice",
    FileFault.FIELD_MISSING: "{field} is missing{place:? in %}",
    FileFault.NO_SUCH_FIELD: 'the field "{field:.40}"{place:? in %} is not understood{guess:?; did you mean %?}',
    FileFault.NOT_A_FLEET: lambda kind: f"that is a {kind}, not a fleet. {HOW_TO_USE[kind]}",
    FileFault.LINK: "a link cannot be opened from here. Open it yourself, export the JSON and send that file.",
    FileFault.SHIP_COUNT: "a file holds 1 to {most} ships, and this one has {number}",
    FileFault.NO_SHIP_READ: _no_ship_read,
    FileFault.FIELD_OF_NO_SHIP: "the field {field} stands above the first [[ship]] line, so it belongs to no ship",
    FileFault.STRAY_SHIP: 'a ship under "{field:.40}" would be left out; put it under [[ship]]',
    FileFault.FIELD_LEFT_OUT: 'the {holder}\'s field "{field:.40}" is not understood, and is left out',
    FileFault.OTHER_TOTAL: "the ships cost {ours} points here, not the {stated} stated",
    SystemFault.TOO_MANY: "a ship may carry at most {most} {what}",
    SystemFault.ENTRY: '"{text:.60}" {cause}',
    SystemFault.UNKNOWN: "is not a system{guess:?; did you mean %?}",
    SystemFault.NO_TIMES: "is fitted no times" + _LIKE,
    SystemFault.NEEDS_NUMBER: "needs a number from {least} to {most}" + _LIKE,
    SystemFault.NEEDS_VARIANT: "needs one of {known:commas}" + _LIKE,
    SystemFault.NEEDS_ARCS: f"needs its arcs ({' '.join(ARCS)}, or all)" + _LIKE,
    SystemFault.STRAY_WORD: 'cannot take "{word:.60}"' + _LIKE,
    Unclear.SEVERAL_ARC_SETS: "has several sets of arcs; list each weapon by itself",
    Unclear.NAMED_TWICE: "names a system twice; give each a line of its own",
    Unclear.AMBIGUOUS: "could be {kinds:or}; write one of those",
    Unclear.IN_PART: 'is not understood in full; one such system is written "{example}"',
    Unclear.NEEDS_CLASS: "needs its class" + _LIKE,
    Unclear.WHOSE_SALVOS: "could give the salvos of each launcher or of all; list the magazine by itself",
    Unclear.NEEDS_SALVOS: 'needs its size in salvos or in mass; write it like "magazine (3 salvos)"',
    Unclear.PART_SALVO: 'holds no whole number of salvos; write it like "magazine (3 salvos)"',
    Unclear.GROUPS_OR_NOT: 'could count fighters or groups; write it like "2 heavy fighter groups"',
    Unclear.ARC_COUNT: "says {said} arcs and names {named}",
    Unclear.TOO_MANY_GROUPS: "there are more fighter groups than empty bays",
    Unsaid.IN_ENTRY: '{assumed} for "{text:.60}"',
    Unsaid.STANDARD_GROUP: "standard fighters",
    Unsaid.GROUPS: "{number} groups",
    Unsaid.TOTAL_MASS: "mass {mass} in all",
    Unsaid.ARCS: lambda arcs: " ".join(["arcs" if arcs[1:] else "arc", *arcs]),
    WearFault.DESTROYED: "damage of {damage} would destroy its {boxes} hull boxes",
    WearFault.NO_LAYER: "armour_lost lists too many layers: it has no armour layer {layer}",
    WearFault.NO_CREW: "crew_lost is given, but it has no crew",
    WearFault.NO_CREW_LEFT: "crew_lost of {lost} would leave none of its {units} crew units",
    WearFault.NO_SYSTEM: lambda key, name: f"{key} lists {name:.40}, and it has no {_HOLDERS.get(key, 'such system')}",
    WearFault.TOO_OFTEN: "{key} lists {name} too often",
    WearFault.MORE_THAN_HELD: "{key} of {number} is more than the {full} that {name} holds",
    Typed.TOO_LONG: "a list has at most {lines:,} lines and {characters:,} characters",
    Typed.TOO_MANY_CLASSES: "a list of classes has at most {most} lines",
    Typed.NO_MASS: 'no line gives a mass, as "Mass: 30" would. ' + WHAT_TO_SEND,
    Typed.WHOSE_SYSTEM: "it is unclear which ship a system belongs to; start each with its name and mass",
    Typed.FIGURES_MISSING: lambda figures, unread: (
        "; ".join([f"no line gives its {listed(figures, 'or')}", *unread[:_MOST_CAUSES]]) + f". {WHAT_TO_SEND}"
    ),
    Typed.FIGURE_TWICE: lambda figure, a, b: f"its {_FIGURES.get(figure, figure)} is given as both {a} and {b}",
    Typed.NOT_UNDERSTOOD: '"{text:.60}" is not understood',
    Typed.NO_DESIGN: 'there is no design called "{name:.60}"{guess:?; did you mean %?}',
    Typed.TOO_MANY_NAMES: '"{text:.60}" gives {names} names for {ships:#ship}',
    Typed.CHANGES_DESIGN: '"{text:.40}" after {design} is not understood. A list cannot change a design; '
    "if that is the ship's own name, put it in quotes",
    Assumed.REMARK: '"{text:.60}" is only a remark',
    Assumed.SHIP_NAME: '"{name}" is the name of one ship',
    Assumed.HULL_BY_SHARE: "hull {hull}, which is {share}% of its mass",
    Assumed.LAYER_ORDER: "its armour is listed from the innermost layer out",
    Assumed.NO_FTL: "no FTL drive, as none is listed",
    Assumed.ORDINARY_DRIVE: 'an ordinary drive; an advanced one is written like "Thrust: 6A"',
    Assumed.EMPTY_BAY: 'a bay is empty unless a line such as "2 standard fighter groups" fills it',
    Assumed.ONE_ER_SALVO: "one ER salvo, to fill a magazine of mass {mass}",
    Assumed.MORE_SALVOS: "{number:#more standard salvo}, to fill a magazine of mass {mass}",
    Assumed.SMALLER_MAGAZINE: "the magazine of mass {mass} is 1 smaller, as no salvo fits the rest",
    Foreign.LACKED: 'has "{name:.60}", which FT2.5 lacks',
    Foreign.MASSLESS_STEALTH: "has a stealth hull that takes no mass, which FT2.5 lacks",
    Foreign.UNREAD_FIELD: _unread_field,
    Foreign.NOTHING_PLACED: "no ship has been placed in this ftGameViewer game",
    Foreign.AS_PLACED: "is imported as it was placed, without any damage or losses from the game",
    Foreign.HEAVIER_HERE: "these weigh more here than in the tool that made the file: {systems:and}",
    Foreign.BLANK_SYSTEM: "has a system with no {field}",
    Foreign.NOT_ONE_SYSTEM: '"{text:.60}" is not one system',
    Foreign.SEVERAL_DRIVES: "has more than one drive",
    Foreign.ARCS_IGNORED: "launches its missiles dead ahead here, whatever their arcs in the file",
    Foreign.AHEAD_ONLY: "has a {name} facing {arcs:.40}; one fires only ahead",
    Foreign.PILOT: 'has a pilot of skill "{skill:.40}"; pilots are not chosen, but rolled for in a battle with aces',
    Foreign.GROUP_SIZE: "has a fighter group of {number}, not {usual}",
    Foreign.GROUP_TYPE: "has {kind:.60} fighters; a group here is one of {known:or}",
    Foreign.NO_HANGAR: "has {kind:.40} fighters with no hangar",
    Foreign.MAGAZINE_OVERFULL: "has more salvos than fit its magazine of mass {mass}",
    Foreign.MAGAZINE_TOO_SMALL: "has a magazine of mass {mass}, which holds no salvo",
    Foreign.AGED: "has lost {mass} mass to age, which is shown as cargo and costs nothing",
    Foreign.SECOND_EDITION: "it is built by the second edition's masses; rebuild it under the Fleet Books",
    Foreign.LATER_RULES: "was built under {rules}, and is weighed, priced and played here by the Fleet Books, "
    "so its price may differ",
    Foreign.ARMOUR_DIFFERS: "has {total} armour in all, and {layered} in its layers",
    Foreign.DESIGNS_TOO_LARGE: "the file's ships come to more than {megabytes} MB, counting a design for each",
    Foreign.DESIGN_MISSING: 'the file lacks its design, "{design:.60}". '
    "FullThrustFleetManager exports a catalogue design only if you make a variant of it",
    Foreign.BOGEYS_LEFT_OUT: "the fleet's dummy bogeys are left out, as a decoy here is carried by a ship",
    Foreign.GUNBOATS_LEFT_OUT: "the fleet's gunboats are left out, as FT2.5 has none",
    Foreign.DESTROYED: "was destroyed in its campaign",
    Foreign.HULK: "is a hulk in its campaign",
    Foreign.NO_HULL_LEFT: "has lost all its hull boxes",
    Foreign.ARMOUR_OVERSPENT: "has lost {lost} armour, and had only {boxes}",
    Foreign.OVERSPENT: "has lost more {what} than {holder} holds here",
    Foreign.CANNOT_FAIL: "has {system} knocked out, which cannot be carried over",
    BattleFault.NO_WINDOW: '"{text:.40}" is not a window; write deploy, or a turn and one of {known:commas}, '
    "as in 1.plot",
    BattleFault.ORDERS_FOR_NO_SIDE: "the orders for {window:.40} name {side:.40}, and there is no such side",
    BattleFault.BAD_ID: "id must be a letter and a number, such as R1",
    BattleFault.SIDE_COUNT: "a battle needs ships on 2 to {most} sides, and this one has {number}",
    BattleFault.SIDE_NAME: 'a side cannot be called "{side:.40}"; use a short word, such as red',
    BattleFault.SIDE_SIZE: "side {side} may have at most {most} ships, and has {number}",
    BattleFault.ZONE_OFF_TABLE: "{side}'s zone runs off the table",
    BattleFault.INITIATIVE: "initiative must list each side once: {sides:commas}",
    ObjectiveFault.NEEDS: "{kind} needs {field}, as in {field} = {example}",
    ObjectiveFault.TAKES: "{kind} takes only {known:and}, not {field}",
    ObjectiveFault.NO_EDGE: "space has no edge without a table, such as table = [72, 48]",
    ObjectiveFault.NO_OWN_SHIP: '{side} has no ship called "{name:.40}"; name {known:or}',
    ObjectiveFault.NO_ENEMY_SHIP: 'no enemy of {side} has a ship called "{name:.40}"; name {known:or}',
    ObjectiveFault.NO_OWN_ROLE: lambda side, name, known: f"no ship of {side}'s {_lacks_role(name, known)}",
    ObjectiveFault.NO_ENEMY_ROLE: lambda side, name, known: f"no enemy ship of {side}'s {_lacks_role(name, known)}",
    ObjectiveFault.TWO_REWARDS: "give points or percent, not both",
    ObjectiveFault.FLEET_BY_THE_SHIP: "a fleet may have any number of ships, so score it by their price: "
    "write percent = 50 in place of points",
    BattleFault.NO_FORCES: "side {side} has nothing to fight with; give it a ship or, in a scenario, a budget",
    BattleFault.BUDGET_IN_A_BATTLE: "a battle file lists every ship, and only a scenario may give a side a budget",
    BattleFault.BAD_ROLE: 'a role has 1 to {most} letters, as in role = "freighter"',
    BattleFault.FLEET_IS_BROUGHT: 'the role "fleet" means the ships that a player brings; give this one another',
    BattleFault.TWO_FLAGSHIPS: "{side} has more than one flagship",
    BattleFault.ROLE_OF_A_DECOY: "only a ship may have role or scales",
    BattleFault.NOTHING_TO_SCALE_BY: "it scales with the budgets, and no side has one",
    ScenarioFault.BUDGET: "{side}'s budget must be from {least} to {most} points",
    ScenarioFault.BUDGET_WITHOUT_ZONE: "{side} has a budget, so its fleet needs a zone, as in zone = [10, 20, 24, 52]",
    ScenarioFault.NO_ROOM_FOR_FLEET: "{side} brings a fleet, so it can be given {most} ships and decoys at most",
    ScenarioFault.DAMAGED_AND_SCALES: "a ship that scales cannot start damaged",
    ScenarioFault.LIMITS_WITHOUT_BUDGET: "limits bind the fleets that players bring, and no side has a budget",
    ScenarioFault.FIXED_SIZE: "{scenario} gives each side its ships, so it takes no points",
    ScenarioFault.NEEDS_SENSORS: "{scenario} is about telling one ship from another, so it needs sensors. "
    "Play it under the rules {known:or}.",
    BattleFault.FIXES_PLAY: "a scenario may not hold {field}: that is for the players and the dice to decide",
    BattleFault.FIXES_SCORE: "a scenario may not fix a sensor score, as this one does for {side}",
    BattleFault.TABLE_SIZE: "a scenario needs a table of at most {most} mu each way, such as table = [72, 48]",
    BattleFault.SIGNATURE: "a decoy's signature must be at most {most}",
    ScenarioDoubt.ENDLESS: "there is no turn limit, so a side can hide for ever; add turns = 12",
    ScenarioDoubt.NO_ZONE: "{side} has no zone, so it may deploy anywhere",
    ScenarioDoubt.ZONES_OVERLAP: "the zones of {sides:and} overlap",
    ScenarioDoubt.IN_ASTEROID: "{ship} starts inside an asteroid",
    ScenarioDoubt.ARRIVES_LATE: "{ship} arrives in turn {turn}, after the last",
    ScenarioDoubt.NO_OBJECTIVE: "{side} has no objective, and scores by damage alone",
    ScenarioDoubt.CANNOT_LEAVE: "{ship} is to leave by the {edge} edge, but cannot move",
    ScenarioDoubt.EXIT_AND_SURVIVE: "{ship} cannot score for both exit and survive: a ship that has left is not active",
    PlayFault.OVER: "This battle is over.",
    PlayFault.SIDE_OUT: "{side:capital} is out of this battle.",
    PlayFault.NO_SUCH_DIE: "dice: no die is called {kind}; the kinds are {known:and}",
    PlayFault.NO_FACE: "dice: {kind} lists no face",
    PlayFault.ENDLESS_REROLL: "dice: {name} ends in a 6, which would reroll for ever",
    PlayFault.NO_SUCH_FACE: "dice: {name} gives {face}, but a {kind} die is a d{sides}",
    RecordFault.UNREADABLE: "not a Halfturn record: {cause}",
    RecordFault.NEWER_FORMAT: "this record has format {format}, from a newer Halfturn; upgrade to read it",
    RecordFault.FORCED_DICE: "a battle with forced dice cannot be verified",
    RecordFault.BAD_SEED: "the seed is not hexadecimal",
    RecordFault.COMMITMENT: "the seed and set-up do not match the commitment",
    RecordFault.MISNAMED_RULES: "it names the rules {named}, but its set-up is for {played}",
    RecordFault.UNFINISHED: "the record stops before the end of the battle",
    RecordFault.RULES_GO_BACK: "it goes back to older rules part of the way through",
    RecordFault.NEWER_RULES: "this battle was played under newer rules (version {version}); upgrade to check it",
    RecordFault.NO_SUCH_RULES: "{moment}: there never was a rules version {version}",
    RecordFault.DIE_OUT_OF_PLACE: "{moment}: the die {key} is out of place",
    RecordFault.WRONG_FACE: "{moment}: the seed does not give {face} for {key}",
    RecordFault.UNPLAYABLE: "{moment}: cannot be played as recorded ({cause})",
    RecordFault.DIFFERS: lambda moment, parts: f"{moment}: played again, it differs in its {' and '.join(parts)}",
    RecordFault.NOT_VERIFIED: "this is not a true record of a whole battle: {cause}",
    RefitFault.TOO_DEAR: "it costs {short} points more than you have",
    RefitFault.CANNOT_JOIN: "{design} cannot join your fleet: {cause}.",
    RefitFault.NO_ROOM: "There is no room for it beside the ships that you have bought: {cause}.",
    RefitFault.NOTHING_LEFT: "That would leave you with no ship, and too few points to buy one.",
    RefitFault.NOTHING_KEPT: "That would leave you with no ship. Keep one of your old ones first.",
}
