"""Our own fleet, battle and scenario files: what each field gives, and each mistake is told."""

import tomllib

from msgspec.structs import astuple

from bot.display.text.reasons import worded
from rules.files.battle_file import read_battle
from rules.files.document import decode, parse
from rules.files.scenario import doubts, read_scenario
from rules.files.stock import known_designs, stock_design, stock_scenario, whole_designs
from tests.examples import check
from tests.reasons import refused
from tests.rules.files.summary import summary

KITE = 'name = "Kite"\nmass = 50\nhull = 10\nthrust = 2\n'
RED, BLUE = ({"side": side, "design": "Wren"} for side in ("red", "blue"))


def test_a_designs_fields():
    check(
        lambda text: summary("\n".join({line.split()[0]: line for line in (KITE + text).split("\n")}.values())),
        """
        armor = 2 ¶ advanced = true ¶ class = "frigate" ¶ notes = "n" ¶ stealth = "none" ¶ points = 89
            → Kite 50/10/2a armour [2]
        armour = [0, 1, 0] ¶ rows = 4 ¶ called = "Pip" → Kite "Pip" 50/10/2 armour [0, 1]
        mass = 1000 ¶ hull = 3 ¶ thrust = 20 ¶ rows = 3 → Kite 1000/3/20
        mass = 1001 → refused: ship "Kite": mass must be at most 1,000
        mass = 0 → refused: ship "Kite": mass must be at least 1
        thrust = 21 → refused: ship "Kite": thrust must be at most 20
        thrust = -1 → refused: ship "Kite": thrust must be at least 0
        hull = "thick" → refused: ship "Kite": hull must be a whole number, not text
        hull = 1.5 → refused: ship "Kite": hull must be a whole number, not a number with decimals
        armour = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1] → refused: ship "Kite": armour must have at most 10 items
        armour = [1, -1] → refused: ship "Kite": item 2 of armour must be at least 0
        systems = [3] → refused: ship "Kite": item 1 of systems must be text, not a whole number
        thurst = 3 → refused: ship "Kite": the field "thurst" is not understood; did you mean thrust?
        name = " " → refused: ship 1: the ship needs a name, and this one is blank
        navies = [" "] → refused: ship "Kite": the navy needs a name, and this one is blank
        rows = 7 → Kite 50/10/2 [unusable: has 7 hull rows, and a design here has 3, 4, 5 or 6]
        systems = ["bay standard"] ¶ points = 107
            → Kite 50/10/2 bay standard [differs: costs 125 points here, not the 107 stated, as its fighters are
              counted]
        count = 0 → refused: ship "Kite": count must be at least 1
        """,
    )


def test_a_ships_damage():
    fitted = KITE + 'armour = [2]\nsystems = ["fc", "subpack F", "bay standard"]\n'
    living = 'name = "Eel"\nmass = 50\nhull = 10\nthrust = 0\nsystems = ["generator 8", "drivenode"]\n'
    check(
        lambda text: summary(fitted + text).partition("bay standard")[2],
        """
        damage = 19 ¶ armour_lost = 4 ¶ crew_lost = 4
            → damage = 19 armour_lost = [4] crew_lost = 4 counted_under = "high-res"
        down = ["Drive", "bridge"] ¶ wrecked = ["drive", "drive", "FC1"]
            → down = ["bridge", "drive", "drive", "fc1"] wrecked = ["drive", "drive", "fc1"] counted_under = "high-res"
        shots_spent = { subpack1 = 2 } ¶ fighters_lost = { bay1 = 6 }
            → shots_spent = { subpack1 = 2 } fighters_lost = { bay1 = 6 } counted_under = "high-res"
        damage = 20 → refused: ship "Kite": damage of 20 would destroy its 20 hull boxes
        armor_lost = 5 → refused: ship "Kite": armour_lost of 5 is more than the 4 that layer 1 holds
        armour_lost = [1, 1] → refused: ship "Kite": armour_lost lists too many layers: it has no armour layer 2
        crew_lost = 5 → refused: ship "Kite": crew_lost of 5 would leave none of its 5 crew units
        biomass_spent = 1 → refused: ship "Kite": biomass_spent is given, but only a bioship has biomass
        down = ["fc1", "fc1"] → refused: ship "Kite": down lists fc1 too often
        wrecked = ["fc2"] → refused: ship "Kite": wrecked lists fc2, and it has no such system
        shots_spent = { subpack1 = 3 } → refused: ship "Kite": shots_spent of 3 is more than the 2 that subpack1 holds
        fighters_lost = { fc1 = 1 }
            → refused: ship "Kite": fighters_lost lists fc1, and it has no bay with fighters called that
        """,
    )
    check(
        lambda text: summary(living + text).partition("drivenode")[2],
        """
        damage = 2 ¶ biomass_spent = 17 ¶ down = ["generator4"]
            → damage = 2 down = ["generator4"] biomass_spent = 17 counted_under = "high-res"
        damage = 2 ¶ biomass_spent = 18 → refused: ship "Eel": biomass_spent of 18 would use up the 18 hull boxes left
        crew_lost = 1 → refused: ship "Eel": crew_lost is given, but it has no crew
        down = ["drivenode1"] → refused: ship "Eel": under down, a drive node is written drive, once for each hit
        down = ["bridge"] → refused: ship "Eel": down lists bridge, and it has no such system
        """,
    )


def test_a_fleets_fields():
    check(
        summary,
        """
        name = "Guard" ¶ ships = ["2x Wren", { design = "Lancer", name = "Pike", damage = 1 }, { class = "Wren" }]
            → Guard: Wren | Wren | Lancer "Pike" damage = 1 counted_under = "high-res" | Wren
        ship = [{ name = "Wren", count = 2 }] ¶ notes = 1 ¶ description = 1 ¶ author = 1 ¶ faction = 1 ¶ "$schema" = 1
            → Wren | Wren
        ships = ["2x Wren 60 pts"] ¶ points = 99 ¶ motto = "x"
            → Wren [differs: costs 27 points here, not the 30 stated] | Wren [differs: costs 27 points here, not the
              30 stated] [note: the fleet's field "motto" is not understood, and is left out] [note: the ships cost 54
              points here, not the 99 stated]
        [{"name": "A", "ships": ["Wren"]}, {"design": "Tinder"}] → A: Wren Tinder
        ships = ["Wren", "Wran", { name = "Zeppelin" }, 3]
            → Wren [without: ship 2: there is no design called "Wran"; did you mean Wren?] [without: ship "Zeppelin"
              needs its mass, hull and thrust, as there is no design called "Zeppelin"] [without: ship 4 must be a
              table of fields, not a whole number]
        ships = ["Wren"] ¶ hull = 3
            → refused: the field hull stands above the first [[ship]] line, so it belongs to no ship
        ships = ["Wren"] ¶ flagship = { hull = 3 }
            → refused: a ship under "flagship" would be left out; put it under [[ship]]
        ships = ["Wren"] ¶ fighter_surcharge = 21 → refused: fleet: fighter_surcharge must be at most 20
        ships = [] → refused: a file holds 1 to 300 ships, and this one has 0
        """,
    )


def test_designs_that_another_file_may_name():
    designs = whole_designs(KITE + 'called = "Pip"')
    assert [(design.name, design.mass) for design in designs] == [("Kite", 50), ("Pip", 50)]
    with refused("Kite.* rows"):
        whole_designs(KITE + "rows = 2")
    with refused("Zeppelin"):
        whole_designs('ships = ["Wren", "Zeppelin"]')
    first, second = (whole_designs(KITE.replace("Kite", "Wren").replace("50", mass))[0] for mass in ("40", "60"))
    assert known_designs([first, second])["wren"] == first and "lancer" in known_designs([first])
    assert stock_scenario("Duel at KESTREL") == stock_scenario("duel")
    check(
        lambda name: (stock_scenario if name == "war" else stock_design)(name),
        """
        Zeppelin → refused: there is no stock design called "Zeppelin"
        war
            → refused: There is no scenario called "war". There are: duel, skirmish, melee, convoy, hunt, nebula,
              station, carriers, clans, broods, vector, asteroids, bioships, recon, relief, meeting, breakthrough,
              escort, raid, ground.
        """,
    )


def test_text_that_is_neither_toml_nor_json():
    check(
        parse,
        """
        ```toml ¶ A = ‘it’s’ # “ ¶ b = “say “hi” \\t” ¶ c = “““x ¶ y””” ¶ ```
            → {'a': 'it’s', 'b': 'say “hi”', 'c': 'x\\ny'}
        {"A ": " b ", "c": null} → {'a': 'b'}
        ` → refused: the file is empty
        a = "b ¶ c = 1 → refused: not valid TOML: line 1 has a quote that is never closed
        a = "b → refused: not valid TOML: the last line is reached with a quote still open
        a = b → refused: not valid TOML: line 1 has a value that cannot be read; text needs quotes round it
        a = 1 ¶ a = 2
            → refused: not valid TOML: the last line gives a field for the second time; each ship needs its own
              [[ship]] line
        a = [1 → refused: not valid TOML: the last line is in a list that lacks a comma or its closing ]
        a = 1 ¶ words → refused: not valid TOML: the last line is not a field and its value, such as mass = 30
        a = 1 2 → refused: not valid TOML: line 1 goes on after its value; text needs quotes round all of it
        a = 1 ¶ A = 2 → refused: the field a is given twice
        {"a": 1 "b": 2} → refused: not valid JSON: Expecting ',' delimiter (line 1, column 9)
        a.b.c.d.e.f.g.h.i.j.k = 1 → {'a': {'b': {'c': {'d': {'e': {'f': {'g': {'h': {'i': {'j': {'k': 1}}}}}}}}}}}
        a.b.c.d.e.f.g.h.i.j.k.l = 1 → refused: the file is nested more than 12 deep
        """,
    )
    assert decode(b"\xef\xbb\xbfa", 4) == "a" and parse(f"a = {'9' * 100}")
    for pattern, read in (
        ("1 MB", lambda: decode(b"a" * 1_000_001)),
        ("UTF-8", lambda: decode(b"\xff")),
        ("100 digits", lambda: parse(f"a = -1{'0' * 100}")),
    ):
        with refused(pattern):
            read()


def battle(text, **red):
    return read_battle({"ship": [RED | red, BLUE], "table": [100, 80]} | tomllib.loads(text), stock_design)


def test_a_ships_place_in_a_battle_file():
    def placed(text):
        *pieces, _ = battle("", **tomllib.loads(text)).setup.pieces
        one = pieces[0]
        return len(pieces), one.id, one.design.name, one.at, one.heading, one.velocity, one.cloaked, one.arrival

    check(
        placed,
        """
        count = 60 → (60, None, 'Wren', None, 12, 0, 0, None)
        id = "r7" ¶ name = "Pip" ¶ notes = "n" ¶ at = [100, 0] ¶ heading = 1 ¶ velocity = 1000
            → (1, 'R7', 'Pip', (100.0, 0.0), 1, 1000, 0, None)
        design = "Whisper" ¶ cloaked = 2 ¶ at = [1, 1] ¶ arrives = 1 ¶ by = "ftl"
            → (1, None, 'Whisper', (1.0, 1.0), 12, 0, 2, Arrival(turn=1, by_ftl=True))
        at = [1, 1] ¶ arrives = 999 → (1, None, 'Wren', (1.0, 1.0), 12, 0, 0, Arrival(turn=999, by_ftl=False))
        count = 61 → refused: ship 1: count must be at most 60
        id = "seven" → refused: ship "seven": id must be a letter and a number, such as R1
        id = "R1" ¶ count = 2 → refused: the id R1 is given twice
        at = [101, 0] → refused: ship "Wren" is off the table
        heading = 13 → refused: ship 1: heading must be at most 12
        heading = 0 → refused: ship 1: heading must be at least 1
        velocity = 1001 → refused: ship 1: velocity must be at most 1,000
        course = 90 → refused: ship "Wren" has a course, which needs the option vector
        course = 361 → refused: ship 1: course must be at most 360
        cloaked = 1 → refused: ship 1 is cloaked, but has no working cloak
        by = "ftl" → refused: ship 1 arrives by FTL, so give the turn too, as in arrives = 3
        by = "bus" → refused: ship 1: by has a value that cannot be used
        arrives = 2 → refused: ship 1 arrives later, so give the place too, as in at = [10, 40]
        mass = 9 → refused: ship 1 names a design, so it can have no mass of its own
        design = 9 → refused: ship 1: design must be text, not a whole number
        side = "public" → refused: a side cannot be called "public"; use a short word, such as red
        side = "9th" → refused: a side cannot be called "9th"; use a short word, such as red
        side = "blue" → refused: a battle needs ships on 2 to 6 sides, and this one has 1
        colour = "red" → refused: ship 1: the field "colour" is not understood; did you mean course?
        """,
    )


def test_the_rest_of_a_battle_file():
    def read(text):
        file = battle(text)
        field, red = file.setup.field, file.setup.sides[0]
        given = (red.zone, red.score, *field.clouds, *field.asteroids, *field.options, *file.setup.initiative)
        decoys = [f"decoy {piece.design.mass}" for piece in file.setup.pieces if piece.decoy]
        return " ".join(
            map(str, filter(None, [f"until {file.until.turn}.{file.until.window}", *given, *decoys, file.briefings]))
        )

    check(
        read,
        """
        sides.Red = { zone = [9, 8, 1, 2], score = 3, briefing = " Go on " } ¶ initiative = ["Blue", "red"]
            → until 1.deploy (1.0, 2.0, 9.0, 8.0) 3 blue red {'red': 'Go on'}
        cloud = [{ at = [1, 2], radius = 3 }] ¶ asteroid = [{ at = [4, 5], radius = 6 }] ¶ options = ["Aces", "aces"]
            → until 1.deploy Cloud(at=(1.0, 2.0), radius=3.0) Asteroid(at=(4.0, 5.0), radius=6.0) aces
        decoy = [{ side = "red", signature = 30 }] ¶ orders = { "2.plot" = { red = "" }, deploy = {} }
            → until 2.plot decoy 30
        until = "999.Repair" → until 999.repair
        until = "0.plot"
            → refused: "0.plot" is not a window; write deploy, or a turn and one of plot, fire1, adjust, fire2,
              repair, as in 1.plot
        orders = { "1.plot" = { green = "" } } → refused: the orders for 1.plot name green, and there is no such side
        decoy = [{ side = "red" }] → refused: decoy 1 needs a signature, as in signature = 40
        decoy = [{ side = "red", signature = 0 }] → refused: decoy 1: signature must be at least 1
        sides.red.zone = [0, 0, 101, 9] → refused: red's zone runs off the table
        sides.red.zone = [0, 0] → refused: zone in an entry of sides must have exactly 4 items
        sides.red.colour = 1 → refused: the field "colour" in an entry of sides is not understood
        options = ["rain"]
            → refused: option must be aces, cloaks, decoy_endurance, fighter_surcharge, vector, no_sensors or standard,
              not "rain"
        initiative = ["red"] → refused: initiative must list each side once: red, blue
        cloud = [{ at = [1, 2] }] → refused: radius is missing in item 1 of cloud
        cloud = [{ at = [1, 2], radius = 0 }] → refused: radius in item 1 of cloud must be more than 0
        turns = 0 → refused: turns must be at least 1
        tabel = [1, 1] → refused: the field "tabel" is not understood; did you mean table?
        """,
    )
    assert battle('seed = "Abc"').seed == battle('seed = "abc"').seed != battle("").seed == battle("seed = 0").seed


def test_w1_an_objectives_fields():
    check(
        lambda text: astuple(battle(f'objective = [{{ side = "Red", points = 5, {text} }}]').setup.objectives[0])[:8],
        """
        kind = "Exit", ships = "wren", edge = "North", secret = true
            → ('red', 'exit', 5, ('Wren',), 'north', None, 0, True)
        kind = "hold", at = [1, 2], radius = 3 → ('red', 'hold', 5, (), None, (1.0, 2.0), 3.0, False)
        kind = "exit", ships = ["Wren"] → refused: objective 1: exit needs edge, as in edge = "east"
        kind = "exit", ships = ["Wren"], edge = "up"
            → refused: objective 1: edge must be north, east, south or west, not "up"
        kind = "hold", radius = 3 → refused: objective 1: hold needs at, as in at = [50, 40]
        kind = "hold", at = [1, 2] → refused: objective 1: hold needs radius, as in radius = 12
        kind = "hold", at = [1, 81], radius = 3 → refused: objective 1 is off the table
        kind = "identify" → refused: objective 1: identify needs ships, as in ships = ["Drayhorse"]
        kind = "destroy", ships = ["Wren"], radius = 3 → refused: objective 1: destroy takes only ships, not radius
        kind = "destroy", ships = ["Pip"] → refused: objective 1: no enemy of red has a ship called "Pip"; name Wren
        kind = "survive", ships = ["Pip"] → refused: objective 1: red has no ship called "Pip"; name Wren
        kind = "win" → refused: objective 1: kind must be exit, destroy, survive, hold or identify, not "win"
        """,
    )


def test_a_scenarios_faults_and_doubts():
    def read(text):
        placed = (
            'ship = [{ side = "red", design = "Wren", at = [5, 5] }, { side = "blue", design = "Wren", at = [9, 9] }]'
        )
        lines = f"table = [100, 80]\nturns = 5\n{placed}\n{text}".split("\n")
        scenario = read_scenario("\n".join({line.split()[0]: line for line in lines}.values()), stock_design)
        return "; ".join([scenario.name, *map(worded, doubts(scenario.setup))])

    check(
        read,
        """
        name = "Raid" ¶ table = [1000, 1000] → Raid
        table = [1001, 80] → refused: a scenario needs a table of at most 1000 mu each way, such as table = [72, 48]
        name = " " → refused: the scenario needs a name, and this one is blank
        least_sides = 1 → refused: least_sides must be at least 2
        seed = 1 → refused: a scenario may not hold seed: that is for the players and the dice to decide
        dice = {} → refused: a scenario may not hold dice: that is for the players and the dice to decide
        initiative = [] → refused: a scenario may not hold initiative: that is for the players and the dice to decide
        orders = {} → refused: a scenario may not hold orders: that is for the players and the dice to decide
        until = "deploy" → refused: a scenario may not hold until: that is for the players and the dice to decide
        sides.red.score = 1 → refused: a scenario may not fix a sensor score, as this one does for red
        decoy = [{ side = "red", signature = 50, at = [1, 1] }] → Custom scenario
        decoy = [{ side = "red", signature = 51 }] → refused: a decoy's signature must be at most 50
        ship = [{ side = "red", design = "Wren" }, { side = "pink", design = "Wren" }]
            → refused: side must be red, blue, green, yellow, violet or white, not "pink"
        ship = [{ side = "red", design = "Wren" }, { side = "blue", name = "X", mass = 9, hull = 9, thrust = 2 }]
            → refused: ship "X" is illegal: uses 10 mass of 9: 1 over
        ship = [{ side = "red", design = "Wren" }, { side = "blue", design = "Wren", at = [1, 1], arrives = 6 }]
            → Custom scenario; red has no zone, so it may deploy anywhere; Wren arrives in turn 6, after the last
        sides = { red.zone = [0, 0, 9, 9], blue.zone = [8, 8, 20, 20] }
            → Custom scenario; the zones of red and blue overlap
        sides = { red.zone = [0, 0, 9, 9], blue.zone = [9, 0, 20, 9] } → Custom scenario
        sides = { red.zone = [0, 9, 9, 20], blue.zone = [0, 0, 9, 9] } → Custom scenario
        asteroid = [{ at = [5, 5], radius = 1 }] → Custom scenario; Wren starts inside an asteroid
        objective = [{ side = "red", kind = "exit", ships = "Wren", edge = "east", points = 1 }, { side = "red", kind
          = "survive", ships = "Wren", points = 1 }]
            → Custom scenario; blue has no objective, and scores by damage alone; Wren cannot score for both exit and
              survive: a ship that has left is not active
        """,
    )
