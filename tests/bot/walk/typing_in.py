"""What members type: mostly what they mean to, and sometimes nonsense."""

from importlib.resources import files

from discord import AppCommandOptionType as Kind

from rules.basics.rule_choice import RuleChoice
from rules.captain.commanders import captain
from tests.rules.chaos import random_orders

NONSENSE = (
    "?", "0", "-1", "99999999999999999999", "@everyone", "**", "`", "a:b", "🚀", "Ünï ñ", "x" * 100, "<@1>", "../x",
    "‘hi’", "none", "all", "1,1", "ready", "red",
)  # fmt: skip
REMARKS = (
    "help", "status", "picture", "table", "briefing", "suggest", "undo", "unready", "ready", "done", "say hello",
    "ask",
    "run on", "all close on nearest",
    "how far is the enemy?", "what can I do", "can you turn left 1?", "what are my odds; ready", "how do beams work",
    "all turn left 1", "all faster 1", "all +99; ready", "all PS1", "fire",
)  # fmt: skip
NAMES = ("Kestrel", "Home Fleet", "Spring cup", "Lancer", "Wren", "Pike")
RULES = tuple(choice.value for choice in RuleChoice)
LIMITS = ("no fighters", "humans only, max mass 90", "capitals 50%, no beam-3", "no FTL", "none")
_MEANT = {
    "deadline": ("10 minutes", "1 hour", "2 days", "weekly", "8pm London", "Mon Thu 20:00 CET", "none"),
    "hours": ("23:00-08:00 London", "8am to 8pm ET", "none"),
    "away": ("weekends UTC", "3 days", "until Monday", "10-17 Jan Tokyo", "none"),
    "limits": LIMITS,
    "size": ("duel", "skirmish", "150"),
    "table": ("small", "medium", "large", "120x80"),
    "terrain": ("dust", "asteroids", "mixed", "none"),
    "velocity": ("0", "8", "sensors"),
    "text": REMARKS,
    "rules": RULES,
}
_USUAL = {"points": (150, 300, 400), "turns": (1, 2, 3), "rounds": (1, 2, 3), "allowance": (0, 60, 300)}
_DESIGN = 'name = "{}"\nmass = {}\nhull = 8\nthrust = 4\nsystems = ["ftl", "fc", "2x beam-2 FP F FS", "pds"]'


def orders(rng, view):
    return captain(view, difficulty="easy") if rng.random() < 0.5 else random_orders(rng, view)


def design(rng):
    return _DESIGN.format(rng.choice(NAMES), rng.choice((10, 24, 30, 40)))


def spoilt(rng, text):
    """With a line lost, doubled or mistyped."""
    lines = text.split("\n")
    place = rng.randrange(len(lines))
    line = lines[place]
    lines[place] = rng.choice(("", f"{line}\n{line}", line[:-1], line.replace("4", "6"), rng.choice(NONSENSE)))
    return "\n".join(lines)


def upload(rng, folder=None):
    folder = files("rules") / "data" / (folder or rng.choice(("fleets", "scenarios")))
    file = rng.choice(sorted(folder.iterdir(), key=lambda one: one.name))
    text = file.read_text(encoding="utf-8")
    return file.name, rng.choice((text, text, text, spoilt(rng, text), design(rng))).encode()


def in_box(rng, field, view):
    was = field.get("value") or ""
    if field.get("style") == 1:
        typed = rng.choice((*NAMES, was, rng.choice(NONSENSE)))
        if (hint := field.get("placeholder")) and rng.random() < 0.7:
            typed = hint.removeprefix("Such as ").partition(",")[0]
    else:
        typed = rng.choice((was, spoilt(rng, was), orders(rng, view) if view else design(rng)))
    return typed[: field.get("max_length")] or ("x" if field.get("required", True) else "")


def option_value(rng, option, server, view):
    """One that Discord would let through, going by how the command declares it."""
    name, kind = option["name"], Kind(option["type"])
    if option.get("choices"):
        return rng.choice(option["choices"])["value"]
    if kind is Kind.integer:
        least, most = option.get("min_value", -1), option.get("max_value", 1000)
        return rng.choice(_USUAL[name]) if name in _USUAL and rng.random() < 0.9 else rng.randint(least, min(most, 900))
    if kind is Kind.string:
        ships = [*view.ships, *view.contacts] if view else []
        meant = _MEANT.get(name) or (ships if ships and name != "name" else NAMES)
        return rng.choice(meant if rng.random() < 0.85 else NONSENSE)[: option.get("max_length")]
    if kind is Kind.attachment:
        return upload(rng)
    return rng.choice({Kind.boolean: (True, False), Kind.user: server.members, Kind.channel: server.channels}[kind])
