from bot.display.text import briefing
from bot.display.text.dice import dice_lines
from bot.display.text.markup import plain
from bot.display.text.story import story
from rules.referee.steps.scoring import running_scores
from tests.bot.club import said, shown, words
from tests.rules.table import play, ship


def test_a_dreadnought_is_listed_before_a_nearer_scout():
    view = play(
        ship("R1"), ship("B1", at=(0, 8), mass=8), ship("B2", at=(0, 40), mass=170), until="deploy"
    ).battle.view("red")
    heaviest = sorted(briefing.standing_lines(view, {}), key=lambda line: -line.weight)
    assert [line.text[2:4] for line in heaviest if line.text.startswith("🟦")] == ["B2", "B1"]


def test_a_report_names_the_attacker_the_weapon_and_what_broke_and_the_dice_explain_themselves():
    game = play(
        ship("R1", "fc", "torpedo F", "smr FP F FS", "bay standard", name="Corsair"),
        ship("B1", "2x fc", name="Lantern", at=(0, 14)),
        orders={"1.plot": "R1 salvo at B1; R1 launch; R1a attack B1", "1.fire1": "R1 fire B1"},
        dice={"hit": 5, "damage": 3, "beam": [4, 1], "threshold": [1, 12, 1]},
    )
    view, facts = game.battle.view(), [fact for step in game.steps[-2:] for fact in step.facts()]
    assert plain(story(view, facts)[0].text) == (
        "🟥 Corsair's salvo (dealing 3), 🟥 Corsair's torpedo (3) and 🟥 Corsair's six fighters (1) hit 🟦 Lantern "
        "for 7, knocking out a fire control. ▰▰▰▰▰▰▰▱"
    )
    assert "🟥 Corsair's torpedo at 🟦 Lantern, 14 mu: needs 4+; rolls 5, a hit, and then 3 for 3 damage." in map(
        plain, dice_lines(view, facts)
    )


def test_the_running_score_leaves_out_a_ship_that_some_side_has_not_identified():
    ships = ship("R1", "2x fc", "2x beam-4 F"), ship("B1", at=(0, 20)), ship("B2", at=(0, 45))
    scores = [
        running_scores(play(*ships, orders={"1.fire1": f"R1 fire {target}"}, dice={"beam": 4}).battle.state)["red"]
        for target in ("B1", "B2")
    ]
    assert scores[0] > 0 == scores[1]


async def test_the_thread_names_the_players_and_anyone_can_see_the_dice(club):
    await club.begin(pace="half")
    await club.play(until="5.plot")
    assert f"Red (<@{club.ann.id}>)" in club.public_text()
    assert "rolls" in said(await club.press(club.dan, "Dice"))
    assert shown(await club.press(club.dan, "Key")).attachments
    for reader in (club.dan, club.ann):
        more = shown(await club.press(reader, "More"))
        with_map = more if more.attachments else shown(await reader.click(more, label="Map"))
        for button in ("Zoom in", "Whole table", "Roster"):
            assert shown(await reader.click(with_map, label=button)).attachments


async def test_the_table_is_private_and_can_be_typed_for_after_the_end(club):
    await club.begin()
    pressed = await club.press(club.dan, "Table")
    assert pressed.response.ephemeral and "What spectators see." in said(pressed)
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")
    assert "at the end" in await club.dm(club.bob, "table")


async def test_a_player_who_taps_in_the_thread_learns_their_private_results(club):
    await club.begin(pace="half")
    for member in (club.ann, club.bob):
        await club.dm(member, "ready")
    await club.env.advance_time(30)
    await club.dm(club.ann, "-1; ready")
    await club.dm(club.bob, "ready")
    assert "drive" not in club.public_text()
    assert "drive" in said(await club.press(club.ann, "My orders")).partition("Lantern ▰")[0]
    assert "drive" in said(await club.press(club.ann, "Ready"))


async def test_a_signal_is_posted_as_plain_text(club):
    await club.begin(pace="half")
    await club.dm(club.ann, "lantern +1; say **Strike**, @everyone; or burn")
    assert r"signals: “\*\*Strike\*\*, @" in words(club.posts()[-1]) and "@everyone" not in words(club.posts()[-1])
    assert len((await club.sheet("red"))["plot"]) == 1
