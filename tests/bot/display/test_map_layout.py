"""Whatever the position, a map is framed on it, and each mark, label and arrow can be told from the others."""

import math
import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from bot.display.maps import chart
from bot.display.maps.arrows import arrows_of
from bot.display.maps.camera import bounds, room_in
from bot.display.maps.canvas import Canvas
from bot.display.maps.framing import camera_for, trimmed
from bot.display.maps.layout import gap_to
from bot.display.maps.marks import HULLS, is_small
from bot.display.maps.pins import MOST_ASIDE, pins_of
from bot.display.maps.scene import Course, Link, Scene, scene_of
from bot.display.message import MapPicture
from bot.display.text.words import described
from rules.basics.geometry import closest_on_leg
from rules.pieces.battlefield import SIDES, Asteroid, Battlefield
from rules.pieces.motion import Motion
from rules.views.facts import Attack, Destroyed, MapMark
from tests.rules.table import play, ship
from tests.thoroughness import runs

NAMES = ["Ark", "Tern", "Lantern", "Corsair", "Shearwater", "Honest Trader"]


def laid_out(scene, zoom="fight"):
    """Its camera, pins and labels, and all that is written on it."""
    found, written, labels_of, camera = [], [], chart.labels_of, camera_for(scene, zoom)

    def noting(scene, pins, layout):
        found[:] = pins, labels_of(scene, pins, layout)
        return found[1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chart, "labels_of", noting)
        patch.setattr(Canvas, "text", lambda _, at, text, *more, **others: written.append(text))
        chart.paint(scene, camera, zoom=0.1)
    return camera, *found, written


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def check_layout(scene, zoom="fight"):
    camera, pins, labels, _ = laid_out(scene, zoom)
    assert {mark.id for mark in scene.marks if mark.kind != "wreck"} <= {mark.id for pin in pins for mark in pin.marks}
    for one, other in combinations(pins, 2):
        assert math.dist(one.at, other.at) >= one.radius + other.radius
    for pin in pins:
        assert any(label.pin is pin and label.text for label in labels) or (pin.vanished and is_small(pin.mark))
        if pin.away is None and not is_small(pin.mark):
            for at in (camera.pixel(mark.at) for mark in pin.marks):
                near_enough = max(pin.radius, MOST_ASIDE * camera.scale)
                assert math.dist(at, pin.at) <= near_enough or at in pin.true_places(camera)
    for label in labels:
        (left, top, right, bottom), own = label.rect, label.pin
        assert camera.frame[0] <= left < right <= camera.frame[2]
        assert camera.frame[1] <= top < bottom <= camera.frame[3]
        assert all(gap_to(label.rect, pin.at) >= 0.7 * pin.radius for pin in pins)
        alike = [pin for pin in pins if (pin.mark.side, is_small(pin.mark)) == (own.mark.side, is_small(own.mark))]
        assert label.led or min(alike, key=lambda pin: gap_to(label.rect, pin.at)) is own
    assert not any(overlap(a, b) for a, b in combinations([label.rect for label in labels], 2))
    for link, source, target, points in arrows_of(scene, camera, pins):
        if link.kind in ("hit", "miss") and source.marks and target.marks:
            for key, end in ((link.source, points[0]), (link.target, points[-1])):
                nearest = min(pins, key=lambda pin: math.dist(pin.at, end) - pin.radius)
                assert key in [mark.id for mark in nearest.marks]
    return camera, pins


def scattered(seed):
    """Two to six fleets, near or far and tight or loose, with fighters, fire and wrecks."""
    rng = random.Random(seed)
    sides, table, marks = SIDES[: rng.choice([2, 2, 2, 3, 4, 6])], rng.choice([10, 40, 100, 300]), []
    for side in sides:
        x, y, spread = rng.uniform(0, table), rng.uniform(0, table), rng.choice([1, 4, 10])
        for number in range(rng.randint(1, 20 // len(sides))):
            key, at = f"{side[0].upper()}{number + 10}", (rng.gauss(x, spread), rng.gauss(y, spread))
            marks.append(MapMark(key, side, "ship", at, rng.randint(1, 12), rng.choice([*HULLS]), rng.choice(NAMES), 1))
            if rng.random() < 0.15:
                marks.append(MapMark(f"{key}a", side, "group", (rng.gauss(x, 8), rng.gauss(y, 8)), size="6"))
    pairs = [(a, b) for a in marks for b in marks if a.side != b.side and b.name and math.dist(a.at, b.at) < 36]
    shots = rng.sample(pairs, min(len(pairs), rng.randint(0, 12)))
    lost = {b for _, b in shots[: rng.randint(0, 2)]}
    scene = Scene("", Battlefield(), [mark for mark in marks if mark not in lost], with_ids=rng.random() < 0.5)
    scene.add_facts(Attack(a.id, a.side, "beam", b.id, a.at, b.at, (), rng.randint(0, 12)) for a, b in shots)
    scene.add_facts(Destroyed(mark.id, mark.side, mark.at) for mark in sorted(lost, key=lambda mark: mark.id))
    return scene


def test_any_position_is_laid_out_clearly_and_fills_the_frame():
    for scene in map(scattered, range(runs(60, 1500))):
        camera, pins = check_layout(scene)
        shown = [mark for pin in pins if pin.away is None for mark in pin.marks]
        assert {mark.side for mark in shown} == {mark.side for mark in scene.marks}
        assert all(mark in shown for mark in scene.marks if mark.kind == "wreck")
        left, top, right, bottom = bounds([camera.pixel(mark.at) for mark in shown])
        wide, high = room_in(camera.frame)
        assert max((right - left) / wide, (bottom - top) / high) > 0.6 or camera.scale > 50


def fleet(side, x, y=0, ships=4):
    letter = side[0].upper()
    return [MapMark(f"{letter}{n}", side, "ship", (x, y + 4 * n), 3, name=f"{side} {n}") for n in range(ships)]


def test_fleets_far_apart_get_a_panel_each_with_its_coordinates_and_the_range_between():
    camera, pins, _, written = laid_out(Scene("", Battlefield(), [*fleet("red", 20), *fleet("blue", 140)]))
    assert len(camera.panels) == 2
    assert all(pin.at == camera.pixel(pin.mark.at) for pin in pins)
    assert "120 mu" in written
    assert all(sum(str(number) in written for number in lines) >= 2 for lines in camera.grid(0) + camera.grid(1))
    assert not camera.shows((80, 6))


def test_three_fleets_get_a_panel_each_and_keep_their_bearings():
    marks = [*fleet("red", 0, ships=2), *fleet("blue", 100, ships=2), *fleet("green", 0, 90, ships=2)]
    camera = camera_for(Scene("", Battlefield(), marks))
    red, blue, green = (camera.pixel(mark.at) for mark in marks[::2])
    assert len(camera.panels) == 4
    assert (red[1], red[0]) == (blue[1], green[0])


def test_a_line_across_the_gap_is_true_in_each_panel():
    camera = camera_for(Scene("", Battlefield(), [*fleet("red", 20), *fleet("blue", 140)]))
    start, leaves, enters, end = camera.path([(20, 0), (140, 12)])
    slopes = [(a[1] - b[1]) / (b[0] - a[0]) for a, b in ((start, leaves), (enters, end))]
    assert slopes == pytest.approx([0.1, 0.1])


def test_a_standing_course_keeps_its_bearing_across_the_gap_and_its_goal_is_not_cut_out():
    scene = Scene("", Battlefield(), [*fleet("red", 20), *fleet("blue", 140)], viewer="red")
    scene.links = [Link("red", (20, 0), (140, 12), "course", "R0", "B3"), Link("red", (20, 4), (40, 4), "course", "R1")]
    camera = camera_for(scene)
    start, leaves, *_ = arrows_of(scene, camera, pins_of(scene, camera))[0].points
    assert (start[1] - leaves[1]) / (leaves[0] - start[0]) == pytest.approx(0.1)
    assert camera.is_cut
    assert camera.shows((40, 4))


def test_a_free_for_all_is_one_picture():
    places = [(76, 38), (25, 57), (26, 36), (53, 74), (27, 32), (73, 36)]
    marks = [fleet(side, *at, ships=1)[0] for side, at in zip(SIDES, places, strict=True)]
    scene = Scene("", Battlefield(), marks)
    assert not camera_for(scene).is_cut
    scene.add_facts(Attack(a.id, a.side, "beam", b.id, a.at, b.at, (), 2) for a, b in pairwise(marks))
    assert not camera_for(scene).is_cut


def test_an_asteroid_in_a_players_way_is_not_left_out():
    field = Battlefield(asteroids=(Asteroid((38, 6), 4),))
    scene = Scene("", field, [*fleet("red", 20), *fleet("blue", 140)], viewer="red")
    scene.courses = [Course("R0", "red", (20, 0), [Motion((22, 0), 3, 4)])]
    camera = camera_for(scene)
    assert camera.is_cut
    assert camera.shows((38, 6))


def test_fleets_in_a_close_fight_share_one_panel():
    assert not camera_for(Scene("", Battlefield(), [*fleet("red", 20), *fleet("blue", 32)])).is_cut


def shooting(marks, *facts):
    scene = Scene("", Battlefield(), marks)
    scene.add_facts(facts)
    camera = camera_for(scene)
    pins = pins_of(scene, camera)
    return {pin.mark.id: pin for pin in pins}, arrows_of(scene, camera, pins)


def test_an_arrow_bends_round_a_third_ship():
    marks = [*fleet("red", 0, ships=1), *fleet("green", 6, ships=1), *fleet("blue", 13, ships=1)]
    pins, (arrow,) = shooting(marks, Attack("R0", "red", "beam", "B0", (0, 0), (13, 0), (), 3))
    between, legs = pins["G0"], zip(arrow.points, arrow.points[1:], strict=False)
    assert min(math.dist(closest_on_leg(*leg, between.at), between.at) for leg in legs) > between.radius


def test_shots_fired_before_a_move_are_one_arrow_between_the_ships():
    marks = [*fleet("red", 0, ships=1), *fleet("blue", 13, ships=1)]
    pins, (arrow,) = shooting(marks, *(Attack("R0", "red", "beam", "B0", (x, 5), (20, 5), (), 3) for x in (-9, -4)))
    assert (arrow.source, arrow.target, arrow.link.damage) == (pins["R0"], pins["B0"], 6)


def test_each_launch_points_at_its_own_aim():
    aims = [MapMark("aim", "red", "salvo", at) for at in ((10, 0), (10, 8))]
    scene = Scene("", Battlefield(), [*fleet("red", 0, ships=1), *aims])
    scene.links = [Link("red", (0, 0), aim.at, "order", "R0", "aim") for aim in aims]
    camera = camera_for(scene, "table")
    assert [arrow.target.mark for arrow in arrows_of(scene, camera, pins_of(scene, camera))] == aims


def test_heavy_fire_is_thinned_but_every_ship_that_was_hit_keeps_an_arrow():
    reds, blues = fleet("red", 0, ships=6), fleet("blue", 12, ships=6)
    shots = [Attack(a.id, "red", "beam", b.id, a.at, b.at, (), 1 + int(b.at[1])) for a in reds for b in blues]
    _, arrows = shooting([*reds, *blues], *shots)
    assert len(arrows) < len(shots) / 2
    assert {arrow.link.target for arrow in arrows} == {mark.id for mark in blues}


def test_a_pile_of_ships_is_all_labelled():
    pile = [ship(f"{side}{n}", "fc", at=(n % 4 / 2, n // 4 / 2 + (side == "B"))) for side in "RB" for n in range(1, 13)]
    check_layout(scene_of(MapPicture("Pile", play(*pile).battle.view("red"))))


def words_on(marks, **others):
    return [label.text for label in laid_out(Scene("", Battlefield(), marks, **others))[2]]


def test_spectators_read_names_and_a_player_ids_too():
    marks = [*fleet("red", 0, ships=1), MapMark("B7", "blue", "signature", (12, 0), 9, "frigate")]
    assert words_on(marks) == ["red 0", "B7 frigate?"]
    assert words_on(marks, with_ids=True) == ["R0 red 0", "B7 frigate?"]


@pytest.mark.parametrize(
    ("reds", "labels"),
    [
        (["Tern"], ["Tern"]),
        (["Tern", "Tern"], ["R0 Tern", "R1 Tern"]),
        (["Sword of the Morning Star"], ["Sword of the Morn…"]),
        (["Heavy Attack Cruiser 1", "Heavy Attack Cruiser 2"], ["Heavy Attack Cru…1", "Heavy Attack Cru…2"]),
        ([f"Her Majesty's own {n} Cruiser" for n in "AB"], ["R0 Her Majesty's own…", "R1 Her Majesty's own…"]),
    ],
)
def test_a_name_is_enough_unless_another_of_its_side_would_read_the_same(reds, labels):
    marks = [MapMark(f"R{n}", "red", "ship", (0, 8 * n), name=name) for n, name in enumerate(reds)]
    assert sorted(words_on([*marks, MapMark("B0", "blue", "ship", (9, 4), name="Tern")])) == sorted([*labels, "Tern"])


@pytest.mark.parametrize("name", ["Tern", "Аврора", "Việt Hải", "大和", "السفينة", "Ark 🚀"])
def test_a_ship_in_a_post_can_be_found_on_the_map(name):
    view = play(ship("R1", "fc"), ship("B1", "fc", at=(0, 9))).battle.view("red")
    view = replace(view, names={"R1": name})
    (label,) = words_on([MapMark("R1", "red", "ship", (0, 0), name=name)])
    assert described(view, "R1") == (name if label == name else f"{label} {name}")


def test_the_damage_to_a_stack_is_not_put_down_to_its_first_ship():
    stack = [MapMark(f"R{n}", "red", "ship", (0, 0), name=name) for n, name in enumerate(NAMES[:2])]
    scene = Scene("", Battlefield(table=(400, 400)), stack, damage=Counter(R1=5))
    assert [label.text for label in laid_out(scene, "table")[2] if label.text] == ["Ark & 1 more"]
    scene.flagged = ["R1"]
    assert [label.text for label in laid_out(scene, "table")[2] if label.text] == [f"{NAMES[1]} & 1 more"]


def test_a_label_takes_a_leader_rather_than_hide_a_shot():
    places = {"Osprey": (20, 10), "Gannet": (22, 10), "Halberd": (18, 11)}
    blues = [MapMark(f"B{name}", "blue", "ship", at, name=name, health=1) for name, at in places.items()]
    scene = Scene("", Battlefield(), [*fleet("red", 0, ships=1), *blues])
    scene.add_facts([Attack("R0", "red", "beam", "BOsprey", (0, 0), (20, 10), (), 5)])
    camera, pins, labels, _ = laid_out(scene)
    ((x, y), (to_x, to_y)) = arrows_of(scene, camera, pins)[0].points
    shaft = [(x + (to_x - x) * step / 50, y + (to_y - y) * step / 50) for step in range(51)]
    assert all(gap_to(label.rect, at) > 0 for label in labels for at in shaft)


def test_a_crowd_keeps_its_names():
    marks = [*fleet("red", 0, ships=8), *fleet("blue", 13, ships=8)]
    assert sorted(words_on(marks, with_ids=True)) == sorted(mark.name for mark in marks)


def test_groups_in_one_place_are_told_by_carrier_and_strength():
    groups = [MapMark(f"R1{letter}", "red", "group", (0, 0), size="5") for letter in "abc"]
    assert words_on(groups, names={group.id: "Rookery" for group in groups}) == ["Rookery's 15 fighters"]


def test_a_wreck_lies_where_the_ship_died_with_its_name():
    game = play(ship("R1", "fc"), ship("B1", "fc", at=(0, 9)))
    view = game.battle.view("red")
    scene = scene_of(MapPicture("", view, facts=[Destroyed("B1", "blue", (30, 40))]))
    camera, _, labels, _ = laid_out(scene)
    (wreck,) = (label for label in labels if label.pin.mark.kind == "wreck")
    assert (wreck.pin.at, wreck.pin.mark.name) == (camera.pixel((30, 40)), view.names["B1"])


def with_a_carrier_at(x):
    stragglers = [MapMark("R1", "red", "ship", (x, 0), 3, "scout", "Tern")]
    stragglers.append(MapMark("R2", "red", "ship", (x - 1, 0), 3, "dreadnought", "Albatross"))
    scene = Scene("", Battlefield(), [*fleet("red", 0, ships=1), *fleet("blue", 2, ships=1), *stragglers], viewer="red")
    scene.add_facts([Attack("R0", "red", "beam", "B0", (0, 0), (2, 0), (), 3)])
    return [label.text for label in laid_out(scene)[2] if label.pin.away]


def test_an_own_ship_next_door_is_in_frame_and_a_pointer_names_its_biggest_ship():
    assert with_a_carrier_at(-12.5) == []
    assert [text.split()[0] for text in with_a_carrier_at(-60)] == ["Albatross"]


def test_a_label_is_not_put_between_two_ships_if_there_is_room_outside():
    _, _, labels, _ = laid_out(Scene("", Battlefield(), [*fleet("red", 0, ships=2), *fleet("blue", 22, ships=1)]))
    top = next(label for label in labels if label.text == "red 1")
    assert top.rect[1] < top.pin.at[1]


def test_an_approach_with_fighters_strung_between_the_fleets_is_a_lower_picture():
    groups = [MapMark(f"B{x}a", "blue", "group", (x, 4), size="6") for x in (14, 27, 40, 53)]
    scene = Scene("", Battlefield(), [*fleet("red", 0, ships=3), *fleet("blue", 66, ships=3), *groups])
    camera = trimmed(scene, camera_for(scene))
    width, height = chart.paint(scene, camera, zoom=0.1).size
    assert height < 0.75 * width and all(camera.shows(mark.at, 60) for mark in scene.marks)


def test_a_ship_far_from_the_fight_is_a_pointer_with_its_range():
    marks = [*fleet("red", 0, ships=1), *fleet("blue", 6, ships=1), MapMark("B2", "blue", "ship", (90, 0), name="Tern")]
    scene = Scene("", Battlefield(), marks, viewer="red")
    scene.add_facts([Attack("R0", "red", "beam", "B0", (0, 0), (6, 0), (), 3)])
    assert [label.text.replace("\n", " · ") for label in laid_out(scene)[2] if label.pin.away] == ["Tern · 90 mu"]
