"""A whole battle as an animated GIF."""

from collections.abc import Iterator

from msgspec.structs import replace
from PIL.GifImagePlugin import getdata, getheader

from bot.display.maps.camera import Camera
from bot.display.maps.canvas import indexed
from bot.display.maps.chart import paint
from bot.display.maps.framing import camera_for
from bot.display.maps.scene import Scene
from bot.display.maps.style import WIDTH
from bot.display.message import ReplayPicture
from rules.basics.geometry import Point, distance, divide_up, towards
from rules.views.facts import MapMark

REPLAY_ZOOM = 600 / WIDTH
_MOST_FRAMES = 90
"""Keeps a long battle well inside Discord's 10 MiB."""
_GLIDE_MS, _FIRE_MS, _QUIET_MS, _LAST_MS = 130, 1200, 350, 4000
_GIF_END = b";"


def _part_way(start: Point, end: Point, share: float) -> Point:
    return towards(start, end, distance(start, end) * share)


def _scenes(picture: ReplayPicture) -> Iterator[Scene]:
    """One for each still. Earlier wrecks lie as debris, and the last scene shows every one again, with the result."""
    trails: dict[str, tuple[str, list[Point]]] = {}
    wrecks: list[MapMark] = []
    names: dict[str, str] = {}
    name = picture.title.replace(" · ", ", ")
    for number, still in enumerate(picture.stills, 1):
        scene = Scene(f"{name} · {still.title}", picture.field, list(still.marks), objectives=picture.objectives)
        names |= {mark.id: mark.name for mark in still.marks}
        names |= {mark.id: names.get(mark.id[:-1], "") for mark in still.marks if mark.kind == "group"}
        scene.rows, scene.names = still.rows, dict(names)
        scene.add_facts(still.facts)
        ships = [mark for mark in scene.marks if mark.kind not in ("group", "missile")]
        trails = {mark.id: (mark.side, [*trails.get(mark.id, ("", []))[1], mark.at]) for mark in ships}
        scene.trails, scene.debris = list(trails.values()), [(wreck.side, wreck.at) for wreck in wrecks]
        fresh = [mark for mark in scene.marks if mark.kind == "wreck"]
        if number == len(picture.stills):
            scene.marks += wrecks
            scene.title, scene.footer, scene.over = f"{name} · the end", still.title, True
        wrecks += fresh
        yield scene


def shots(picture: ReplayPicture) -> Iterator[tuple[Scene, Camera, int]]:
    """Each frame, and its time in milliseconds. The camera follows the fight."""
    scenes = list(_scenes(picture))[:: -divide_up(len(picture.stills), _MOST_FRAMES)][::-1]
    glides = min(2, _MOST_FRAMES // len(scenes) - 1)
    framed = [(scene, camera_for(scene, panels=False)) for scene in scenes]
    for number, (scene, camera) in enumerate(framed):
        last, was = framed[number - 1]
        before = {mark.id: mark for mark in last.marks if mark.kind != "wreck"}
        for glide in range(1, glides + 1) if number else ():
            share = glide / (glides + 1)
            moving = Scene(scene.title, scene.ground, [], last.trails, debris=scene.debris, objectives=scene.objectives)
            moving.rows, moving.names = last.rows, last.names
            for old, new in ((before[mark.id], mark) for mark in scene.marks if mark.id in before):
                at = _part_way(old.at, new.at, share)
                moving.marks.append(replace(old, at=at, heading=new.heading or old.heading))
            scale = was.scale + (camera.scale - was.scale) * share
            yield moving, Camera(_part_way(was.centre, camera.centre, share), scale), _GLIDE_MS
        yield scene, camera, _LAST_MS if scene.over else _FIRE_MS if scene.links else _QUIET_MS


def animate(picture: ReplayPicture) -> bytes:
    """Each frame is encoded as it is drawn: `Image.save` would hold them all, at 30 MB."""
    parts: list[bytes] = []
    for scene, camera, ms in shots(picture):
        frame = indexed(paint(scene, camera, zoom=REPLAY_ZOOM))
        if not parts:
            parts += getheader(frame, info={"loop": 0, "optimize": False})[0]
        parts += getdata(frame, duration=ms)
    return b"".join([*parts, _GIF_END])
