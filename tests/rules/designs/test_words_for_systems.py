"""D1: each system, by every name that it goes by."""

import pytest

from bot.display.text.reasons import worded
from rules.basics.geometry import ARCS
from rules.basics.text import count, encodable, fold, listed, tidy
from rules.designs import synonyms
from rules.designs.book_words import read_fittings, read_outfit
from rules.designs.catalogue import CATALOGUE, system_mass, system_points
from rules.designs.notation import example_of, read_systems, write_systems
from rules.designs.pricing import problems
from rules.files.design_file import read_design
from tests.examples import check


def outfit(text):
    systems, assumed = read_outfit(text.split("\n"))
    return ", ".join(write_systems(systems)) + "".join(f" [{worded(reason)}]" for reason in assumed)


@pytest.mark.parametrize("kind", CATALOGUE)
def test_a_system_is_read_by_its_title_and_by_each_of_its_names(kind):
    item, example = CATALOGUE[kind], example_of(kind)
    rest = example.removeprefix(kind).replace("-", " ") + " salvos" * (kind == "magazine")
    for name in (item.title, *item.names, *item.design_names):
        assert read_outfit([f"{name} {rest}"])[0] == read_systems([example]), name
    assert all(name == fold(name) for name in (*item.names, *item.design_names))


def test_so_is_each_variant_arc_number_and_way_to_say_none():
    for kind, item in CATALOGUE.items():
        for variant in item.variants:
            more = {"magazine": "2 salvos", "smr": "FP F FS", "pulser": "F"}.get(kind, "")
            for name in synonyms.VARIANT_NAMES.get(variant, ()):
                assert read_outfit([f"{name} {item.title} {more}"])[0][0].variant == variant
    for arc, names in synonyms.ARC_NAMES.items():
        assert {outfit(f"torpedo ({name})") for name in names} == {f"torpedo {arc}"}
    assert {read_outfit([f"class 2 beam {name}"])[0][0].arcs for name in synonyms.EVERY_ARC} == {ARCS}
    assert [len(read_outfit([f"{number} PDS"])[0]) for number in synonyms.NUMBERS] == list(range(13))
    assert {outfit(f"heavy {name}") for name in synonyms.GROUP_NAMES} == {"bay heavy"}
    assert all(name == fold(name) for name in synonyms.NONE) and not read_fittings("screens: nil")


def test_d1_each_systems_title_mass_and_points_in_a_ship_of_mass_90():
    def bill(text):
        systems = read_systems([text])
        item = CATALOGUE[systems[0].kind]
        mass, points = (sum(figure(system, 90) for system in systems) for figure in (system_mass, system_points))
        shots = f", {item.shots(systems[0])} to use" if item.shots else ""
        return f"{item.title} ({item.shelf}): {mass}, {points}{shots}{'' if item.can_fail else ', never fails'}"

    check(
        bill,
        """
        ftl → FTL drive (other): 9, 18
        streamlining partial → streamlining (other): 9, 18, never fails
        streamlining full → streamlining (other): 18, 36, never fails
        screen → screen (defences): 5, 15
        2x screen → screen (defences): 9, 27
        3x screen → screen (defences): 14, 42
        fc → fire control (guns): 1, 4
        adfc → area defence control (defences): 2, 8
        pds → point defence (defences): 1, 3
        beam-1 → beam (guns): 1, 3
        beam-2 FP F FS → beam (guns): 2, 6
        beam-2 all → beam (guns): 3, 9
        beam-3 F → beam (guns): 4, 12
        beam-4 FP F → beam (guns): 10, 30
        beam-5 all → beam (guns): 36, 108
        torpedo FP F FS → pulse torpedo (guns): 6, 18
        needle F → needle beam (guns): 2, 6
        subpack F → submunition pack (guns): 1, 3, 1 to use
        sml FP F FS → salvo launcher (missiles): 3, 9
        magazine 3 → magazine (missiles): 6, 18, 3 to use
        magazine 2 er → magazine (missiles): 6, 18, 2 to use
        smr FP F FS → salvo rack (missiles): 4, 12, 1 to use
        smr er FP F FS → salvo rack (missiles): 5, 15, 1 to use
        missile emp → missile (missiles): 2, 6, 1 to use
        bay → fighter bay (fighters): 9, 27
        bay torpedo → fighter bay (fighters): 9, 63
        cargo 7 → cargo (other): 7, 0, never fails
        tender 6 → tender bay (other): 6, 18
        tug 50 → tug drive (other): 10, 20
        ortillery → ortillery (other): 3, 9
        cloak → cloak (sensors): 9, 90
        enhanced → enhanced sensors (sensors): 3, 12
        superior → superior sensors (sensors): 6, 24
        ecm → ECM (sensors): 4, 16
        areaecm → area ECM (sensors): 6, 24
        weasel 100 → weasel (sensors): 1, 33
        decoy 40 → decoy (sensors): 2, 16, 1 to use
        decoy 40 bay → decoy (sensors): 0, 13, 1 to use
        decoy 40 magazine → decoy (sensors): 1, 16, 1 to use
        stealth-1 → stealth (sensors): 5, 45, never fails
        stealth-2 → stealth (sensors): 9, 81, never fails
        array → sensor array (sensors): 20, 80
        relay → sensor relay (sensors): 2, 8
        kgun-1 → K-gun (alien): 2, 8
        kgun-2 F → K-gun (alien): 3, 12
        kgun-2 F FS → K-gun (alien): 4, 16
        kgun-3 F → K-gun (alien): 5, 20
        kgun-6 F → K-gun (alien): 14, 56
        mkp F → MKP (alien): 1, 4, 1 to use
        scattergun → scattergun (alien): 1, 5, 1 to use
        pulser-L F → pulser (alien): 2, 10
        pulser-M FP F FS → pulser (alien): 3, 15
        pulser-C all → pulser (alien): 4, 20
        plasma-2 FP F FS → plasma launcher (alien): 10, 30
        shroud → vapour shroud (alien): 5, 15
        nova → nova cannon (guns): 20, 60
        wave → wave gun (guns): 12, 36
        reflex → reflex field (defences): 10, 60
        minelayer 3 → minelayer (missiles): 5, 12, 3 to use
        minesweeper → minesweeper (defences): 5, 15
        generator 9 → power generator (living): 9, 18, never fails
        drivenode → drive node (living): 9, 18, never fails
        stinger FP F FS → stinger (living): 2, 6
        pod F → pod launcher (living): 3, 9
        spicule → spicule (living): 1, 3
        cortex → cortex (living): 1, 4
        womb → drone womb (living): 3, 9
        screennode → screen node (living): 5, 15
        """,
    )


def test_d1_what_makes_a_design_illegal():
    def faults(text):
        design = read_design({"name": "x", "mass": 50, "hull": 5, "thrust": 2, "systems": text.split(", ")})
        return "; ".join(map(worded, problems(design))) or "legal"

    check(
        faults,
        """
        cargo 40 → legal
        cargo 41 → uses 51 mass of 50: 1 over
        beam-2 F → beam1 (beam-2 F) covers 1 of the arcs; it must cover 3 or 6
        beam-3 F A → beam1 (beam-3 F A) covers arcs that are not adjacent
        beam-3 AP FP F FS AS → legal
        torpedo AP FP F FS → torpedo1 (torpedo AP FP F FS) covers 4 of the arcs; it must cover 1, 2 or 3
        needle FP F → needle1 (needle FP F) covers 2 of the arcs; it must cover 1
        subpack FP F FS → legal
        kgun-2 FP F FS → kgun1 (kgun-2 FP F FS) covers 3 of the arcs; it must cover 1 or 2
        kgun-3 FP F → kgun1 (kgun-3 FP F) covers 2 of the arcs; it must cover 1
        pulser-M FP F → pulser1 (pulser-M FP F) covers 2 of the arcs; it must cover 1, 3 or 6
        sml F, plasma-1 F, smr all
            → sml1 (sml F) covers 1 of the arcs; it must cover 3; plasma1 (plasma-1 F) covers 1 of the arcs; it must
              cover 3; smr1 (smr all) covers 6 of the arcs; it must cover 3
        weasel 51, decoy 50 → legal
        weasel 50, decoy 51
            → weasel1 (weasel 50) needs a signature above the ship's mass: at least 1 more; decoy1 (decoy 51) is 1
              over the top signature, 50
        decoy 20 bay, decoy 20 magazine
            → decoy1 (decoy 20 bay) needs a place in a bay; decoy2 (decoy 20 magazine) needs a salvo launcher (sml)
        bay standard, decoy 20 bay, sml FP F FS, decoy 20 magazine → legal
        array → array1 (array) needs thrust 0, not 2
        tug 10 → tug1 (tug 10) needs an FTL drive (ftl)
        tug 10, ftl → legal
        cortex → cortex1 (cortex) is only for a bioship, which needs a generator
        generator 5, fc, ftl, enhanced, superior, ecm, areaecm, weasel 60, decoy 9, stealth-1, relay
            → a bioship has thrust 0, not 2: its power drives it; fc1 cannot be carried by a bioship
        """,
    )


def test_our_own_notation():
    check(
        lambda text: ", ".join(write_systems(read_systems(text.split("\n")))),
        """
        2 × Beam 3 fs,f/fp ¶ 2*pds ¶ pds → 2x beam-3 FP F FS, 3x pds
        pulser all ¶ smr FS F FP er ¶ beam-1 all → pulser-M all, smr er FP F FS, beam-1
        beam-3 A F → beam-3 F A
        beam-6 F → refused: "beam-6 F" needs a number from 1 to 5; write it like "beam-2 FP F FS"
        beam F → refused: "beam F" needs a number from 1 to 5; write it like "beam-2 FP F FS"
        beam-3 → refused: "beam-3" needs its arcs (F FS AS A AP FP, or all); write it like "beam-2 FP F FS"
        0x fc → refused: "0x fc" is fitted no times; write it like "fc"
        fc F → refused: "fc F" cannot take "f"; write it like "fc"
        beam-2 F up → refused: "beam-2 F up" cannot take "up"; write it like "beam-2 FP F FS"
        streamlining → refused: "streamlining" needs one of partial, full; write it like "streamlining partial"
        torpdo F → refused: "torpdo F" is not a system; did you mean torpedo F?
        ? → refused: "?" is not a system
        200x pds ¶ fc → refused: a ship may carry at most 200 systems
        26x bay ¶ womb → refused: a ship may carry at most 26 bays
        """,
    )


def test_the_books_words():
    check(
        outfit,
        """
        2 x Class 2 Beam (FP,F,FS) → 2x beam-2 FP F FS
        Class III battery FP-FS x2 → 2x beam-3 FP F FS
        2x class-1s → 2x beam-1
        three class 3 batteries, front 3 arcs → 3x beam-3 FP F FS
        Class 3 beam, 5 arcs → beam-3 AP FP F FS AS [arcs AP FP F FS AS for "Class 3 beam, 5 arcs"]
        Class 3 beam, 4-arc → beam-3 FP F FS AS [arcs FP F FS AS for "Class 3 beam, 4-arc"]
        Class 3 beam 2 arcs → beam-3 F FS [arcs F FS for "Class 3 beam 2 arcs"]
        Class 2 beam → beam-2 FP F FS [arcs FP F FS for "Class 2 beam"]
        Class 3 beam, all arcs but aft → beam-3 AP FP F FS AS
        Class 3 beam AP to AS
            → refused: "Class 3 beam AP to AS" is not understood in full; one such system is written "beam-2 FP F FS"
        Class 3 beam 2 arcs (F) → refused: "Class 3 beam 2 arcs (F)" says 2 arcs and names 1
        Class 3 beam (F) (FS) → refused: "Class 3 beam (F) (FS)" has several sets of arcs; list each weapon by itself
        Beam (F) → refused: "Beam (F)" needs its class; write it like "beam-2 FP F FS"
        beam beam class 1 → refused: "beam beam class 1" names a system twice; give each a line of its own
        Pulse torpedo 3 x (mass 4, 12 points) → 3x torpedo F [arc F for "Pulse torpedo 3 x (mass 4, 12 points)"]
        Level 2 screens → 2x screen
        2 screens level 1 → 2x screen
        screens 0 →
        no FTL →
        0 x PDS 2 → refused: "0 x PDS 2" is not understood in full; one such system is written "pds"
        PDS 2 3 → refused: "PDS 2 3" cannot take "2"; write it like "pds"
        4 PDS mounts, standard → 4x pds
        SML with 3 salvos → sml FP F FS, magazine 3 [arcs FP F FS for "SML with 3 salvos"]
        2 SMLs with 3 salvos each → 2x sml FP F FS, 2x magazine 3 [arcs FP F FS for "2 SMLs with 3 salvos each"]
        2 SMLs with 3 salvos
            → refused: "2 SMLs with 3 salvos" could give the salvos of each launcher or of all; list the magazine by
              itself
        SM magazine, mass 6 → magazine 3
        ER magazine (6 mass) → magazine 2 er
        SM magazine mass 5
            → refused: "SM magazine mass 5" holds no whole number of salvos; write it like "magazine (3 salvos)"
        SM magazine 4
            → refused: "SM magazine 4" needs its size in salvos or in mass; write it like "magazine (3 salvos)"
        magazine, 2 ER salvoes → magazine 2 er
        salvo missiles → refused: "salvo missiles" could be sml or smr; write one of those
        cargo hold mass 12 → cargo 12
        12 cargo holds → cargo 12 [mass 12 in all for "12 cargo holds"]
        tender bay, 6 mass → tender 6
        fighter bay with 6 heavy fighters → bay heavy
        empty fighter bay → bay
        2 hangar bays holding 12 fighters
            → 2x bay standard [standard fighters for "2 hangar bays holding 12 fighters"]
        2 hangar bays holding 9 fighters
            → refused: "2 hangar bays holding 9 fighters" is not understood in full; one such system is written "bay
              standard"
        2 hangar bays ¶ 1 interceptor squadron → bay interceptor, bay
        hangar bay ¶ 2 attack groups → refused: there are more fighter groups than empty bays
        2 fighters → 2x bay standard [standard fighters for "2 fighters"] [2 groups for "2 fighters"]
        6 fighters → refused: "6 fighters" could count fighters or groups; write it like "2 heavy fighter groups"
        interceptors → bay interceptor
        fast heavy fighters → refused: "fast heavy fighters" is not a system
        fire control of doom
            → refused: "fire control of doom" is not understood in full; one such system is written "fc"
        firecon of doom → refused: "firecon of doom" is not understood in full; one such system is written "fc"
        phasers → refused: "phasers" is not a system
        """,
    )


def test_text_is_made_comparable():
    assert fold("‐‑‒–—―− “”„«» ‘’‚ `É\u200b\ud800`") == '------- """"" \'\'\' e'
    assert tidy(" \u200da\u202e\x07\n e\u0301\u200cb\ud800 ") == "a é\u200cb" and len(tidy("x" * 2000)) == 1000
    assert encodable("a\ud800") == "a"
    assert [count(1, "party", "parties"), count(2, "party", "parties"), count(0, "ship")] == [
        "1 party",
        "2 parties",
        "0 ships",
    ]
    assert [listed(list("abc"[:size]), "or") for size in range(4)] == ["", "a", "a or b", "a, b or c"]
