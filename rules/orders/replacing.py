"""Which earlier orders a new one replaces."""

from msgspec.structs import replace

from rules.orders import model as o


def _slot(order: o.Order) -> tuple[object, ...] | None:
    """Orders with the same slot replace each other whole."""
    match order:
        case o.Deploy():
            return o.Deploy, order.decoy
        case o.Tune() | o.ReleaseDecoy():
            return type(order), order.system
        case o.Place():
            return (o.Place, order.launcher) if order.launcher else None
        case o.Fly() | o.Hold():
            return (o.Hold,)
        case o.Fire() | o.Defend() | o.Launch() | o.Repair():
            return None
        case _:
            return (type(order),)


def survivor(old: o.Order, new: o.Order, same_message: bool) -> o.Order | None:
    """What is left of `old` once `new` is accepted."""
    if old.unit != new.unit:
        return old
    if _slot(new) and _slot(new) == _slot(old):
        return None
    match old, new:
        case (o.Fire(), o.Hold()) | (o.Hold(), o.Fire()):
            return None
        case o.Fire(), o.Fire() if not same_message:
            return None
        case o.Place(), o.Place() if not same_message and old.kind == new.kind:
            return None
        case o.Repair(), o.Repair() if not same_message and old.system == new.system:
            return None
        case o.Defend(), o.Defend() if not same_message and not new.weapons:
            return None
        case o.Launch(), o.Launch():
            bays = tuple(bay for bay in old.bays if new.bays and bay not in new.bays)
            return replace(old, bays=bays) if bays else None
    if isinstance(old, o.Fire | o.Defend) and isinstance(new, type(old)) and old.weapons:
        kept = tuple(name for name in old.weapons if name not in new.weapons)
        return replace(old, weapons=kept) if kept else None
    return old


def early_survivor(old: o.Order, new: o.Order, same_message: bool) -> o.Order | None:
    """Leaves whatever `survivor` will settle by itself when the window opens and the sheet is read as one message."""
    if old == new and not isinstance(new, o.Place):
        return None
    return old if same_message or survivor(old, new, True) is None else survivor(old, new, False)
