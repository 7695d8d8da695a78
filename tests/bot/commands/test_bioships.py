"""A bioship, played from the panel."""

from rules.orders.order import spell_words
from tests.bot.commands.test_tapping import Thumb


async def test_power_is_shared_out_by_tapping(club):
    await club.begin(scenario="bioships", pace="half")
    club.ann, club.bob = club.bob, club.ann
    thumb = await Thumb(club).open()
    await thumb.tap("Power")
    await thumb.choose("Move", "thrust 2")
    assert spell_words((await club.sheet("blue"))["plot"][0]).startswith("power move ")
