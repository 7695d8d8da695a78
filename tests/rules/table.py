"""A test reads as set-up, orders, outcome."""

from bot.display.text.reasons import worded
from rules.battle import Battle
from rules.battle_file_runner import BattleFileRunner
from rules.files.battle_file import read_battle
from rules.files.stock import stock_design

SIDES = {"R": "red", "B": "blue", "G": "green"}


def ship(track, *systems, at=(0, 0), **more):
    """Mass 50, 32 hull boxes in rows of 4, 5 crew, thrust 4. Red faces up, and the others down."""
    side = SIDES[track[0]]
    basics = {"mass": 50, "hull": 16, "thrust": 4, "heading": 12 if side == "red" else 6}
    return {"id": track, "side": side, "systems": list(systems), "at": at, **basics, **more}


class Played:
    def __init__(self, runner):
        self.steps = list(runner.steps())
        self.battle, self.state = runner.battle, runner.battle.state
        self.refused = [worded(refusal.reason) for _, _, refusal in runner.refused]

    def __getitem__(self, track):
        return self.state.ships.get(track) or self.state.groups[track]

    def facts(self, kind, viewer="lifted"):
        return [fact for step in self.steps for fact in step.facts(viewer) if isinstance(fact, kind)]

    def sees(self, viewer, track):
        contact = self.battle.view(viewer).contacts.get(track)
        return contact and contact.kind


def play(*ships, orders=None, dice=None, refusals=0, **more):
    """`orders` maps a window to its text, and each order goes to the side of its first letter. Other dice are 1s."""
    present = {one["side"] for one in ships}
    far = [ship(f"{letter}99", at=(x, 900)) for letter, x in (("R", -900), ("B", 900)) if SIDES[letter] not in present]
    sheets = {}
    for window, text in (orders or {}).items():
        for order in map(str.strip, text.split(";")):
            side = SIDES[order[0]]
            sheets.setdefault(window, {})[side] = sheets.get(window, {}).get(side, "") + order + "\n"
    document = {"ship": [*ships, *far], "orders": sheets, "dice": {"other": 1, **(dice or {})}, **more}
    played = Played(BattleFileRunner(read_battle(document, stock_design)))
    assert len(played.refused) == refusals, played.refused
    return played


def begun(*ships, **more):
    """Before anything is resolved, so ships with no place have yet to deploy."""
    file = read_battle({"ship": list(ships), **more}, stock_design)
    return Battle.begin(file.setup, file.seed)[0]
