from bot.display.text.ranges import range_lines
from rules.advice.ranges import things
from tests.bot.club import labels, said, shown
from tests.rules.table import play, ship


def test_arcs_and_weapons_each_way():
    red = ship("R1", "fc", "2x beam-2 FP F FS", "torpedo F", "beam-1", "sml AS A AP", "magazine 2")
    blue = ship("B1", "fc", "beam-3 AP FP", "smr AP FP F", at=(0, 20), heading=8)
    view = play(red, blue, orders={"1.plot": "R1 steady"}).battle.view("red")
    assert range_lines(view, {}, things(view)["R1"], things(view)["B1"])[:-1] == [
        "**R1 to B1: 20 mu**, towards 12 o'clock",
        "R1 has B1 ahead.",
        "- In reach: 2 class-2 beams, pulse torpedo",
        "- Out of reach: class-1 beam",
        "- Not bearing: salvo launcher",
        "B1 has R1 ahead to port.",
        "- In reach: class-3 beam, salvo rack",
    ]


async def test_a_contact_alone_is_measured_from_the_nearest_ship_and_mapped(club):
    await club.begin()
    (enemy,) = await club.ships("blue")
    result = await club.slash(club.ann, "range", a=enemy.id)
    assert f"Lantern to {enemy.id}:" in said(result) and "assuming at most thrust 8" in said(result)
    assert enemy.name not in said(result)
    assert [file.filename for file in shown(result).attachments] == ["reach.png"]


async def test_labels_are_accepted_and_the_button_draws_the_map(club):
    await club.begin()
    own, enemy = await club.ann.autocomplete(club.thread, "range", "b", "")
    answer = shown(await club.slash(club.ann, "range", a=own["name"], b=enemy["name"]))
    assert not answer.attachments
    assert shown(await club.ann.click(answer, label=labels(answer)[0])).attachments


async def test_points_spectators_and_mistakes(club):
    await club.begin()
    (own,) = await club.ships("red")
    assert "0,0 to 3,4: 5 mu" in await club.ask(club.cat, "range", a="0,0", b="(3, 4)")
    assert "weapons are not known" in await club.ask(club.cat, "range", a=own.id, b="3,4")
    assert "Nothing in your picture" in await club.ask(club.cat, "range", a="lantern")
    assert "Name a second" in await club.ask(club.cat, "range", a="3,4")
    assert "could be" in await club.ask(club.cat, "range", a=own.id)
    assert "same thing" in await club.ask(club.ann, "range", a=own.id, b="lantern")
    assert "Lantern to B" in await club.ask(club.ann, "range", a="lantern")


async def test_a_refusal_is_answered_without_an_error_for_the_demo_to_show(club):
    await club.begin()
    assert "zzz" in await club.ask(club.ann, "range", a="zzz")
    assert not club.env.errors
