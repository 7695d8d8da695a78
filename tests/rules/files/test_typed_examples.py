"""Ships and fleets that are typed as plain lines."""

import pytest

from rules.basics.text import fold
from rules.files import line_labels as labels
from rules.files.recognition import battle_text, describes_a_ship, has_ship_keys, lists_classes
from rules.files.statements import statements
from rules.files.stock import stock_designs
from tests.examples import check
from tests.rules.files.summary import summary

TERN = "Tern\nMass 50\nFTL\n"
PLAIN = "Tern 50/15/4 ftl"


@pytest.mark.parametrize("field", labels.FIELDS)
def test_each_label_gives_its_field(field):
    plain = [label for label in labels.FIELDS[field] if label != labels.POWER_LABEL]
    assert {one.kind for label in plain for one in statements(f"{label.title()}: 4")} == {field}


def test_each_heading_and_idle_word_changes_nothing():
    hull = f"{TERN}Hull 15\n"
    for heading in labels.HEADINGS:
        assert summary(f"{hull}Thrust 4\n{heading.title()}:\n{heading}: none") == PLAIN
    for word in labels.ORDINARY:
        assert summary(f"{hull}Thrust 4\nArmour: 0 ({word})") == PLAIN
    for rank in labels.RANKS:
        assert summary(f"{hull}Thrust 4\nCrew: 9 {rank}, 40 {rank}") == PLAIN
    for aside in labels.PRICE_ASIDES:
        assert summary(f"{hull}Thrust 4\nCost: 110 {aside}") == PLAIN
    for word in labels.ADVANCED:
        assert summary(f"{hull}Thrust: 4 {word}") == "Tern 50/15/4a ftl"
    for word in labels.BETTER_SENSORS:
        assert f"ftl, {word[:3]}" in summary(f"{hull}Thrust 4\nSensors: {word}")
    for word in labels.UNRATED:
        assert "drivenode" in summary(f"{hull}Power 8\nDrive: {word}")
    for word in labels.FTL_WORDS:
        assert summary(f"Tern\nMass 50\nHull 15\nThrust 4\nNotes: no {word}") == "Tern 50/15/4"
    assert {summary(f"Wren {word}") for word in labels.SHIP_TYPES} == {"Wren"}
    assert all(word == fold(word) for word in (*labels.ORDINARY, *labels.HEADINGS))


def test_a_hull():
    check(
        lambda text: summary(f"{TERN}Thrust 4\n{text}"),
        """
        Hull: fragile → Tern 50/5/4 ftl [assumed: hull 5, which is 10% of its mass]
        Weak hull → Tern 50/10/4 ftl [assumed: hull 10, which is 20% of its mass]
        Hull average (15) → Tern 50/15/4 ftl
        Hull: avg → Tern 50/15/4 ftl [assumed: hull 15, which is 30% of its mass]
        Hull strength: strong → Tern 50/20/4 ftl [assumed: hull 20, which is 40% of its mass]
        Hull: super → Tern 50/25/4 ftl [assumed: hull 25, which is 50% of its mass]
        Hull 24% → Tern 50/12/4 ftl [assumed: hull 12, which is 24% of its mass]
        Hull 4/4/4/3 → Tern 50/15/4 ftl
        Hull 15/4/4/4/3 → Tern 50/15/4 ftl
        Hull 15 in 2 rows → Tern 50/15/4 ftl [unusable: has 2 hull rows, and a design here has 3, 4, 5 or 6]
        Hull 15 ¶ Rows 7 → Tern 50/15/4 ftl [unusable: has 7 hull rows, and a design here has 3, 4, 5 or 6]
        Rows: 4-4-4-3 → Tern 50/15/4 ftl
        Hull 15 ¶ Rows: many → Tern 50/15/4 ftl [unusable: "Rows: many" is not understood]
        Hull 15 (cost 30) → Tern 50/15/4 ftl
        Hull 9/9 → refused: ship "Tern": no line gives its hull; "Hull 9/9" is not understood.
        Hull 15 16 → refused: ship "Tern": no line gives its hull; "Hull 15 16" is not understood.
        Hull: 15 strange → refused: ship "Tern": no line gives its hull; "Hull: 15 strange" is not understood.
        Hull 15 ¶ Hull 16 → refused: ship "Tern": its hull is given as both 15 and 16
        Hull 15.5 → refused: ship "Tern": no line gives its hull; "Hull 15.5" is not understood.
        """,
    )


def test_the_other_figures():
    check(
        lambda text: summary(f"{TERN}Hull 15\n{text}"),
        """
        MD: none → Tern 50/15/0 ftl
        Grade 4 main drive → Tern 50/15/4 ftl
        Advanced drive 4 → Tern 50/15/4a ftl
        Thrust 4 6 → refused: ship "Tern": no line gives its thrust; "Thrust 4 6" is not understood.
        Thrust: fast → refused: ship "Tern": no line gives its thrust; "Thrust: fast" is not understood.
        Thrust 4 ¶ Armour 3 → Tern 50/15/4 armour [3] ftl
        Thrust 4, 3 armor, basic sensors → Tern 50/15/4 armour [3] ftl
        Thrust 4 ¶ Shell 3/2
            → Tern 50/15/4 armour [3, 2] ftl [assumed: its armour is listed from the innermost layer out]
        Thrust 4 ¶ Shell 5 (3/2)
            → Tern 50/15/4 armour [3, 2] ftl [assumed: its armour is listed from the innermost layer out]
        Thrust 4 ¶ Shell 6 (3/2) → refused: ship "Tern": its armour is given as both 6 and 5
        Thrust 4 ¶ Armour: thick → Tern 50/15/4 ftl [unusable: "Armour: thick" is not understood]
        Thrust 4 ¶ Armour: none ¶ Sensors: none ¶ Crew 5 → Tern 50/15/4 ftl
        Thrust 4 ¶ Sensors: 2 → Tern 50/15/4 ftl [unusable: "Sensors: 2" is not understood]
        Thrust 4 ¶ Sensors: area ECM → Tern 50/15/4 ftl, areaecm
        Thrust 4 ¶ Cost 1,200 → Tern 50/15/4 ftl [differs: costs 110 points here, not the 1200 stated]
        Thrust 4 ¶ Cost: lots → Tern 50/15/4 ftl [unusable: "Cost: lots" is not understood]
        Thrust 4 ¶ Displacement: 5,000 tonnes (MASS factor 50) → Tern 50/15/4 ftl
        Thrust 4 ¶ Displacement: huge → Tern 50/15/4 ftl [unusable: "Displacement: huge" is not understood]
        Thrust 4 ¶ K-gun class 3 (F)
            → Tern 50/15/4 ftl, kgun-3 F [assumed: an ordinary drive; an advanced one is written like "Thrust: 6A"]
        Thrust 4 ¶ Hangar bay
            → Tern 50/15/4 ftl, bay [assumed: a bay is empty unless a line such as "2 standard fighter groups" fills
              it]
        Power 9 ¶ Drive node → Tern 50/15/0a generator 9, ftl, drivenode
        Power: 2/2/2/3 → Tern 50/15/0a generator 9, ftl [assumed: no drive node, as none is listed, so it cannot move]
        4 power generators (2/2/2/3) ¶ Main drive → Tern 50/15/0a generator 9, ftl, drivenode
        3 power generators (2/2/2/3)
            → refused: ship "Tern": no line gives its thrust; "3 power generators (2/2/2/3)" is not understood.
        Power 1/2/3/3 ¶ Drive: yes
            → Tern 50/15/0a generator 9, ftl, drivenode [unusable: shares its power unevenly; its four generators
              would be 2/2/2/3]
        Power 9 ¶ generator 4 ¶ drivenode
            → Tern 50/15/0a generator 9, ftl, generator 4, drivenode [unusable: gives its power and also lists
              generators; keep one or the other]
        """,
    )


def test_lines_are_cut_into_statements():
    check(
        lambda text: " | ".join(f"{one.kind}: {one.text}" for one in statements(text)),
        """
        Tern (mass 50) hull 15; thrust 4. FTL
            → unknown: Tern | mass: mass 50 | hull: hull 15 | thrust: thrust 4 | system: FTL
        Tern: TMF 50 Hull 15 Thrust 4 ftl
            → unknown: Tern | mass: TMF 50 | hull: Hull 15 | thrust: Thrust 4 | system: ftl
        - **Mass:** 50 # a guess ¶ // an aside ¶¶¶ 1) PDS → mass: Mass: 50 | comment: an aside | gap: | system: PDS
        | Hull | 15 | → hull: Hull: 15
        Weapons: 2 class 2 beams (FP, F, FS), a pulse torpedo and 2 PDS
            → system: 2 class 2 beams (FP, F, FS) | system: pulse torpedo | system: 2 PDS
        Class 3 beam, FP, F, FS - 1 firecon → system: Class 3 beam, FP, F, FS | system: 1 firecon
        Hull 4, 4, 4, 3, standard → hull: Hull 4, 4, 4, 3, standard
        Notes: fast, cheap, 2 PDS, Hull: 15 → remark: Notes: fast, cheap, 2 PDS | hull: Hull: 15
        Name: Salt, Pepper and Mustard, 2 phasers, PDS
            → name: Name: Salt, Pepper and Mustard | unknown: 2 phasers | system: PDS
        Class: Tern, mass 50 → class: Class: Tern | mass: mass 50
        Fighters: 2 heavy → system: 2 heavy fighters
        Drive: ¶ Drive: FTL drive → remark: Drive: | system: FTL drive
        Thrust 4 Weapons: PDS → thrust: Thrust 4 | system: PDS
        Crew: 8 officers, 40 ratings, PDS → crew: Crew: 8 officers, 40 ratings | system: PDS
        2, PDS → system: 2, PDS
        Name Tern → unknown: Name Tern
        """,
    )


def test_ships_and_fleets_find_their_names():
    def brief(text):
        return summary(text.replace("...", "Mass 50, hull 15, thrust 4, FTL")).replace(" 50/15/4 ftl", "")

    check(
        brief,
        """
        ... → Unnamed
        Here is my ship: ¶ # Comment ¶ Tern ¶ ... → Tern [assumed: "Here is my ship:" is only a remark]
        # Tern ¶ ... → Tern
        Class: Tern class frigate ¶ ... → Tern
        Old title ¶ Name: "Tern" ¶ ... → Tern [assumed: "Old title" is only a remark]
        Needle ¶ ... ¶¶ Shield ¶ ... → Needle | Shield
        Home guard: ¶ Tern ¶ ... ¶ Gull ¶ ... → Home guard: Tern | Gull
        Fleet: Home guard ¶ Name: Tern ¶ ... ¶ Name: Gull ¶ Type: frigate ¶ ... → Home guard: Tern | Gull
        Tern ¶¶ ... ¶¶ Gull ¶¶ ... → Tern | Gull
        ... ¶ ... → Unnamed | Unnamed
        2x Tern ¶ ... ¶ 1x Wren → Tern | Tern | Wren
        Home guard ¶ 2x Tern ¶ Wren x1 ¶¶ Tern ¶ ... → Home guard: Tern | Tern | Wren
        2 PDS ¶ ... ¶ ... → refused: it is unclear which ship a system belongs to; start each with its name and mass
        Tern ¶ ... ¶ Gull ¶ Mass 20 ¶ 2 phasers
            → Tern [without: ship "Gull": no line gives its hull or thrust; "2 phasers" is not a system.]
        Tern ¶ Mass 50 (110 pts) ¶ Hull 15 ¶ Thrust 4 ¶ FTL → Tern
        Tern ¶ Mass 50, NPV 99 ¶ Hull 15 ¶ Thrust 4 ¶ FTL → Tern [differs: costs 110 points here, not the 99 stated]
        Tern ¶ Hull 15 ¶ 2x Wren → refused: no line gives a mass, as "Mass: 30" would.
        https://example.org/ship
            → refused: a link cannot be opened from here. Open it yourself, export the JSON and send that file.
        """,
    )


def test_a_fleet_by_class():
    check(
        summary,
        """
        # Home guard ¶ 2 * Wren ¶ Lancer (x1) ¶ // none ¶ 0x Tinder → Home guard: Wren | Wren | Lancer
        Title: Home guard (177 pts) ¶ Admiral: Ann, 2 stars ¶ Two Wrens, Lancer ¶ Total: 177 points
            → Home guard: Wren | Wren | Lancer
        Wren: 2 ¶ Total cost = 1,000 → Wren | Wren [note: the ships cost 54 points here, not the 1000 stated]
        Qty, Class, Points ¶ 2, Wren, 54 → Wren | Wren
        2x Wren @ 27 = 54 → Wren | Wren
        2x Wren 30 pts each
            → Wren [differs: costs 27 points here, not the 30 stated] | Wren [differs: costs 27 points here, not the
              30 stated]
        2x Wren - 60
            → Wren [differs: costs 27 points here, not the 30 stated] | Wren [differs: costs 27 points here, not the
              30 stated]
        2x Wren, 55 points
            → Wren [differs: costs 27 points here, not the 55 stated] | Wren [differs: costs 27 points here, not the
              55 stated]
        2xWren + 1 Lancer-class destroyer → Wren | Wren | Lancer
        2x Wren (Pip and "Squeak") → Wren "Pip" [assumed: "Pip" is the name of one ship] | Wren "Squeak"
        Wren named Pip ¶ Old Smoky - Kiln class ¶ Wren “Squeak”
            → Wren "Pip" [assumed: "Pip" is the name of one ship] | Kiln "Old Smoky" [assumed: "Old Smoky" is the name
              of one ship] | Wren "Squeak"
        1x Wren (Pip, Squeak) → refused: "Wren (Pip, Squeak)" gives 2 names for 1 ship
        Wren ¶ Wren (with more guns) ¶ Wren (+2 hull) ¶ Wren (PDS)
            → Wren [without: "with more guns" after Wren is not understood. A list cannot change a design; if that is
              the ship's own name, put it in quotes] [without: "+2 hull" after Wren is not understood. A list cannot
              change a design; if that is the ship's own name, put it in quotes] [without: "PDS" after Wren is not
              understood. A list cannot change a design; if that is the ship's own name, put it in quotes]
        Lancr ¶ 2x Wren ¶ 1x Zeppelin
            → Wren | Wren [without: there is no design called "Lancr"; did you mean Lancer?] [without: there is no
              design called "Zeppelin"]
        Escorts: ¶ Wren & Tinder ¶ Scouts: ¶ Wren → Escorts: Wren | Tinder | Wren
        301x Wren → refused: a file holds 1 to 300 ships, and this one has 301
        """,
    )


def test_what_a_text_is_taken_for():
    def kinds(text):
        found = [battle_text(text), has_ship_keys(text) and "ship file", describes_a_ship(text) and "ship"]
        return " ".join(filter(None, [*found, lists_classes(text, stock_designs()) and "list"])) or "orders"

    check(
        kinds,
        """
        {"commitment": "a", "seed": "b"} → record
        [sides] → scenario
        [[ship]] ¶ side = "red" → scenario
        table = [9, 9] ¶ ship = [] → scenario
        name = "x" ¶ table = [9, 9] ¶ until = "deploy" → battle file
        Name = "x ¶ Table = [9 → scenario
        systems = [] → ship file
        {"name": "x", "hull": 3} → ship file
        name = "x" ¶ [[ship]] → ship file
        name = "x" → orders
        [1] → orders
        Fire Drake ¶ Mass 50 ¶ Hull 15 → ship
        TMF 50 ¶ 2 PDS → ship
        Displacement: 50 tonnes (mass 5) ¶ Hull 1 → ship
        Mass 50 ¶ Hull 15 ¶ R14 P1 → orders
        Mass 50 ¶ Hull 15 ¶ Thrust +2 → orders
        Mass 50 ¶ Hull 15 ¶ deploy north → orders
        Mass 50 ¶ Hull 15 ¶ Firing orders: none → orders
        It has a mass of 50, good hull and two PDS → ship
        It has a mass of 50, good hull and two PDS, so turn away → orders
        see https://example.org/?ship=abc → ship
        fire at https://example.org/?ship=abc → orders
        https://example.org/cats → orders
        2x Lancer → list
        Two Lancers → list
        Lancer → orders
        Lancer ¶ Wren → list
        Strike force ¶ 2x Lancer ¶ Fire support: ¶ Wren → list
        2x Lancer ¶ hold fire → orders
        Move: ¶ 2x Lancer → orders
        """,
    )
