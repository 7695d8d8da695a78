from rules.designs.system_type import AMOUNTS, Equipment, SystemType, flat, its_size

_LAYER = SystemType(
    "minelayer", "missiles", lambda layer, _: 2 + layer.size, lambda layer, _: 6 + 2 * layer.size, "minelayer 3",
    design_names=("mine layer", "mine", "mine rack"), amounts=AMOUNTS, first_amount=3, shots=its_size,
    attacks=True,
)  # fmt: skip
_SWEEPER = SystemType("minesweeper", "defences", flat(5), flat(15), design_names=("mine sweeper",))

FEATURE = Equipment({"minelayer": _LAYER, "minesweeper": _SWEEPER})
