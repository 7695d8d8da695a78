"""What marks are called: by name, as the posts call them. A player's own map adds the ids, where there is room."""

from collections.abc import Sequence
from functools import lru_cache

from bot.display.maps.marks import is_small
from bot.display.maps.scene import Scene
from bot.display.maps.style import drawable
from rules.basics.text import count
from rules.views.facts import MapMark

_LONGEST_NAME, _CLIPPED_NAME, _NAMED_IN_A_STACK = 18, 10, 4


def _by_its_start(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"


def _by_its_ends(name: str, letters: int) -> str:
    """For names like `Battlecruiser 1` and `Battlecruiser 2`."""
    end = name.rpartition(" ")[2][-(letters // 2) :]
    return name if len(name) <= letters else _by_its_start(name, letters - len(end)) + end


def _telling(name: str, side: str, scene: Scene, letters: int) -> str:
    fleet = [mark.name for mark in scene.marks if mark.side == side and mark.name and not is_small(mark)]
    return _telling_among(name, tuple(fleet), letters)


@lru_cache(maxsize=512)
def _telling_among(name: str, fleet: tuple[str, ...], letters: int) -> str:
    """As much of a name as fits, if that tells it from the others of its side and the font has its letters."""
    if not drawable(name) or fleet.count(name) > 1:
        return ""
    for clip in (_by_its_start, _by_its_ends):
        short = clip(name, letters)
        if short == name or all(clip(other, letters) != short for other in fleet if other != name):
            return short
    return ""


def _name(mark: MapMark) -> str:
    is_named = not is_small(mark) and mark.kind != "decoy" and drawable(mark.name)
    return _by_its_start(mark.name, _LONGEST_NAME) if is_named else ""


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
    """Its name; with its id where the name is not enough, or its id alone where it has none."""
    name = _name(mark)
    return (name and _telling(mark.name, mark.side, scene, _LONGEST_NAME)) or _spaced(mark.id, name)


def wordings(marks: Sequence[MapMark], scene: Scene, with_ids: bool = False, brief: bool = False) -> list[str]:
    """For one mark or a stack, from the fullest to the narrowest. `brief` leaves out what the mark's shape says."""
    mark = marks[0]
    if mark.kind == "group":
        return _of_fighters(marks, scene, with_ids)
    if is_small(mark):
        what = caption(mark) if mark.id == "aim" else mark.kind
        return [f"{what} ×{len(marks)}"] if len(marks) > 1 else [caption(mark), what] if with_ids else [what]
    if len(marks) > 1:
        return _of_a_stack(marks, scene)
    called = _called(mark, scene)
    state = "" if brief and _name(mark) else _state(mark)
    gist = state.split()[-1] if mark.kind == "signature" else state.partition(",")[0]
    has_id = called.partition(" ")[0] == mark.id
    texts = [_spaced("" if has_id else mark.id, called, _state(mark))] if with_ids else []
    if state:
        texts += [_spaced(called, state)] * (not brief) + [_spaced(called, gist), f"{called}\n{gist}"]
    if has_id:
        # The posts give its id too, so that is enough to find it by.
        texts += [called] * (called != mark.id) + [mark.id + "?" * (mark.kind == "signature")]
    else:
        texts += [called, "\n".join(called.rsplit(" ", 1))]
        if len(called) > _CLIPPED_NAME and (clipped := _telling(mark.name, mark.side, scene, _CLIPPED_NAME)):
            texts.append(clipped)
    return list(dict.fromkeys(texts))


def _of_a_stack(ships: Sequence[MapMark], scene: Scene) -> list[str]:
    """Their damage is summed, and ends the first line, so that line must not name just one of them."""
    ships = sorted(ships, key=lambda ship: ship.id not in scene.flagged)
    called, others = _called(ships[0], scene), f"& {len(ships) - 1} more"
    if any(scene.damage[one.id] for one in ships):
        return [f"{called} {others}", f"{len(ships)} ships"]
    each = ["\n".join(_called(one, scene) for one in ships)] * (len(ships) <= _NAMED_IN_A_STACK)
    return [*each, f"{called} {others}", f"{called}\n{others}"]


def _of_fighters(groups: Sequence[MapMark], scene: Scene, with_ids: bool) -> list[str]:
    """A group that has struck and is gone has no strength."""
    flying = [group for group in groups if group.size]
    strength = sum(int(group.size or 0) for group in flying)
    fighters = count(strength, "fighter") if strength else "fighters"
    carriers = {group.id[:-1]: scene.names.get(group.id, "") for group in flying or groups}
    if len(carriers) > 1:
        return [fighters, f"×{strength}"] if strength else [fighters]
    ((key, name),) = carriers.items()
    carrier = _telling(name, groups[0].side, scene, _LONGEST_NAME) or key
    named = [f"{carrier}'s {fighters}", f"{carrier}'s\n{fighters}", fighters]
    if not strength:
        return named
    ids = flying[0].id + "".join(group.id[-1] for group in flying[1:])
    return [*[f"{named[0]}\n{ids}"] * with_ids, *named, f"×{strength}"]


def pointer_wordings(marks: Sequence[MapMark], scene: Scene, away: float) -> list[str]:
    """For what is out of frame."""
    first = marks[0]
    if is_small(first):
        alike = [mark for mark in marks if mark.kind == first.kind]
        # In its least words, since the edge has little room.
        called = [text for text in wordings(alike, scene) if not text.startswith("×")][-1]
        others = len(marks) - len(alike)
    else:
        called, others = _called(first, scene), len(marks) - 1
    mu = f"{away:.0f} mu"
    if not others:
        return [f"{called} · {mu}", f"{called}\n{mu}"]
    return [f"{called} & {others} more · {mu}", f"{called} & {others} more\n{mu}", f"{called}\n& {others} more\n{mu}"]
