import msgspec

CORE = ("bridge", "life", "power")
ALTERNATE_CORE = ("computer", "comms", "sensors")
CORE_SYSTEMS = CORE + ALTERNATE_CORE


class System(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    id: str
    kind: str
    size: int = 0
    """A weapon's class, a magazine's salvos, a hold's mass or a false signature."""
    variant: str = ""
    arcs: tuple[str, ...] = ()
