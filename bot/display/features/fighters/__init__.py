from bot.display.features.fighters import orders, reports, situation
from bot.display.hooks import Feature, ShelfWords, SystemWords
from rules.features.fighters.model import Carrier, FighterRationale
from rules.features.fighters.orders import BadSortie

FEATURE = Feature(
    sentences={
        Carrier.DECK_IN_USE: "it has launched or landed fighters in this turn",
        BadSortie.BAY_NOT_READY: "{bay} holds no group that is ready",
        BadSortie.NONE_READY: "{ship} has no group ready to launch",
        BadSortie.MANOEUVRING: "{ship} can launch only in a turn in which it neither turns nor changes velocity",
        BadSortie.NO_TARGET: "{task} needs a target",
        BadSortie.NO_POINT: "a group moves to a point, such as 30,42",
        BadSortie.INTERCEPTORS: "interceptors cannot attack ships",
        BadSortie.MUST_REARM: "{group} must rearm before it attacks again",
        BadSortie.NO_ENDURANCE: "{group} has no endurance left, and can only land",
        BadSortie.IN_A_DOGFIGHT: "{group} is in a dogfight",
        BadSortie.NOT_IN_A_DOGFIGHT: "{group} is not in a dogfight",
        BadSortie.TOO_FAR: "{target} is not within {most} of {group}",
        BadSortie.NOTHING_TO_MAINTAIN: "{group} has no attack from the last half-turn to maintain",
        BadSortie.NOT_AN_ENEMY_GROUP: "{target} is not an enemy fighter group",
        BadSortie.WARD_CLOAKED: "{ship} is cloaked",
        BadSortie.NO_CARRIER: "{group} has no carrier left",
        BadSortie.OFF_THE_TABLE: "that point is off the table",
        FighterRationale.INTERCEPTING: "Their fighters are in reach, so send some of yours to thin them out.",
        FighterRationale.STRIKING: "Your fighters can do most against {target}.",
    },
    phrase=orders.fighter_phrase,
    cautions=orders.idle_launches,
    menus=orders.group_menus,
    sections=orders.group_sections,
    unit_options=orders.group_options,
    tell=reports.tell_of_group,
    summaries=reports.group_losses,
    attacks={"fighters": reports.STRIKE_WORDS},
    expectations=situation.group_expectations,
    sheet_lines=situation.carried_groups,
    forces=situation.group_lines,
    sightings=situation.enemy_groups,
    plans=situation.group_intents,
    roster=situation.group_roster,
    systems={"bay": SystemWords("Holds a group of six", variants={"": "empty", "longrange": "long-range"})},
    shelves={"fighters": ShelfWords("Fighters", "Bays, with their groups")},
)
