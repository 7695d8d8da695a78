"""Orders, however they come, and the answers that change nothing."""

import pytest

from bot.display.taps import PagePath
from bot.matches.actions import lateness, order_entry, votes
from bot.matches.messages import listings, lookups, prompts
from bot.matches.model.incoming import HeldOrders, Incoming, Shown
from bot.matches.model.meeting import Listing
from rules.basics.windows import Moment
from rules.orders.picks import Pick
from tests.bot.matches.game import AT_THE_EDGE, CLOSE_QUARTERS, brawl, deploying, gathering, playing
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAY, THREAD, script, shown

PLOT = Moment(1, "plot")


@pytest.fixture(autouse=True)
def _one_token(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "token")


def test_orders_are_said_back_with_what_will_come_of_them():
    game = brawl()
    assert game.send(ANN, "+2") == script("""
        answer (silent, MapPicture Brawl · Turn 1 · moves): Hammer speeds up to 2, leaving 2 thrust for mid-turn.
        If you press Ready: Hammer fires on Anvil (about 10 damage).
        -# Press Ready, or send `ready`, when you are done.
        -# Battle 1 · turn 1 · your move
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [Ready, and skip to next
            turn](turn:1:1.plot)
        [More](picture:1:1.plot) [Key](look:1:key) [Table](table:1:1.plot)
    """)
    assert game.send(ANN, "+2").headings == script("""
        answer (silent): Hammer speeds up to 2, leaving 2 thrust for mid-turn.
    """)
    assert game.send(ANN, "ready") == script("""
        answer (silent): Ready. Orders can still change until the window closes.
        -# Battle 1 · turn 1 · moves
    """)
    assert game.send(ANN, "unready").headings == script("""
        answer (silent): You are not ready; the window waits for you if it has anything for you to decide.
    """)
    assert game.send(ANN, "ready turn").headings == script("""
        answer (silent): Ready for the rest of the turn. You may be asked again if an early order is refused, or a
            ship of yours is lost or crippled.
    """)
    assert game.send(ANN, " ").startswith("refused: That holds no orders, so nothing has changed.")
    assert game.send(CAT, "+1") == script("""
        refused: You are not playing in battle 1. You can watch in its thread, or use /battle join.
    """)


def test_a_refused_order_holds_back_ready_and_a_stray_word_does_not():
    game = brawl()
    assert game.send(ANN, "Hammer +9; ready") == script("""
        answer: **Refused** `Hammer +9`: R29 has thrust 4, and that needs 9. The nearest that works: `R29 +4`
        You are **not ready**, so that you can put that right.
        -# Battle 1 · turn 1 · your move
        [Hammer speeds up to 4, then Ready](use:token:1:1.plot, primary)
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [Ready, and skip to next
            turn](turn:1:1.plot)
        [More](picture:1:1.plot) [Key](look:1:key) [Table](table:1:1.plot)
    """)
    game.ready(ANN)
    assert game.send(ANN, "xyzzy") == script("""
        answer: **Refused** `xyzzy`: "xyzzy" is neither a ship of yours nor an order.
        -# Try an order such as `turn left 1`, `speed up 1` or `close on the enemy`, or ask `what can I do?`
        -# Battle 1 · turn 1 · moves
        [Hammer turns 1 to port](advice:1:1.plot:turn left 1) [Hammer speeds up to 1](advice:1:1.plot:speed up 1)
            [Hammer closes on the nearest enemy](advice:1:1.plot:close on the enemy)
    """)
    assert "not ready" in game.send(ANN, "Hammer +9") and len(game.match.owing) == 2


def test_a_near_miss_is_one_tap_from_what_was_meant():
    game = brawl()
    assert game.send(ANN, "Hamer +1") == script("""
        answer: **Refused** `Hamer +1`: "hamer" is neither a ship of yours nor an order. The nearest that works:
            `R29 +1`
        -# Battle 1 · turn 1 · your move
        [Hammer speeds up to 1](use:token:1:1.plot, primary)
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [Ready, and skip to next
            turn](turn:1:1.plot)
        [More](picture:1:1.plot) [Key](look:1:key) [Table](table:1:1.plot)
    """)
    (held,) = game.commit.held
    game.do(lateness.use_held, held, PLOT)
    assert game.commit.uses_token == "token" and game.orders(ANN).endswith("+1")


def test_undo_goes_back_ten_changes_within_a_window():
    game = brawl()
    assert game.send(ANN, "undo") == "refused: You have changed nothing in this window."
    game.send(ANN, "+1")
    assert game.send(ANN, "Undo!").headings == script("""
        answer (silent, MapPicture Brawl · Turn 1 · moves): Undone. Your orders are now: none.
    """)
    for number in range(11):
        game.send(ANN, f"+{1 + number % 2}")
    for _ in range(10):
        undone = game.send(ANN, "undo")
    assert "speeds up to 1." in undone and "changed nothing" in game.send(ANN, "undo")
    game.send(ANN, "+2")
    game.ready()
    assert "changed nothing" in game.send(ANN, "undo")


def test_five_signals_a_window():
    game = brawl()
    assert game.send(ANN, "say " + "x" * 301) == script("""
        refused: A signal is at most 300 characters. Nothing in that message counted.
    """)
    assert game.send(ANN, "Say: *yield*") == script("""
        answer: Your signal is in the thread.
        thread (silent): Red (@ann) signals: “\\*yield\\*”
    """)
    assert "“a b”" in game.send(ANN, "+1; say a\n/say b") and game.orders(ANN)
    for _ in range(3):
        assert "signals:" in game.send(ANN, "say " + "x" * 300)
    assert game.send(ANN, "say more") == script("""
        refused: That is enough signals for one window. The thread is open for talk.
    """)
    game.ready()
    assert "signals:" in game.send(ANN, "say more")


def test_a_danger_holds_ready_back_once_and_offers_the_way_out():
    game = playing(file_text=AT_THE_EDGE)
    game.send(ANN, "+4")
    assert game.send(ANN, "ready turn") == script("""
        answer (MapPicture Brawl · Turn 1 · moves): **Hammer will leave the table**, and not come back. The enemy
            then scores half of what is left of it. It is safe if it holds its course (`R29 steady`), and steers
            again next turn.
        You are **not ready** yet. Change your orders, or press **Ready anyway**.
        -# Battle 1 · turn 1 · your move
        [Hammer: hold course](advice:1:1.plot:R29 steady)
        [Orders](panel:1:1.plot) [Ready anyway](turn:1:1.plot, danger)
    """)
    assert "Ready." in game.ready(ANN).answer
    game.send(ANN, "-4")
    tapped = game.do(order_entry.tap, ANN, PLOT, PagePath(), Pick("Hammer +3"))
    assert "You are **no longer ready**, since that may lose you a ship." in tapped and len(game.match.owing) == 2


def test_ready_turn_passes_the_rest_of_the_turn_unless_a_ship_is_crippled_and_then_says_so():
    game = brawl(pace="full")
    game.send(ANN, "hold")
    for user in (ANN, BOB):
        game.send(user, "ready turn")
    assert game.stage == Moment(2, "plot")
    game = playing(file_text=CLOSE_QUARTERS.replace("hull = 40", "hull = 15"), pace="full")
    woken = [game.send(user, "ready turn") for user in (ANN, BOB)][-1].to("bob")
    assert game.stage.turn == 1 and [seat.user for seat in game.match.owing] == [BOB]
    assert "**The skip has stopped:** Anvil has lost half its hull." in woken
    assert "skip has stopped" not in game.ready(BOB).to("bob")


def test_one_lost_hull_row_does_not_stop_a_skip_and_a_refused_order_says_that_it_has():
    game = brawl(pace="full")
    game.send(ANN, "fire2: hold; ready turn")
    game.send(BOB, "ready turn")
    assert game.stage == Moment(2, "plot") and game.reader(BOB).view.fleet[0].rows_lost == 1
    game = playing(pace="full")
    game.send(ANN, f"fire1: fire {game.ships(BOB)[0]}; ready turn")
    said = game.send(BOB, "ready turn")
    assert "**The skip has stopped:** an early order was refused." in said.to("ann")


def test_a_suggestion_counts_only_once_it_is_used():
    game = playing()
    said = game.send(ANN, "suggest")
    assert "The computer suggests:" in said and "They count only if you use them." in said and "`" not in said
    assert said.endswith("[Use these orders](use:token:1:1.plot, primary) [Drop them](drop:token)")
    assert said.messages("answer")[0].picture.sheet and not game.orders(ANN)
    game.do(lateness.use_held, game.commit.held[0], PLOT)
    assert game.orders(ANN)


def test_a_tap_redraws_the_panel_and_a_stale_one_does_nothing():
    game = brawl()
    (ship,) = game.ships(ANN)
    tapped = game.do(order_entry.tap, ANN, PLOT, PagePath(ship), Pick(f"{ship} +1"))
    assert tapped.headings == "answer (panel, MapPicture Brawl · Turn 1 · moves): -# Turn 1 · your move"
    assert tapped.messages("answer")[0].picture.focus == ship and game.orders(ANN) == f"{ship} +1"
    assert tapped.answer == game.look(lookups.turn_page, ANN, PLOT, PagePath(ship))
    assert tapped.answer == game.look(lookups.open_panel, ANN, PLOT)
    game.ready()
    stale = game.do(order_entry.tap, ANN, PLOT, PagePath(ship), Pick(f"{ship} +1")).answer
    assert "That did nothing. The battle has moved on since that button; this is the window that is open now." in stale
    assert stale == game.look(lookups.turn_page, ANN, PLOT, PagePath(ship)) and not game.orders(ANN)
    assert "has moved on" in game.look(lookups.open_panel, ANN, PLOT)
    assert game.do(order_entry.press, ANN, PLOT, "ready") == script("""
        answer: That button was for an earlier prompt, so it did nothing. Now: turn 1 · mid-turn.
        [Orders](panel:1:1.adjust, primary) [Ready](ready:1:1.adjust, success)
        [More](picture:1:1.adjust) [Key](look:1:key) [Table](table:1:1.adjust)
    """)
    assert "Ready." in game.do(order_entry.press, ANN, game.stage, "ready")


def test_the_box_replaces_the_sheet_that_it_was_filled_from_and_never_a_newer_one():
    game = brawl()
    game.send(ANN, "+1")
    box = game.look(lookups.sheet_box, ANN)
    assert (box.title, str(box.route), box.label, box.text, box.hint) == (
        "Turn 1 · your move",
        "sheet:1:1.plot:1",
        "Your whole sheet, one order a line",
        "R29 +1",
        "R29 S1+1",
    )
    assert game.do(lateness.give_box, ANN, PLOT, 0, "+2") == script("""
        answer: Your side's orders changed while that box was open, so it is **not applied**. **Brawl** (battle 1)
            is now at: turn 1 · your move.
        If you use them: Hammer speeds up to 2.
        That would replace “Hammer speeds up to 1”.
        [Use them now](use:token:1:1.plot, primary) [Drop them](drop:token)
    """)
    assert game.do(lateness.give_box, ANN, PLOT, 0, " ") == script("""
        refused: That box was out of date, so nothing has changed.
    """)
    game.do(lateness.give_box, ANN, PLOT, 1, "")
    assert not game.orders(ANN)
    game.ready()
    assert "window that has closed" in game.do(lateness.give_box, ANN, PLOT, 2, "+2")
    assert "window that has closed" in game.do(lateness.use_held, game.commit.held[0], PLOT)


@pytest.mark.parametrize(
    ("user", "cut_off", "delay", "seconds"),
    [(ANN, False, 0, 2), (BOB, False, 20, 22), (BOB, True, 0, 90), (ANN, False, None, 90)],
)
def test_a_command_on_the_heels_of_its_prompt_is_held(user, cut_off, delay, seconds):
    game = brawl()
    game.ready(ANN)
    game.wait(DAY) if cut_off else game.ready(BOB)
    seen = None if delay is None else Shown(game.stage, 50, game.now + delay)
    for after, held in ((-1, True), (seconds - 0.5, True), (seconds, False), (1, False), (-1, True)):
        assert ("not applied" in game.do(lateness.give_typed, user, "hold", game.now + after, seen)) == held


def test_a_dm_is_for_the_window_that_its_writer_had_seen():
    game = brawl()
    game.ready()
    seen = Shown(game.stage, 50, game.now + 10)

    def dm(text="hold", after=60, number=60, replied_in=None, shown=seen, overtaken=False):
        incoming = Incoming(number, ANN, text, game.now + after)
        said = game.do(lateness.give_by_dm, incoming, replied_in, shown, overtaken)
        assert game.commit.answers_dm == incoming and said.to("ann") == said.answer
        return said.answer

    assert dm(overtaken=True) == script("""
        That reached me after a later message of yours, so it is **not applied**. **Brawl** (battle 1) is now at:
            turn 1 · mid-turn.
        If you use them: End-of-turn fire: Hammer holds its fire.
        [Use them now](use:token:1:1.adjust, primary) [Drop them](drop:token)
    """)
    for late in ({"replied_in": PLOT}, {"shown": None}, {"number": 40}, {"after": 11.5}, {"shown": Shown(PLOT, 1, 0)}):
        assert "window that has closed" in dm(**late)
    assert dm("status?", shown=None) == game.look(lookups.status, ANN)
    assert dm("/map", shown=None) == dm("picture") == game.look(prompts.picture, ANN)
    assert "There are no objectives" in dm("briefing", shown=None)
    for timely in ({"after": 12}, {"replied_in": game.stage, "after": 1}, {"shown": None}):
        assert "not applied" not in dm(**timely)


def test_deployment_is_one_window_in_which_nothing_is_late():
    game = deploying()
    first = game.stage
    (asked,) = (seat.user for seat in game.match.owing)
    other = ANN + BOB - asked
    assert game.ready(asked).readers == ["answer", "bob"]
    assert "not applied" not in game.do(lateness.give_typed, other, "unready", game.now + 1, None)
    assert "All are placed" in game.do(order_entry.press, other, first, "ready")


def test_more_gives_everything_that_its_reader_knows():
    game = brawl()
    game.send(ANN, "+1")
    assert game.look(prompts.picture, ANN) == script("""
        (MapPicture Brawl · Turn 1 · moves) **Brawl** (battle 1) · turn 1 · your move · due in 24h
        -# Red's picture.
        Identified: 🟦 B27 is the light cruiser Anvil.
        🟦 Blue has identified your Hammer.

        🟥 **Hammer** ▰▰▰▰▰▰▰▰ at rest, thrust 4
        🟦 Anvil ▰▰▰▰▰▰▰▰ 10 mu, ahead
        -# R29 Hammer identified by Blue
        Your orders: Hammer speeds up to 1.
        If you press Ready: Hammer speeds up to 1, then fires on Anvil (about 10 damage).
        [Zoom in](look:1:close) [Whole table](look:1:table) [Roster](look:1:roster) [Key](look:1:key)
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [Type](box:1:1.plot)
            [Suggest](suggest:1:1.plot)
        [Ask me before firing](ask:1:1.plot) [Ready, and skip to next turn](turn:1:1.plot)
    """)
    assert game.look(prompts.picture, CAT) == script("""
        (MapPicture Brawl · Turn 1 · moves) **Brawl** (battle 1) · turn 1 · moves · due in 24h
        -# What spectators see.
        Identified: 🟦 the light cruiser Anvil and 🟥 the light cruiser Hammer.

        🟦 Anvil ▰▰▰▰▰▰▰▰ at 100,105
        🟥 Hammer ▰▰▰▰▰▰▰▰ at 100,95
        [Zoom in](look:1:close) [Whole table](look:1:table) [Roster](look:1:roster) [Key](look:1:key)
    """)
    assert game.look(prompts.show_map, CAT, "key") == "(KeyPicture) The key to the map."
    assert game.look(prompts.show_map, ANN, "roster").splitlines()[0] == script("""
        (RosterPicture Brawl) **Brawl** (battle 1) · turn 1 · your move · due in 24h
    """)
    for user, viewer in ((ANN, "red"), (CAT, "public")):
        picture = prompts.show_map(game.reader(user), "close").picture
        assert (picture.zoom, picture.view.viewer, any(picture.sheet.values())) == ("close", viewer, user == ANN)


def test_a_ship_by_id_name_or_label():
    game = brawl()
    choices = game.look(lookups.ship_choices, ANN, "")
    assert choices == [("R29 Hammer", "R29"), ("B27 Anvil", "B27")]
    assert (
        game.look(lookups.ship_choices, ANN, "", own=True) == game.look(lookups.ship_choices, ANN, "HAM") == choices[:1]
    )
    assert game.look(lookups.ship_choices, ANN, "", own=False) == choices[1:]
    assert game.look(lookups.ship, ANN, None) == game.look(lookups.ship, ANN, choices[0][0])
    own, other = (lookups.ship(game.reader(ANN), name) for name in ("hammer", "anvil"))
    assert (own.picture.title, own.picture.side, own.picture.shots) == (choices[0][1], "red", {})
    assert (other.picture.title, other.picture.side, other.picture.shots) == (choices[1][1], "blue", None)
    assert "Hammer" in own.text and "Anvil" in other.text
    assert game.look(lookups.ship, CAT, None) == "refused: Name a ship: B27 Anvil or R29 Hammer."
    assert game.look(lookups.ship, ANN, "x" * 50) == script("""
        refused: Nothing in your picture is called "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx".
    """)
    hidden = playing()
    assert not lookups.ship(hidden.reader(ANN), hidden.ships(BOB)[0]).picture


def test_the_odds_take_their_two_names_in_either_order():
    game = brawl()
    odds = game.look(lookups.odds, ANN, "hammer", "anvil")
    assert "Hammer" in odds and "Anvil" in odds and odds == game.look(lookups.odds, ANN, "anvil", "hammer")
    assert (
        game.look(lookups.odds, ANN, "hammer", "hammer")
        == game.look(lookups.odds, ANN, "anvil", "anvil")
        == script("""
        refused: Name one ship of yours and one enemy, not two of either.
    """)
    )


def test_the_range_is_measured_between_any_two_things():
    game = brawl()
    contact = game.ships(BOB)[0]
    assert game.look(lookups.range_choices, ANN, "30, 42") == [("30,42", "30,42")]
    ((label, key),) = game.look(lookups.range_choices, ANN, "ANV")
    both = game.look(lookups.measure, ANN, "hammer", label)
    assert key == contact and "10 mu" in both and both == game.look(lookups.measure, ANN, "hammer", None)
    assert both.splitlines()[-1] == "[Where can B27 go?](reach:1:1.plot:B27)"
    alone = game.look(lookups.measure, ANN, "anvil", None)
    assert alone.splitlines()[0] == script("""
        (ReachPicture Reach of B27 · turn 1 · moves) **Hammer to Anvil: 10 mu**, towards 12 o'clock
    """)
    assert "5 mu" in game.look(lookups.measure, ANN, "103,99", None)
    assert game.look(lookups.measure, ANN, "anvil", contact) == script("""
        refused: Those are the same thing. Name two, or leave the second out.
    """)
    assert game.look(lookups.measure, ANN, "x" * 50, None) == script("""
        refused: Nothing in your picture is called "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx". Pick from the list,
            or give a point like 30,42.
    """)
    assert game.look(lookups.measure, CAT, "1,1", None) == script("""
        refused: You have no ship on the table to measure that from. Name a second thing.
    """)
    assert game.look(lookups.reach, ANN, PLOT, "B1000") == script("""
        refused: B1000 is no longer on your map.
    """)
    assert "moved on" not in game.look(lookups.reach, ANN, PLOT, contact)
    game.ready()
    assert "The battle has moved on since that button" in game.look(lookups.reach, ANN, PLOT, contact)
    game.do(votes.propose, ANN, "draw"), game.do(votes.propose, BOB, "draw")
    assert game.look(lookups.reach, ANN, PLOT, contact) == "refused: Battle 1 is over."
    assert "Where can" not in game.look(lookups.measure, ANN, "anvil", None)


def test_lists_of_battles():
    stages = ("lobby", Moment(1, "deploy", "red"), Moment(3, "plot"), "over")
    lobby, placing, fought, over = (
        Listing(n, "A*", stage, CHANNEL, n % 2 and THREAD) for n, stage in enumerate(stages, 1)
    )
    assert listings.battle_list([lobby], [placing], [lobby, placing, fought]) == script("""
        **Yours**
        1: **A\\*** · gathering · <#102>
        **You organise**
        2: **A\\*** · deploying
        **Others in this server**
        3: **A\\*** · turn 3 · <#102>
    """)
    assert (
        listings.battle_list([], [], [])
        == "No battles are open. `/battle new` starts one, and `/battle find` finds a rival."
    )
    assert listings.label(over) == "4: A* (over)"
    assert listings.which_for_command([lobby, fought]) == script("""
        Which battle: 1 (A*) or 3 (A*)? Add the battle option, or use the command in its thread.
    """)
    assert shown(listings.which_for_orders(HeldOrders.of(ANN, "+\x001"), [lobby, placing, fought], [])) == script("""
        Which battle is this for? It is **not applied** yet. Replying to a battle's message saves this step.
        `+1`
        [2: A*](use:token:2:deploy.red, primary) [3: A*](use:token:3:3.plot, primary) [Drop them](drop:token)
    """)
    assert gathering().watch(listings.still_open) == script("""
        (silent) -# Battle 1 is still open. This message keeps Discord from archiving its thread.
    """)
    assert gathering(venue=None).watch(listings.still_open) is None
