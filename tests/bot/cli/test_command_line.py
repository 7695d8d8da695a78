import gzip
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.files import say
from bot.cli.sim import scenario_to_play
from bot.display.text.rule_sets import rules_line
from rules.basics.rule_choice import RuleChoice
from rules.referee.turn import RULES_VERSION
from tests.fixtures import FIXTURES

RECORD = gzip.decompress((FIXTURES / "released" / "format-1" / "record.json.gz").read_bytes())


def halfturn(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_referee_reports_and_draws(tmp_path):
    result = halfturn("referee", FIXTURES / "battle.toml", "--view", "Red", "--maps", tmp_path)
    assert "Blue has identified your Lantern." in result.stdout
    assert "Lantern's torpedo at 🟦 Picket, 16.5 mu: needs 4+; rolls 1, a miss." in result.stdout
    assert len(list(tmp_path.glob("*.png"))) == 5


def test_referee_json_gives_a_line_for_each_file_and_exit_2_for_a_bad_one(tmp_path):
    (tmp_path / "bad.toml").write_text("ship = 3")
    result = halfturn("referee", "--json", tmp_path / "bad.toml", tmp_path / "missing.toml", FIXTURES / "battle.toml")
    bad, missing, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, list(bad), list(missing), good["ships"]["R1"]["velocity"]) == (
        2,
        ["error"],
        ["error"],
        10,
    )


def test_referee_prints_a_records_story_and_final_report(tmp_path):
    record = FIXTURES / "released" / "format-2" / "records" / "duel.json.gz"
    story, report = halfturn("referee", record).stdout.split("Final report:\n")
    assert "fire1:" in story and "has identified your" not in story
    assert "wins" in report and "- Lantern: " in report and "Its dice scored" in report
    assert "has identified your" in halfturn("referee", record, "--view", "red").stdout
    assert "the sides are blue and red" in halfturn("referee", record, "--view", "green").stderr
    assert json.loads(halfturn("referee", record, "--json").stdout)["result"]["winner"]


def test_referee_reads_a_record_of_older_rules_or_larger_than_any_battle_file(tmp_path):
    old = halfturn("referee", FIXTURES / "released" / "format-1" / "records" / "nebula.json.gz")
    assert "Red scored 700" in old.stdout and "from 2.plot on" in old.stderr
    (tmp_path / "large.json").write_bytes(RECORD + b" " * 2_000_000)
    assert "Final report:" in halfturn("referee", tmp_path / "large.json").stdout
    (tmp_path / "cut.json").write_bytes(RECORD[:5000])
    cut = halfturn("referee", tmp_path / "cut.json")
    assert cut.exit_code == 2 and "not a Halfturn record" in cut.stderr


def test_a_record_in_code_marks_is_read_and_one_that_only_claims_older_rules_is_refused_in_a_line(tmp_path):
    record = tmp_path / "record.json"
    record.write_bytes(b"```json\r\n" + RECORD + b"\r\n```\r\n")
    assert [halfturn(command, record).exit_code for command in ("verify", "referee")] == [0, 0]
    older = RECORD.replace(b'"rules":2', b'"rules":1')
    record.write_bytes(older.replace(b'"unit":"', b'"unit":"X'))
    refused = halfturn("replay", record)
    assert refused.exit_code == 2 and refused.stderr.count("\n") == 1 and "may have been altered" in refused.stderr


def test_nothing_that_is_printed_can_command_the_terminal(capsys):
    say("\x1b]0;x\x07", "\x9b2J")
    assert capsys.readouterr().out == " ]0;x \n 2J\n"


def test_replay_writes_a_page_or_says_why_not(tmp_path):
    record = tmp_path / "duel.json.gz"
    record.write_bytes(gzip.compress(RECORD))
    assert halfturn("replay", record, "--view", "Red").exit_code == 0
    assert "As Red saw it" in (tmp_path / "duel-red.html").read_text(encoding="utf-8")
    assert "](duel-red-map-1.png)" in (tmp_path / "duel-red-write-up.md").read_text(encoding="utf-8")
    assert (tmp_path / "duel-red-map-1.png").read_bytes().startswith(b"\x89PNG")
    assert "blue, red or public" in halfturn("replay", record, "--view", "green").stderr
    assert "exists, and is not a web page" in halfturn("replay", record, "-o", record).stderr
    (tmp_path / "duel-write-up.md").write_bytes(RECORD)
    assert "the record itself" in halfturn("replay", tmp_path / "duel-write-up.md", "-o", tmp_path / "duel.html").stderr
    refused = halfturn("replay", FIXTURES / "battle.toml", "-o", tmp_path / "none.html")
    assert refused.exit_code == 2 and not (tmp_path / "none.html").exists()


def test_fleet_check_exits_1_for_an_illegal_ship_and_2_for_a_bad_file(tmp_path):
    assert halfturn("fleet", "check", FIXTURES / "fleet.toml").exit_code == 0
    (tmp_path / "f.toml").write_text('name = "Fat"\nmass = 10\nhull = 9\nthrust = 4')
    result = halfturn("fleet", "check", "--json", tmp_path / "f.toml")
    assert (result.exit_code, json.loads(result.stdout)[0]["problems"]) == (1, ["uses 11 mass of 10: 1 over"])
    result = halfturn("fleet", "check", tmp_path)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_sim():
    result = json.loads(halfturn("sim", "--games", 2, "--blue", "drifter", "--json").stdout)
    assert (result["games"], result["refused"], sum(result["wins"].values()) + result["draws"]) == (2, 0, 2)
    assert halfturn("sim", "--scenario", "nowhere").exit_code == 2


def test_sim_and_the_demo_take_any_rules_that_suit_the_scenario():
    assert scenario_to_play("duel", "Vanilla", None).setup.field.rule_choice is RuleChoice.STANDARD
    for command in ("sim", "demo"):
        assert all(
            f"{choice.value}: {rules_line(choice)[:14]}" in halfturn(command, "--help").stdout for choice in RuleChoice
        )
        for options in (("--rules", "chess"), ("--rules", "standard", "--scenario", "recon")):
            result = halfturn(command, *options)
            assert (result.exit_code, result.stderr.count("\n")) == (2, 1) and "standard+sensors" in result.stderr


def test_sim_takes_the_player_in_the_manual_and_names_what_is_wrong_with_another(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs" / "captain.md").read_text(encoding="utf-8")
    (tmp_path / "chaser.py").write_text(manual.split("```python\n")[1].split("```")[0])
    (tmp_path / "broken.py").write_text("def mute(view): pass\ndef crash(view): 1 / 0")
    monkeypatch.chdir(tmp_path)
    result = json.loads(halfturn("sim", "--games", 2, "--red", "chaser:orders", "--blue", "easy", "--json").stdout)
    assert (result["games"], result["refused"]) == (2, 0)
    for name, cause in (
        ("broken:mute", "must return its orders as text"),
        ("broken:crash", "ZeroDivisionError"),
        ("broken:missing", "could not be loaded"),
        ("admiral", "module:function"),
    ):
        refused = halfturn("sim", "--games", 1, "--red", name)
        assert (refused.exit_code, cause in refused.stderr) == (2, True)


def test_run_without_a_token_says_where_to_get_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    result = halfturn("run")
    assert (result.exit_code, "DISCORD_TOKEN=" in result.stderr) == (2, True)


def first(record, key):
    return next(one for one in record["resolutions"] if one["moment"].endswith(key) and one["orders"])


TAMPERING = {
    "seed": (lambda r: r.update(seed="00" * 32), 1, "commitment"),
    "set-up": (lambda r: r["setup"]["pieces"][0]["design"].update(hull=99), 1, "commitment"),
    "order": (lambda r: first(r, "plot").update(orders={}), 1, "differs"),
    "illegal order": (
        lambda r: next(iter(first(r, "plot")["orders"].values())).append({"type": "Move", "unit": "X", "course": {}}),
        1,
        "cannot be played",
    ),
    "events": (lambda r: r["resolutions"][-1]["events"].pop(0), 1, "differs in its events"),
    "ending": (lambda r: r["resolutions"].pop(), 1, "stops before the end"),
    "forced dice": (lambda r: r.update(dice={"other": 6}), 2, "forced dice"),
    "newer format": (lambda r: r.update(format=99), 2, "newer"),
    "passed off as older": (lambda r: r["resolutions"][5].update(rules=1, events=[]), 1, "goes back"),
    "invented version": (lambda r: r["resolutions"][5].update(rules=0), 1, "never was"),
}


@pytest.mark.parametrize("name", TAMPERING)
def test_verify_catches_tampering(name, tmp_path):
    tamper, code, words = TAMPERING[name]
    record = json.loads(RECORD)
    for resolution in record["resolutions"]:
        resolution["rules"] = RULES_VERSION
    tamper(record)
    (tmp_path / "record.json").write_text(json.dumps(record))
    result = halfturn("verify", tmp_path / "record.json")
    assert (result.exit_code, words in result.output) == (code, True), result.output


def test_verify_checks_the_dice_of_older_rules_and_says_what_it_skipped(tmp_path, monkeypatch):
    (tmp_path / "record.json").write_bytes(RECORD)
    assert "Skipped" not in halfturn("verify", tmp_path / "record.json").output
    monkeypatch.setattr("rules.mechanics.sensors.BASIC_RANGE", 99)
    result = halfturn("verify", tmp_path / "record.json")
    assert (result.exit_code, "Skipped" in result.output, "Partly verified" in result.output) == (0, True, True)
