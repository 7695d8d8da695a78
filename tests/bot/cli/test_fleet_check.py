import json

from typer.testing import CliRunner

from bot.cli import app
from tests.rules.files.test_outside_fields import BUILT, OURS


def check(folder, text, *options):
    (folder / "fleet.txt").write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["fleet", "check", str(folder / "fleet.txt"), *map(str, options)])


def test_another_price_is_pointed_out(tmp_path):
    result = check(tmp_path, json.dumps(BUILT))
    assert result.exit_code == 0 and "NOTE: it costs 223 points here, not the 1 stated" in result.stdout
    (row,) = json.loads(check(tmp_path, json.dumps(BUILT), "--json").stdout)
    assert row["notes"] == ["costs 223 points here, not the 1 stated"]


def test_refused_ships_are_named_and_not_counted(tmp_path):
    result = check(tmp_path, json.dumps([OURS, OURS | {"rows": 7}, OURS | {"name": "Odd", "warp": 9}]))
    assert result.exit_code == 1 and "UNSUPPORTED: has 7 hull rows" in result.stdout
    assert 'ship "Odd": the field "warp" is not understood' in result.stderr
    assert result.stdout.endswith("1 ship, 36 points. 2 ships cannot be imported.\n")


def test_a_list_by_class_takes_designs_from_the_catalogue_and_from_other_files(tmp_path):
    designs = tmp_path / "designs.json"
    designs.write_text(json.dumps(OURS))
    result = check(tmp_path, '1x Wren "Jenny"\n2x Heron', "--fleet", designs)
    assert result.exit_code == 0 and "Named Jenny" in result.stdout and "3 ships, 99 points." in result.stdout


def test_a_design_that_is_only_partly_read_never_stands_in(tmp_path):
    designs = tmp_path / "designs.json"
    designs.write_text(json.dumps(BUILT | {"weapons": [{"name": "phaser"}]}))
    result = check(tmp_path, "2x Heron", "--fleet", designs)
    assert result.exit_code == 2 and 'ship "Heron" cannot be used: has "phaser"' in result.stderr


def test_a_fleet_is_judged_by_limits(tmp_path):
    fleet = "1x Rampart\n1x Kiln"
    assert check(tmp_path, fleet, "--limits", "capitals 50%", "--points", 840).exit_code == 0
    result = check(tmp_path, fleet, "--limits", "capitals 50%, no salvo missiles")
    assert result.exit_code == 1 and result.stdout.count("NOT ALLOWED") == 2
    assert "71 over the 349 allowed" in result.stdout and 'Kiln breaks the limit "no salvo launchers"' in result.stdout
    assert check(tmp_path, fleet, "--limits", "no fun").exit_code == 2
