import subprocess
import sys

import pytest

from benchmarks import command_line
from tests.bot.cli.test_command_line import halfturn


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("bot.cli", "rules.designs"), ("bot.cli.database", "discord"), ("bot.cli.verify", "PIL"), ("bot.cli", "numpy")],
)
def test_a_command_does_not_load_what_it_has_no_use_for(module, unwanted):
    script = f"import sys, {module}; sys.exit({unwanted!r} in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_mistyped_command_is_compared_with_those_not_yet_loaded():
    assert "'referee'" in halfturn("refere").stderr


def test_the_benchmark_times_every_command():
    assert command_line.untimed() == []


def test_a_mistyped_player_is_refused_even_with_no_seat_to_fill():
    done = halfturn("sim", "--games", "1", "--others", "nobody")
    assert done.exit_code == 2 and 'not "nobody"' in done.stderr
