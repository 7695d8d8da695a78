import gzip

import pytest
from msgspec.structs import replace

from bot.display.text.reasons import worded
from rules.basics.errors import InputError
from rules.playback import play_back
from rules.referee.reconstruction import reconstruct
from rules.referee.record import read_record
from rules.views.facts import Damaged, Ended, Frame
from rules.views.map_marks import map_marks
from rules.views.view import LIFTED, PUBLIC
from tests.fixtures import FIXTURES


def released(release, name):
    return read_record(gzip.decompress((FIXTURES / f"released/{release}/records/{name}.json.gz").read_bytes()).decode())


def test_each_viewer_gets_its_own_orders_and_views_that_join_up():
    playback = play_back(released("format-2", "duel"))
    for viewer, sides in (("red", {"red"}), (PUBLIC, set()), (LIFTED, {"red", "blue"})):
        steps = list(playback.seen_by(viewer))
        assert {side for step in steps for side in step.orders} == sides
        assert [step.before for step in steps[1:]] == [step.after for step in steps[:-1]]
        assert steps[-1].after.result.scores


def test_the_final_scores_can_be_withheld():
    *_, last = play_back(released("format-2", "duel")).seen_by("red", alone=True)
    assert [fact.result for fact in last.facts if isinstance(fact, Ended)] == [last.after.result]
    assert last.after.result.scores == {}


@pytest.mark.parametrize("name", ["broods", "nebula", "every-system-2"])
def test_a_battle_of_older_rules_is_shown_as_it_was_recorded(name):
    playback = play_back(released("format-1", name))
    assert playback.replayed < len(playback.history)
    for done, battle in zip(playback.history, playback.battles, strict=True):
        for frame in (event.fact for event in done.events if isinstance(event.fact, Frame)):
            assert set(map_marks(battle.view(frame.viewer))) == set(frame.marks)
    assert playback.at_the_end.state.result


@pytest.mark.parametrize(("release", "name"), [("format-2", "bioships"), ("format-1", "hunt")])
def test_a_reconstruction_follows_a_ship_that_changes_its_id_and_a_hulk_that_drifts_off(release, name):
    playback = play_back(released(release, name))
    *_, last = reconstruct(playback.battles[0].state, playback.history[1:])
    true_ships = playback.at_the_end.state.ships
    assert {key: (ship.name, ship.status, ship.damage) for key, ship in last.ships.items()} == {
        key: (ship.name, ship.status, ship.damage) for key, ship in true_ships.items()
    }


def test_a_sweep_that_finds_a_known_ship_forgets_nothing_of_it():
    playback = play_back(released("format-2", "duel"))
    early = playback._replace(history=playback.history[:-3], battles=playback.battles[:-3])
    state = early.at_the_end.state
    (known,) = (ship for ship in state.ships.values() if ship.side == "red")
    known.cloak.turns, state.sides["blue"].located = 1, [known.id]
    assert early.at_the_end.view("blue").contacts[known.id].kind == "cloaked"
    assert [ship.name for ship in early.ships_seen_by("blue") if ship.id == known.id] == ["Lantern"]


def test_a_record_that_is_cut_short_or_altered_is_refused():
    record, old = released("format-2", "duel"), released("format-1", "nebula")
    *earlier, last = old.resolutions
    stray = replace(last, events=[replace(last.events[0], fact=Damaged("X1", 0, 1, 1, 2)), *last.events])
    for bad, cause in (
        (replace(record, resolutions=record.resolutions[:-1]), "stops before the end"),
        (replace(record, seed="00"), "do not match the commitment"),
        (replace(old, resolutions=[*earlier, stray]), "cannot be played as recorded"),
    ):
        with pytest.raises(InputError) as refusal:
            play_back(bad)
        assert cause in worded(refusal.value.reason)
