"""Each feature's words, marks and menu entries, in a file of its own."""

from bot.display.features import (
    bioships,
    boarding,
    cloaks,
    fighters,
    fronts,
    grasers,
    hull_rows,
    jump,
    long_torpedo,
    mines,
    nova,
    ramming,
    reflex,
    shroud,
    surrender,
    wave_gun,
)

FEATURES = (
    mines.FEATURE,
    ramming.FEATURE,
    boarding.FEATURE,
    bioships.FEATURE,
    cloaks.FEATURE,
    shroud.FEATURE,
    fronts.FEATURE,
    nova.FEATURE,
    reflex.FEATURE,
    wave_gun.FEATURE,
    jump.FEATURE,
    surrender.FEATURE,
    fighters.FEATURE,
    hull_rows.FEATURE,
    long_torpedo.FEATURE,
    grasers.FEATURE,
)
"""Where several add to one line or menu, they do so in this order."""
