"""Changing a league's terms while it signs up."""

from msgspec.structs import replace

from bot.leagues import agreeing, entering, missions, setting_up
from bot.matches.model.amendments import PATIENCE
from bot.matches.model.terms import ServerSettings
from bot.setup.form import Tap
from rules.files.stock import stock_design
from tests.bot.leagues.cup import Cup
from tests.bot.setup.tapping import Panel
from tests.bot.transcript import ANN, BOB, CAT, DAN, ORG


def panel_of(cup):
    return Panel(cup, ORG, setting_up.tap)


def test_format_rounds_and_allowance_are_kept_while_they_do_not_apply():
    cup = Cup(2, rounds=4, allowance=60, points=300)
    panel = panel_of(cup)
    assert "None" not in [one.label for one in panel.menus["Deadline"].options]
    assert "A league needs a deadline" in panel.send("main", "deadline", "none")
    panel.choose("Mission", "Duel")
    assert "Sides" not in panel.press("More") and cup.league.campaign is None
    panel.send("league", "knockout", "True")
    assert list(panel.menus) == ["Format", "Campaign"] and cup.league.planned_rounds is None
    panel.choose("Format", "Round robin")
    panel.send("main", "mission", "pickup")
    panel.send("league", "name", " Winter  cup ")
    league = cup.league
    assert (league.title, league.planned_rounds, league.campaign.allowance) == ("Winter cup", 4, 60)
    assert cup.do(agreeing.finish, ORG).readers == ["answer"]


def test_a_sign_up_that_kept_no_choices_keeps_its_schedule():
    cup = Cup(rounds=4, allowance=60, points=300)
    cup.change(lambda change: setattr(change.league, "terms", replace(change.league.terms, choices=None)))
    panel_of(cup).choose("Deadline", "12 hours")
    assert (cup.league.planned_rounds, cup.league.campaign.allowance, cup.league.terms.points) == (4, 60, 300)


def test_it_starts_only_with_those_who_agreed():
    cup = Cup(3, points=600)
    cup.do(entering.register, ANN, [stock_design("Lantern")] * 2)
    assert cup.do(setting_up.tap, ANN, Tap(ServerSettings(), [])).startswith("refused: Only the organiser")
    panel = panel_of(cup)
    panel.choose("Points", "200")
    assert panel.send("league", "knockout", "True").readers == ["answer"]
    assert cup.do(entering.start, DAN, True).startswith("refused: Its terms are being changed")
    asked = cup.wait(PATIENCE)
    assert sorted(asked.readers) == ["ann", "bob", "cat"] and "- **A knockout" in asked.to("bob")
    assert "These are its terms" in cup.do(entering.join, DAN, "dan")
    assert "changed again" in cup.do(agreeing.agree, BOB, 1)
    cup.do(agreeing.agree, BOB, 2)
    assert "no longer fits" in cup.do(agreeing.agree, ANN, 2) and cup.commit.standings is None
    assert "[Start without them](beginwithout:9:2" in cup.do(entering.start, ORG, False)
    assert "Yet to agree" in cup.do(entering.start, ORG, False, 1) and cup.league.stage == "signing up"
    assert "has started without you" in cup.do(entering.start, ORG, False, 2).to("cat")
    assert {one.user for one in cup.league.entrants} == {ANN, BOB} and CAT not in cup.commit.people
    assert stock_design("Lantern") not in cup.league.entrant(ANN).fleet
    assert cup.do(setting_up.tap, ORG, Tap(ServerSettings(), [])).endswith("its terms are fixed.")


def test_a_rounds_mission_is_a_term_too():
    cup = Cup(2, allowance=60, points=300)
    cup.do(missions.set_mission, ORG, False, 2, "meeting")
    assert "**Missions: Meeting engagement in round 2**" in cup.do(entering.start, ORG, False).to("ann")
    panel = panel_of(cup)
    assert "**Not changed.**" in panel.choose("Mission", "Duel") and cup.league.terms.points == 300
    panel.choose("Points", "800")
    assert cup.league.terms_for_round(2).points == 800


def test_an_organiser_who_plays_is_led_to_the_missions_and_is_not_asked_to_agree_to_their_own_terms():
    cup = Cup(1, allowance=60, points=300)
    panel = panel_of(cup)
    assert "[A mission for each round](missions:9:0)" in panel.choose("Points", "800")
    assert "Campaign: Yes, with 60 points to refit" in panel.press("Format")
    assert "agree" not in cup.do(entering.join, ORG, "org")
    cup.do(missions.set_mission, ORG, False, 2, "meeting")
    assert "Missions: Meeting engagement in round 2" in panel.press("Back")
    assert cup.league.to_agree == [ANN] and "no fleet by then is given a stock one" in cup.standings
    assert "@ann and @org had picked no fleet, and got a stock one" in cup.start()


def test_a_campaign_is_on_the_first_page_and_brings_own_fleets_with_it():
    cup = Cup(2, scenario="duel")
    panel = panel_of(cup)
    assert "**Pick-up battle** replaces Duel at Kestrel" in panel.choose("Campaign", "120 points")
    assert cup.league.campaign.allowance == 120
    assert "no longer a campaign" in panel.choose("Mission", "Duel") and "Campaign: No" in panel.chosen


def test_the_picker_of_missions_names_a_round_once_and_leads_on():
    cup = Cup(2, points=1000)
    picker = cup.do(missions.set_mission, ORG, False, 2, "raid").answer
    assert picker.count("Round 2: Station raid\n") + picker.count("**Round 2: Station raid**") == 1
    assert "[Back](term:league:9:main" in picker and "[Done](termsdone:league:9" in picker
    assert "destroy the enemy station: 335 points" in picker
    assert "Usual mission: 1000-point battle" in cup.do(agreeing.finish, ORG).to("ann")
    assert "**The terms have changed:** Missions: Station raid in round 2." in cup.standings


def test_the_post_does_not_show_who_agreed_with_a_fleet_that_does_not_fit():
    posts = []
    for agreeing_users in ((ANN, BOB), (BOB,)):
        cup = Cup(2, points=600)
        cup.do(entering.register, ANN, [stock_design("Lantern")] * 2)
        panel_of(cup).choose("Points", "200")
        cup.do(agreeing.finish, ORG)
        for user in agreeing_users:
            cup.do(agreeing.agree, user, 1)
        posts.append(cup.standings)
    assert posts[0] == posts[1] and "The terms have changed" in posts[0]
