"""What marks are called on a map."""

from bot.display.maps.pins import Pin
from bot.display.maps.style import drawable
from rules.views.facts import MapMark

_LONGEST_NAME = 14


def caption(mark: MapMark) -> str:
    if mark.id == "aim":
        return f"{mark.kind} aim"
    match mark.kind:
        case "ship":
            name = mark.name if drawable(mark.name) else ""
            words = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1].rstrip() + "…"
        case "signature":
            words = f"{mark.size}?"
        case "group":
            words = f"×{mark.size}"
        case "last":
            words = f"cloaked, {mark.size}"
        case "wreck":
            words = "destroyed"
        case _:
            words = mark.kind
    return f"{mark.id} {words}".strip()


def wordings(pin: Pin) -> list[str]:
    """From the fullest to the narrowest."""
    mark, others = pin.mark, len(pin.marks) - 1
    first = f"{mark.id} & {others} more" if others else mark.id
    if pin.away is not None:
        return [f"{first} · {pin.away:.0f} mu", f"{first}\n{pin.away:.0f} mu"]
    if mark.kind == "group":
        one_carrier = all(other.id[:-1] == mark.id[:-1] for other in pin.marks)
        ids = mark.id + "".join(other.id[-1] for other in pin.marks[1:]) if one_carrier else first
        return [f"{ids} ×{sum(int(other.size or 0) for other in pin.marks)}", first]
    if others:
        return [f"{mark.kind} ×{others + 1}", first]
    if mark.kind == "signature":
        short = (mark.size or "").split(" ")[-1]
        return [caption(mark), f"{mark.id} {short}?", f"{mark.id}\n{short}?", f"{mark.id}?"]
    return [caption(mark), f"{mark.id} cloaked", mark.id] if mark.kind == "last" else [caption(mark), mark.id]
