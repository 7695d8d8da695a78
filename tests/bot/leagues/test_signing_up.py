"""NewBattle a league, joining it, fleets, starting, leaving and closing."""

import pytest

from bot.leagues import entering, news, options, personal_data, rounds, standings_post
from bot.leagues.snapshots import NewBattle
from bot.matches.model.terms import ServerSettings
from rules.basics.errors import InputError
from rules.files.stock import stock_design
from tests.bot.leagues.cup import Cup, running
from tests.bot.matches.game import CLOSE_QUARTERS, terms
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAN, DAY, GUILD, HOUR, ORG, START, THREAD, refusal, script

LANCER = stock_design("Lancer")


def test_the_sign_up_post_is_edited_only_when_it_changes():
    cup = Cup()
    assert cup.opening == script("""
        answer: **Cup** (league 9) is open. To play in it yourself, press **Join**. Press **Start** when all are in.
    """)
    assert cup.standings == script("""
        (silent, panel, TablePicture Brawl) ### Cup (league 9)
        Everyone plays everyone: 3 points for a win, and 1 for a draw. Each battle is Brawl. A player wrote this
            scenario and its fleets, and so knows what every side has.

        - High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown
        - Up to 2 turns, on a 200 x 200 map
        - Ships start at speed 0
        - Orders twice a turn
        - 24 hours to answer each time

        Nobody has joined yet.
        -# It takes 2 to 32 players, and begins when the organiser presses **Start**.
        [Join](enter:9, success) [Start](begin:9)
        [Change terms](entryterms:9)
    """)
    assert (cup.commit.listing, cup.commit.guild) == ((9, "Cup", "signing up", CHANNEL), GUILD)
    assert cup.do(entering.join, ANN, "ann") == script("""
        answer: You are in **Cup** (league 9). Each of your battles will come by DM.
    """)
    assert cup.do(entering.join, ANN, "ann") == "refused: You are already in league 9."
    cup.do(entering.join, BOB, "b" * 40)
    assert "**2 players**: @ann, @bob -#" in cup.standings and len(cup.league.entrant(BOB).name) == 32
    assert cup.commit.people == {ANN: True, BOB: True, ORG: True}
    assert not cup.wait(HOUR) and cup.commit.standings is None


def test_the_post_says_what_kind_of_league_it_is():
    assert "A knockout: win your battle to go on. Each battle is Brawl." in Cup(format="knockout").standings
    cup = Cup(1, rounds=6, allowance=120, points=600, deadline="12h")
    assert cup.standings == script("""
        (silent, panel, TablePicture 600-point battle) ### Cup (league 9)
        6 rounds, against each opponent in turn: 3 points for a win, and 1 for a draw. Each player keeps one secret
            fleet.

        - A campaign: losses and damage last
        - 120 points to refit between rounds
        - 24 hours for each refit
        - High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown
        - Fleets of up to 600 points
        - Each fighter costs 2 extra
        - No cloaks; decoys never run out of fuel
        - Up to 12 turns, on a 108 x 72 map
        - Ships start at speed 6
        - Orders twice a turn
        - 12 hours to answer each time

        **1 player**: @ann (no fleet yet)
        -# It takes 2 to 32 players, and begins when the organiser presses **Start**.
        Anyone who has no fleet by then is given a stock one, and keeps it. **Pick a fleet** first.
        [Join](enter:9, success) [Pick a fleet](entryfleets:9, primary) [Start](begin:9)
        [Change terms](entryterms:9) [Missions](missions:9:0)
    """)
    assert "the fleet that you will start with," in cup.do(entering.join, BOB, "bob")


def test_it_takes_two_to_thirty_two_players():
    cup = Cup(1)
    assert cup.start() == "refused: A league needs at least 2 players, and this one has 1 player."
    for user in range(1000, 1031):
        assert "You are in" in cup.do(entering.join, user, "someone")
    assert cup.do(entering.join, CAT, "cat") == "refused: League 9 is full, with 32 players."


def test_its_organiser_or_a_manager_starts_it_and_then_its_players_are_fixed():
    cup = Cup(3)
    assert cup.do(entering.start, ANN, False) == script("""
        refused: Only its organiser, or someone who manages the server, can start a league.
    """)
    assert cup.do(entering.start, ANN, True) == script("""
        answer: **Cup** (league 9) has started, and runs by itself from here.
        ann: **Cup**, round 1: you have a bye, and sit it out.
    """)
    assert [one.user for one in cup.league.entrants] == [ANN, BOB, CAT]
    assert cup.start() == "refused: League 9 has already started, so its fleets are fixed."
    assert cup.do(entering.join, DAN, "dan") == script("""
        refused: League 9 has already started. Only a round-robin campaign can be joined later.
    """)


def test_each_player_keeps_one_secret_fleet_and_is_given_one_if_need_be():
    cup = Cup(2, points=300)
    assert cup.do(entering.register, CAT, [LANCER]) == "refused: You are not in league 9. Press Join first."
    assert cup.do(entering.join, CAT, "cat") == script("""
        answer: You are in **Cup** (league 9). Each of your battles will come by DM. Now pick the fleet that you
            will use in all of them, or one is picked for you at the start.
        [Pick a fleet](entryfleets:9, primary)
    """)
    assert cup.do(entering.register, ANN, [LANCER] * 3) == script("""
        refused: That fleet cannot fight here: it costs 369 points: 69 over the limit.
    """)
    assert cup.do(entering.register, ANN, [LANCER] * 2) == script("""
        answer: Your fleet for **Cup** (league 9), 246 of 300 points: Lancer, Lancer.
    """)
    assert len({cup.do(entering.register_any, BOB, attempt) for attempt in range(4)}) > 1
    assert "@bob, @ann, @cat (no fleet yet)" in cup.standings and "Lancer" not in cup.standings
    assert cup.look(standings_post.standings_for, ANN).count("Lancer") == 2
    assert cup.look(standings_post.standings_for, CAT) == cup.look(standings_post.standings_for, DAN) == cup.standings
    started = cup.start()
    assert started.to("cat") == script("""
        Your fleet for **Cup** (league 9), 299 of 300 points: Flint, Spark, Flint, Spark, Wren.
        -# You had picked none, so I picked it for you.
    """)
    assert "Your fleet" not in started.to("ann") + started.to("bob")
    assert "fleets are fixed" in cup.do(entering.register, ANN, [LANCER])
    assert Cup(1).do(entering.register, ANN, [LANCER]) == "refused: This scenario brings its own fleets."


def test_leaving_is_confirmed_with_what_it_then_costs():
    cup = Cup(4)
    assert cup.look(news.confirm_leaving, DAN) == script("""
        Leave **Cup** (league 9)?
        [Leave](dropout:9:signing up, danger)
    """)
    assert cup.leave(DAN) == "answer: You have left **Cup** (league 9)."
    assert "Press Join first" in cup.look(news.confirm_leaving, DAN) and DAN not in cup.commit.people
    cup.start()
    assert cup.do(entering.leave, ANN, "signing up") == script("""
        answer: Leave **Cup** (league 9)? You forfeit any battle under way and all those to come, and cannot join
            again.
        [Leave](dropout:9:running, danger)
    """)
    cup.leave(ANN)
    assert cup.leave(ANN) == "refused: You are not in league 9."
    assert cup.commit.people[ANN] is False


def test_closing_lets_battles_finish_and_names_no_champion():
    cup = Cup(3)
    assert cup.look(news.confirm_closing, ANN, False) == script("""
        refused: Only its organiser, or someone who manages the server, can close a league.
    """)
    assert cup.look(news.confirm_closing, ANN, True) == script("""
        Close **Cup** (league 9)? It cannot be undone.
        [Close it](windup:9:signing up, danger)
    """)
    cup.start()
    assert cup.do(entering.close, ANN, True, "running") == script("""
        refused: You entered league 9, so another manager must do that.
    """)
    assert cup.do(entering.close, ORG, False, "signing up") == script("""
        answer: Close **Cup** (league 9)? It cannot be undone. Battles under way are finished, no more begin, and
            there is no champion.
        [Close it](windup:9:running, danger)
    """)
    assert cup.do(entering.close, DAN, True, "running") == script("""
        answer: **Cup** (league 9) will close once its battles under way are over.
    """)
    assert "-# The league was closed, and ends when these battles are over." in cup.standings
    assert cup.result(BOB) == script("""
        bob (silent): **Cup**, round 1: you beat @cat. `/league standings` shows how things stand.
        cat (silent): **Cup**, round 1: you lost to @bob. `/league standings` shows how things stand.
        channel, ann, bob, cat: **Cup** (league 9) is over. It was closed early, with no champion.
        -# Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.
    """)
    assert cup.standings == script("""
        (silent, panel, LeagueTablePicture Cup · the end) ### Cup (league 9)
        **It was closed early, with no champion.**
        **Round 1 of 3**
        - @bob beat @cat (battle score 10 to 4)
        - @ann has a bye
        [History](history:9)
    """)
    assert cup.start() == cup.leave(ANN) == cup.do(entering.join, DAN, "dan") == "refused: League 9 is over."
    assert (standings_post.label(cup.commit.listing), cup.due_in) == ("9: Cup (over)", None)
    assert "will close" in running(3, organiser=ANN).do(entering.close, ANN, False, "running")


def test_a_sign_up_closes_at_once_or_after_thirty_idle_days():
    cup = Cup(1)
    assert standings_post.label(cup.commit.listing) == "9: Cup"
    assert cup.do(entering.close, ORG, False, "signing up") == "answer: **Cup** (league 9) is closed."
    assert cup.standings == script("""
        (silent, panel) ### Cup (league 9)
        It was closed before it began.
    """)
    cup = Cup()
    cup.wait(DAY)
    cup.do(entering.join, ANN, "ann")
    assert cup.due_in == 30 * DAY and not cup.wait(30 * DAY - 1)
    assert cup.wait(1) == script("""
        channel (silent): **Cup** (league 9) is closed: nobody joined or started it for 30 days.
    """)
    assert cup.league.stage == "over"


def test_an_outage_is_no_part_of_those_days():
    cup = Cup()
    cup.now += 40 * DAY
    cup.change(down_since=START + 10 * DAY)
    assert cup.due_in == 20 * DAY
    cup.change(down_since=START)
    assert cup.due_in == 30 * DAY


def test_a_round_waits_for_its_threads_and_its_post_for_the_round():
    cup = Cup(4)
    first, second = cup.change(lambda change: entering.start(change, ORG, False)).fixtures
    assert [tuple(first), tuple(second)] == [
        (0, 101, "1.1 bob v cat · Cup (league 9)", None),
        (1, 101, "1.2 ann v dan · Cup (league 9)", None),
    ]
    assert (cup.commit.wake_at, cup.commit.standings) == (0, None)
    assert cup.change(NewBattle(first, 20, b"test", THREAD)).standings is None
    assert cup.do(rounds.announce_wait) == script("""
        channel (silent): **Cup** (league 9), round 1: Discord is making me wait before I can open more threads,
            which can take a few minutes. Each battle will come by DM, and its clock starts then.
    """)
    assert cup.commit.standings and not cup.do(rounds.announce_wait)
    assert cup.change(NewBattle(second, 21, b"test", THREAD)).opened is None


def test_a_threads_name_is_cut_to_fit_and_keeps_its_numbers():
    cup = Cup()
    for user in (ANN, BOB, CAT):
        cup.do(entering.join, user, "x" * 32)

    def start(change):
        change.league.title = "y" * 50
        entering.start(change, ORG, False)

    name = cup.change(start).fixtures[0].thread_name
    assert len(name) == 100 and name.startswith("1.1 x") and name.endswith("y (league 9)")


def test_erasure_leaves_results_under_no_name():
    cup = running(3, points=100)
    cup.result(BOB)
    assert cup.look(personal_data.disclose, ORG) == {
        "id": 9,
        "title": "Cup",
        "organiser": True,
        "entry": None,
        "rulings": [],
        "offers": [],
    }
    disclosed = cup.look(personal_data.disclose, BOB)
    assert (disclosed["organiser"], disclosed["entry"]["name"]) == (False, "bob")
    for user in (BOB, ORG):
        cup.do(personal_data.forget, user)
    assert cup.commit.people == {ANN: True, CAT: True} and not cup.league.entrants[1].fleet
    assert "Last round: A former player beat @cat" in cup.standings
    assert cup.table[-1] == ("A former player", 1, 0, 0, 3)
    cup.result(ANN)
    cup.do(personal_data.forget, CAT)
    assert cup.commit.standings is None, "an old league's post stays where it is"
    waiting = Cup(2)
    waiting.do(personal_data.forget, ANN)
    assert "**1 player**: @bob" in waiting.standings


def test_a_leagues_battles_have_two_sides_and_an_end():
    melee = options.league_terms(terms(scenario="melee", turns=5)).scenario.setup
    assert ([side.name for side in melee.sides], melee.field.turns) == (["red", "blue"], 5)
    endless = terms(file_text=CLOSE_QUARTERS.replace("turns = 2", ""))
    assert options.league_terms(endless).scenario.setup.field.turns == 12
    assert [options.with_deadline(ServerSettings(deadline=one)).deadline for one in (None, HOUR)] == [DAY, HOUR]
    assert len(options.read_title("x" * 60)) == 50


def test_options_that_make_no_league():
    def why(read, *arguments):
        with pytest.raises(InputError) as refused:
            read(*arguments)
        return refusal(refused.value)

    third = '[[ship]]\nside = "green"\ndesign = "Wren"\nat = [9, 9]\nheading = 1'
    assert why(options.read_title, " ") == "refused: Give the league a name."
    assert why(options.league_terms, terms(deadline="none")) == script("""
        refused: A league needs a deadline, or one absent player would hold everyone up.
    """)
    assert why(options.league_terms, terms(file_text=CLOSE_QUARTERS + third)) == script("""
        refused: Brawl needs 3 sides, and a league's battles have two.
    """)
    assert why(lambda: terms(knockout=True, rounds=3)) == script("""
        refused: A knockout has as many rounds as its players need. Leave out rounds, or play a round robin.
    """)
    assert why(lambda: terms(allowance=0)) == script("""
        refused: A campaign needs a points limit for its fleets. Add the points option, such as points:600.
    """)
