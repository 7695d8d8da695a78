"""The last DM, the channel's card and the shape of the final report."""

from bot.delivery.posts import posts_of
from bot.matches.actions import lobby, votes
from bot.matches.last_blows import last_blow
from rules.basics.windows import Moment
from rules.views.facts import Damaged, Destroyed
from tests.bot.matches.game import CLOSE_QUARTERS, Game, brawl, deploying, new_match, playing, terms
from tests.bot.matches.test_reports import to_the_end
from tests.bot.transcript import ANN, BOB, CAT, DAN

FRAIL = CLOSE_QUARTERS.replace("hull = 40", "hull = 6")
LINK = "(https://discord.com/channels/100/102)"


def wrecks(message):
    return [fact.side for fact in message.picture.facts if isinstance(fact, Destroyed)]


def test_one_dm_says_you_and_has_the_last_blow_its_wreck_the_score_and_the_ways_on():
    game = playing(file_text=FRAIL, pace="full")
    earlier = ""
    while (said := game.ready(game.match.owing[0].user)) and game.stage != "over":
        earlier += said.to("bob")
    # The kill was told as it happened, some windows before the end.
    assert "Anvil" in earlier and game.match.moment.turn == 1
    for reader, verdict in (("ann", "**You win.**"), ("bob", "**You lose.**")):
        (dm,) = said.messages(reader)
        heading, blow, *_ = dm.text.splitlines()
        assert heading.endswith(verdict) and "Hammer" in blow and "Anvil" in blow and "beaten" not in dm.text
        assert "Score: 🟥 Red" in dm.text and LINK in dm.text and wrecks(dm) == ["blue"] and not dm.silent
        assert [button.label for button in dm.rows[0]] == ["Rematch", "Replay", "Table"]
    assert "You destroyed 🟦 Anvil." in said.to("ann") and "You destroyed" not in said.to("bob")
    assert "beaten" not in said.to("thread")
    (card,) = said.messages("channel card")
    assert "<@1>" in card.text and "<@2>" in card.text and card.silent and not card.mentions
    assert LINK in card.text and card.rows == dm.rows and wrecks(card) == ["blue"]


def test_with_no_thread_that_dm_is_the_final_report_too():
    game = Game.opened(new_match(terms(file_text=FRAIL, difficulty="easy"), venue=None), computer=True)
    said = to_the_end(game)
    (dm,) = said.messages("ann")
    assert "**Anvil**: destroyed by 🟥 Hammer in turn 1" in dm.text and "**1 kill**" in dm.text
    assert dm.upload and "thread" not in dm.text and "Score:" not in dm.text
    assert [one.label for one in dm.rows[0]] == ["Rematch", "Replay", "Table", "Dice"]


def test_the_last_dm_has_no_warning_for_turns_that_will_not_come():
    said = to_the_end(brawl(pace="turn"))
    assert "is hit in" in said.to("thread") and "is hit in" not in said.to("bob") and "cripple" in said.to("bob")


def test_an_old_blow_is_dated_and_a_loss_outranks_a_later_hit_in_its_turn():
    game = brawl(pace="turn")
    game.ready()
    last_dm = game.do(votes.concede, BOB).to("bob")
    assert "You conceded. In turn 1: 🟥 Hammer" in last_dm and "Your side: Anvil survived." in last_dm
    loss, hit = [Destroyed("B1", "blue", (0, 0))], [Damaged("B2", 0, 1, 9, 10)]
    assert last_blow([(Moment(3, "fire1"), loss), (Moment(3, "fire2"), hit)]) == (3, loss)


def test_the_last_dm_leaves_out_small_news():
    harmless = CLOSE_QUARTERS.replace("6x beam-2 all", "pds").replace('"fc", "beam-1"', '"fc"')
    closing = harmless.replace("[100, 95]", "[100, 20]\nvelocity = 80").replace("turns = 2", "turns = 1")
    said = to_the_end(playing(file_text=closing, pace="turn"))
    assert "Identified" in said.to("thread") and "Identified" not in said.to("ann")


def test_a_team_a_place_and_a_draw():
    game = deploying(scenario="skirmish")
    game.add_teammate(CAT)
    said = game.do(votes.concede, BOB)
    assert "**Your team wins.** Blue conceded." in said.to("cat") and "**You lose.** You conceded." in said.to("bob")
    assert "Your side: all four survived." in said.to("cat")
    assert "Red (@ann and @cat)" in said.to("channel card") and "Replay" not in said
    game = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    game.do(votes.concede, CAT)
    game.do(votes.propose, ANN, "draw")
    said = game.do(votes.propose, BOB, "draw")
    assert "**You draw, by agreement.**" in said.to("ann") and "**You come 3rd of 3.**" in said.to("cat")


def big_battle(ships):
    """Each has a name of the longest kind, and fires on the ship before it."""
    head = 'name = "Line"\ntable = [400, 200]\nstart_velocity = 0\nturns = 1\nrules = "standard"\n'
    return head + "".join(
        f'[[ship]]\nside = "{side}"\nname = "{side}_{number:02}{"_x" * 16}"\nat = [{10 + 20 * number}, {row}]\n'
        f'heading = 12\nmass = 30\nhull = 9\nthrust = 2\nsystems = ["fc", "3x beam-1"]\n'
        for side, row in (("red", 95), ("blue", 100))
        for number in range(ships)
    )


def test_a_long_report_is_parted_between_sides_and_a_dm_stays_one():
    said = to_the_end(playing(file_text=big_battle(12), pace="turn"))
    red, blue, last = said.messages("thread")[-3:]
    assert red.silent and not red.rows and blue.text.startswith("🟦 Blue") and last.rows
    for message in (red, blue):
        assert message.text.count("\\_x" * 16 + "**") == 12 and len(posts_of(message, with_picture=False)) == 1
    match = new_match(terms(file_text=big_battle(12), pace="turn", difficulty="easy"), venue=None)
    (dm,) = to_the_end(Game.opened(match, computer=True)).messages("ann")
    assert len(posts_of(dm, with_picture=False)) == 1 and "Replay has the rest." in dm.text


def test_a_rematch_is_offered_by_dm_to_whoever_it_is_kept_for():
    leads = {"red": DAN, "blue": BOB}
    said = Game.opened(new_match(brawl().match.terms, BOB), lobby.open_rematch, leads=leads).opening
    assert said.to("dan") == "@bob wants a rematch: **Brawl** (battle 1) in #thread.\n[Join](join:1:red, success)"
