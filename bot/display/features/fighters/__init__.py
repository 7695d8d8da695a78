"""Fighter groups."""

from bot.display.features.fighters.menus import group_menus, group_options, group_sections
from bot.display.features.fighters.orders import fighter_phrase, idle_launches
from bot.display.features.fighters.reports import STRIKE_WORDS, group_losses, tell_of_group
from bot.display.features.fighters.sentences import SENTENCES
from bot.display.features.fighters.situation import (
    carried_groups,
    enemy_groups,
    group_intents,
    group_lines,
    group_prospects,
    group_roster,
)
from bot.display.hooks import Feature, ShelfWords, SystemWords

FEATURE = Feature(
    sentences=SENTENCES,
    phrase=fighter_phrase,
    cautions=idle_launches,
    menus=group_menus,
    sections=group_sections,
    unit_options=group_options,
    tell=tell_of_group,
    summaries=group_losses,
    attacks={"fighters": STRIKE_WORDS},
    prospects=group_prospects,
    sheet_lines=carried_groups,
    forces=group_lines,
    sightings=enemy_groups,
    plans=group_intents,
    roster=group_roster,
    systems={"bay": SystemWords("Holds a group of six", variants={"": "empty", "longrange": "long-range"})},
    shelves={"fighters": ShelfWords("Fighters", "Bays, with their groups")},
)
