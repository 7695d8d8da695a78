"""H5: damage control."""

import pytest

from rules.views.facts import RepairFailed
from tests.rules.table import play, ship

SYSTEMS = ("2x fc", "screen", "beam-1", "beam-3 F", "pds", "torpedo F FS")
IN_ORDER = ["power", "bridge", "life", "drive", "fc1", "screen1", "computer", "sensors", "comms", "torpedo1", "beam2"]


def mended(down, mass=30, die=4, written=None, **more):
    """Mass 30 has the crew for one full job."""
    orders = {"1.repair": written} if written else {}
    played = play(
        ship("R1", *SYSTEMS, mass=mass, down=down), orders=orders, dice={"repair": die}, until="1.repair", **more
    )
    return set(down) - set(played["R1"].down)


def test_h5_the_order_of_repairs():
    wreck = ship("R1", *SYSTEMS, mass=400, down=["fc2", "beam1", *reversed(IN_ORDER)])
    tried = [fact.system for fact in play(wreck, until="1.repair").facts(RepairFailed)]
    assert tried == [*IN_ORDER, "fc2", "beam1"]


def test_h5_a_fire_control_is_urgent_only_if_none_works():
    assert mended(["fc1", "beam2"]) == {"beam2"}


@pytest.mark.parametrize(
    ("mass", "die", "jobs"), [(40, 5, 1), (40, 6, 2), (50, 4, 1), (50, 5, 2), (60, 4, 2), (60, 3, 0)]
)
def test_h5_parties_go_three_at_a_time_and_the_last_job_takes_what_is_left(mass, die, jobs):
    assert mended(["beam1", "beam2", "drive"], mass, die) == set(["drive", "beam2"][:jobs])


def test_h5_written_repairs_are_staffed_as_written_and_the_rest_by_default():
    down = ["beam1", "drive"]
    assert mended(down, written="R1 repair beam1 3") == {"beam1"}
    assert mended(down, die=5, written="R1 repair beam1 1") == {"drive"}
    assert mended(down, written="R1 repair beam1 3; R1 repair drive 1", refusals=1) == {"beam1"}
