"""What marks are called: by name, as the posts call them. A player's own map adds the ids, where there is room."""

from collections.abc import Sequence

from bot.display.maps.marks import is_small
from bot.display.maps.scene import Scene
from bot.display.maps.style import drawable
from rules.views.facts import MapMark

_LONGEST_NAME, _CLIPPED_NAME, _NAMED_IN_A_STACK = 14, 7, 4


def _short(name: str, letters: int = _LONGEST_NAME) -> str:
    """Nothing, if the font lacks a letter of it."""
    if not drawable(name):
        return ""
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"


def _name(mark: MapMark) -> str:
    return "" if is_small(mark) or mark.kind == "decoy" else _short(mark.name)


def _state(mark: MapMark) -> str:
    match mark.kind:
        case "ship":
            return ""
        case "signature":
            return f"{mark.size}?"
        case "group":
            return f"×{mark.size}"
        case "last":
            return f"cloaked, {mark.size}" if mark.size else "was here"
        case "wreck":
            return "destroyed"
        case _:
            return mark.kind


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def caption(mark: MapMark) -> str:
    """All that there is to say, for a list."""
    return f"{mark.kind} aim" if mark.id == "aim" else _spaced(mark.id, _name(mark), _state(mark))


def _called(mark: MapMark, scene: Scene) -> str:
    """Its name; with its id if another has that name too, or its id alone where it has none."""
    name = _name(mark)
    return name if name and name not in scene.shared_names else _spaced(mark.id, name)


def wordings(marks: Sequence[MapMark], scene: Scene, with_ids: bool = False, brief: bool = False) -> list[str]:
    """For one mark or a stack, from the fullest to the narrowest. `brief` leaves out what the mark's shape says."""
    mark = marks[0]
    if mark.kind == "group":
        return _of_fighters(marks, scene, with_ids)
    if is_small(mark):
        what = caption(mark) if mark.id == "aim" else mark.kind
        return [f"{what} ×{len(marks)}"] if len(marks) > 1 else [caption(mark), what] if with_ids else [what]
    called = _called(mark, scene)
    if len(marks) > 1:
        each = ["\n".join(_called(one, scene) for one in marks)] * (len(marks) <= _NAMED_IN_A_STACK)
        return [*each, f"{called} & {len(marks) - 1} more", f"{called}\n& {len(marks) - 1} more"]
    state = "" if brief and _name(mark) else _state(mark)
    gist = state.split()[-1] if mark.kind == "signature" else state.partition(",")[0]
    texts = [caption(mark)] if with_ids else []
    if state:
        texts += [_spaced(called, state)] * (not brief) + [_spaced(called, gist), f"{called}\n{gist}"]
    if called.startswith(mark.id):
        # The posts give its id too, so that is enough to find it by.
        texts += [called] * (called != mark.id) + [mark.id + "?" * (mark.kind == "signature")]
    else:
        texts += [called, "\n".join(called.rsplit(" ", 1))]
        if brief and " " not in called and len(called) > _CLIPPED_NAME + 1:
            texts.append(_short(called, _CLIPPED_NAME))
    return list(dict.fromkeys(texts))


def _of_fighters(groups: Sequence[MapMark], scene: Scene, with_ids: bool) -> list[str]:
    """A group that has struck and is gone has no strength."""
    flying = [group for group in groups if group.size]
    strength = sum(int(group.size or 0) for group in flying)
    carriers = {_short(scene.names.get(group.id, "")) or group.id[:-1] for group in flying or groups}
    if len(carriers) > 1:
        return [f"{strength} fighters", f"×{strength}"] if strength else ["fighters"]
    (carrier,) = carriers
    if not strength:
        return [f"from {carrier}"]
    ids = flying[0].id + "".join(group.id[-1] for group in flying[1:])
    clipped = _short(carrier, _CLIPPED_NAME + 1)
    named = [f"{strength} from {carrier}", *(f"{strength} from\n{one}" for one in (carrier, clipped)), f"×{strength}"]
    return [f"{named[0]}\n{ids}", *named] if with_ids else named


def pointer_wordings(marks: Sequence[MapMark], scene: Scene, away: float) -> list[str]:
    """For what is out of frame."""
    first = marks[0]
    if is_small(first):
        alike = [mark for mark in marks if mark.kind == first.kind]
        called, others = wordings(alike, scene)[0], len(marks) - len(alike)
    else:
        called, others = _called(first, scene), len(marks) - 1
    called = f"{called} & {others} more" if others else called
    return [f"{called} · {away:.0f} mu", f"{called}\n{away:.0f} mu"]
