from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.bot.commands.test_missions import MULE, MULES, RUN


def check(folder, scenario, *options):
    (folder / "mine.toml").write_bytes(scenario)
    return CliRunner().invoke(app, ["scenario", "check", str(folder / "mine.toml"), *options])


def test_a_good_scenario_is_summed_up_and_drawn(tmp_path):
    result = check(tmp_path, RUN)
    assert result.exit_code == 0 and "hold the circle at 7,33, radius 9: 11 a turn (secret)" in result.stdout
    with Image.open(tmp_path / "mine-table.png") as picture:
        assert picture.size == (900, 900)


def test_a_bad_one_gets_its_cause(tmp_path):
    result = check(tmp_path, RUN.replace(b'["Drayhorse"]', b'["Dray"]'))
    assert result.exit_code == 2
    assert 'objective 1: red has no ship called "Dray"; name Drayhorse' in result.stderr


def test_library_designs_come_from_fleet_files_and_doubts_are_warnings(tmp_path):
    assert "--fleet" in check(tmp_path, MULES).stderr
    (tmp_path / "mule.toml").write_bytes(MULE)
    result = check(tmp_path, MULES, "--fleet", str(tmp_path / "mule.toml"), "--map", str(tmp_path / "out.png"))
    assert result.exit_code == 0 and "WARNING: there is no turn limit" in result.stdout
    assert (tmp_path / "out.png").exists()
