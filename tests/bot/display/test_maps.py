"""Maps must be readable on a phone, in whatever position a battle reaches."""

from functools import cache
from io import BytesIO
from itertools import combinations, islice

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from benchmarks.measuring import lines_of_battle
from bot.display.maps import canvas, chart
from bot.display.maps.draw import draw
from bot.display.maps.framing import FRAME, camera_for, pins_of
from bot.display.maps.labels import gap_to, wordings
from bot.display.maps.marks import HULLS
from bot.display.maps.replay import shots
from bot.display.maps.scene import Scene, scene_of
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
from tests.rules.table import play, ship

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


@pytest.fixture
def labelled(monkeypatch):
    """Paints a map, and gives its pins and labels."""
    found, labels_of = [], chart.labels_of

    def noting(scene, pins, layout):
        found[:] = pins, labels_of(scene, pins, layout)
        return found[1]

    def paint(picture):
        scene = scene_of(picture)
        chart.paint(scene, camera_for(scene, picture.zoom), zoom=0.5)
        return found

    monkeypatch.setattr(chart, "labels_of", noting)
    return paint


def check_labels(pins, labels):
    assert all(any(label.pin is pin and label.text for label in labels) for pin in pins)
    for label in labels:
        left, top, right, bottom = label.rect
        assert FRAME[0] <= left < right <= FRAME[2]
        assert FRAME[1] <= top < bottom <= FRAME[3]
        assert label.led or min(pins, key=lambda pin: gap_to(label.rect, pin.at)) is label.pin
    for a, b in combinations([label.rect for label in labels], 2):
        assert not (a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3])


@pytest.mark.parametrize("name", BATTLES)
def test_every_mark_has_a_label_that_is_nearest_to_it_or_led_to_it(name, labelled):
    for picture in positions(name):
        for zoom in ("fight", "close", "table"):
            pins, labels = labelled(replace(picture, zoom=zoom))
            check_labels(pins, labels)
            standing = {mark.id for mark in scene_of(picture).marks if mark.kind != "wreck"}
            assert standing <= {mark.id for pin in pins for mark in pin.marks}


def test_a_pile_of_ships_is_all_labelled(labelled):
    pile = [ship(f"{side}{n}", "fc", at=(n % 4 / 2, n // 4 / 2 + (side == "B"))) for side in "RB" for n in range(1, 13)]
    pins, labels = labelled(MapPicture("Pile", play(*pile).battle.view("red")))
    assert len(pins) == 24
    check_labels(pins, labels)


@pytest.mark.parametrize("zoom", ["fight", "close", "table"])
def test_the_ship_in_focus_and_its_course_stay_in_frame(zoom):
    for picture in positions("skirmish") + positions("carriers"):
        for own in picture.view.fleet:
            scene = scene_of(replace(picture, focus=own.id))
            camera = camera_for(scene, zoom)
            assert all(camera.shows(at, 40) for one in scene.courses if one.id == own.id for at in one.points)


def test_a_ship_far_from_the_fight_is_an_arrow_with_its_range():
    places = {"R1": (0, 0), "B1": (6, 0), "B2": (90, 0)}
    marks = [MapMark(key, "red" if key == "R1" else "blue", "ship", at) for key, at in places.items()]
    scene = Scene("", Battlefield(), marks, viewer="red")
    assert [wordings(pin)[0] for pin in pins_of(scene, camera_for(scene)) if pin.away] == ["B2 · 90 mu"]


def test_groups_in_one_place_share_a_label():
    scene = Scene("", Battlefield(), [MapMark(f"R1{letter}", "red", "group", (0, 0), size="5") for letter in "abc"])
    assert [wordings(pin)[0] for pin in pins_of(scene, camera_for(scene))] == ["R1abc ×15"]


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
    red, blue = MapMark("R1", "red", "ship", (0, 0), 3), MapMark("B1", "blue", "ship", (9, 0), 9)
    kill = [Attack("R1", "red", "beam", "B1", (0, 0), (9, 0), (), 7), Destroyed("B1", "blue", (9, 0))]
    stills = [Still("deployment", (red, blue), []), Still("turn 1", (red,), kill), Still("Red wins", (red,), [])]
    picture = ReplayPicture("Duel", Battlefield(), stills)
    *_, (last, camera, _) = shots(picture)
    assert last.footer == "Red wins"
    assert [mark.id for mark in last.marks if mark.kind == "wreck" and camera.shows(mark.at)] == ["B1"]
    assert Image.open(BytesIO(draw(picture).data)).size == (600, 600)
