import random
import re
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from benchmarks.measuring import long_record
from bot.display.replay.spans import as_html, spans_of
from bot.display.text.markup import escape
from bot.matches.keepsakes import page_of
from rules.pieces.objective import Objective
from rules.playback import play_back
from rules.views.view import LIFTED, PUBLIC
from tests.bot.display.replay.pages import (
    ODD_NAMES,
    ODD_TITLE,
    RECORDS,
    SEED,
    data_of,
    odd_page,
    played,
    released,
    setup_of,
    unpacked,
    viewpoints,
    words,
)
from tests.bot.twins.fleets import LANTERN, MASK, ghost, scenario, ship
from tests.fixtures import FIXTURES
from tests.rules.chaos import random_orders, random_setup, rules_for, with_objectives
from tests.thoroughness import runs

TARGET = ship("blue", "Target", [60, 60], 9, "fc", "beam-2 all")


class Reading(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_players_text_stays_text():
    page = odd_page()
    read = Reading(page)
    assert (read.tags.count("script"), read.tags.count("img"), b"<!--" in page, b"<b>x" in page) == (2, 1, False, False)
    assert [text for text in (ODD_TITLE, *ODD_NAMES) if text not in read.text] == []


def test_markup_becomes_classes_and_an_escaped_name_does_not():
    line = f"-# 🟦 **{escape('*a* `b` <i>')}** `R1 P2`"
    assert as_html(spans_of(line)) == (
        '<span class="mark hue1">🟦\xa0</span><span class="small bold">*a* `b` &lt;i&gt;</span>'
        '<span class="small"> </span><span class="small code">R1 P2</span>'
    )


def test_each_picture_has_only_its_own_orders():
    seen = viewpoints(odd_page())
    assert list(seen) == ["truth", "red", "blue", "spectators"]
    titles = [beat["title"] for beat in seen["truth"]]
    assert titles[:3] == ["Deployment", "Turn 1, first half", "Turn 1, second half"] and len(titles) == 5
    with_orders = [viewer for viewer, beats in seen.items() if "turns 2 to port" in words(beats[1]["orders"])]
    assert with_orders == ["truth", "red"]


def test_a_ship_flies_its_real_legs_and_a_salvo_sets_out_from_its_launcher():
    setup = setup_of(scenario(LANTERN, TARGET, turns=1, rules="standard"))
    orders = {("red", "plot"): "Lantern P2; Lantern salvo at 56,60"}
    playback = played(setup, lambda view: orders.get((view.viewer, view.window), ""))
    _, beat = viewpoints(page_of(playback, "Legs", "red"))["red"]
    lantern, salvo = (piece for piece in beat["moved"] if piece["id"].startswith("R"))
    assert (lantern["route"], lantern["at"], lantern["heading"]) == ([[40, 60], [41.73, 61]], [42.73, 62.73], 30)
    assert (salvo["route"], salvo["at"]) == ([[40, 60]], [56, 60])


def test_with_nothing_hidden_there_is_one_picture_and_the_key_has_only_what_it_shows():
    leaver = ship("red", "Leaver", [1, 60], 9, velocity=8)
    setup = setup_of(scenario(LANTERN, TARGET, leaver, turns=1, rules="standard"))
    data = data_of(page_of(played(setup), "Plain", LIFTED))
    (truth,) = data["viewpoints"]
    assert [beat["title"] for beat in truth["beats"]] == ["Deployment", "Turn 1"]
    signs = {entry["sign"] for entry in data["key"]}
    assert {"ship", "pips"} <= signs and not {"signature", "group", "dust"} & signs


@pytest.mark.parametrize("viewer", ["red", PUBLIC])
def test_twin_battles_give_an_outsider_the_same_bytes(viewer):
    def twin(name, arms, damage, lane, order):
        mask = MASK | {"name": name, "at": [194, 20], "heading": 3, "systems": ["fc", arms], "damage": damage}
        setup = setup_of(scenario(LANTERN, TARGET, mask, ghost([lane, 100]), turns=2))
        return played(setup, lambda view: order if (view.viewer, view.window) == ("blue", "plot") else "")

    twins = twin("Mask", "screen", 0, 60, "Ghost P1"), twin("Veil", "torpedo F", 5, 170, "Ghost +2; Veil auto off")
    assert twins[0].at_the_end.state.result.scores != twins[1].at_the_end.state.result.scores
    one, other = (page_of(playback, "Twins", viewer) for playback in twins)
    assert one == other
    assert page_of(twins[0], "Twins", "blue") != page_of(twins[1], "Twins", "blue")
    data = data_of(one)
    assert len(data["viewpoints"]) == 1 and any(beat["shots"] for beat in data["viewpoints"][0]["beats"])
    assert not any(side["luck"] for side in data["sides"]) and SEED.hex().encode() not in one + unpacked(one)


def test_twelve_a_side_over_ten_turns_is_under_a_megabyte():
    page = page_of(play_back(long_record(12, "replay")), "Twelve", LIFTED)
    seen = viewpoints(page)
    assert len(seen) == 4 and len(seen["truth"]) == 21 and sum(bool(beat["shots"]) for beat in seen["truth"]) > 15
    assert len(page) < 1_000_000


@pytest.mark.parametrize("path", RECORDS[runs(5, 0) :: runs(100, 1)], ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_a_released_record_gives_a_whole_page(path):
    seen = viewpoints(page_of(released(path), "Old", LIFTED))
    assert all(beats[-1]["story"] for beats in seen.values())
    assert not any("your " in words(beat["story"] + beat["dice"]).lower() for beat in seen["truth"])


def test_it_gives_the_mission_what_scored_the_bluffs_and_the_moment_that_a_ship_gets_through():
    beats = viewpoints(page_of(released(FIXTURES / "released/format-2/records/convoy.json.gz"), "Run", LIFTED))["truth"]
    assert "off the" in words(beats[0]["story"]) and any("Blue had taken" in words(beat["story"]) for beat in beats)
    through = next(beat for beat in beats if "Millet gets through" in words(beat["story"]))
    x, y = next(piece["at"] for piece in through["moved"] if "Millet" in piece["labels"])
    left, bottom, right, top = through["fight"]
    assert through["is_fateful"] and left <= x <= right and bottom <= y <= top
    parts = re.findall(r"\+(\d+):", words(through["scoring"]))
    assert parts == ["400", "493", "250", "60", "212"]
    assert [one["words"] for one in through["scores"]] == ["Red 893", "Blue 522"]


def test_the_timeline_counts_no_overkill():
    gunners = [ship("red", f"Gunner {y}", [56, y], 3, "fc", "3x beam-3 all") for y in range(56, 65)]
    playback = played(setup_of(scenario(*gunners, TARGET, turns=1, rules="standard")))
    _, beat = viewpoints(page_of(playback, "Overkill", LIFTED))["truth"]
    (target,) = playback.battles[0].view("blue").fleet
    assert beat["dealt"][0] == target.hull + sum(target.armour) < sum(shot["damage"] for shot in beat["shots"])


def test_what_older_rules_played_shows_no_estimate_as_a_fact():
    data = data_of(page_of(released(FIXTURES / "released/format-1/records/broods.json.gz"), "Old", LIFTED))
    first, *later, last = data["viewpoints"][0]["beats"]
    cards = [words(data["cards"][piece["card"]]["lines"]) for beat in later for piece in beat["ended"]]
    displays = [card for card in cards if "estimated" in card]
    assert displays and not any("speed" in card or "thrust" in card for card in cards)
    assert all("estimate" in beat["scores"][0]["words"] and "older rules" in words(beat["story"]) for beat in later)
    assert not any("estimate" in beat["scores"][0]["words"] for beat in (first, last))


def test_a_score_allows_for_secret_objectives_only_where_its_reader_cannot_rule_them_out():
    def twin(*secrets):
        setup = setup_of(scenario(LANTERN, TARGET, turns=1, rules="standard"))
        hold = Objective(side="blue", kind="hold", points=10, at=(150, 20), radius=5)
        return played(replace(setup, objectives=(hold, *(replace(hold, at=at, secret=True) for at in secrets))))

    plain, *secret = twin(), twin((60, 60)), twin((20, 20))
    assert len({page_of(playback, "Twins", "red") for playback in (plain, secret[1])}) == 1
    opening = [next(playback.seen_by("red")).scores["blue"].doubts for playback in (plain, *secret)]
    assert opening == [(), ("secret",), ("secret",)]


@pytest.mark.parametrize("seed", range(runs(0, 12)))
def test_every_system_and_order_can_be_shown(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 4 == 0, vector=seed % 5 == 1, rules=rules_for(seed - seed // 4))
    playback = played(with_objectives(setup) if seed % 3 else setup, lambda view: random_orders(rng, view))
    assert all(page_of(playback, "Chaos", viewer) for viewer in (LIFTED, "red"))
