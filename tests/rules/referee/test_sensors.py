from bot.display.text.reasons import worded
from rules.features.cloaks.facts import FoundOut
from rules.views.facts import Attack, Departed, Exposed, LookChanged, Threshold
from tests.rules.table import play, ship

LEVEL = {"red": {"score": 0}, "blue": {"score": 0}}


def test_s4_damage_to_an_unidentified_ship_shows_dice_but_no_threshold():
    game = play(
        ship("R1", "fc", "beam-5 F"),
        ship("B1", "ecm", at=(0, 40), damage=3),
        orders={"1.fire1": "R1 fire B1"},
        dice={"beam": 4, "threshold": 12},
    )
    assert game.facts(Attack, "public")[0].damage == 2
    assert game.facts(Threshold, "blue")
    assert not game.facts(Threshold, "red")
    assert [fact.size for fact in game.facts(LookChanged, "red")] == ["light cruiser"]


def test_s5_the_owner_is_told_which_side_and_not_which_ship():
    game = play(ship("R1", "fc"), ship("B1", at=(0, 30)))
    assert game.facts(Exposed, "blue") == [Exposed("B1", ("red",))]
    assert game.sees("blue", "R1") == "signature"


def test_s7_stealth_goes_with_the_hull():
    levels = [play(ship("R1", "stealth-2", damage=damage))["R1"].stealth for damage in (15, 16, 23, 24)]
    assert levels == [2, 1, 1, 0]


def test_s7_a_sweeping_sensor_assists_nothing():
    ships = ship("R1", "fc", "beam-2 all", "superior"), ship("B1", "stealth-2", at=(0, 12))
    assert play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4})["B1"].damage == 2
    assert play(*ships, orders={"1.fire1": "R1 sweep; R1 fire B1"}, dice={"beam": 4})["B1"].damage == 1


def test_s7_one_sensor_assists_one_target():
    game = play(
        ship("R1", "2x fc", "2x beam-2 all", "enhanced"),
        *(ship(key, "stealth-1", at=(x, 11)) for key, x in (("B1", 1), ("B2", -1))),
        orders={"1.fire1": "R1 fire beam1 at B2; R1 fire beam2 at B1"},
        dice={"beam": 4},
    )
    assert (game["B1"].damage, game["B2"].damage) == (1, 2)


def test_s8_launching_a_decoy_adds_a_signature_and_does_not_identify_the_ship():
    game = play(ship("R1", "fc"), ship("B1", "decoy 50", at=(0, 80), velocity=4), orders={"1.plot": "B1 decoy1 S2+2"})
    contacts = list(game.battle.view("red").contacts.values())
    assert [(one.kind, one.size) for one in contacts] == [("signature", "light cruiser")] * 2
    assert sorted(one.velocity for one in contacts) == [4, 6]
    assert game["B1"].stores.shots == {"decoy1": 0}


def test_s8_endurance_buys_acceleration_or_turning_in_sixes():
    decoy = {"id": "B2", "side": "blue", "signature": 30, "at": [0, 99], "velocity": 2}
    orders = {"1.plot": "B2 S7", "2.plot": "B2 +18", "3.plot": "B2 +7"}
    game = play(ship("B1"), decoy=[decoy], options=["decoy_endurance"], orders=orders, refusals=1)
    assert (game["B2"].stores.decoy_cef, game["B2"].velocity) == (1, 20)


def test_d4_stowed_decoys_take_a_fighters_place_and_go_with_their_bay_or_magazine():
    systems = "bay standard", "decoy 20 bay", "sml FP F FS", "magazine 1", "decoy 20 magazine"
    assert play(ship("R1", *systems))["R1a"].fighters == 5
    game = play(ship("R1", *systems, down=["bay1", "magazine1"]), orders={"1.plot": "R1 decoy1; R1 decoy2"}, refusals=2)
    assert game["R1a"].fighters == 0


def test_s9_a_returning_ship_shows_no_trail_and_must_stay_for_a_turn():
    orders = {"1.plot": "B1 cloak 1; B1 S2", "2.plot": "B1 cloak 1", "3.plot": "B1 cloak 1"}
    ships = ship("R1"), ship("B1", "cloak", at=(0, 90), velocity=6)
    assert play(*ships, orders=orders, until="1.repair").battle.view("red").contacts["B1"].trail == ()
    game = play(*ships, orders=orders, refusals=1)
    assert game.sees("red", "B1") is None
    assert [last.id for last in game.battle.view("public").last_known] == ["B1"]


def test_s9_leaving_the_table_under_cloak_is_secret():
    ships = ship("R1", at=(1, 1)), ship("B1", "cloak", at=(9, 2), velocity=8, cloaked=2), ship("B2", at=(30, 30))
    game = play(*ships, table=[40, 40], until="1.plot", sides=LEVEL)
    assert (bool(game.facts(Departed, "blue")), bool(game.facts(Departed, "red"))) == (True, False)


def test_s10_a_find_is_told_to_the_owner_and_leaves_a_last_known_place():
    ships = ship("R1", "fc", "beam-1", "enhanced"), ship("B1", "cloak", at=(0, 9), velocity=2, cloaked=3)
    orders = {"1.fire1": "R1 sweep", "1.fire2": "R1 fire B1"}
    game = play(*ships, orders=orders, dice={"sweep": 6}, sides=LEVEL, refusals=1)
    assert game.facts(FoundOut, "blue") == [FoundOut("B1", "red")]
    assert [last.at for last in game.battle.view("red").last_known] == [(0, 8)]
    assert game.battle.view("public").last_known == ()


def test_s10_a_fire_control_cannot_both_sweep_and_fire():
    game = play(
        ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5)), orders={"1.fire1": "R1 sweep 1; R1 fire B1"}, refusals=1
    )
    assert "no fire control free" in game.refused[0]


def test_g7_a_fast_ship_is_scraped_once_in_a_turn():
    def damage(velocity):
        return play(
            ship("R1", velocity=velocity), cloud=[{"at": [0, 6], "radius": 9}], dice={"beam": 5}, until="1.adjust"
        )["R1"].damage

    assert (damage(12), damage(13)) == (0, 1)


def test_a_hidden_ship_is_refused_as_one_that_does_not_exist():
    game = play(ship("R1", "fc", "beam-1"), ship("B1", "cloak", at=(0, 5)), orders={"1.plot": "B1 cloak 2"})
    for order in ("R1 fire {}", "{} +1", "R1 salvo at {}", "R1 defend against {}"):
        hidden, absent = (game.battle.write("red", order.format(track)).refused[0] for track in ("B1", "B7"))
        assert worded(hidden.reason).replace("b1", "b7").replace("B1", "B7") == worded(absent.reason)


def test_h2_stealth_that_is_down_does_nothing():
    assert play(ship("R1", "stealth-2", down=["stealth1"]))["R1"].stealth == 0
