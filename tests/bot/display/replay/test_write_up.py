import random
import re

import pytest
from markdown_it import MarkdownIt

from bot.display.message import Keepsakes
from bot.display.replay import telling
from bot.display.replay.half_turns import half_turns
from bot.display.replay.write_up import write_up
from bot.display.text.dice import dice_lines
from bot.matches.keepsakes import write_up_of
from rules.views.view import LIFTED, PUBLIC
from tests.bot.display.replay.pages import ODD_NAMES, ODD_TITLE, RECORDS, played, released, setup_of
from tests.bot.twins.fleets import LANTERN, MASK, ghost, scenario, ship
from tests.fixtures import FIXTURES
from tests.rules.chaos import random_orders, random_setup, rules_for, with_objectives
from tests.thoroughness import runs

TARGET = ship("blue", "Target", [60, 60], 9, "fc", "beam-2 all")


def written(playback, viewer=LIFTED, title="Battle"):
    steps = playback.seen_by(viewer, alone=viewer != LIFTED)
    return write_up(title, "my battle", steps, playback.ships_seen_by(viewer))


def check_whole(playback, viewer):
    text, maps = written(playback, viewer)
    assert 2 <= len(maps) <= 4 and re.findall(r"\]\((.*?)\)", text) == [name.replace(" ", "%20") for name in maps]
    assert "the end" in text and not re.search(r"(?m)^-# |<[@#t]|\*\*\*\*", text)
    assert not re.search(r"(?m)^## (?!.*(?:the end|the lead|The ships)).*\n\n(?!- )", text)
    assert not re.search(r"destroyed( by .*)? in turn \d+, [▰▱]", text)
    assert "**" not in MarkdownIt().render(text)


def test_it_tells_who_fought_how_it_turned_and_what_became_of_each_ship():
    text, _ = written(released(FIXTURES / "released/format-2/records/convoy.json.gz"))
    assert re.findall(r"(?m)^## (.*)", text) == [
        "Turn 3, second half: first blood",
        "Turn 5, first half",
        "Turn 6, second half",
        "Turn 9, second half: Red takes the lead",
        "Turn 10, first half: the end",
        "The ships",
    ]
    assert "**Red wins**, in turn 10. Score: 🟥 Red 932, 🟦 Blue 522." in text
    assert "**🟦 Blue**: a heavy cruiser, a destroyer and a frigate (532 points)" in text
    assert "destroys 🟥 Barley" in text and "**Barley**: destroyed by 🟦 Nightjar in turn 6" in text


HUNT = FIXTURES / "released/format-2/records/hunt.json.gz"


def halves_of(path, viewer):
    return [one[viewer] for one in half_turns({viewer: released(path).seen_by(viewer)})]


def test_what_a_mission_scored_is_told_once_and_unplayed_turns_apart():
    text, _ = written(released(HUNT))
    assert text.count("Blue has 210 for its mission to identify Eclipse, Shade and Whisper (3 ships at 70).") == 1
    end = halves_of(HUNT, LIFTED)[-1]
    for told in (text, "\n".join(telling.scoring_lines(end))):
        assert "(2 turns at 30)" in told and "(6 unplayed turns at 30, awarded unopposed)" in told
    assert "Red, the last side left, is awarded 180 for 6 unplayed turns" in telling.story_lines(end)[-1]


def test_a_quiet_step_says_what_is_in_sight_and_leaves_a_sweeps_roll_to_the_dice():
    red, blue, public = (halves_of(HUNT, viewer)[1] for viewer in ("red", "blue", PUBLIC))
    assert telling.story_lines(red)[0].startswith("No shots. The closest are")
    assert telling.story_lines(public) == ["All is quiet. Only 🟦 Blue is seen to have ships in action."]
    assert telling.story_lines(blue)[1:] == ["Your sweep for cloaked ships finds nothing."]
    assert "Your sweep for cloaked ships rolls" in dice_lines(blue.ended, blue.facts)[0]


def test_no_loss_goes_untold_and_the_end_is_told_with_the_last_blow():
    story, _ = written(released(FIXTURES / "released/format-2/records/skirmish.json.gz")).text.split("## The ships")
    assert "Also lost by then: " in story
    story, _ = written(released(FIXTURES / "released/format-2/records/carriers.json.gz")).text.split("## The ships")
    assert "Shearwater is destroyed" in story
    assert re.search(r"## Turn 10, first half: the end\n\n- .*destroy 🟦 Condor.*\n- .*Blue is beaten", story)


def test_players_text_stays_text():
    names = (*ODD_NAMES, "[a](b) &lt; &#35; _c_")
    ships = [ship("red", name, [40, 54 + 4 * place], 3, "fc", "beam-3 all") for place, name in enumerate(names)]
    text, _ = written(played(setup_of(scenario(*ships, TARGET, turns=1))), title=ODD_TITLE)
    tokens = [token for block in MarkdownIt().parse(text) for token in block.children or [block]]
    assert not {token.type for token in tokens} & {"html_inline", "html_block", "link_open", "em_open", "code_inline"}
    read = "".join(token.content for token in tokens).replace("\u200b", "")
    assert [name for name in (ODD_TITLE, *names) if name not in read] == []


@pytest.mark.parametrize("viewer", ["red", PUBLIC][: runs(1, 2)])
def test_twin_battles_give_an_outsider_the_same_files(viewer):
    def twin(name, arms, damage, lane):
        mask = MASK | {"name": name, "at": [150, 20], "systems": ["fc", arms], "damage": damage}
        return played(setup_of(scenario(LANTERN, TARGET, mask, ghost([lane, 100]), turns=1)))

    twins = twin("Mask", "screen", 0, 60), twin("Veil", "torpedo F", 5, 170)
    one, other = (write_up_of(playback, Keepsakes("Twins", "twins"), viewer) for playback in twins)
    assert one == other and b"never identified" in one[0].data and b"Target" in one[0].data
    assert twins[0].ships_seen_by(viewer) == twins[1].ships_seen_by(viewer)
    assert written(twins[0], "blue").text != written(twins[1], "blue").text


@pytest.mark.parametrize("path", RECORDS[runs(11, 0) :: runs(100, 1)], ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_a_released_record_gives_a_whole_write_up(path):
    playback = released(path)
    for viewer in (LIFTED, "red", PUBLIC):
        check_whole(playback, viewer)


def test_what_older_rules_played_has_estimated_scores():
    text, _ = written(released(FIXTURES / "released/format-1/records/broods.json.gz"))
    assert "\nEstimated score:" in text and "\nScore:" not in text and "older rules" in text


@pytest.mark.parametrize("seed", range(runs(0, 12)))
def test_every_system_can_be_written_up(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 4 == 0, vector=seed % 5 == 1, rules=rules_for(seed - seed // 4))
    playback = played(with_objectives(setup) if seed % 3 else setup, lambda view: random_orders(rng, view))
    for viewer in (LIFTED, "red"):
        check_whole(playback, viewer)
