"""What each window tells, how a battle ends, and what is kept of it."""

import json

import pytest
from msgspec.structs import replace

from bot.matches import snapshots
from bot.matches.actions import seating, votes
from bot.matches.messages import accounts, lookups, prompts
from bot.matches.messages.accounts import Leader, Outcomes, Rated, ServerTally
from bot.matches.model.change import RatedSide
from bot.matches.model.rating import NEWCOMER, Skill, skills_after
from bot.matches.model.schedule import Schedule
from bot.matches.model.terms import ServerSettings
from rules.basics.errors import InputError
from rules.basics.windows import Moment
from tests.bot.matches.game import CLOSE_QUARTERS, Game, brawl, deploying, new_match, playing, terms
from tests.bot.transcript import ANN, BOB, CAT, DAN, HOUR, START, script, shown

MISSION = (
    CLOSE_QUARTERS
    + """
[[objective]]
side = "red"
kind = "hold"
at = [100, 95]
radius = 3
points = 15
[[objective]]
side = "blue"
kind = "survive"
ships = ["Anvil"]
points = 7
secret = true
"""
)


def to_the_end(game):
    while True:
        said = game.ready(game.match.owing[0].user)
        if game.stage == "over":
            return said


def test_a_half_turn_is_one_post_one_card_and_one_dm_each():
    game = brawl()
    said = game.ready()
    assert said.to("thread") == script("""
        (silent, MapPicture Brawl · Turn 1, first half) **Turn 1, first half** · 🟥 Red 30, 🟦 Blue 8
        🟥 Hammer's beams hit **🟦 Anvil for 15**, knocking out the class-1 beam. ▰▰▰▰▰▰▰▱
        🟦 Anvil's beam hits **🟥 Hammer for 1**.
        **🟥 Red takes the lead**.
        -# Next: turn 1 · mid-turn · due in 24h.
        [My orders](panel:1:1.adjust:thread, primary) [Ready](ready:1:1.adjust:thread, success)
            [More](picture:1:1.adjust) [Key](look:1:key)
        [Table](table:1:1.adjust) [Dice](dice:1:1.plot:1.fire1)
    """)
    assert said.to("channel card") == script("""
        (silent, MapPicture Brawl · Turn 1, first half) **Brawl** (battle 1) · turn 1, first half · 🟥 Red 30, 🟦 Blue
            8
        🟥 Hammer's beams hit **🟦 Anvil for 15**, knocking out the class-1 beam. ▰▰▰▰▰▰▰▱
        🟦 Anvil's beam hits **🟥 Hammer for 1**.
        **🟥 Red takes the lead**.
        -# Follow it in #thread
    """)
    assert said.to("ann") == script("""
        (MapPicture Brawl · Turn 1 · mid-turn) **Brawl** (battle 1) · turn 1 · mid-turn · due in 24h
        🟥 Hammer's beams hit **🟦 Anvil for 15**, knocking out the class-1 beam.
        🟦 Anvil's beam hits **🟥 Hammer for 1**.

        🟥 **Hammer** ▰▰▰▰▰▰▰▰ at rest, 4 thrust left
        🟦 Anvil ▰▰▰▰▰▰▰▱ 10 mu, ahead, no gun working
        If you press Ready: Hammer finishes its move, then fires on Anvil (about 10 damage).
        -# Score: Red 30, Blue 8.
        [Orders](panel:1:1.adjust, primary) [Ready](ready:1:1.adjust, success)
        [More](picture:1:1.adjust) [Key](look:1:key) [Table](table:1:1.adjust)
    """)
    assert [bool(said.messages(reader)[0].picture.facts) for reader in ("thread", "ann", "bob")] == [True] * 3
    assert [(entry.turn, entry.moment) for entry in game.commit.journal] == [(1, "1.plot"), (1, "1.fire1")]
    assert game.ready().headings == script("""
        answer (silent): Ready.
        thread (silent, MapPicture Brawl · Turn 1, second half): **Turn 1, second half** · 🟥 Red 50, 🟦 Blue 8
        channel card (silent, MapPicture Brawl · Turn 1, second half): **Brawl** (battle 1) · turn 1, second half ·
            🟥 Red 50, 🟦 Blue 8
        ann, bob (MapPicture Brawl · Turn 2 · moves): **Brawl** (battle 1) · turn 2 · your move · due in 24h
    """)


def test_at_the_pace_of_a_turn_only_the_last_post_has_buttons_and_reports_may_go_to_the_channel():
    said = brawl(pace="turn", reports="channel").ready()
    assert said.readers == ["answer", "thread", "channel", "thread", "channel", "channel card", "ann", "bob"]
    assert [post.rows[0][0].label for post in said.messages("thread")] == ["Table", "My orders"]
    assert "**Brawl** (battle 1) · turn 1, first half · 🟥 Red 30, 🟦 Blue 8" in said.to("channel")


def test_at_the_full_pace_a_move_waits_for_its_fire():
    game = brawl(pace="full")
    posts = []
    while game.stage.turn == 1:
        said = game.ready(game.match.owing[0].user)
        posts += [post.text for post in [*said.messages("thread"), *said.messages("thread stand-in")] if post.text]
    assert [text.split(" · due")[0].split(" · 🟥")[0] for text in posts] == [
        "-# ⏳ No shots. Next: turn 1 · mid-turn fire",
        "**Turn 1, first half**",
        "-# ⏳ No shots. Next: turn 1 · end-of-turn fire",
        "**Turn 1, second half**",
        "-# ⏳ No shots. Next: turn 2 · moves",
    ]


def test_the_first_prompt_has_tips_and_the_briefing():
    game = deploying(scenario="convoy")
    said = game.ready()
    assert "[Briefing](briefing:1)" in said.to("ann") and not said.messages("ann")[0].silent
    assert "[Briefing]" not in game.ready().to("ann") and "[Briefing]" in game.look(prompts.picture, ANN)


def test_anyone_can_see_the_dice_of_a_post():
    game = brawl(pace="turn")
    game.ready()

    def dice(first, last):
        return shown(snapshots.dice(game.commit.snapshot, game.journal, Moment(*first), Moment(*last)))

    assert dice((1, "plot"), (1, "plot")) == script("""
        **The dice of turn 1**
        No dice were rolled in the open.
    """)
    first, whole = dice((1, "fire1"), (1, "fire1")), dice((1, "plot"), (2, "plot"))
    assert whole.startswith("**The dice of turns 1 to 2**") and whole.count("Hammer") > first.count("Hammer") > 0


def test_the_final_report_has_the_fleets_the_luck_the_record_and_the_replay():
    game = brawl()
    report = to_the_end(game).messages("thread")[-1]
    assert shown(report) == script("""
        (ReplayPicture Brawl · fog lifted, halfturn-1.json) **Brawl** (battle 1): **Red (@ann) wins on points.**

        🟥 Red (@ann) scored **87**
        -# Its dice scored 44 against an average of 38.4 (+15%).
        - **Hammer**: survived, ▰▰▰▰▰▰▰▰ hull 19 of 20 · dealt 44

        🟦 Blue (@bob) scored **8**
        -# Its dice scored 1 against an average of 0.8 (+25%).
        - **Anvil**: survived, ▰▰▰▰▱▱▱▱ hull 36 of 80 · dealt 1

        -# To watch it, save the .html file and open it in a web browser. The .zip is a write-up for a forum.
        -# Rules: High Resolution with sensors.
        -# `halfturn verify` checks every die in the record. Seed: `74657374`
        [Rematch](rematch:1, primary) [Replay](replay:1) [Table](table:1:2.repair)
    """)
    assert [still.title for still in report.picture.stills] == [
        "deployment",
        "turn 1, first half",
        "turn 1, second half",
        "turn 2, first half",
        "turn 2, second half",
        "Red wins on points",
    ]
    assert [bool(still.facts) for still in report.picture.stills] == [False, True, True, True, True, False]
    assert json.loads(report.upload.data)
    assert [result[:3] for result in game.commit.results] == [(ANN, "won", True), (BOB, "lost", True)]
    assert game.commit.rated == [(1, [ANN]), (2, [BOB])]
    assert game.look(lookups.status, CAT) == script("""
        **Brawl** (battle 1)
        -# High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown · Up to 2
            turns, on a 200 x 200 map · Ships start at speed 0 · Orders twice a turn · 24 hours to answer each time
        **Red**: @ann
        **Blue**: @bob
        Red wins on points.
        #thread
    """)
    assert game.send(CAT, "ready") == "refused: You are not playing in battle 1."
    assert (
        snapshots.replay(game.commit.snapshot, game.journal, None, ANN, league_is_open=False).picture == report.picture
    )
    assert shown(snapshots.replay(game.commit.snapshot, game.journal, "Blue", ANN, league_is_open=False)) == script("""
        (ReplayPicture Brawl · blue's view, halfturn-1.json) **Brawl** (battle 1), as Blue saw it.
        -# To watch it, save the .html file and open it in a web browser. The .zip is a write-up for a forum.
    """)


def test_a_replay_shows_each_hull_as_it_then_was():
    game = playing(file_text=CLOSE_QUARTERS.replace("hull = 40", "hull = 25"))
    stills = to_the_end(game).messages("thread")[-1].picture.stills
    hulls = [mark.health for still in stills for mark in still.marks if mark.side == "blue"]
    assert hulls == [1.0, 0.75, 0.625, 0.25, 0.125, 0.125]


def test_a_mission_is_itemised_for_each_side():
    game = playing(file_text=MISSION)
    first, said = game.ready().to("thread"), game.ready()
    assert "**Turn 1, second half** · 🟥 Red 65+, 🟦 Blue 8+" in said.to("thread")
    assert "🟥 Red scores 15 for its mission to hold the circle at 100,95." in said.to("thread")
    assert "A + after a score means" in first and "points from secret objectives" in first
    assert "Red 65" in said.to("ann")
    said = to_the_end(game)
    items = script("""
        🟥 Red (@ann) scored **117**
        -# +30: hold the circle at 100,95 (2 turns at 15)
        -# +87: damage done to Anvil

        🟦 Blue (@bob) scored **15**
        -# +7: keep Anvil in action to the end (secret; 1 ship at 7)
        -# +8: damage done to Hammer
    """)
    assert items in said.to("bob") and "+30: hold the circle" in said.to("thread")
    assert len(said.messages("thread")[-1].picture.objectives) == 2


def test_giving_up_before_any_shot_publishes_no_fleet_and_no_record():
    game = playing(file_text=MISSION)
    assert shown(game.do(votes.concede, ANN).messages("thread")[-1]) == script("""
        (MapPicture Brawl · The end) **Brawl** (battle 1): **Blue (@bob) wins.**
        Red conceded.

        🟥 Red (@ann)
        🟦 Blue (@bob)

        -# No shot was fired, so the fleets stay secret, and so do the full scores.
        -# Rules: High Resolution with sensors.
        [Rematch](rematch:1, primary) [Table](table:1:1.plot)
    """)
    assert game.commit.rated == [(2, [ANN]), (1, [BOB])]
    with pytest.raises(InputError, match=r"^A replay exists once"):
        snapshots.replay(game.commit.snapshot, game.journal, None, ANN, league_is_open=False)


def test_a_battle_that_runs_its_course_without_a_shot_has_a_record():
    game = playing(turns=1, pace="turn")
    assert "Red (@ann) did not score" in to_the_end(game) and game.match.has_record


def test_a_free_for_all_gives_every_side_a_place():
    game = playing(ANN, BOB, CAT, DAN, scenario="melee", sides=4)
    game.do(votes.concede, ANN)
    game.do(votes.concede, CAT)
    game.do(votes.propose, BOB, "draw")
    assert shown(game.do(votes.propose, DAN, "draw").messages("thread")[-1]) == script("""
        (MapPicture Free-for-all · The end) **Free-for-all** (battle 1): **A draw, by agreement.**
        Red and Green conceded.

        **Joint 1st:** 🟨 Yellow (@dan)
        **Joint 1st:** 🟦 Blue (@bob)
        **Joint 3rd:** 🟥 Red (@ann)
        **Joint 3rd:** 🟩 Green (@cat)

        -# No shot was fired, so the fleets stay secret, and so do the full scores.
        -# Rules: High Resolution with sensors.
        [Rematch](rematch:1, primary) [Table](table:1:1.plot)
    """)
    assert [result.outcome for result in game.commit.results] == ["lost", "drawn", "lost", "drawn"]


def test_only_people_who_began_a_fought_battle_are_rated():
    game = deploying(scenario="skirmish")
    game.add_teammate(CAT)
    game.ready(ANN, BOB, CAT)
    game.do(seating.offer_seat, BOB, DAN)
    game.do(seating.take_seat, DAN)
    game.do(seating.forget, BOB)
    game.do(votes.concede, DAN)
    assert game.commit.rated == [(1, [ANN, CAT]), (2, [])]
    assert [result.user for result in game.commit.results] == [ANN, CAT, DAN]
    for game, results in ((playing(friendly=True), 2), (deploying(), 0)):
        game.do(votes.concede, ANN)
        assert (game.commit.rated, len(game.commit.results)) == ([], results)


def test_the_computer_plays_its_side_and_is_not_rated():
    game = Game.opened(new_match(terms(file_text=CLOSE_QUARTERS, difficulty="easy")), computer=True)
    assert game.ready(ANN).to("thread")
    report = game.do(votes.concede, ANN).to("thread")
    assert "Blue (computer) wins" in report and "[Fight a duel]" in report
    assert (game.commit.rated, game.commit.results[0][:3]) == ([], (ANN, "lost", False))


def test_a_battle_that_is_left_to_computers_ends_at_once():
    game = Game.opened(new_match(terms(scenario="melee", sides=3)), computer=True)
    game.do(votes.concede, ANN)
    assert game.stage == "over" and game.match.result.cause == "points"


def test_a_win_between_newcomers_moves_each_by_105_and_a_team_is_as_strong_as_its_average():
    sides = [RatedSide(1, [ANN]), RatedSide(2, [BOB])]
    after = skills_after(sides, {ANN: NEWCOMER, BOB: NEWCOMER})
    assert (NEWCOMER.rating, after[ANN].rating, after[BOB].rating) == (1500, 1605, 1395)
    team = {BOB: Skill(20, NEWCOMER.sigma), CAT: Skill(30, NEWCOMER.sigma)}
    against_two = skills_after([sides[0], RatedSide(2, [BOB, CAT])], {ANN: NEWCOMER} | team)
    assert [against_two[user].rating for user in (ANN, BOB, CAT)] == [1605, 1195, 1595]
    assert skills_after([sides[0], RatedSide(2, [])], {ANN: NEWCOMER}) == {ANN: after[ANN]}


def test_survivors_are_for_their_own_side_once_it_is_over():
    game = playing(file_text=CLOSE_QUARTERS.replace("hull = 40", "hull = 6"))
    assert game.look(lookups.survivors, ANN) == "refused: Battle 1 is not over yet."
    to_the_end(game)
    assert game.look(lookups.survivors, ANN) == script("""
        (survivors-1-red.toml) 1 ship came home from battle 1.
        **Hammer**: hull 19 of 20
        -# Save them, or give the file to `/fleet import`. **Pick a fleet** then fields them with their damage.
        [Save to my library](survivors:1, primary)
    """)
    assert "Survivors of battle 1" in game.look(lookups.survivors_file, ANN)
    assert game.look(lookups.survivors, BOB) == "refused: None of your ships came home from battle 1."
    assert game.look(lookups.survivors, CAT) == script("""
        refused: You did not play in battle 1. A side's survivors are for its own players.
    """)


def test_practice_teaches_what_the_tutorial_did_not():
    game = Game.opened(new_match(replace(terms(scenario="carriers"), practice=True)), computer=True)
    assert game.match.told.lessons == ["placing"] and "thread lobby" not in game.opening.readers
    game.ready(ANN)
    assert game.match.told.lessons == ["fleet", "fighters"]


def test_stats():
    results = [Outcomes("won", True, 3, 10, 9), Outcomes("lost", True, 2, 0, 0), Outcomes("drawn", False, 1, 10, 16)]
    ratings = (Rated(ANN, 2, 1550, 5), [Rated(BOB, 1, 1605, 4)])
    assert shown(accounts.stats(ANN, results, ServerTally(6, 2, [Leader(ANN, 3, 5)], *ratings))) == script("""
        **@ann**
        Rating: 1550 after 5 battles, number 2 in this server
        Against people: 3 won, 2 lost, 0 drawn
        Against the computer: 0 won, 0 lost, 1 drawn
        -# Their dice scored 25 against an average of 20.0 (+25%).
        **This server**: 6 battles finished, by 2 players
        1. @ann: 3 won of 5
        **Best ratings**
        1. @bob: 1605 after 4 battles (provisional)
        -# Friendly battles, and those against the computer, are not rated.
    """)
    assert shown(accounts.stats(BOB, [], None)) == "**@bob** has finished no battle yet."


def test_what_privacy_says():
    data = {"battles": [1], "leagues": [], "results": [1, 2], "ratings": [], "designs": [], "fleets": []}
    assert shown(accounts.disclosure(data)) == script("""
        (halfturn-data.json) I store your Discord id with 1 battle, 0 leagues, 2 results, 0 ratings, 0 designs and 0
            fleets, any quiet times or offers of a game, any orders that wait for you to confirm them, and the ids
            of our DM channel and recent messages. The file has all but the message ids. Whoever runs this bot can
            read its database, secret orders included.
        Erasing cannot be undone. Battles stay without your id, and what is already posted in Discord stays there.
            It does not reach the operator's backups.
        [Erase my data](erase:ask, danger)
    """)
    assert json.loads(accounts.disclosure(data).upload.data) == data
    assert shown(accounts.confirm_erasure()) == script("""
        Erase your designs, fleets, results, ratings and quiet times for good? You also drop out of any league.
        [Yes, erase it all](erase:sure, danger)
    """)
    assert (
        accounts.erased(scrubbed=True, still_a_veteran=False, marked_in_a_league=False).text == "Your data is erased."
    )
    assert shown(accounts.erased(scrubbed=False, still_a_veteran=True, marked_in_a_league=False)) == script("""
        Your data is erased. Any scraps in the database's unused space go within an hour. A battle that you once sat
            in keeps your id until it ends, so that you cannot join its other side.
    """)


def test_a_servers_settings_are_summed_up():
    assert accounts.server_summary(ServerSettings(), START) == script("""
        Battles start in any text channel.
        Default rules: High Resolution with sensors (ships are tougher and fire twice a turn; far enemies are unknown).
        Default deadline: 24 hours.
        Reports go to the thread by default.
        Default pace: half, with orders twice a turn.
    """)
    assert accounts.server_summary(ServerSettings([5, 6], HOUR, True, Schedule(20), "turn"), START) == script("""
        Battles start in <#5> or <#6>.
        Default rules: High Resolution with sensors (ships are tougher and fire twice a turn; far enemies are unknown).
        Default deadline: daily at 20:00 UTC. A battle begun now would be due <t:1800043200:F>, then <t:1800129600:F>, \
unless a player's `/quiet` moves that.
        Reports go to the thread and its channel by default.
        Default pace: turn, with orders once a turn.
    """)
    assert "Default deadline: none." in accounts.server_summary(ServerSettings(deadline=None), START)
