"""What a league remembers, who may read it, and how much room it takes."""

from msgspec.structs import replace

from bot.display.text.markup import PANEL_TEXT
from bot.leagues import entering, history, personal_data, rounds
from bot.leagues.stored import read_league, write_league
from bot.leagues.views import MOST_PLAYERS
from bot.matches.model.change import BattleReport
from rules.campaign.aftermath import Homecoming
from rules.campaign.dossier import Sighting
from rules.pieces.setup import MAX_FLEET
from tests.bot.leagues.cup import Cup
from tests.bot.leagues.test_campaigns import campaign_of
from tests.bot.leagues.test_refits import LANCER, TINDER, WREN, damaged
from tests.bot.leagues.test_rulings import replace as hand_over
from tests.bot.transcript import ANN, BOB, CAT, DAN, ORG, script


def after_a_battle():
    """Bob lost two ships, of which Ann had identified one. Spectators saw one destroyed."""
    cup = Cup(2, points=300, allowance=0)
    cup.start()
    homes = {ANN: Homecoming([LANCER], [], [Sighting(WREN, 0)]), BOB: Homecoming([], [TINDER, WREN], [])}
    cup.tend(reports=[replace(cup.report(ANN, homes=homes), seen_lost={"blue": 1})])
    return cup


def test_each_reader_is_told_only_the_losses_that_they_know_until_the_league_is_over():
    cup = after_a_battle()
    assert (
        cup.look(history.show, CAT)
        == cup.look(history.show, ORG)
        == script("""
        (panel) ### Cup · history
        **Round 1**
        - @ann beat @bob

        -# Seen destroyed: 1 ship of @bob's.
    """)
    )
    assert "You lost Tinder and Wren: 81 points." in cup.look(history.show, BOB)
    assert "You lost no ship. You saw them lose Wren. -#" in cup.look(history.show, ANN)
    cup.do(entering.close, ORG, False, "running")
    assert "@bob lost Tinder and Wren." in cup.look(history.show, CAT)
    cup.do(personal_data.forget, BOB)
    assert "Wren" not in str(cup.league.entrant(ANN).tolls) and "Tinder" not in cup.look(history.show, CAT)
    assert "no history" in Cup(2).look(history.show, CAT)


def test_a_round_keeps_the_names_of_those_who_played_it():
    cup = after_a_battle()
    hand_over(cup, BOB, DAN)
    assert "@ann beat @bob" in cup.look(history.show, DAN) and "Tinder" in cup.look(history.show, DAN)
    assert "@org replaced @bob with @dan" in cup.look(history.show, BOB) and "Tinder" not in cup.look(history.show, BOB)


def test_the_largest_campaign_grows_by_under_a_kilobyte_a_battle_and_its_history_fits_a_panel():
    change = campaign_of(MOST_PLAYERS, "round robin", [])
    league, sizes = change.league, []
    league.campaign = None  # so that no time goes on refits
    for place, entrant in enumerate(league.entrants):
        entrant.fleet = [replace(LANCER, name=f"Ship {place}-{number}") for number in range(MAX_FLEET)]
    fleets = {entrant.user: entrant.fleet for entrant in league.entrants}
    for _ in range(4):
        sizes.append(len(write_league(league)))
        for battle, pairing in enumerate(rounds.unopened(league), 1):
            pairing.battle = battle
            red, blue = (fleets[one.user] for one in league.by_side(pairing).values())
            homes = {
                side: Homecoming(own, own[:10], [Sighting(ship, 10 * (at >= 10)) for at, ship in enumerate(other)])
                for side, own, other in (("red", red, blue), ("blue", blue, red))
            }
            report = BattleReport(0, battle, "red", {"red": 1, "blue": 0}, (), homes, seen_lost={"red": 10, "blue": 10})
            rounds.count_result(change, report)
        rounds.move_on(change)
    assert sizes[0] < 50_000 and sizes[3] - sizes[1] < 2 * 1000 * MOST_PLAYERS // 2
    league.entrants[0].fleet = [damaged(LANCER, 3), LANCER]
    assert read_league(write_league(league)) == league
    reader = league.reader(league.entrants[0].user)
    opened, first = history.show(reader), history.show(reader, 0)
    assert "**Round 4**" in opened.text and [button.label for button in first.rows[0]] == ["Later"]
    assert all(len(history.show(reader, page).text) < PANEL_TEXT * 2 // 3 for page in (0, 1, 99))
