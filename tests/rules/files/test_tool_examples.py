"""Other tools' files: each of their systems, and what cannot be brought over. They are written here as TOML."""

import json
import tomllib

from tests.examples import check
from tests.rules.files.summary import summary


def fields(text):
    return tomllib.loads(f"it = {{ {text} }}")["it"]


def brief(document):
    return summary(json.dumps(document)).replace("Tern 90/20/0", "", 1)


def named(text, key):
    """`beam class=2` is a part called beam, with that field."""
    parts = (line.partition(" ") for line in text.split("\n"))
    return [{key: name} | fields(more) for name, _, more in parts]


BUILT = {"name": "Tern", "mass": 90, "hull": {"points": 20}}
MANAGED = {"id": "t", "name": "Tern", "tmf": 90, "hull_boxes": 20}


def test_ftshipbuilders_systems():
    check(
        lambda text: brief(BUILT | {"systems": named(text, "name")}),
        """
        ftl ¶ adfc ¶ mineSweeper ¶ ortillery ¶ pds ¶ scatterGun ¶ shroud ¶ reflex ¶ cloakDevice ¶ cloakField
            → ftl, adfc, minesweeper, ortillery, pds, scattergun, shroud, reflex, 2x cloak
        fireControl id="a" ¶ spinalNova ¶ spinalWave ¶ screen level=2 ¶ screen ¶ mineLayer ¶ mineLayer capacity=3
            → fc, nova, wave, 3x screen, minelayer 2, minelayer 3
        submunition ¶ torpedoPulse leftArc="FP", numArcs=3 ¶ mkp arc="A" ¶ needle class=1
            → subpack F, torpedo FP F FS, mkp A, needle F
        beam class=3, leftArc="AP", numArcs=2 ¶ beam numArcs=6 ¶ kgun class=2 ¶ pbl leftArc="FP", numArcs=3
            → beam-3 AP FP, beam-1, kgun-2 F, plasma-1 FP F FS
        salvoLauncher leftArc="F", numArcs=3, magazine="m" ¶ magazine capacity=3 ¶ magazine modifier="er"
            → sml F FS AS, magazine 3, magazine 2 er
        salvo modifier="none" ¶ salvo modifier="er", leftArc="AS" ¶ missile leftArc="FP", numArcs=3
            → smr FP F FS, smr er AS A AP, missile
        missile leftArc="A", arc="A"
            → missile [differs: launches its missiles dead ahead here, whatever their arcs in the file]
        sensors ¶ sensors advanced=true ¶ ecm ¶ ecm area=true → enhanced, superior, ecm, areaecm
        decoy ¶ decoy type="cruiser" ¶ decoy type="capital" → 2x weasel 90, weasel 140
        bay type="cargo", capacity=5 ¶ bay type="passenger", capacity=13 ¶ bay type="troop", capacity=7
            → cargo 5, cargo 4, cargo 3
        bay type="boat", capacity=3 ¶ bay type="tender", capacity=4 ¶ bay type="cargo", ratio=3
            → cargo 5, tender 6, cargo 6
        pulser ¶ pulser range="undefined" ¶ pulser range="long" ¶ pulser range="medium" ¶ pulser range="short"
            → 2x pulser-M F, pulser-L F, pulser-M F, pulser-C F
        drive thrust=4, advanced=true ¶ ftl transferMass=50 → Tern 90/20/4a ftl, tug 50
        pds class=1, level=1, numArcs=6, range="undefined" ¶ hangar → pds, bay
        drive thrust=4 ¶ drive thrust=2 → Tern 90/20/4 [unusable: has more than one drive]
        ftl advanced=true, transferMass=5 → [unusable: has "advanced tug ftl", which FT2.5 lacks]
        screen area=true → [unusable: has "area screen", which FT2.5 lacks]
        hangar isRack=true → [unusable: has "rack hangar", which FT2.5 lacks]
        needle class=2 → [unusable: has "class-2 needle", which FT2.5 lacks]
        salvo modifier="twostage" → [unusable: has "twostage salvo", which FT2.5 lacks]
        phaser type="heavy", range="long" → [unusable: has "heavy long phaser", which FT2.5 lacks]
        pds colour="red", boosted=true, spare=false
            → pds [unusable: has "colour = red" in its pds, which is not understood] [unusable: has the field
              "boosted" in its pds, which is not understood]
        beam leftArc="up" → refused: ship "Tern", in its beam: arc must be F, FS, AS, A, AP or FP, not "UP"
        beam numArcs=7 → refused: ship "Tern": numarcs in item 1 of systems must be at most 6
        screen level=3 → refused: ship "Tern": level in item 1 of systems must be at most 2
        magazine capacity=0 → refused: ship "Tern": capacity in item 1 of systems must be more than 0
        """,
    )


def test_ftshipbuilders_ships():
    check(
        lambda text: brief(BUILT | fields(text)),
        """
        cpv=9, civilian=true, uuid="u", notes="n", silhouette="s", hashseed="h", layout="l", "$schema"="s" →
        name="", class="Gull", points=130.2 → Gull 90/20/0
        name="", points=200 → Unnamed 90/20/0 [differs: costs 130 points here, not the 200 stated]
        hull={points=20, rows=4, stealth=2, streamlining="partial"}, armour=[[3, 0], [2, 0]]
            → armour [3, 2] stealth-2, streamlining partial
        hull={points=20, rows=2, colour="red"}
            → [unusable: has 2 hull rows, and a design here has 3, 4, 5 or 6]
              [unusable: has "colour = red" in its hull, which is
              not understood]
        orientation="beta", flawed=true, armour=[[1, 2]], gunboatSquadrons=[1], extras=[1], motto="x"
            → armour [3] [unusable: has "beta arcs", which FT2.5 lacks] [unusable: has "flawed design", which FT2.5
              lacks] [unusable: has "regenerative armour", which FT2.5 lacks] [unusable: has "gunboats", which FT2.5
              lacks] [unusable: has "extras", which FT2.5 lacks] [unusable: has "motto = x", which is not understood]
        weapons=[{name="pds"}], ordnance=[{name="missile"}], systems=[{}]
            → pds, missile [unusable: has a system with no name]
        systems=[{name="hangar", id="a"}, {name="hangar", id="b"}], fighters=[{type="heavy", hangar="b"}]
            → bay, bay heavy
        systems=[{name="hangar", id="a"}], fighters=[{mods=["fast"]}, {type="standard", hangar="a"}]
            → bay standard [unusable: has fast fighters with no hangar]
        systems=[{name="hangar"}], fighters=[{type="attack", mods=["heavy"], skill="ace", number=5, paint="red"}]
            → bay [unusable: has "paint = red" in its fighter group, which is not understood] [unusable: has a pilot of
              skill "ace"; pilots are not chosen, but rolled for in a battle with aces]
              [unusable: has a fighter group of 5,
              not 6] [unusable: has attack heavy fighters; a group here is one of standard, interceptor, fast, attack,
              longrange, heavy or torpedo]
        """,
    )


def test_a_game_gives_each_players_ships():
    def game(text):
        commands = [{"object": BUILT} | one if one["name"] == "placeShip" else one for one in named(text, "name")]
        return summary(json.dumps({"commands": commands})).replace(" 90/20/0", "")

    check(
        game,
        """
        placeShip id="a", owner="Ann" ¶ placeShip id="b", owner="Ann" ¶ placeShip id="c", owner="Bob"
            → Ann: Tern | Tern Tern
        placeShip id="a", svg="s", position=1, facing=1, speed=1, course=1, movementMode="m", vectors=[1] → Tern
        placeShip id="a" ¶ moveShip id="a" → Tern
        placeShip id="a" ¶ dmgShip ship="a"
            → Tern [differs: is imported as it was placed, without any damage or losses from the game]
        placeShip id="a", dmgHull=3 → Tern [unusable: has "dmghull = 3", which is not understood]
        placeShip id="a", object='{"mass": 90, "hull": {"points": 20}}' → a
        placeShip id="a", object={class="Gull", mass=90} → refused: ship "Gull": hull is missing
        moveShip id="a" → refused: no ship has been placed in this ftGameViewer game
        """,
    )
    placed = {"objType": "ship", "object": BUILT}
    assert brief({"commands": [], "initialState": {"objects": [placed, {"objType": "other"}]}}) == ""


def test_fleet_managers_systems():
    check(
        lambda text: brief(MANAGED | {"systems": named(text, "type")}),
        """
        pds uid="a", label="l", name="n", notes="n" ¶ adfc ¶ scattergun ¶ minesweeper ¶ ortillery ¶ ecm
            → pds, adfc, scattergun, minesweeper, ortillery, ecm
        cloak ¶ cloaking_device ¶ cloaking_field ¶ superior_sensors ¶ compact_superior_sensors ¶ enhanced_sensors
            → 3x cloak, 2x superior, enhanced
        hold mass=1, kind="cargo" ¶ troop_berthing mass=2 ¶ passenger_berthing mass=3 ¶ age_penalty mass=4
            → cargo 1, cargo 2, cargo 3, cargo 4 [differs: has lost 4 mass to age, which is shown as cargo and costs
              nothing]
        plasma_bolt arcs=["FP", "F", "FS"] ¶ plasma_bolt_launcher class=2, arcs=["F", "FS", "AS"]
            → plasma-1 FP F FS, plasma-2 F FS AS
        mt_missile ¶ heavy_missile arcs=["FP", "F", "FS"] ¶ fire_control ¶ area_ecm ¶ weasel_cruiser ¶ weasel_capital
            → 2x missile, fc, areaecm, weasel 90, weasel 140
        heavy_missile arcs=["A"]
            → missile [differs: launches its missiles dead ahead here, whatever their arcs in the file]
        beam class=3, arcs=["F"] ¶ kgun class=2, arcs=["A"] ¶ pulse_torpedo arcs=["FS"] ¶ needle_beam arcs=["FP"]
            → beam-3 F, kgun-2 A, torpedo FS, needle FP
        submunition arcs=["AS"] ¶ mkp arcs=["AP"] ¶ sm_launcher arcs=["F", "FS", "AS"] ¶ pulser arcs=["A"]
            → subpack AS, mkp AP, sml F FS AS, pulser-M A
        sm_rack arcs=["F", "FS", "AS"] ¶ sm_rack load="er", arcs=["FP", "F", "FS"] → smr F FS AS, smr er FP F FS
        minelayer mines=3 ¶ tug_drive tow_mass=50 ¶ reflex_field ¶ vapour_shroud ¶ screen level=2 ¶ screen
            → minelayer 3, tug 50, reflex, shroud, 3x screen
        hangar bays=2 ¶ hangar ¶ tender_bay capacity=5 ¶ boat_bay mass=4 ¶ nova_cannon arcs=["F"] ¶ wave_gun
            → 3x bay, tender 8, cargo 6, nova, wave
        power_generator capacity=9 ¶ stinger arcs=["F", "FS", "AS"] ¶ pod_launcher arcs=["A"] ¶ screen_node ¶
          drone_womb ¶ spicule ¶ cortex
            → a generator 9, stinger F FS AS, pod A, screennode, womb, spicule, cortex
        sm_magazine capacity=6, feeds=["a"] → magazine 3
        sm_magazine capacity=7 → magazine 2, magazine 1 er [assumed: one ER salvo, to fill a magazine of mass 7]
        sm_magazine capacity=1
            → [unusable: has a magazine of mass 1, which holds no salvo] [assumed: the magazine of mass 1 is 1
              smaller, as no salvo fits the rest]
        pds class=1, level=1, stages=1, load="std", range="standard" → pds
        pds range="long" → pds [unusable: has "range = long" in its pds, which is not understood]
        wave_gun arcs=["A"] → wave [unusable: has a wave gun facing A; one fires only ahead]
        heavy_phaser → [unusable: has "heavy phaser", which FT2.5 lacks]
        beam class=9, arcs=["F"] → [unusable: "beam-9 F" needs a number from 1 to 5; write it like "beam-2 FP F FS"]
        hangar bays=0 → refused: ship "Tern", in system 1: bays must be at least 1
        """,
    )


def test_fleet_managers_designs_and_loadouts():
    systems = [
        {"uid": "h", "type": "hangar", "bays": 2},
        {"uid": "m", "type": "sm_magazine", "capacity": 8},
        {"uid": "p", "type": "pulser", "arcs": ["F"]},
    ]
    check(
        lambda text: brief(MANAGED | fields(text)),
        """
        schema_version=1, faction="f", type_label="l", type_code="c", allow_rule_breaking=true, layout_hints=[1],
          notes="n", modified="m", hull_kind="merchant", ftl_advanced=true
            →
        name="", thrust=4, drive_advanced=true, ftl=true, streamlining="full", armour=3
            → Unnamed 90/20/4a armour [3] ftl, streamlining full
        race="Kra'Vak", armour=5, armour_layers=[3, 2], source={npv_book=9}
            → a armour [3, 2] [differs: costs 144 points here, not the 9 stated]
        race="sa_vasku", ruleset="ftcd"
            → drivenode [differs: was built under Cross Dimensions, and is weighed, priced and played here by the
              Fleet Books, so its price may differ]
        race="phalon", ruleset="FTPC", armour_layers=[1, 1]
            → armour [1, 1] [differs: was built under Project Continuum, and is weighed, priced and played here by the
              Fleet Books, so its price may differ]
        ruleset="ft2"
            → refused: ship "Tern": it is built by the second edition's masses; rebuild it under the Fleet Books
        ruleset="mine", race="elf", armour=4, armour_layers=[3, 2], hull_rows=2, motto="x"
            → armour [3, 2] [unusable: has 2 hull rows, and a design here has 3, 4, 5 or 6]
              [unusable: has "ruleset = mine",
              which is not understood] [unusable: has "race = elf", which is not understood]
              [unusable: has 4 armour in all, and 5 in its layers] [unusable: has "motto = x", which is not
              understood]
        hull_advanced=true, ftl=true, ftl_advanced=true, stealth_hull=1, armour_regen=true, hull_kind="station"
            → ftl [unusable: has "advanced FTL", which
              FT2.5 lacks] [unusable: has a stealth hull that takes no mass, which FT2.5 lacks] [unusable: has
              "regenerative armour", which FT2.5 lacks] [unusable: has "station hull", which FT2.5 lacks]
        systems=[{}] → [unusable: has a system with no type]
        systems=[{uid="w", type="drone_womb"}], default_loadout={fighters=[{hangar="w", type="drone"}]}
            → womb [differs: starts with its wombs empty, and grows its drones in battle]
        systems=[{uid="w", type="drone_womb"}], default_loadout={fighters=[{hangar="w"}]}
            → womb [unusable: has standard fighters in a womb, which holds only drones]
        """,
    )
    check(
        lambda text: brief(MANAGED | {"systems": systems, "default_loadout": fields(text)}),
        """
        fighters=[{hangar="h", type="long_range"}], pulsers=[{pulser="p", mode="C"}]
            → bay longrange, bay, magazine 4, pulser-C F
        fighters=[{hangar="h"}, {hangar="h", type="light"}, {hangar="h", type="fast"}]
            → bay standard, bay, magazine 4, pulser-M F [unusable: has light fighters; a group here is one of
              standard, interceptor, fast, attack, longrange, heavy or torpedo] [unusable: has fast fighters with no
              hangar]
        magazines=[{magazine="m", salvos=["er", "std", "er"]}] → 2x bay, magazine 1, magazine 2 er, pulser-M F
        magazines=[{magazine="m", salvos=["er"]}, {magazine="x", salvos=["er"]}]
            → 2x bay, magazine 2, magazine 1 er, pulser-M F [assumed: 2 more standard salvos, to fill a magazine of
              mass 8] [assumed: the magazine of mass 8 is 1 smaller, as no salvo fits the rest]
        magazines=[{magazine="m", salvos=["er", "er", "er"]}]
            → 2x bay, pulser-M F [unusable: has more salvos than fit its magazine of mass 8]
        magazines=[{magazine="m", salvos=["nuke"], stages=2}]
            → 2x bay, magazine 4, pulser-M F [unusable: has "multi-stage salvos", which FT2.5 lacks] [unusable: has
              "nuke salvos", which FT2.5 lacks] [assumed: 3 more standard salvos, to fill a magazine of mass 8]
        craft=[1], gunboats=[1], fighters=[{hangar="h", swing=true, paint="red"}]
            → bay standard, bay, magazine 4, pulser-M F [unusable: has "paint = red" in its loadout, which is not
              understood] [unusable: has "small craft", which FT2.5 lacks] [unusable: has "gunboats", which FT2.5 lacks]
              [unusable: has "modified fighters", which FT2.5 lacks]
        fighters=3 → refused: ship "Tern", in its loadout: fighters must be a list, not a whole number
        """,
    )


def test_fleet_managers_fleets_and_damage():
    systems = named(
        'hangar uid="h", bays=2\nsm_magazine uid="m", capacity=4\nmt_missile uid="x"\nhold uid="c", mass=1', "type"
    )
    loadout = {"fighters": [{"hangar": "h"}] * 2}
    design = MANAGED | {"thrust": 2, "armour_layers": [3, 2], "systems": systems, "default_loadout": loadout}

    def export(fleet, **more):
        text = summary(json.dumps({"designs": [design], "fleet": {"ships": [{"design_id": "t"}]} | fleet, **more}))
        return text.replace(" 90/20/2 armour [3, 2] 2x bay standard, magazine 2, missile, cargo 1", "")

    check(
        lambda text: export({"ships": [{"design_id": "t"} | fields(text)]}),
        """
        name="Pip", status="Docked", uid="u", table_id="t", squadron="s", location="l", notes="n" → Tern "Pip"
        name="Tern", status="damaged", damage={hull=1, armour=3, drive_hits=2}
            → Tern damage = 2 armour_lost = [2, 4] down = ["drive", "drive"] counted_under = "high-res"
        damage={systems_out=["x"], fighters_lost={h=8}, salvos_spent={m=1}}
            → Tern down = ["missile1"] shots_spent = { magazine1 = 2 } fighters_lost = { bay1 = 6, bay2 = 2 }
              counted_under = "high-res"
        damage={one_shot_used=["x"], armour=5, hull=19}
            → Tern damage = 38 armour_lost = [6, 4] crew_lost = 7 shots_spent = { missile1 = 2 }
              counted_under = "high-res"
        damage={hull=20, armour=6, systems_out=["c", "z"], fires=1}
            → Tern [unusable: has "fires = 1" in its damage, which is not understood] [unusable: has lost all its hull
              boxes] [unusable: has lost 6 armour, and had only 5] [unusable: has its cargo knocked out, which cannot
              be carried over] [unusable: has an unlisted system ("z") knocked out, which cannot be carried over]
        damage={fighters_lost={h=13}, salvos_spent={m=3}}
            → Tern [unusable: has lost more shots than its magazine holds here] [unusable: has lost more fighters than
              its fighter bay holds here]
        damage={drive_hits=3} → refused: ship 1, in its damage: drive_hits must be at most 2
        loadout={} → Tern 90/20/2 armour [3, 2] 2x bay, magazine 2, missile, cargo 1
        status="destroyed" → Tern [unusable: was destroyed in its campaign]
        status="hulk" → Tern [unusable: is a hulk in its campaign]
        status="stolen", crew=1
            → Tern [unusable: has "crew = 1", which is not understood] [unusable: has "status = stolen", which is not
              understood]
        design_id="z"
            → refused: ship 1: the file lacks its design, "z". FullThrustFleetManager exports a catalogue design only
              if you make a variant of it
        """,
    )
    harmless = "schema_version id ruleset race allow_race_mixing faction admiral points_limit options squadrons"
    harmless += " campaign_id campaign_side log notes modified"
    in_a_file = dict.fromkeys(("schema_version", "kind", "factions", "portraits", "campaign"), 1)
    assert export({"name": "Guard"} | dict.fromkeys(harmless.split(), 1), **in_a_file) == "Guard: Tern"
    check(
        lambda text: export(fields(text), colour="red"),
        """
        dummy_bogeys=2, gunboat_squadrons=[1], motto="x"
            → Tern [note: the file's field "colour" is not understood, and is left out] [note: the fleet's field
              "motto" is not understood, and is left out] [note: the fleet's dummy bogeys are left out, as a decoy
              here is carried by a ship] [note: the fleet's gunboats are left out, as FT2.5 has none]
        ships=3 → refused: fleet: ships must be a list, not a whole number
        """,
    )
    assert brief({"design": MANAGED}) == brief({"designs": [MANAGED]}) == ""
