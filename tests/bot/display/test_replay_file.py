from io import BytesIO

from PIL import Image, ImageChops, ImageSequence

from bot.display.maps.canvas import indexed
from bot.display.maps.chart import paint
from bot.display.maps.replay import animate, shots
from bot.display.maps.style import WIDTH
from bot.display.message import ReplayPicture, Still
from rules.pieces.battlefield import Battlefield
from rules.views.facts import MapMark


def test_a_replay_loops_and_holds_each_frame_as_it_was_painted_for_its_time():
    stills = [Still(f"turn {turn}", (MapMark("R1", "red", "ship", (9 * turn, 0), 3),), []) for turn in (1, 2)]
    picture = ReplayPicture("Duel", Battlefield(), stills)
    with Image.open(BytesIO(animate(picture))) as gif:
        assert gif.info["loop"] == 0
        for frame, (scene, camera, ms) in zip(ImageSequence.Iterator(gif), shots(picture), strict=True):
            painted = indexed(paint(scene, camera, zoom=gif.width / WIDTH))
            assert frame.info["duration"] == ms
            assert not ImageChops.difference(frame.convert("RGB"), painted.convert("RGB")).getbbox()
