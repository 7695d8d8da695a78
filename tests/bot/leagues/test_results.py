"""How battles count: the table, the bracket, no-shows and drop-outs."""

import pytest

from bot.leagues import entering, standings_post
from bot.matches import snapshots
from bot.matches.actions import organising, seating, votes
from bot.matches.messages import lookups
from rules.basics.errors import InputError
from tests.bot.leagues.cup import Cup, running
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAN, DAY, EVE, GUILD, ORG, THREAD, refusal, script, shown


def test_a_round_robin_from_the_draw_to_its_champion():
    cup = running(3)
    assert cup.standings == script("""
        (silent, panel, LeagueTablePicture Cup · round 1 of 3) ### Cup (league 9)
        **Round 1 of 3**
        - @bob v @cat in #thread
        - @ann has a bye
        -# It moves on by itself when these battles are over.
    """)
    assert cup.due_in is None
    report = cup.report(CAT)
    assert "@cat beat @bob" in cup.look(standings_post.standings_for, ORG, reports=[report])
    assert cup.change(reports=[report]).counted == [1]
    cup.tend()
    assert cup.result(ANN, won=False, scores=(5, 5)) == script("""
        cat (silent): **Cup**, round 2: you drew with @ann. `/league standings` shows how things stand.
        ann (silent): **Cup**, round 2: you drew with @cat. `/league standings` shows how things stand.
        cat: **Cup**, round 3: you have a bye, and sit it out.
    """)
    assert cup.standings == script("""
        (silent, panel, LeagueTablePicture Cup · round 3 of 3) ### Cup (league 9)
        -# Last round: @cat drew with @ann (battle score 5 to 5)
        -# Last round: @bob has a bye
        **Round 3 of 3**
        - @ann v @bob in #thread
        - @cat has a bye
        -# It moves on by itself when these battles are over.
        [History](history:9)
    """)
    assert cup.result(BOB) == script("""
        ann (silent): **Cup**, round 3: you lost to @bob. `/league standings` shows how things stand.
        bob (silent): **Cup**, round 3: you beat @ann. `/league standings` shows how things stand.
        channel (pings cat): **Cup** (league 9) is over. @cat is the champion!
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
        ann, bob, cat: **Cup** (league 9) is over. @cat is the champion!
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
    """)
    assert cup.standings == script("""
        (silent, panel, LeagueTablePicture Cup · the end) ### Cup (league 9)
        **@cat is the champion!**
        -# Last round: @cat drew with @ann (battle score 5 to 5)
        -# Last round: @bob has a bye
        **Round 3 of 3**
        - @bob beat @ann (battle score 10 to 4)
        - @cat has a bye
        [History](history:9)
    """)
    assert cup.table == [("cat", 1, 1, 0, 4), ("bob", 1, 0, 1, 3), ("ann", 0, 1, 1, 1)]


def test_a_battle_opens_with_its_players_in_their_seats():
    cup = running(3)
    game = cup.game_of(BOB)
    assert shown(game.opening.messages("bob")[0]) == script("""
        (silent) **Cup**, round 1: you are Red, against @cat, in #thread.
        -# Miss 3 deadlines running, and you forfeit the battle.
    """)
    assert "### Brawl (battle 1) Cup, round 1." in game.opening.to("thread lobby")
    assert "channel card" not in game.opening.readers
    assert (game.commit.guild, game.commit.listing[3:], game.commit.neutral_organiser) == (
        GUILD,
        (CHANNEL, THREAD),
        ORG,
    )
    assert (game.watch(lookups.league_of), game.match.seed) == (9, b"test")
    assert (
        game.do(seating.join, ANN, "red")
        == game.do(seating.hand_to_computer, BOB)
        == script("""
        refused: A league battle is played by its two players alone, so no seat can be shared or handed on.
    """)
    )
    assert running(3, organiser=ANN).game_of(BOB).commit.neutral_organiser is None


def test_with_no_thread_a_battle_is_played_by_dm():
    cup = Cup(3)
    cup.tend(lambda change: entering.start(change, ORG, False), thread=None)
    assert set(cup.game_of(BOB).opening.readers) == {"bob", "cat"} and "- @bob v @cat - @ann" in cup.standings


def test_players_cannot_agree_to_keep_the_league_waiting():
    game = running(3).game_of(BOB)
    for action in (organising.extend, organising.extend, organising.pause):
        assert game.do(action, BOB).answer == "Done."
    assert game.do(organising.pause, BOB) == "refused: This battle is already paused."
    assert game.do(organising.extend, BOB) == script("""
        refused: You have none of those left, and the rest of the league is waiting. Only an organiser who is not
            playing can give more time.
    """)


def test_a_battle_reports_back_and_keeps_its_secrets():
    cup = running(3)
    game = cup.game_of(BOB)
    game.ready(BOB, CAT)
    assert shown(game.do(votes.concede, BOB).messages("thread")[-1]) == script("""
        (MapPicture Brawl · The end) **Brawl** (battle 1): **Blue (@cat) wins.**
        Red conceded.

        🟥 Red (@bob) scored **30**
        🟦 Blue (@cat) scored **85**

        -# The fleets, seed and record stay secret until the league ends. Then use `/battle replay`.
        -# Rules: High Resolution with sensors.
        [Replay](replay:1) [Table](table:1:1.adjust)
    """)
    report = game.commit.report
    assert (report.league, report.battle, report.winner, report.absent, report.homecomings) == (9, 1, "blue", (), {})
    assert "@cat beat @bob (battle score" in cup.look(standings_post.standings_for, ORG, reports=[report])
    assert shown(snapshots.replay(game.commit.snapshot, game.journal, None, CAT, league_is_open=True)) == script("""
        (ReplayPicture Brawl · blue's view) **Brawl** (battle 1), as you saw it.
        -# To watch it, save the .html file and open it in a web browser. The .zip is a write-up for a forum.
        -# The fleets, seed and record stay secret until the league ends. Then use `/battle replay`.
    """)
    for side, user in (("red", CAT), (None, ORG)):
        with pytest.raises(InputError) as refused:
            snapshots.replay(game.commit.snapshot, game.journal, side, user, league_is_open=True)
        assert "only its players can replay that battle" in refusal(refused.value)


def test_three_missed_deadlines_forfeit_a_battle():
    game = running(3, scenario="duel").game_of(BOB)
    while game.stage != "over":
        game.send(CAT, "ready")
        said = game.wait(DAY)
    assert "Red forfeited, by missing too many deadlines." in said and "stands in" not in said
    assert (game.commit.report.winner, game.commit.report.absent) == ("blue", ("red",))


def test_two_forfeits_running_drop_a_player_and_a_battle_that_is_played_resets_the_count():
    cup = running(3, rounds=9)
    verdicts = []
    for absent in (True, False, True, True):
        while CAT not in (players := next(iter(cup.battles.values())).values()):
            cup.result(ANN)
        (rival,) = set(players) - {CAT}
        said = cup.result(rival, absent=[CAT] * absent)
        verdicts.append("You are out of **Cup** (league 9), having forfeited 2 battles running." in said.to("cat"))
    assert verdicts == [False, False, False, True]
    assert cup.commit.people == {ANN: True, BOB: True, CAT: False, ORG: True}


def test_no_shows_lose_even_when_both_are():
    cup = running(4)
    assert cup.result(ANN, won=False, absent=[ANN, DAN]) == script("""
        ann (silent): **Cup**, round 1: you and @dan both forfeited. `/league standings` shows how things stand.
        dan (silent): **Cup**, round 1: you and @ann both forfeited. `/league standings` shows how things stand.
    """)
    cup.result(BOB, absent=[CAT])
    assert "Last round: @bob wins: @cat forfeited -# Last round: @ann and @dan both forfeited" in cup.standings
    assert cup.table == [("bob", 1, 0, 0, 3), ("ann", 0, 0, 1, 0), ("cat", 0, 0, 1, 0), ("dan", 0, 0, 1, 0)]


def test_a_drop_out_forfeits_the_battle_under_way_and_all_to_come():
    cup = running(3)
    game = cup.game_of(BOB)
    cup.leave(BOB)
    assert (cup.commit.forfeits, cup.commit.wake_at) == ({1: ["red"]}, 0)
    assert "Red forfeited, by leaving the league." in game.do(votes.forfeit, ["red"])
    assert game.commit.report.withheld
    assert cup.tend(reports=[game.commit.report]) == script("""
        cat (silent): **Cup**, round 1: you beat @bob. `/league standings` shows how things stand.
    """)
    assert not game.do(votes.forfeit, ["red"])
    assert cup.result(CAT).to("ann") == script("""
        (silent) **Cup**, round 2: you lost to @cat. `/league standings` shows how things stand.
        **Cup**, round 3: @bob has left the league, so you win without a battle.
        **Cup** (league 9) is over. @cat is the champion!
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
    """)
    assert cup.table == [("cat", 2, 0, 0, 6), ("ann", 1, 0, 1, 3), ("bob", 0, 0, 2, 0)]
    assert [row.left for row in cup.post.picture.rows] == [False, False, True]


def test_one_who_left_after_winning_keeps_the_win_but_is_no_champion():
    cup = running(3)
    report = cup.report(BOB)
    for user in (ANN, BOB, CAT):
        cup.leave(user)
    assert cup.tend(reports=[report]) == script("""
        channel: **Cup** (league 9) is over. Everyone has left, so there is no champion.
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
    """)
    assert "@bob beat @cat" in cup.standings


def test_byes_that_are_shared_unevenly_count_as_wins():
    cup = Cup(3, rounds=2)
    assert cup.start().to("ann") == "**Cup**, round 1: you have a bye, which counts as a win."
    assert cup.table[0] == ("ann", 1, 0, 0, 3)


def test_scores_split_a_tie_but_secret_ones_only_at_the_end():
    for options, order, note in (({}, "cat", "then"), ({"points": 100}, "ann", "at the end")):
        cup = running(4, **options)
        cup.result(ANN, scores=(50, 45.004))
        cup.result(CAT, scores=(6, 1))
        assert cup.table[0][0] == order
        assert f"Players who are level are split by their battles with each other, and {note} by" in cup.standings
        assert ("(battle score 6 to 1)" in cup.standings) == (not options)


def test_a_battle_that_is_given_up_before_any_shot_shows_no_score():
    cup = running(3)
    cup.result(BOB, withheld=True)
    assert "@bob beat @cat" in cup.standings and "battle score " not in cup.standings


def test_a_knockout_replays_a_draw_once_and_then_goes_by_the_draw():
    cup = Cup(5, format="knockout")
    assert cup.start().to("ann") == "**Cup**, the quarter-finals: you have a bye, and go through."
    assert cup.standings == script("""
        (silent, panel, BracketPicture Cup · the quarter-finals) ### Cup (league 9)
        **The quarter-finals**
        - @ann has a bye
        - @dan v @eve in #thread
        - @bob has a bye
        - @cat has a bye
        -# It moves on by itself when these battles are over.
    """)
    assert cup.post.picture.columns == [[0, None, 3, 4, 1, None, 2, None], [0, None, 1, 2], [None, None], [None]]
    assert cup.battles == {1: {"red": DAN, "blue": EVE}}
    assert "you meet once more, with the sides swapped." in cup.result(EVE, won=False).to("eve")
    assert cup.battles == {2: {"red": EVE, "blue": DAN}}
    assert cup.result(EVE, won=False) == script("""
        eve, dan: **Cup**, the quarter-finals: with no winner, it goes to @dan, who came first in the draw.
    """)
    assert "Last round: @dan goes through against @eve, by their place in the draw" in cup.standings
    assert cup.battles == {3: {"red": DAN, "blue": ANN}, 4: {"red": CAT, "blue": BOB}}
    cup.result(DAN, absent=[ANN])
    cup.result(CAT)
    assert cup.result(CAT).to("channel") == script("""
        (pings cat) **Cup** (league 9) is over. @cat is the champion!
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
    """)
    assert cup.post.picture.columns[1:] == [[0, 3, 1, 2], [3, 2], [2]]
    assert cup.post.picture.names == ["ann", "bob", "cat", "dan", "eve"]


def test_in_a_knockout_nobody_replays_a_no_show_and_one_who_left_never_goes_through():
    cup = running(4, format="knockout")
    assert "it goes to @bob" in cup.result(CAT, won=False, absent=[BOB, CAT])
    report = cup.report(DAN, won=False)
    cup.leave(ANN)
    assert "it goes to @dan, whose opponent has left the league." in cup.tend(reports=[report]).to("dan")
    assert "@dan goes through against @ann, who has left the league" in cup.standings


def test_a_name_that_cannot_be_drawn_is_numbered():
    cup = Cup(2)
    cup.do(entering.join, CAT, "🐈")
    cup.start()
    assert [row[0] for row in cup.table] == ["ann", "bob", "Player 3"]


def test_two_who_have_both_left_both_lose_their_battle():
    cup = running(4)
    reports = [cup.report(ANN), cup.report(BOB)]
    for user in (CAT, ANN):
        cup.leave(user)
    cup.tend(reports=reports)
    assert "both forfeited" in cup.standings and len(cup.battles) == 1
