"""Which of the legend's signs a map shows."""

from bot.display.maps.arrows import arrows_of
from bot.display.maps.framing import camera_for
from bot.display.maps.pins import pins_of
from bot.display.maps.scene import scene_of
from bot.display.message import MapPicture
from bot.display.text.legend import Sign


def signs_on(picture: MapPicture) -> list[Sign]:
    scene = scene_of(picture)
    camera = camera_for(scene, picture.zoom)
    pins = pins_of(scene, camera)
    marks = [pin.mark for pin in pins if pin.away is None]
    courses = {course.id for course in scene.courses} & {mark.id for mark in marks}
    overlays: dict[Sign, object] = {
        "pips": any(mark.health is not None for mark in marks),
        "damage": any(scene.damage.values()),
        "pointer": len(marks) < len(pins),
        "inset": not scene.height,
        "gap": camera.is_cut,
        "true place": any(pin.true_places(camera) for pin in pins),
        "plotted": scene.focus in courses,
        "ahead": courses - {scene.focus},
        "trail": any(len(trail) > 1 for _, trail in scene.trails),
        "fan": scene.fans,
        "sensor ring": scene.sensor_rings,
        "range kept": scene.ranges_kept,
        "dust": scene.ground.clouds,
        "asteroid": scene.ground.asteroids,
        "due": scene.due,
        "hold": any(one.at for one in scene.objectives),
        "exit": any(one.edge for one in scene.objectives),
        "role": scene.flagged,
    }
    signs: list[Sign] = [mark.kind for mark in marks]
    signs += [arrow.link.kind for arrow in arrows_of(scene, camera, pins)]
    signs += [sign for sign, is_drawn in overlays.items() if is_drawn]
    return list(dict.fromkeys(signs))
