"""Between the battles of a campaign: the refit, the shop, dossiers, and what a DM is told."""

import pytest

from bot.leagues import dm_answers, entering, personal_data, routes
from bot.leagues.campaign import dossiers, refit_panel, refitting
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.meeting import Listing
from bot.shipyard.library import Library, fingerprint
from rules.basics.errors import InputError
from rules.basics.windows import Moment
from rules.campaign.aftermath import Homecoming
from rules.campaign.dossier import Sighting
from rules.designs.wear import Wear
from rules.files.stock import stock_design
from tests.bot.leagues.cup import Cup, running
from tests.bot.transcript import ANN, BOB, CAT, CHANNEL, DAN, DAY, GUILD, THREAD, refusal, script, shown

WREN, TINDER, SENTINEL, LANCER = map(stock_design, ("Wren", "Tinder", "Sentinel", "Lancer"))
HERE = (9, 2)
DONE = routes.FinishRefit(*HERE)


def damaged(design, boxes):
    return design.with_wear(Wear(damage=boxes))


def refit(ships=(LANCER,), lost=(), seen=(), allowance=50, points=300, rounds=6, **options):
    """Bob has beaten Cat in round 1, and came home with these. Ann had the bye."""
    cup = Cup(3, points=points, allowance=allowance, rounds=rounds, **options)
    for user in (ANN, BOB, CAT):
        cup.do(entering.register, user, [LANCER, LANCER])
    cup.start()
    homes = {BOB: Homecoming(list(ships), list(lost), list(seen)), CAT: Homecoming([LANCER], [], [])}
    cup.notices = cup.result(BOB, homes=homes)
    return cup


def all_done(cup):
    route = routes.FinishRefit(9, cup.league.view.coming_round)
    return [cup.do(refitting.finish, user, route) for user in (ANN, BOB, CAT)][-1]


def test_a_refit_says_what_will_happen_and_happens_when_its_time_is_up():
    cup = refit([damaged(LANCER, 2), WREN], lost=[TINDER], allowance=70)
    assert shown(cup.notices.messages("bob")[-1]) == script("""
        **Cup** · refit for round 2
        You lost Tinder. You have **70** to spend. You have no battle in that round.
        **If you do nothing more:**
        - **Lancer** is fully repaired, for 4.
        - Wren came home undamaged.
        - What is left buys, new: Tinder, for 54.
        - 12 is saved for your next refit.
        -# That makes 3 ships, worth 204 of the 300 allowed.
        The round opens in 48h, or once everyone is done.
        [Done](dockdone:9:2, success) [Change it](dock:9, primary)
    """)
    assert "You have **70** to spend. Next you meet @cat." in cup.notices.to("ann")
    assert cup.standings == script("""
        (silent, panel, LeagueTablePicture Cup · round 1 of 6) ### Cup (league 9)
        **Round 1 of 6**
        - @bob beat @cat
        - @ann has a bye

        The fleets are refitting: round 2 opens in 48h, or once all are done.
        -# Waiting for @ann, @bob and @cat.
        [My refit](dock:9, primary) [Join](enter:9)
        [History](history:9) [Missions](missions:9:0)
    """)
    assert cup.do(refitting.finish, ANN, DONE) == script("""
        answer (panel): **Cup** · refit for round 2
        **You are done.**
        - Lancer no. 1 and Lancer no. 2 came home undamaged.
        - What is left buys, new: Tinder, for 54.
        - 16 is saved for your next refit.

        -# That makes 3 ships, worth 300 of the 300 allowed.
        The round opens in 48h, or once everyone is done.
        [Change it](dockhome:9:2)
    """)
    assert "Waiting for @bob and @cat." in cup.standings
    assert cup.due_in == 2 * DAY and not cup.wait(2 * DAY - 1)
    said = cup.wait(1)
    assert shown(said.messages("bob")[0]) == script("""
        (silent) **Cup** · refit for round 2
        The time is up, so this stands:
        - **Lancer** is fully repaired, for 4.
        - Wren came home undamaged.
        - What is left buys, new: Tinder, for 54.
        - 12 is saved for your next refit.
        -# That makes 3 ships, worth 204 of the 300 allowed.
    """)
    assert "ann" not in said.readers and "Last round:" in cup.standings
    assert cup.league.entrant(BOB).fleet == [LANCER, WREN, TINDER]


def test_the_round_opens_once_everyone_is_done_and_what_is_left_is_kept():
    cup = refit([LANCER, LANCER], lost=[WREN], allowance=20)
    assert "So is everyone else, and the round opens now." in all_done(cup)
    assert cup.do(refitting.finish, BOB, DONE) == "refused: The refit for round 2 is over."
    assert cup.look(refit_panel.overview, BOB) == script("""
        refused: You have no refit now. If you play in the next round, you get one when this round is over.
    """)
    game = cup.game_of(ANN)
    assert len(game.ships(ANN)) == 2 and game.match.league.campaign
    said = cup.result(ANN, homes={ANN: Homecoming([LANCER] * 2, [], [])}).to("bob")
    assert "You have **40** to spend. Next you meet @ann." in said and "You lost" not in said


def test_an_old_panel_changes_no_later_refit():
    cup = refit()
    answers = {
        cup.look(refit_panel.overview, BOB, routes.ShowRefit(9, 1)),
        cup.look(refit_panel.ship_page, BOB, routes.ShowShip(9, 1, 0), "0"),
        cup.look(refit_panel.shopper, BOB, routes.ShowShop(9, 1)),
        cup.do(refitting.set_care, BOB, routes.SetCare(9, 1, 0, "none")),
        cup.do(refitting.set_saving, BOB, routes.SetSaving(9, 1, True)),
        cup.do(refitting.buy, BOB, routes.BuyShip(9, 1), WREN),
        cup.do(refitting.cancel_purchase, BOB, routes.CancelPurchase(9, 1, 0), "mark"),
    }
    assert answers == {"refused: The refit for round 1 is over."}


def test_a_shattered_fleet_gets_relief_up_to_half_the_limit():
    cup = refit([WREN], lost=[LANCER, LANCER], allowance=30)
    assert "You lost 2 x Lancer. You have **123** to spend, with 93 of relief for your losses." in cup.notices.to("bob")
    assert "relief" not in cup.notices.to("cat")


def test_an_outage_costs_no_time_to_refit():
    cup = refit()
    cup.now += 3 * DAY
    cup.change(down_since=cup.now - 2 * DAY)
    assert cup.due_in == DAY


def test_a_ship_is_put_first_left_or_scrapped():
    cup = refit([damaged(LANCER, 2), damaged(LANCER, 2), WREN], lost=[WREN], allowance=6)
    assert cup.look(refit_panel.overview, BOB) == script("""
        (panel) **Cup** · refit for round 2
        You lost Wren. You have **6** to spend. You have no battle in that round.
        **If you do nothing more:**
        - **Lancer no. 1** is fully repaired, for 4.
        - **Lancer no. 2** is partly repaired, for 2, and sails with hull 19 of 20.
        - Your other Wren came home undamaged.

        -# That makes 3 ships, worth 273 of the 300 allowed.
        The round opens in 48h, or once everyone is done.
        [Repair or scrap a ship](dockship:9:2:0) Lancer no. 1: hull 18 of 20 | Lancer no. 2: hull 18 of 20 | Your
            other Wren: as new
        [Buy a ship](dockshop:9:2)
        [Done](dockdone:9:2, success)
    """)
    page = routes.ShowShip(*HERE, 0)
    assert cup.look(refit_panel.ship_page, BOB, page, "1") == script("""
        (panel) **Lancer no. 2**: hull 18 of 20
        To make it as new costs 4 of your 6.
        -# Among the rest, every ship's weapons are mended before any ship's hull.
        If you do nothing more, it is partly repaired, for 2, and sails with hull 19 of 20.
        -# Scrapping pays nothing, but makes room under the points limit.
        [Repair with the rest](dockcare:9:2:1:usual, primary) [Repair it first](dockcare:9:2:1:first)
        [Systems and reloads only](dockcare:9:2:1:arms) [Leave as it is](dockcare:9:2:1:none)
        [Scrap](dockcare:9:2:1:scrap) [Back](dockhome:9:2)
    """)
    assert "**Lancer no. 2** is fully repaired" in cup.do(refitting.set_care, BOB, routes.SetCare(*HERE, 1, "first"))
    assert "**Lancer no. 1** sails with" in cup.do(refitting.set_care, BOB, routes.SetCare(*HERE, 0, "none"))
    assert "You scrap Wren." in cup.do(refitting.set_care, BOB, routes.SetCare(*HERE, 2, "scrap"))
    assert cup.look(refit_panel.ship_page, BOB, page, "2") == script("""
        (panel) **Your other Wren**: as new
        If you do nothing more, it is scrapped.
        -# Scrapping pays nothing, but makes room under the points limit.
        [Keep](dockcare:9:2:2:usual) [Scrap](dockcare:9:2:2:scrap, primary)
        [Back](dockhome:9:2)
    """)
    refused = {cup.look(refit_panel.ship_page, BOB, page, value) for value in ("3", "x")}
    assert refused == {cup.do(refitting.set_care, BOB, routes.SetCare(*HERE, -1, "scrap"))}
    assert refused.pop() == "refused: You have no such ship. /league refit shows your fleet."


def test_the_damage_of_a_large_fleet_is_summed_up():
    five, six = (refit([damaged(SENTINEL, 1)] * ships, allowance=11, points=600).notices.to("bob") for ships in (5, 6))
    assert five.count("is fully repaired") == 5 and "more get" not in five
    assert six.count("is fully repaired") == 4 and "2 more get 2 of repairs, which leaves 1 of them damaged." in six
    many = refit([damaged(WREN, 1)] * 26, allowance=52, points=720).look(refit_panel.overview, BOB)
    assert "leaves none of them damaged" in many and "[Repair or scrap a ship (continued)](dockship:9:2:1)" in many


def test_ships_are_bought_taken_back_or_saved_up_for():
    cup = refit([LANCER], lost=[TINDER], allowance=100)
    assert "[Save up, buy nothing](docksave:9:2:True)" in cup.look(refit_panel.overview, BOB)
    saving = cup.do(refitting.set_saving, BOB, routes.SetSaving(*HERE, True))
    assert "100 is saved" in saving and "[Buy replacements](docksave:9:2:False)" in saving
    cup.do(refitting.finish, BOB, DONE)
    for design in (WREN, WREN):
        bought = cup.do(refitting.buy, BOB, routes.BuyShip(*HERE), design)
    assert bought == script("""
        answer (panel): **Cup** · refit for round 2
        You lost Tinder. You have **100** to spend. You have no battle in that round.
        **You are done**, and can still change this:
        - Lancer came home undamaged.
        - You buy 2 x Wren, for 54.
        - 46 is saved for your next refit.

        -# That makes 3 ships, worth 177 of the 300 allowed.
        The round opens in 48h, or once everyone is done.
        [Repair or scrap a ship](dockship:9:2:0) Lancer: as new
        [Cancel a purchase](dockreturn:9:2:0) Wren
        [Buy a ship](dockshop:9:2) [Buy replacements](docksave:9:2:False)
    """)
    cancel = routes.CancelPurchase(*HERE, 0)
    assert "You buy 2 x Wren" in cup.do(refitting.cancel_purchase, BOB, cancel, fingerprint(TINDER))
    assert "You buy Wren, for 27." in cup.do(refitting.cancel_purchase, BOB, cancel, fingerprint(WREN))


def test_the_shop_offers_what_can_be_paid_for_and_fits():
    cup = refit([damaged(LANCER, 1)], lost=[TINDER], allowance=100)
    cup.do(refitting.buy, BOB, routes.BuyShip(*HERE), WREN)
    shopper = cup.look(refit_panel.shopper, BOB, routes.ShowShop(*HERE))
    assert shopper.guild == GUILD
    front = shown(refit_panel.shop(Library(), shopper, ""))
    assert front.startswith(
        script("""
            (panel) You have **73** to spend, and room for **150** under the limit of 300.
            -# Ships that you buy are paid for before any repair.
            -# Costs more than you have left: Lancer.
            -# Choose a navy, and then a ship.
            [Choose from another navy](dockshop:9:2) This fleet's designs: Its lost ships too | Meridian League
        """)
    )
    assert "[Buy one of its ships](dockbuy:9:2) Tinder · 54: corvette" in front and front.endswith(
        "[Back](dockhome:9:2)"
    )
    assert "Wren · 27" in shown(refit_panel.shop(Library(), shopper, "stock-0"))
    assert refit_panel.shop(Library(), shopper, "stock-0").rows[2][0].options[0].value == fingerprint(WREN)
    assert refit_panel.design_chosen(Library(), shopper, fingerprint(LANCER)) == LANCER
    with pytest.raises(InputError) as refused:
        refit_panel.design_chosen(Library(), shopper, "gone")
    assert refusal(refused.value) == "refused: That design has been changed or deleted. Press Buy a ship again."


@pytest.mark.parametrize(("allowance", "advice"), [(0, ""), (100, " Scrapping a ship makes room.")])
def test_a_shop_with_nothing_to_offer_says_why(allowance, advice):
    shopper = refit([LANCER] * 2, allowance=allowance, points=250).look(refit_panel.shopper, BOB, DONE)
    assert refit_panel.shop(Library(), shopper, "").text.endswith(f"\nYou cannot afford or fit any of these.{advice}")


def test_only_a_campaign_has_refits_and_dossiers():
    cup = running(3)
    assert cup.look(refit_panel.overview, ANN) == script("""
        refused: League 9 is not a campaign: its fleets start each battle as new.
    """)
    assert cup.look(dossiers.show, ANN) == "refused: League 9 is not a campaign, so it keeps no dossiers."
    assert "You are not in league 9." in refit().look(refit_panel.overview, DAN)


def meet_again(cup, seen):
    """Up to the refit before Bob's next battle with Cat, whose ships he then sees as these."""
    while True:
        all_done(cup)
        users = next(iter(cup.battles.values())).values()
        homes = {user: Homecoming([LANCER], [], seen if set(users) == {BOB, CAT} else []) for user in users}
        cup.result(min(users), homes=homes)
        if "Next you meet @cat" in cup.look(refit_panel.overview, BOB):
            return


def test_those_who_meet_again_get_a_dossier():
    cup = refit(seen=[Sighting(LANCER, 7), Sighting(WREN, 0), Sighting(WREN, 0), Sighting(TINDER, None)], rounds=9)
    assert cup.look(dossiers.show, BOB) == script("""
        refused: You have no opponent just now. Your dossier opens when you are about to meet one again.
    """)
    assert cup.look(dossiers.show, CAT) == "You have identified none of @ann's ships in **Cup** (league 9)."
    meet_again(cup, [])
    dossier = cup.look(dossiers.show, BOB)
    assert dossier == script("""
        **Cup** · your dossier on @cat
        When you last met, you identified:
        - **Lancer**, destroyer: left with hull 7 of 20
        - 2 x **Wren**, scout: lost
        - **Tinder**, corvette: cloaked at the end
        -# They may have refitted since, and your sensors must still find which track is which.
        [See a design](sighted:9:0) Lancer: destroyer, thrust 4: class-2 beam, pulse torpedo, class-1 beam | Wren:
            scout, thrust 6: class-1 beam | Tinder: corvette, thrust 6: class-1 beam, submunition pack
    """)
    assert "[Dossier](dossier:9)" in cup.look(refit_panel.overview, BOB) and "Dossier" not in cup.look(
        refit_panel.overview, CAT
    )
    assert "Tinder" in cup.look(dossiers.show_design, BOB, fingerprint(TINDER))
    assert cup.look(dossiers.show_design, CAT, fingerprint(TINDER)) == script("""
        refused: That design is no longer in your dossiers. /league dossier shows what is.
    """)
    opened = all_done(cup)
    assert opened.to("bob") == dossier == cup.look(dossiers.show, BOB) and "cat" not in opened.readers
    cup.result(BOB, homes={BOB: Homecoming([LANCER], [], [Sighting(LANCER, hull) for hull in range(1, 10)])})
    meet_again(cup, [])
    dossier = cup.look(dossiers.show, BOB)
    assert "hull 7 of 20 - The menu has the rest. From earlier battles: Wren and Tinder." in dossier


def test_no_dossier_is_kept_after_the_last_round_or_on_a_rival_who_was_erased():
    seen = [Sighting(LANCER, 7)]
    assert not refit(seen=seen, rounds=1).league.entrant(BOB).dossiers
    cup = refit(seen=seen, rounds=4)
    assert cup.league.entrant(BOB).dossiers
    cup.do(personal_data.forget, CAT)
    assert not cup.league.entrant(BOB).dossiers and b"cat" not in cup.commit.snapshot
    gone = cup.league.entrants[2]
    assert (gone.fleet, gone.lost, gone.banked, gone.refit, gone.dossiers) == ([], [], 0, None, {})
    assert "You have no battle in that round." in cup.look(refit_panel.overview, ANN)


def test_a_knockout_replays_a_draw_as_it_began_and_refits_only_those_who_go_on():
    cup = running(3, format="knockout", points=300, allowance=10)
    began = cup.league.entrant(BOB).fleet
    said = cup.result(BOB, won=False, homes={BOB: Homecoming([WREN], began, [Sighting(WREN, 1)])})
    assert cup.league.entrant(BOB).fleet == began and "your dossier on @cat" in said.to("bob")
    said = cup.result(BOB, homes={})
    assert ["refit for the final" in said.to(name) for name in ("ann", "bob", "cat")] == [True, True, False]
    cup.leave(ANN)
    assert "@bob is the champion!" in cup.standings


@pytest.mark.parametrize(
    ("text", "done", "ready", "assent"),
    [
        ("OK, I'm done now, thanks!", True, False, True),
        ("Ready.", True, True, True),
        ("looks good thanks", False, False, True),
        ("done?", False, False, False),
        ("not ready", False, False, False),
    ],
)
def test_the_words_that_accept_a_refit(text, done, ready, assent):
    assert (dm_answers.says_done(text), dm_answers.says_ready(text), dm_answers.assents(text)) == (done, ready, assent)


def test_a_dm_between_battles_is_told_how_each_league_stands():
    cup = refit()
    cup.do(refitting.finish, ANN, DONE)
    done, waited_for = (cup.look(dm_answers.position, user) for user in (ANN, BOB))
    assert [(one.league, one.refit, one.waited_for) for one in (done, waited_for)] == [
        (9, DONE, False),
        (9, DONE, True),
    ]
    assert done.answer.text.splitlines()[0] == "That changed nothing. To alter your refit, press **Change it**."
    assert cup.look(dm_answers.position, DAN) is None
    others = [one.look(dm_answers.position, ANN) for one in (Cup(1), running(3))]
    assert shown(dm_answers.between_battles(others, "Hello.")) == script("""
        Hello.
        **Cup** (league 9) has not started yet. Each of your battles will come by DM.
        **Cup** (league 9) needs nothing from you now. `/league standings` shows how things stand.
    """)
    assert dm_answers.between_battles([*others, done], "Hello.") == done.answer
    assert shown(dm_answers.between_battles([done, waited_for], "Hello.")) == script("""
        That changed nothing. To alter your refit, press **Change it**. To accept it, say `done`.
        **Cup** · refit for round 2
        You have **50** to spend. You have no battle in that round.
        **If you do nothing more:**
        - Lancer came home undamaged.
        - What is left buys, new: Wren, for 27.
        - 23 is saved for your next refit.
        -# That makes 2 ships, worth 150 of the 300 allowed.
        The round opens in 48h, or once everyone is done.
        -# You have a refit in another league too: `/league refit` opens it.
        [Done](dockdone:9:2, success) [Change it](dock:9, primary)
    """)
    cup.leave(ANN)
    assert cup.look(dm_answers.position, ANN) is None


def test_ready_with_a_battle_and_a_refit_asks_which_is_meant():
    waiting = refit().look(dm_answers.position, BOB)
    battles = [
        Listing(n, "Duel", stage, CHANNEL, THREAD) for n, stage in enumerate(["lobby", *[Moment(1, "plot")] * 3])
    ]
    assert shown(dm_answers.which_is_done(HeldOrders("token", BOB, "ready"), battles, [waiting], [])) == script("""
        Which are you done with? **Nothing has changed** yet. Replying to its message saves this step.
        [Ready in battle 1: Duel](use:token:1:1.plot) [Ready in battle 2: Duel](use:token:2:1.plot) [Ready in battle
            3: Duel](use:token:3:1.plot)
        [Refit done: Cup](dockdone:9:2)
    """)
    assert shown(dm_answers.refit_is_over(DONE, playing=False)) == script("""
        The refit for round 2 is over, so that changed nothing.
    """)
    assert shown(dm_answers.refit_is_over(DONE, playing=True)) == script("""
        The refit for round 2 is over, so that changed nothing. To give orders or say `ready` in a battle, reply to
            one of its messages.
    """)


def test_a_league_that_is_over_has_nothing_to_say_to_a_dm():
    cup = running(3, rounds=1)
    cup.result(BOB)
    assert cup.look(dm_answers.position, BOB) is None
