"""Teams, seats that are handed on, organisers, and those whom messages cannot reach."""

from bot.display.message import Destination
from bot.matches.actions import lobby, organising, seating, ship_sharing, undeliverable, votes
from bot.matches.messages import lookups, prompts
from bot.matches.model.meeting import COMPUTER
from tests.bot.matches.game import brawl, deploying, gathering, playing
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAN, DAY, EVE, FAY, ORG, THREAD, script


def test_a_sides_first_player_decides_who_joins_it():
    game = playing(scenario="skirmish")
    assert game.do(seating.join, CAT, "red") == script("""
        answer: Red is taken, so @ann has been asked to let you join as a teammate.
        thread (pings ann): @ann: @cat asks to join Red in battle 1. They would see your picture, and command a
            share of your ships.
        [Let them join](admit:1:3:red:yes, success) [No](admit:1:3:red:no)
        ann (silent): @ann: @cat asks to join Red in battle 1. They would see your picture, and command a share of
            your ships.
        [Let them join](admit:1:3:red:yes, success) [No](admit:1:3:red:no)
    """)
    assert game.do(seating.join, CAT, "red").readers == ["answer"]
    assert game.do(seating.join, CAT, "blue") == script("""
        refused: You have already asked to join a side in this battle.
    """)
    assert game.do(seating.admit, BOB, CAT, "red", True) == "refused: Only red's first player can answer that."
    assert game.do(seating.admit, ANN, CAT, "red", False) == script("""
        answer: They will not join.
        thread (pings cat): @cat: Red is not taking a teammate.
    """)
    assert game.do(seating.admit, ANN, CAT, "red", True) == "refused: That request has already been answered."
    assert "already asked" in game.do(seating.join, CAT, "red")
    admitted = game.add_teammate(DAN)
    assert admitted.headings == script("""
        answer: @dan joins your side.
        thread (silent): @dan now plays Red.
        dan (MapPicture Escort skirmish · Turn 1 · moves): **Escort skirmish** (battle 1) · turn 1 · your move · due
            in 24h
    """)
    assert "You now command Red." in admitted.to("dan")
    assert len(game.ships(ANN)) == len(game.ships(DAN)) == 2
    assert "already been answered" in game.do(seating.admit, ANN, DAN, "red", True)


def test_a_team_has_at_most_six_and_never_the_computer():
    game = gathering(scenario="melee", sides=3)
    game.do(seating.join, ORG, "red")
    for user in (BOB, CAT, DAN, EVE, FAY):
        game.add_teammate(user)
    assert game.do(seating.join, ORG, "red") == "refused: A side has at most 6 players."
    assert game.do(seating.admit, ANN, ORG, "red", True).answer == "They will not join."
    game.do(lobby.add_computer, ANN)
    assert game.do(seating.join, ORG, "blue") == "refused: The computer takes no teammates."


def test_a_side_is_ready_when_all_of_its_players_are():
    game = playing(scenario="skirmish")
    game.add_teammate(CAT)
    game.ready(BOB)
    assert "Ready. Your side still waits for @cat." in game.ready(ANN)
    assert "It is waiting for @cat." in game.look(lookups.status, ANN)
    assert "It is not waiting for your side." in game.look(lookups.status, BOB)
    changed = game.send(CAT, "all +1; nobody +1")
    assert changed.to("ann") == script("""
        (silent) **Escort skirmish** (battle 1) · @cat changed your side's orders:
        Sentinel and Warden speed up to 7, leaving 3 thrust for mid-turn.
    """)
    assert changed.readers == ["answer", "ann"]
    assert game.ready(CAT).to("thread stand-in")


def test_ships_are_handed_to_a_teammate():
    game = playing(scenario="skirmish")
    assert game.do(ship_sharing.hand_over, ANN, "Lancer", None) == "refused: You have no teammate to hand a ship to."
    game.add_teammate(CAT)
    (first, second), theirs = game.ships(ANN), game.ships(CAT)
    assert game.send(ANN, f"give {theirs[0]}") == "refused: You can hand over only ships that you command."
    assert (
        game.send(ANN, f"give {first} to <@{BOB}>")
        == game.send(ANN, f"give {first} to 3")
        == script("""
        refused: Name one of your teammates, with /battle give.
    """)
    )
    assert game.send(ANN, f"Hand over {first} to player 2") == script("""
        answer: @cat now commands Lancer.
        cat: **Escort skirmish** (battle 1) · @ann has handed you Lancer.
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [More](picture:1:1.plot)
            [Key](look:1:key)
        [Table](table:1:1.plot)
    """)
    game.send(ANN, f"give {second} to <@!{CAT}>")
    assert not game.ships(ANN) and [seat.user for seat in game.match.owing] == [BOB, CAT]
    game.send(CAT, f"give {first}")
    assert game.ships(ANN) == [first] and len(game.match.owing) == 3


def test_ships_are_dealt_evenly_to_a_team_that_gathered_in_the_lobby():
    game = gathering(scenario="skirmish")
    game.add_teammate(CAT)
    game.add_teammate(DAN)
    game.do(seating.join, BOB)
    assert [len(game.ships(user)) for user in (ANN, CAT, DAN, BOB)] == [2, 1, 1, 4]


def test_a_teammate_with_no_ship_is_waited_for_while_that_would_count_the_sides_ships():
    hidden, seen = playing(), brawl()
    for game in (hidden, seen):
        assert "You command no ship; a teammate can hand you one." in game.add_teammate(CAT)
    assert [seat.user for seat in hidden.match.owing] == [ANN, BOB, CAT]
    assert [seat.user for seat in seen.match.owing] == [ANN, BOB]


def test_who_leaves_a_team_can_never_sit_on_another_side():
    game = playing(scenario="skirmish")
    assert game.do(seating.leave, ANN) == script("""
        refused: You are your side's only player. Use /battle concede, or /battle replace to hand the seat on.
    """)
    game.add_teammate(CAT)
    assert game.do(seating.hand_to_computer, ANN) == script("""
        refused: Your teammates still play this side. Use /battle leave.
    """)
    assert game.do(seating.offer_seat, CAT, DAN) == script("""
        refused: Your side's first player decides who sees its picture. They can join; you can /battle leave.
    """)
    assert game.do(seating.leave, CAT) == script("""
        answer: You have left battle 1.
        thread (silent): @cat has left Red.
    """)
    assert (game.commit.unseated, game.commit.people[CAT], len(game.ships(ANN))) == ([CAT], False, 4)
    assert game.do(seating.join, CAT, "blue") == script("""
        refused: Someone who has seen one side's picture can never sit on another.
    """)


def test_a_seat_is_handed_on_by_consent_until_the_next_order():
    game = playing(scenario="convoy")
    assert game.do(seating.take_seat, CAT) == "refused: No seat here is abandoned or offered to you."
    assert game.do(seating.take_seat, ANN) == script("""
        refused: To hand your seat on, name a player, or choose computer:True.
    """)
    assert "Already playing blue" in game.do(seating.offer_seat, ANN, BOB)
    assert game.do(seating.offer_seat, ANN, CAT) == script("""
        answer: The seat is yours until @cat accepts. Giving any order withdraws the offer.
        thread (pings cat): @cat: @ann offers you Red's seat in **The Tallow convoy** (battle 1).
        [Take the seat](inherit:1, success)
    """)
    assert game.do(seating.offer_seat, ANN, CAT) == "refused: You have already offered it to them."
    game.send(ANN, "Lantern +1")
    assert "No seat here" in game.do(seating.take_seat, CAT)
    game.do(seating.offer_seat, ANN, CAT)
    assert "No seat here" in game.do(seating.take_seat, CAT, "blue")
    taken = game.do(seating.take_seat, CAT, "red")
    assert taken.headings == script("""
        answer: You play Red in battle 1. `/picture` shows how things stand.
        thread (silent): @cat now plays Red.
        cat (silent, MapPicture The Tallow convoy · Briefing): **The Tallow convoy** (battle 1) · Red's briefing
        cat (MapPicture The Tallow convoy · Turn 1 · moves): **The Tallow convoy** (battle 1) · turn 1 · your move ·
            due in 24h
    """)
    assert "Written so far: " in taken.to("cat") and game.commit.unseated == [ANN]


def test_the_computer_minds_a_seat_for_its_owner_and_agrees_to_no_draw():
    game = playing()
    assert game.do(seating.hand_to_computer, ANN) == script("""
        answer: The computer has your seat. `/battle replace` in the thread takes it back.
        thread, bob (silent): **Duel at Kestrel** (battle 1): the computer now plays Red.
    """)
    assert game.commit.unseated == [ANN]
    assert game.do(seating.hand_to_computer, BOB) == script("""
        refused: Nobody else is playing. Use /battle cancel or /battle concede.
    """)
    assert game.do(votes.propose, BOB, "draw").answer == "Waiting for Red to agree."
    for _ in range(2):
        game.do(votes.propose, BOB, "extend")
    assert game.do(votes.propose, BOB, "extend").answer == "Agreed."
    assert "No seat here" in game.do(seating.take_seat, CAT)
    game.do(seating.take_seat, ANN)
    assert (game.match.seat_of(ANN).side, game.commit.unseated) == ("red", [])


def test_erasure_leaves_no_name_but_a_veterans():
    game = playing(scenario="skirmish", organiser=ORG)
    game.add_teammate(CAT)
    game.do(seating.leave, CAT)
    for user in (DAN, EVE):
        game.do(seating.join, user, "red")
    game.do(seating.admit, ANN, EVE, "red", False)
    game.do(seating.offer_seat, BOB, FAY)
    assert set(game.match.people) == {ANN, BOB, CAT, DAN, EVE, FAY, ORG}
    for user in (CAT, DAN, EVE, FAY, ORG):
        game.do(seating.forget, user)
    assert game.match.people == {ANN: True, BOB: True, CAT: False}
    game.ready()
    game.do(votes.concede, BOB)
    assert [result.user for result in game.commit.results] == [ANN, BOB]
    assert game.match.people == {ANN: True, BOB: True}


def test_an_organiser_invites_people_who_may_say_no():
    game = gathering(ORG, plays=False)
    assert game.opening.answer == script("""
        Battle 1 is open in #thread. You have no seat. `/battle seat` there invites each player, or they can press
            **Join**.
    """)
    assert "-# Organised by @org, who sees only what spectators see." in game.opening
    assert (game.commit.newly_seated, game.commit.neutral_organiser) == ([ORG], ORG)
    assert game.do(organising.seat, ANN, BOB, None) == "refused: Only the organiser can seat people."
    invited = game.do(organising.seat, ORG, ANN, "blue")
    assert invited.answer == "@ann is invited to play Blue, and is seated on accepting."
    assert invited.to("thread") == script("""
        (pings ann) @ann: @org invites you to play Blue in **Duel at Kestrel** (battle 1).
        [Take the seat](join:1:blue, success) [No, thanks](decline:1)
    """)
    assert "already offered" in game.do(organising.seat, ORG, ANN, None)
    assert "**Red**: kept for @ann **Blue**: open" in game.do(organising.seat, ORG, ANN, "red")
    game.do(organising.seat, ORG, BOB, None)
    assert game.do(organising.seat, ORG, CAT, None) == script("""
        refused: Every side is taken or kept for someone. Name a kept side to offer it to this player instead.
    """)
    assert game.do(organising.decline, CAT) == "refused: No seat here is kept for you."
    assert game.do(organising.decline, BOB).headings == script("""
        answer: Blue is open to anyone again.
        thread (pings org): @org: @bob will not play Blue, so the seat is open.
        thread lobby (silent, panel, TablePicture Duel at Kestrel): ### Duel at Kestrel (battle 1)
        channel card (silent): **Duel at Kestrel** (battle 1) is gathering in #thread.
    """)
    assert game.do(organising.seat, ORG, None, "blue") == script("""
        refused: Name a player to seat. Or name only a side that is kept for someone, to open it again.
    """)
    assert game.do(organising.seat, ORG, None, "red").readers == ["answer", "thread lobby", "channel card"]
    game.do(seating.join, CAT)
    assert game.do(organising.seat, ORG, ANN, "red") == script("""
        refused: Red is taken. A teammate asks to join it with /battle join side:red
    """)


def test_in_a_battle_an_organiser_offers_only_an_abandoned_seat():
    game = playing(organiser=ORG, deadline="none")
    assert game.do(organising.seat, ORG, CAT, "blue") == script("""
        refused: Once a battle has begun, you can seat someone only on a side that is abandoned.
    """)
    assert game.send(ORG, "ready") == script("""
        refused: That is for the players. You organise battle 1, and have no seat in it.
    """)
    game.ready(ANN)
    game.wait(14 * DAY)
    assert "only on a side that is abandoned" in game.do(organising.seat, ORG, CAT, "red")
    assert game.do(organising.seat, ORG, CAT, None).to("thread") == script("""
        (pings cat) @cat: @org invites you to play Blue in **Duel at Kestrel** (battle 1).
        [Take the seat](inherit:1, success)
    """)
    assert "already offered" in game.do(organising.seat, ORG, CAT, "blue")
    assert "You play Blue" in game.do(seating.take_seat, CAT)
    assert playing().do(organising.seat, ANN, CAT, None) == script("""
        refused: You have played in this battle, so you have only a player's say in it.
    """)


def test_an_organiser_posts_twenty_times_a_day():
    game = deploying(organiser=ORG, deadline="none")
    assert game.do(organising.say, ORG, "x" * 1001) == script("""
        refused: An organiser's post is at most 1,000 characters. Nothing was posted.
    """)
    assert game.do(organising.say, ORG, "Play *up*") == script("""
        answer: It is in the thread.
        thread: **Duel at Kestrel** (battle 1): the organiser, @org, says: “Play \\*up\\*”
    """)
    for _ in range(19):
        assert game.do(organising.say, ORG, "x" * 1000).answer == "It is in the thread."
    game.wait(DAY - 1)
    assert game.do(organising.say, ORG, "More") == script("""
        refused: An organiser may invite, post, extend or pause 20 times a day in one battle. Try again later.
    """)
    game.wait(1)
    assert "says" in game.do(organising.say, ORG, "More")
    assert "signals" in game.do(organising.say, ANN, "Hello")


def test_an_organiser_steps_down():
    game = gathering(ORG, plays=False)
    game.do(seating.join, ANN)
    assert game.do(organising.leave, ORG).headings == script("""
        answer: You no longer organise battle 1.
        thread lobby (silent, panel, TablePicture Duel at Kestrel): ### Duel at Kestrel (battle 1)
        channel card (silent): **Duel at Kestrel** (battle 1) is gathering in #thread.
        thread (silent): @org no longer organises this battle. @ann takes over.
    """)
    game = playing(organiser=ORG)
    assert game.do(organising.leave, ORG) == script("""
        answer: You no longer organise battle 1.
        thread (silent): @org no longer organises this battle.
    """)
    assert game.match.organiser == COMPUTER and "only player" in game.do(organising.leave, ANN)
    for leave in (organising.leave, seating.forget):
        assert "everyone left" in gathering(ORG, plays=False).do(leave, ORG)


def test_a_player_with_closed_dms_is_pinged_in_the_thread_and_told_their_news_there():
    game, inbox = playing(), Destination("user", ANN)
    assert game.do(undeliverable.note_unreachable, inbox) == script("""
        thread (pings ann): @ann: I cannot DM you, so play with the buttons here; only you see their replies. For
            DMs, allow them from this server and send me any message.
        [My orders](panel:1:1.plot:thread, primary) [Ready](ready:1:1.plot:thread, success) [More](picture:1:1.plot)
            [Key](look:1:key)
        [Table](table:1:1.plot)
    """)
    assert not game.do(undeliverable.note_unreachable, inbox) and not game.watch(undeliverable.readers_instead, inbox)
    said = game.ready()
    assert "ann" not in said.readers and said.messages("thread stand-in")[-1].mentions == (ANN,)
    assert not said.messages("thread stand-in")[-1].silent
    assert game.wait(DAY * 3 / 4).headings == script("""
        bob: **Duel at Kestrel** (battle 1) is waiting for your orders. They are due in 6h.
        thread (pings ann): Waiting for orders from @ann, @bob. They are due in 6h.
    """)
    game.wait(DAY / 4)
    assert "The deadline passed" in game.look(lookups.open_panel, ANN, game.stage)
    assert "The deadline passed" not in game.look(lookups.open_panel, BOB, game.stage)
    assert "The deadline passed" in game.look(lookups.open_panel, BOB, game.stage, in_thread=True)
    assert "The deadline passed" in game.look(prompts.picture, BOB)
    game.do(undeliverable.note_open_dms, ANN)
    assert "ann" in game.ready().readers


def test_without_its_thread_a_battle_goes_on_by_dm():
    game, thread = brawl(organiser=ORG), Destination("channel", THREAD)
    assert not game.do(undeliverable.note_unreachable, Destination("channel", CHANNEL))
    assert not game.watch(undeliverable.is_lost_thread, THREAD)
    assert game.do(undeliverable.note_unreachable, thread) == script("""
        ann, bob: **Brawl** (battle 1): I cannot post in its thread. Reports come here instead; if it is put right,
            use `/battle status` in it.
    """)
    assert game.watch(undeliverable.is_lost_thread, THREAD) and not game.watch(undeliverable.is_lost_thread, CHANNEL)
    assert game.watch(undeliverable.readers_instead, thread) == [Destination("user", ANN), Destination("user", BOB)]
    assert game.do(organising.say, ORG, "Hello") == script("""
        answer: I cannot post in the thread, so it goes by DM.
        ann, bob: **Brawl** (battle 1): the organiser, @org, says: “Hello”
    """)
    assert game.send(ANN, "say hello") == "answer: This battle has no thread to signal in."
    said = game.ready()
    assert said.readers == ["answer", "ann", "bob"] and "[Dice](dice:1:1.plot:1.fire1)" in said.to("ann")
    game.do(undeliverable.note_found_thread)
    assert "thread" in game.ready().readers
    game.do(votes.concede, ANN)
    assert game.do(undeliverable.note_unreachable, thread) == script("""
        ann, bob: **Brawl** (battle 1): I cannot post in its thread. `/battle replay` has the record.
    """)
