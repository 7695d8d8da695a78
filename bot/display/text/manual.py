"""The manual's topics: laid out for a phone, with how newcomers ask for each."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.display.text.manual_marks import read_under
from rules.basics.rule_choice import RuleChoice

GLOSSARY, RULE_SETS = "Words", "Rule sets"
_RULES = ("rule-sets", "rules", "special", "ordnance", "sensors", "prices")
_PAGES = (*_RULES, "orders", "fog", "battles", "turns", "fleets", "missions", "limits", "leagues")
_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")
_TABLE = re.compile(r"(?:^\|.*\|\n)+", re.MULTILINE)
_PHRASES = re.compile(r"<!-- Asked as: (.+) -->\n")
_RULE_CODES = re.compile(r"\A\s*(?:[A-Z][0-9]+(?:, | to )?)+\. ")
_SOFT_BREAK = re.compile(r"(?<=\S)(?<!-->)\n *(?![-|\n]|\d\. |$)")
_ASKED_AS = {
    RULE_SETS: (
        "edition, version, full thrust, standard full thrust, normal full thrust, vanilla, variant, optional, "
        "high resolution, high res, hrft, really simple sensors, disable, disable sensors, disable fog, "
        "disable fog war, without sensors, no sensors, without fog, no fog, doubled, hull doubled, rules, rules bot, "
        "house rules, differences, different tabletop"
    ),
    GLOSSARY: "glossary, jargon, terms",
    "Measuring and dice": "distance, inches, units, d12, rounding",
    "The turn": "turn order, turn sequence, phases, goes first, initiative, simultaneous",
    "Victory": (
        "win, won, know won, lose, score, scoring, goal, game end, battle end, game over, turn limit, long, winning"
    ),
    "Movement": (
        "move, fly, steer, speed up, slow down, go faster, accelerate, brake, stop, fast go, top speed, backwards, "
        "reverse, turn around, steer left, steer right, roll, collide, collision, crash, off table, off map, edge, "
        "retreat, run away, flee, line sight"
    ),
    "Mid-turn changes": "mid turn, change course",
    "Arcs and fire controls": (
        "aim, bear, behind, shoot behind, fire backwards, fire aft, two targets, several targets, split fire, firecon"
    ),
    "When a gun does not fire": "not fire, not shoot, not attack, no shots, out ammo, ammo, ammunition",
    "Beams and screens": "shields, lasers, beam range, beam damage, batteries, reroll",
    "Armour and shell": "armor",
    "Hull, crew and thresholds": (
        "damage, health, hit points, hp, destroyed, threshold check, critical hits, crits, stars hull"
    ),
    "Core systems": "out control, bridge, life support, power core, blew up, explode, reactor",
    "Damage control and repairs": "fix, heal, mend, broken, engine broken, repair ship",
    "Sensor score and deployment": "sensors, sensor roll, deploys first",
    "Signatures and identification": (
        "not see, sensor range, far sensors see, identify, scan, detect, unidentified, question mark, blip"
    ),
    "Design and prices": "cost, points cost, points value, mass, illegal, overweight",
    "What is not refereed": "continuum, cross dimensions, planets, orbit, gravity",
    "Writing orders": "orders, give orders, type orders, commands, syntax, undo, mistake, talk, chat, message opponent",
    "Changing and early orders": "change orders, cancel order, change mind, orders advance",
    "Deployment orders": "deploy, place, set up, starting position",
    "Fire orders": "fire, shoot, attack, fire weapons, target, auto fire, hold fire",
    "Doctrine and squadrons": "disable auto fire, disable point defence",
    "Repairs and readiness": "ready, done, end turn, finish turn, pass, skip turn, submit",
    "What everyone sees": "fog, fog war, enemy see, opponent see, spectators, watch",
    "What only you know": "secret, see orders",
    "Starting a battle": (
        "play, start, begin, new, join, challenge, invite, friend, play computer, computer opponent, ai, solo, alone, "
        "single player, difficulty, easier, harder, players, people play, add bot, scenarios, tutorial, learn, help"
    ),
    "A window": "whose turn, prompt, buttons, dms, notifications",
    "Run on": "skip ahead, fast forward, ready until contact, nothing happening, fewer prompts",
    "Pace": "too slow, faster game, fewer messages",
    "Reading the map": (
        "map, measure range, odds, status, see damage, picture, symbols, legend, key, colours, colors, icons, ring, "
        "circle, arrow, yellow number"
    ),
    "Teams": "play team, teammate, ally, coop, 2v2",
    "Deadlines and absence": (
        "surrender, resign, quit, leave, give up, concede, weekly, time limit, more time, pause, "
        "miss deadline, afk, not responding, not answering, reminders, take over seat, draw, cancel"
    ),
    "Afterwards": "replay, rematch, dice fair, rigged, cheat, random, verify",
    "Refits": "repair between",
    "A server's library": "share, share fleet",
    "Ratings": "elo, rank, leaderboard, stats",
    "Your own fleet": "build, build fleet, import, export, own, custom, pick fleet, ftshipbuilder",
    "Designing a ship": "design, make, create",
    "Your data, and limits": "privacy, delete data, erase, gdpr",
    "Running a league": "league, tournament, knockout, round robin",
    "An organiser's rulings": "dispute, disputed result, replace player, grant points, substitute",
}
"""Where the manual uses other words than a newcomer, or uses theirs in many places."""


class Definition(NamedTuple):
    names: list[str]
    meaning: str
    topic: str
    """The one that says more."""


@cache
def _written() -> dict[str, str]:
    """By heading. Discord keeps line breaks, so paragraphs are unwrapped."""
    found = {}
    for page in _PAGES:
        text = files("halfturn_manual").joinpath(f"{page}.md").read_text(encoding="utf-8")
        for section in re.split(r"^###? ", text, flags=re.MULTILINE)[1:]:
            title, _, body = section.partition("\n")
            found[title] = _SOFT_BREAK.sub(" ", body)
    return found


@cache
def _sections(choice: RuleChoice) -> dict[str, str]:
    read = {title: read_under(choice, body) for title, body in _written().items()}
    return {title: body for title, body in read.items() if body}


@cache
def topics(choice: RuleChoice) -> dict[str, str]:
    """By heading. Discord draws no tables, so rows become items."""
    found = {}
    for title, body in _sections(choice).items():
        text = _RULE_CODES.sub("", _PHRASES.sub("", body))
        found[title] = _LINK.sub(r"\1", _TABLE.sub(_as_list, text)).strip()
    return found


def asked_as(title: str) -> list[str]:
    """A section about one weapon or feature lists its own phrases, in a comment."""
    found = _PHRASES.search(_written()[title])
    phrases = _ASKED_AS.get(title) or (found[1] if found else "")
    return phrases.split(", ") if phrases else []


@cache
def glossary(choice: RuleChoice) -> list[Definition]:
    _, *rows = _rows(_sections(choice)[GLOSSARY])
    return [Definition(names.split(", "), meaning, _LINK.sub(r"\1", more)) for names, meaning, more in rows]


def _rows(text: str) -> list[list[str]]:
    """Of a table, with its headings first."""
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]


def _as_list(table: re.Match[str]) -> str:
    """Two columns are named once, at the top. With more, each cell needs its own heading."""
    (first, *headings), *rows = _rows(table[0])
    if len(headings) == 1:
        lines = [f"**{first}: {headings[0]}**", *(f"- {name}: {cell}" for name, cell in rows)]
    else:
        # Most rows begin with a name, which needs no heading.
        lines, lead = [], f"{first} " if rows[0][0][0].isdigit() else ""
        for name, *cells in rows:
            labelled = (f"*{heading}:* {cell}" for heading, cell in zip(headings, cells, strict=True))
            lines.append(f"- {lead}{name} · {' · '.join(labelled)}")
    return "\n".join(lines) + "\n"
