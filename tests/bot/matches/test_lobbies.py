"""Before the battle: its terms, its seats and its fleets."""

import pytest

from bot.matches import snapshots
from bot.matches.actions import lobby, order_entry, seating, votes
from bot.matches.messages import briefings, lobby_news, lookups
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.schedule import Schedule
from bot.matches.model.terms import ServerSettings
from bot.matches.options import Request, terms_for
from rules.basics.errors import InputError
from rules.files.stock import stock_design
from tests.bot.matches.game import CLOSE_QUARTERS, Game, deploying, gathering, new_match, playing, terms
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAY, GUILD, HOUR, ORG, THREAD, script

LANCER = stock_design("Lancer")


def test_a_challenge_keeps_a_seat_and_pings_its_guest():
    game = Game.opened(new_match(terms()), side="blue", opponent=BOB)
    assert game.opening == script("""
        answer: Battle 1 is open in #thread.
        thread (pings bob): @bob: @ann challenges you to **Duel at Kestrel** (battle 1). Press **Join** below.
        thread lobby (silent, panel, TablePicture Duel at Kestrel): ### Duel at Kestrel (battle 1)
        One heavy cruiser each, evenly matched. The place to start.

        - High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown
        - Up to 16 turns, on a 94 x 64 map
        - Ships start at speed 6
        - Orders twice a turn
        - 24 hours to answer each time

        **Red**: kept for @bob
        **Blue**: @ann

        Press **Join** to take a seat.
        -# It begins when every seat is taken.
        [Join red](join:1:red, success)
        [Add the computer](computer:1) [Change terms](terms:1)
        channel card (silent): **Duel at Kestrel** (battle 1) is gathering in #thread.
        -# High Resolution with sensors · 24 hours to answer each time · kept for @bob
        [Join](sit:1, success)
    """)
    assert (game.commit.listing, game.commit.guild) == ((1, "Duel at Kestrel", "lobby", CHANNEL, THREAD), GUILD)
    assert (game.commit.people, game.commit.newly_seated) == ({ANN: True, BOB: False}, [ANN])
    assert game.do(seating.join, CAT) == script("""
        refused: No seat is open. To join a team, name its side: /battle join side:red
    """)
    assert game.do(seating.join, CAT, "Red") == "refused: Red is kept for someone else."
    assert game.do(seating.join, CAT, "pink") == "refused: The sides are red and blue."
    assert game.do(seating.join, ANN) == "refused: Already playing blue in this battle; nobody has two seats."


def test_a_battle_begins_when_its_seats_are_full():
    game = gathering()
    begun = game.do(seating.join, BOB)
    assert begun.headings == script("""
        answer: You play Blue in battle 1.
        thread lobby (silent, panel): ### Duel at Kestrel (battle 1)
        thread (silent): ### The battle begins
        thread (silent, MapPicture Duel at Kestrel · Deployment): **Deployment** · 🟥 Red (@ann), 🟦 Blue (@bob)
        channel card (silent, MapPicture Duel at Kestrel · Deployment): **Duel at Kestrel** (battle 1) · deployment
        ann, bob (MapPicture Duel at Kestrel · Deployment): **Duel at Kestrel** (battle 1) · deployment · due in 24h
    """)
    assert "Commitment: " in begun.to("thread") and "Join" not in begun.to("thread lobby")
    assert game.commit.newly_seated == [BOB]
    assert game.do(lobby.add_computer, ANN) == "refused: Battle 1 has already begun."


def test_a_free_for_all_starts_short_when_its_organiser_says():
    game = gathering(scenario="melee", sides=4)
    assert game.opening.to("thread lobby") == script("""
        (silent, panel, TablePicture Free-for-all) ### Free-for-all (battle 1)
        One cruiser each for two to six captains, and one prize. Truces are allowed, and so is breaking them.

        **Objectives**
        - **Each side**, hold the circle at 50,50: 15 a turn
        -# The highest score wins, even with no ship left. Damage scores too, up to each ship's price.

        - High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown
        - Up to 12 turns, on a 100 x 100 map
        - Ships start at speed 6
        - Orders twice a turn
        - 24 hours to answer each time

        **Red**: @ann
        **Blue**: open
        **Green**: open
        **Yellow**: open

        Press **Join** to take a seat.
        -# It begins when every seat is taken, or when the organiser presses **Start**.
        [Join blue](join:1:blue, success) [Join green](join:1:green, success) [Join yellow](join:1:yellow, success)
        [Add the computer](computer:1) [Start](start:1)
        [Change terms](terms:1)
    """)
    assert game.do(lobby.start, ANN) == script("""
        refused: It needs 2 sides, and Blue, Green and Yellow can still be joined.
    """)
    game.do(seating.join, BOB, "green")
    assert game.do(lobby.start, BOB) == "refused: Only the organiser can start the battle."
    assert game.do(lobby.start, ANN).answer == "The battle has begun."
    assert game.match.sides == ["red", "green"]


def test_the_computer_takes_a_seat_that_is_kept_for_nobody_first():
    game = Game.opened(new_match(terms(scenario="melee", sides=4, difficulty="easy")), opponent=BOB)
    assert game.do(lobby.add_computer, BOB) == "refused: Only the organiser can add the computer."
    said = game.do(lobby.add_computer, ANN)
    assert said.answer == "The computer takes Green."
    assert "**Blue**: kept for @bob **Green**: the computer (easy) **Yellow**: open" in said
    game = Game.opened(new_match(terms(scenario="melee", sides=3)), opponent=BOB, computer=True)
    assert [(seat.user, seat.side) for seat in game.match.seats] == [(ANN, "red"), (COMPUTER, "green")]


def test_a_battle_needs_a_person():
    game = gathering(ORG, plays=False, scenario="melee", sides=3)
    for _ in range(2):
        game.do(lobby.add_computer, ORG)
    assert (
        game.do(lobby.add_computer, ORG)
        == game.do(lobby.start, ORG)
        == script("""
        refused: A battle needs at least one person to play it. Seat someone before the computer.
    """)
    )


def test_a_pickup_battle_waits_for_each_sides_fleet():
    game = gathering(points=300, sides=3)
    assert game.opening.answer == "Battle 1 is open in #thread. Press **Pick a fleet** there."
    assert game.do(seating.join, BOB) == script("""
        answer: You play Blue in battle 1. Now press **Pick a fleet**.
        thread lobby (silent, panel, TablePicture 300-point battle): ### 300-point battle (battle 1)
        Bring a fleet. It stays secret until the end.

        - High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown
        - Fleets of up to 300 points
        - Each fighter costs 2 extra
        - No cloaks; decoys never run out of fuel
        - Up to 12 turns, on a 108 x 72 map
        - Ships start at speed 6
        - Orders twice a turn
        - 24 hours to answer each time

        **Red**: @ann · choosing a fleet
        **Blue**: @bob · choosing a fleet
        **Green**: open

        Press **Join** to take a seat.
        Each side presses **Pick a fleet**.
        -# It begins when every side has a player and a fleet, or when the organiser presses **Start**.
        [Join green](join:1:green, success)
        [Pick a fleet](fleets:1, primary) [Add the computer](computer:1)
        [Start](start:1) [Change terms](terms:1)
        channel card (silent): **300-point battle** (battle 1) is gathering in #thread.
        -# High Resolution with sensors · own fleets · 24 hours to answer each time
        [Join](sit:1, success)
    """)
    assert game.do(lobby.choose_fleet, ANN, [LANCER] * 3) == script("""
        refused: That fleet cannot fight here: it costs 369 points: 69 over the limit.
    """)
    assert game.do(lobby.choose_fleet, CAT, [LANCER]) == script("""
        refused: You are not playing in battle 1. You can watch in its thread, or use /battle join.
    """)
    chosen = game.do(lobby.choose_fleet, ANN, [LANCER] * 2)
    assert chosen.answer == "Your fleet for battle 1, 246 of 300 points: Lancer, Lancer."
    assert "@ann · fleet chosen" in chosen and "Lancer" not in chosen.to("thread lobby")
    assert game.do(lobby.start, ANN) == "refused: Blue must first pick a fleet."
    game.add_teammate(CAT)
    assert game.do(lobby.choose_fleet, CAT, [LANCER]) == "refused: Your side's first player picks its fleet."
    game.do(lobby.add_computer, ANN)
    assert game.do(lobby.add_computer, ANN) == "refused: Every side is taken."
    draws = {gathering(points=600).do(lobby.draw_fleet, ANN, attempt).answer for attempt in range(4)}
    assert len(draws) > 1
    game.do(lobby.draw_fleet, BOB, 0)
    assert game.stage.window == "deploy" and len(game.ships(ANN) + game.ships(CAT)) == 2
    assert gathering().do(lobby.choose_fleet, ANN, [LANCER]) == "refused: This scenario brings its own fleets."


def test_a_fleet_leaves_with_the_player_who_picked_it():
    game = gathering(points=300)
    game.do(lobby.choose_fleet, ANN, [LANCER])
    game.add_teammate(CAT)
    assert "@cat · choosing a fleet" in game.do(seating.leave, ANN)
    assert game.match.organiser == CAT


@pytest.mark.parametrize(
    ("close", "answer", "reason"),
    [
        (lambda game: game.do(votes.propose, ANN, "cancel"), "Cancelled.", "the organiser cancelled it"),
        (lambda game: game.do(seating.leave, ANN), "You have left battle 1.", "everyone left"),
        (lambda game: game.do(votes.close_by_manager, ORG, GUILD), "Battle 1 is closed.", "a server manager closed it"),
        (lambda game: game.wait(7 * DAY), "Battle 1 is closed.", "nobody started it for 7 days"),
    ],
)
def test_a_lobby_that_closes_says_why_in_place(close, answer, reason):
    game = gathering()
    said, notice = close(game), f"**Duel at Kestrel** (battle 1) is closed: {reason}."
    assert said.answer == answer
    assert (said.to("thread lobby"), said.to("channel card")) == (f"(silent, panel) {notice}", f"(silent) {notice}")
    assert (game.stage, game.due_in, game.commit.listing.open) == ("over", None, False)
    assert game.do(seating.join, BOB) == game.do(lobby.start, ANN) == "refused: Battle 1 is over."
    assert "It was closed before it began." in game.look(lookups.status, BOB)
    assert game.look(lookups.ship, BOB, None) == "refused: Battle 1 was closed before it began."


def test_a_lobby_is_idle_from_its_last_change():
    game = gathering(scenario="melee")
    game.wait(6 * DAY)
    game.do(seating.join, BOB)
    assert not game.wait(7 * DAY - 1)
    assert game.do(votes.propose, BOB, "cancel") == script("""
        refused: Only the organiser can cancel a battle that has not begun.
    """)
    assert game.do(order_entry.give, ANN, "ready") == "refused: Battle 1 has not begun yet."
    assert game.look(lookups.status, ANN) == script("""
        **Free-for-all** (battle 1)
        -# High Resolution with sensors: ships are tougher and fire twice a turn; far enemies are unknown · Up to 12
            turns, on a 100 x 100 map · Ships start at speed 6 · Orders twice a turn · 24 hours to answer each time
        **Red**: @ann
        **Blue**: @bob
        **Green**: open
        **Yellow**: open
        **Violet**: open
        **White**: open
        It has not begun yet.
        #thread
    """)


def term_lines(chosen):
    """After the rules."""
    return lobby_news.term_lines(chosen.public(chosen.sides))[1:]


def test_the_lobby_lists_every_term():
    options = {"cloaks": True, "decoy_endurance": True, "aces": True, "friendly": True, "movement": "vector"}
    chosen = terms(points=500, table="120 by 80 mu", velocity="Sensors", turns=1, fighter_surcharge=0, **options)
    assert term_lines(chosen) == [
        "Fleets of up to 500 points",
        "Cloaks allowed; decoys run out of fuel",
        "Vector movement",
        "Fighters roll for aces and turkeys",
        "Up to 1 turn, on a 120 x 80 map",
        "A sensor roll sets starting speeds",
        "Orders twice a turn",
        "24 hours to answer each time",
        "Friendly: no rating changes",
    ]
    assert term_lines(terms(scenario="hunt", deadline="8pm London", pace="turn")) == [
        "Cloaks allowed",
        "Up to 14 turns, on a 140 x 100 map",
        "Ships start at speed 6",
        "Orders once a turn",
        "Due at 20:00 Europe/London, with at least 12 hours to answer",
    ]
    assert term_lines(terms(scenario="convoy", deadline="none", turns=3)) == [
        "Decoys run out of fuel",
        "Up to 3 turns, on a 160 x 100 map",
        "Ships start at speed 6",
        "Orders twice a turn",
        "No deadlines",
    ]
    endless = terms(file_text=CLOSE_QUARTERS.replace("turns = 2", ""))
    assert "No turn limit, on a 200 x 200 map" in term_lines(endless)
    assert "A player wrote this scenario and its fleets" in Game.opened(new_match(endless)).opening


def test_a_servers_defaults_hold_unless_the_request_says_otherwise():
    server = ServerSettings(deadline=DAY, schedule=Schedule(20), channel_reports=True, pace="turn")
    for battle in ({}, {"points": 100}):
        usual = terms_for(Request(**battle), server)
        assert (usual.deadline, usual.schedule, usual.channel_reports, usual.pace) == (DAY, Schedule(20), True, "turn")
        own = terms_for(Request(deadline="2h", reports="thread", pace="full", **battle), server)
        assert (own.deadline, own.schedule, own.channel_reports, own.pace) == (2 * HOUR, None, False, "full")
    assert terms(reports="channel").channel_reports
    assert [terms(**one).origin for one in ({}, {"points": 50}, {"file_text": CLOSE_QUARTERS})] == [
        "stock",
        "pickup",
        "uploaded",
    ]
    assert not terms(scenario="vector", movement="cinematic").scenario.setup.field.is_vector


@pytest.mark.parametrize(
    ("table", "size"),
    [("Small", (72, 48)), (None, (108, 72)), ("large", (160, 100)), ("40x1000", (40, 1000)), ("50, 60", (50, 60))],
)
def test_a_table_by_name_or_size(table, size):
    assert terms(points=100, table=table).scenario.setup.field.table == size


@pytest.mark.parametrize(("typed", "top"), [(None, 6), ("0", 0), ("30", 30), ("sensor", None)])
def test_a_starting_velocity(typed, top):
    assert terms(points=100, velocity=typed).scenario.setup.field.start_velocity == top


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"points": 100, "table": "39x50"}, "A table is small, medium, large, or a size such as 120x80, from 40 to"),
        ({"points": 100, "table": "50x1001"}, "A table is"),
        ({"points": 100, "table": "huge"}, "A table is"),
        ({"points": 100, "velocity": "31"}, "A starting velocity is 0 to 30"),
        ({"scenario": "convoy", "table": "small"}, "The objectives of The Tallow convoy are laid out for its own"),
        ({"cloaks": False, "aces": True}, "A scenario sets its own cloaks and aces"),
        ({"decoy_endurance": True, "fighter_surcharge": 0}, "A scenario sets its own fighter_surcharge and decoy_e"),
        ({"sides": 3}, "Duel at Kestrel is for 2 sides"),
        ({"scenario": "melee", "sides": 7}, "The number of sides is a whole number from 2 to 6"),
    ],
)
def test_options_that_are_refused(options, reason):
    with pytest.raises(InputError, match=f"^{reason}"):
        terms(**options)


def test_a_briefing_is_private_and_waits_for_the_start():
    game = gathering(scenario="convoy")
    assert game.look(briefings.briefing, ANN) == script("""
        (TablePicture The Tallow convoy) **The Tallow convoy** (battle 1)
        Red's freighters must cross the table past blue's raiders. One is a warship, and some are not ships at all.
        - **Red**, get Barley and Millet off the east edge: 400 a ship
        - **Blue**, destroy Barley and Millet: 250 a ship
        - **Blue**, hold the circle at 120,50, radius 18: 15 a turn

        -# The highest score wins, even with no ship left. Damage scores too, up to each ship's price. A ship that
            leaves the battle gives the enemy half of what is left of it, unless it gets through by its exit. To
            hold a circle, end a turn with an uncloaked ship in it and no enemy ship there. Decoys do not count. The
            last side on the table is awarded its circles for every turn still to play.
    """)
    begun = game.do(seating.join, BOB)
    assert begun.messages("ann")[0].picture.zoom == "table" and begun.to("ann").startswith(
        game.look(briefings.briefing, ANN)
    )
    assert game.look(briefings.briefing, ANN) == script("""
        (silent, MapPicture The Tallow convoy · Briefing) **The Tallow convoy** (battle 1) · Red's briefing
        > Tallow starves unless the freighters Barley and Millet get through. From afar they look just like Honest
            Trader, which is armed, and like your two decoys. Spread the five out, fly them alike, and let the
            raiders chase the wrong ones. Rumour shows as a heavy cruiser until someone gets close.
        **Your objectives**
        - Get Barley and Millet off the east edge: 400 a ship

        **Against you**
        - **Blue**, destroy Barley and Millet: 250 a ship
        - **Blue**, hold the circle at 120,50, radius 18: 15 a turn

        -# The highest score wins, even with no ship left. Damage scores too, up to each ship's price. A ship that
            leaves the battle gives the enemy half of what is left of it, unless it gets through by its exit. To
            hold a circle, end a turn with an uncloaked ship in it and no enemy ship there. Decoys do not count. The
            last side on the table is awarded its circles for every turn still to play.
    """)
    assert "Tallow starves" not in game.look(briefings.briefing, CAT) + begun.to("bob") + begun.to("thread")
    assert deploying().look(briefings.briefing, ANN) == script("""
        **Duel at Kestrel** (battle 1)
        One heavy cruiser each, evenly matched. The place to start.
        There are no objectives: be the last side standing, or do the most damage by the turn limit.
        -# A ship that leaves the battle gives the enemy half of what is left of it.
    """)


def test_a_rematch_keeps_each_side_for_its_first_player():
    old = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    old.do(seating.hand_to_computer, CAT)
    plan = snapshots.plan_rematch(old.commit.snapshot, BOB)
    assert (plan.side, plan.needs_a_thread, plan.already, plan.venue) == ("blue", True, None, old.match.venue)
    game = Game.opened(new_match(plan.terms, BOB), lobby.open_rematch, leads=plan.leads)
    assert "**Red**: kept for @ann **Blue**: @bob **Green**: the computer" in game.opening
    assert "@ann: @bob challenges you" in game.opening
    old.do(lobby.note_rematch, 2)
    assert snapshots.plan_rematch(old.commit.snapshot, ANN).already == 2
