from rules.designs.system import System
from rules.designs.system_type import ANY_ARCS, Equipment, Form, SystemType, covers, flat, its_size
from rules.designs.weapon import BeamDice, Weapon

BAND = 18
_LARGER = {2: (9, 3), 3: (24, 6)}
"""The mass with one arc, and for each more."""


def _mass(graser: System, _: int) -> int:
    arcs = len(graser.arcs)
    if graser.size == 1:
        return 2 + (arcs > 1) + (arcs > 3)
    first, each = _LARGER[graser.size]
    return first + each * (arcs - 1)


_DICE = BeamDice(
    lambda shot: shot.weapon.size - shot.band, screened=True, rerolls=lambda shot: not shot.weapon.variant, heavy=True
)
# Project Continuum calls this one a heavy graser, and the one that rerolls a high-intensity graser.
_NO_REROLL = Form(
    "no-reroll graser", "later",
    names=tuple(f"{word} graser" for word in ("no reroll", "noreroll", "heavy")),
    words=(
        "nr", "no reroll", "no rerolls", "no re-roll", "no re-rolls", "without reroll", "without rerolls",
        "without re-rolls", "non-rerolling", "heavy",
    ),
)  # fmt: skip
_GRASER = SystemType(
    "graser", "later", _mass, lambda graser, mass: mass * (3 if graser.variant else 4), "graser-2 F",
    names=("grazer", "graser battery", "graser batteries"),
    design_names=(
        "g", "graser beam", "gamma ray laser", "hig", "high intensity graser", "high intensity heavy graser",
        "heavy high intensity graser",
    ),
    classes=(1, 2, 3),
    variants=("", "noreroll"),
    forms={"noreroll": _NO_REROLL},
    arcs=covers(*ANY_ARCS),
    weapon=Weapon(flat(BAND), its_size, _DICE),
)  # fmt: skip

FEATURE = Equipment({"graser": _GRASER})
