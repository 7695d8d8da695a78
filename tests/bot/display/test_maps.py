"""Maps must be readable on a phone, in whatever position a battle reaches."""

from functools import cache
from io import BytesIO
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from benchmarks.measuring import lines_of_battle
from bot.display.maps import canvas
from bot.display.maps.draw import draw
from bot.display.maps.framing import camera_for
from bot.display.maps.marks import HULLS
from bot.display.maps.replay import shots
from bot.display.maps.scene import scene_of
from bot.display.message import (
    KeyPicture,
    MapPicture,
    Picture,
    ReachPicture,
    ReplayPicture,
    RosterPicture,
    StatusPicture,
    Still,
)
from rules.battle import Battle
from rules.files.stock import stock_scenario, stock_scenarios
from rules.mechanics.sensors import LARGEST, SIZES
from rules.pieces.battlefield import Battlefield
from rules.self_play import play as self_play
from rules.views.facts import Attack, Destroyed, MapMark
from tests.bot.display.test_map_layout import check_layout

BATTLES = [*stock_scenarios(), "12 against 12"]
PHONE = 300


@cache
def positions(name):
    setup = lines_of_battle(12) if name == "12 against 12" else stock_scenario(name).setup
    battle, _ = Battle.begin(setup, b"maps")
    side = setup.sides[0].name
    pictures = [MapPicture(name, battle.view(side))]
    for step, _ in islice(self_play(battle, {}), 8 if name == "12 against 12" else 20):
        pictures.append(MapPicture(name, battle.view(side), facts=step.facts(side)))
    return pictures


@pytest.mark.parametrize("name", BATTLES)
def test_every_position_of_a_battle_is_laid_out_clearly(name):
    for scene in map(scene_of, positions(name)):
        for zoom in ("fight", "close", "table"):
            check_layout(scene, zoom)


@pytest.mark.parametrize("zoom", ["fight", "close", "table"])
@pytest.mark.parametrize("height", [0, 480])
def test_the_ship_in_focus_and_its_course_stay_in_frame(zoom, height):
    for picture in positions("skirmish") + positions("carriers"):
        for own in picture.view.fleet:
            scene = scene_of(replace(picture, focus=own.id, height=height))
            camera = camera_for(scene, zoom)
            assert all(camera.shows(at, 40) for one in scene.courses if one.id == own.id for at in one.points)


def test_a_map_of_a_set_height_is_that_high_and_laid_out_clearly():
    for picture in positions("skirmish")[::3]:
        short = replace(picture, focus=picture.view.fleet[0].id, height=480)
        check_layout(scene_of(short))
    assert Image.open(BytesIO(draw(short).data)).size == (900, 480)


def test_each_class_has_its_own_shape_and_is_larger_than_the_last():
    assert list(HULLS) == [*SIZES, LARGEST]
    assert len({hull.starboard for hull in HULLS.values()}) == len(HULLS)
    assert [hull.radius for hull in HULLS.values()] == sorted({hull.radius for hull in HULLS.values()})


def test_every_picture_survives_storage_and_has_letters_that_a_phone_can_show(monkeypatch):
    heights, text = [], canvas.Canvas.text

    def noting(self, at, words, size, *rest, **named):
        heights.append(size * PHONE / self.width)
        text(self, at, words, size, *rest, **named)

    monkeypatch.setattr(canvas.Canvas, "text", noting)
    maps = [picture for name in BATTLES for picture in (positions(name)[0], positions(name)[-1])]
    view = positions("carriers")[8].view
    others = [
        KeyPicture(),
        ReachPicture("Reach", view, {}, next(iter(view.contacts))),
        *(RosterPicture("Roster", picture.view) for picture in maps),
        *(StatusPicture(own.id, own) for own in view.fleet),
    ]
    for picture in maps + others:
        upload = draw(msgspec.json.decode(msgspec.json.encode(picture), type=Picture))
        assert len(upload.data) < 200_000
    assert min(heights) >= 11


def test_a_replay_ends_on_its_wrecks_and_the_result():
    red, blue = MapMark("R1", "red", "ship", (0, 0), 3), MapMark("B1", "blue", "ship", (9, 0), 9, name="Tern")
    kill = [Attack("R1", "red", "beam", "B1", (0, 0), (9, 0), (), 7), Destroyed("B1", "blue", (9, 0))]
    stills = [Still("deployment", (red, blue), []), Still("turn 1", (red,), kill), Still("Red wins", (red,), [])]
    picture = ReplayPicture("Duel", Battlefield(), stills)
    *_, (last, camera, _) = shots(picture)
    assert last.footer == "Red wins"
    assert [mark.name for mark in last.marks if mark.kind == "wreck" and camera.shows(mark.at)] == ["Tern"]
    assert Image.open(BytesIO(draw(picture).data)).size == (600, 600)
