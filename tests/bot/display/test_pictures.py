from io import BytesIO

import msgspec
import pytest
from PIL import Image

from bot.display.maps.captions import caption
from bot.display.maps.draw import draw
from bot.display.message import StatusPicture
from bot.display.text.markup import escape, plain, split
from rules.files.design_file import read_design
from rules.files.stock import stock_designs
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import new_ship
from rules.pieces.ship import Stores
from rules.views.facts import MapMark


def test_a_name_that_the_font_lacks_leaves_the_id_alone():
    labels = [caption(MapMark("R1", "red", "ship", (0, 0), name=name)) for name in ("Étoile", "Аврора", "大和")]
    assert labels == ["R1 Étoile", "R1 Аврора", "R1"]


def test_the_largest_design_gets_a_display_of_the_usual_width():
    table = {
        "name": "W" * 40,
        "mass": 1000,
        "hull": 1000,
        "thrust": 20,
        "armour": [99] * 10,
        "systems": ["99x beam-1", "99x pds"],
    }
    huge = new_ship("R1", "red", read_design(table), Battlefield())
    assert Image.open(BytesIO(draw(StatusPicture("R1", huge)).data)).width == 900


def test_a_display_shows_shots_only_to_the_owner():
    kiln = new_ship("R1", "red", stock_designs()["kiln"], Battlefield())
    spent = msgspec.structs.replace(kiln, stores=Stores(dict.fromkeys(kiln.stores.shots, 0)))
    assert draw(StatusPicture("R1", kiln)) == draw(StatusPicture("R1", spent))
    assert draw(StatusPicture("R1", kiln, shots=kiln.stores.shots)) != draw(
        StatusPicture("R1", spent, shots=spent.stores.shots)
    )


@pytest.mark.parametrize("text", ["line\n" * 999, escape("*" * 3000), "💥" * 2500], ids=["lines", "escapes", "emoji"])
def test_long_text_is_split_within_the_limit_and_loses_nothing(text):
    parts = split(text)
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert "".join(map(plain, parts)).replace("\n", "") == plain(text).replace("\n", "")
