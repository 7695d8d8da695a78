"""A whole battle as an animated GIF."""

from collections.abc import Iterator
from io import BytesIO

from msgspec.structs import replace

from bot.display.maps.camera import Camera
from bot.display.maps.canvas import indexed
from bot.display.maps.chart import FRAME, paint
from bot.display.maps.scene import Scene
from bot.display.message import ReplayPicture
from rules.basics.geometry import Point, distance, divide_up, towards
from rules.views.facts import MapMark

_MOST_FRAMES = 90
"""Keeps a long battle well inside Discord's 10 MiB."""
_GLIDE_MS, _FIRE_MS, _QUIET_MS, _LAST_MS = 110, 900, 250, 3500


def _between(before: dict[str, MapMark], marks: tuple[MapMark, ...], share: float) -> list[MapMark]:
    return [
        replace(old, at=towards(old.at, mark.at, distance(old.at, mark.at) * share), heading=mark.heading)
        for mark in marks
        if (old := before.get(mark.id))
    ]


def _scenes(picture: ReplayPicture) -> Iterator[tuple[Scene, int]]:
    stride = divide_up(len(picture.stills), _MOST_FRAMES)
    stills = picture.stills[::-stride][::-1]
    glides = min(2, _MOST_FRAMES // len(stills) - 1)
    trails: dict[str, tuple[str, list[Point]]] = {}
    before: dict[str, MapMark] = {}
    for still in stills:
        title = f"{picture.title} · {still.title}"
        scene = Scene(title, picture.field, list(still.marks))
        scene.add_facts(still.facts)
        flown = [(side, list(points)) for side, points in trails.values()]
        for glide in range(1, glides + 1) if before else ():
            yield (
                Scene(title, picture.field, _between(before, tuple(scene.marks), glide / (glides + 1)), flown),
                _GLIDE_MS,
            )
        ships = [mark for mark in scene.marks if mark.kind not in ("group", "missile")]
        trails = {mark.id: (mark.side, [*trails.get(mark.id, ("", []))[1], mark.at]) for mark in ships}
        scene.trails = list(trails.values())
        before = {mark.id: mark for mark in still.marks}
        yield scene, _LAST_MS if still is stills[-1] else _FIRE_MS if scene.links else _QUIET_MS


def animate(picture: ReplayPicture) -> bytes:
    scenes = list(_scenes(picture))
    camera = Camera([point for scene, _ in scenes for point in scene.points()], picture.field, FRAME)
    frames = [indexed(paint(scene, camera, scale=1).reduce(2)) for scene, _ in scenes]
    out = BytesIO()
    frames[0].save(out, "GIF", save_all=True, append_images=frames[1:], duration=[ms for _, ms in scenes], loop=0)
    return out.getvalue()
