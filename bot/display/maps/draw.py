"""From a picture's description to a file. It is slow: call it off the event loop."""

from typing import assert_never

from PIL import Image

from bot.display.maps.camera import camera_for
from bot.display.maps.canvas import png
from bot.display.maps.chart import paint
from bot.display.maps.key import paint_key
from bot.display.maps.labels import caption
from bot.display.maps.replay import animate
from bot.display.maps.roster import paint_roster
from bot.display.maps.scene import Scene, scene_of
from bot.display.maps.standings import paint_bracket, paint_league_table
from bot.display.maps.status_display import paint_status
from bot.display.maps.whereabouts_map import paint_whereabouts
from bot.display.message import (
    BracketPicture,
    KeyPicture,
    LeagueTablePicture,
    MapPicture,
    Picture,
    ReachPicture,
    ReplayPicture,
    RosterPicture,
    StatusPicture,
    TablePicture,
    Upload,
)
from bot.display.text.words import place

_ALT_TEXT = 1024


def draw(picture: Picture) -> Upload:
    if isinstance(picture, MapPicture):
        scene = scene_of(picture)
        marks = "; ".join(f"{caption(mark)} at {place(mark.at)}" for mark in scene.marks)
        image = paint(scene, camera_for(scene, picture.zoom))
        return Upload("map.png", png(image), f"Map: {picture.title}. {marks}"[: _ALT_TEXT // 2])
    if isinstance(picture, ReachPicture):
        return Upload("reach.png", png(paint_whereabouts(picture)), f"Map: {picture.title}")
    if isinstance(picture, StatusPicture):
        return Upload("ship.png", png(paint_status(picture)), f"Status display of {picture.ship.design.name}")
    if isinstance(picture, RosterPicture):
        return Upload("roster.png", png(paint_roster(picture)), f"Roster: {picture.title}")
    if isinstance(picture, TablePicture):
        return Upload("table.png", png(_paint_table(picture)), f"Map: the table of {picture.title}")
    if isinstance(picture, KeyPicture):
        return Upload("key.png", png(paint_key()), "Key to the marks on a map")
    if isinstance(picture, ReplayPicture):
        return Upload("replay.gif", animate(picture), f"Animated replay: {picture.title}")
    if isinstance(picture, LeagueTablePicture):
        rows = "; ".join(f"{row.name} {row.points}" for row in picture.rows)
        return Upload("table.png", png(paint_league_table(picture)), f"Table, with points: {rows}"[: _ALT_TEXT // 2])
    if isinstance(picture, BracketPicture):
        return Upload("bracket.png", png(paint_bracket(picture)), f"Bracket: {picture.title}")
    assert_never(picture)


def _paint_table(picture: TablePicture) -> Image.Image:
    zones = [(side.name, side.zone) for side in picture.sides if side.zone]
    title = f"{picture.title} · The table"
    scene = Scene(title, picture.field, list(picture.marks), zones=zones, objectives=picture.objectives)
    return paint(scene, camera_for(scene, "table"))
