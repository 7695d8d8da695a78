"""From a picture's description to a file. It is slow: call it off the event loop."""

from functools import partial
from typing import assert_never

from PIL import Image

from bot.display import message
from bot.display.maps.camera import Camera
from bot.display.maps.canvas import png
from bot.display.maps.captions import caption
from bot.display.maps.chart import paint
from bot.display.maps.framing import camera_for, frame_of, trimmed
from bot.display.maps.key import paint_key
from bot.display.maps.replay import REPLAY_ZOOM, animate
from bot.display.maps.roster import paint_roster
from bot.display.maps.scene import Scene, scene_of, ship_fan
from bot.display.maps.standings import paint_bracket, paint_league_table
from bot.display.maps.status_display import paint_status
from bot.display.message import Upload
from bot.display.text.words import place
from rules.advice.whereabouts import whereabouts
from rules.basics.geometry import distance
from rules.views.stand_ins import stand_in

_ALT_TEXT = 512
_NEARBY, _LEAST_WIDTH = 36, 32


def _draw_map(picture: message.MapPicture, zoom: float) -> Upload:
    scene = scene_of(picture)
    marks = "; ".join(f"{caption(mark)} at {place(mark.at)}" for mark in scene.marks)
    camera = camera_for(scene, picture.zoom)
    image = paint(scene, trimmed(scene, camera) if picture.zoom == "fight" else camera, zoom)
    return Upload("map.png", png(image), f"Map: {picture.title}. {marks}"[:_ALT_TEXT])


def draw_for_a_page(picture: message.MapPicture) -> Upload:
    """At the animation's size. It takes half the memory, at a time when a whole battle is in memory too."""
    return _draw_map(picture, REPLAY_ZOOM)


def draw(picture: message.Picture) -> Upload:
    if isinstance(picture, message.MapPicture):
        return _draw_map(picture, 1)
    if isinstance(picture, message.ReachPicture):
        return Upload("reach.png", png(_paint_whereabouts(picture)), f"Map: {picture.title}")
    if isinstance(picture, message.StatusPicture):
        return Upload("ship.png", png(paint_status(picture)), f"Status display of {picture.ship.design.name}")
    if isinstance(picture, message.RosterPicture):
        return Upload("roster.png", png(paint_roster(picture)), f"Roster: {picture.title}")
    if isinstance(picture, message.TablePicture):
        scene = Scene(f"{picture.title} · The table", picture.field, list(picture.marks), objectives=picture.objectives)
        scene.zones = [(side.name, side.zone) for side in picture.sides if side.zone]
        return Upload("table.png", png(paint(scene, camera_for(scene, "table"))), f"Map: the table of {picture.title}")
    if isinstance(picture, message.KeyPicture):
        return Upload("key.png", png(paint_key(picture)), "Key to the marks on a map")
    if isinstance(picture, message.ReplayPicture):
        return Upload("replay.gif", animate(picture), f"Animated replay: {picture.title}")
    if isinstance(picture, message.LeagueTablePicture):
        rows = "; ".join(f"{row.name} {row.points}" for row in picture.rows)
        return Upload("table.png", png(paint_league_table(picture)), f"Table, with points: {rows}"[:_ALT_TEXT])
    if isinstance(picture, message.BracketPicture):
        return Upload("bracket.png", png(paint_bracket(picture)), f"Bracket: {picture.title}")
    assert_never(picture)


def _paint_whereabouts(picture: message.ReachPicture) -> Image.Image:
    """A contact's known guns, and everywhere that it could be after the next move."""
    contact = picture.view.contacts[picture.track]
    found, ship = whereabouts(picture.view, contact), (stand_in(picture.view, contact) if contact.known else None)
    assert found
    scene = scene_of(message.MapPicture(picture.title, picture.view, picture.sheet))
    scene.fans = [ship_fan(ship, ship.motion, ship.rolled)] if ship and ship.status == "active" else []
    scene.sensor_rings, scene.links = [], []
    scene.courses = [course for course in scene.courses if course.side == picture.view.viewer]
    scene.footer = "yellow: where it could be" + (" · shaded: its guns now" if scene.fans else "")
    own = [mark.at for mark in scene.marks if mark.id in picture.view.ships]
    nearest = sorted((at for at in own if distance(at, contact.at) <= _NEARBY), key=partial(distance, contact.at))[:1]
    scene.whereabouts = found.places
    return paint(scene, Camera.holding([contact.at, *found.places, *nearest], _LEAST_WIDTH, frame_of(scene)))
