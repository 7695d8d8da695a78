import pytest

from rules.basics.rule_choice import RuleChoice, read_rules
from tests.reasons import refused
from tests.rules.table import begun, ship

AS_TYPED = {
    RuleChoice.HIGH_RES_SENSORS: ["both", "Both house rules", "HR+RS", "High Resolution with sensors"],
    RuleChoice.HIGH_RES: ["HR", "`high_res`", "hi-res no sensors", "High Resolution Full Thrust", "high–res only"],
    RuleChoice.STANDARD_SENSORS: ["Standard with sensors", "FT2.5 & Really Simple Sensors", "sensors, standard turn"],
    RuleChoice.STANDARD: ["vanilla", " STANDARD ", "Standard Full Thrust", "no house rules", "standard, sensors off"],
}  # fmt: skip


@pytest.mark.parametrize("choice", RuleChoice)
def test_rules_are_read_as_people_type_them(choice):
    assert {read_rules(text) for text in (choice.value, *AS_TYPED[choice])} == {choice}
    assert RuleChoice.of(choice.options) is choice


@pytest.mark.parametrize("text", ["", "standard high-res", "no high-res", "both, no sensors", "ft3", "standard " * 99])
def test_doubtful_rules_are_never_guessed(text):
    with refused("the rules must be"):
        read_rules(text)


def test_sensors_alone_do_not_say_which_turn():
    with refused("write high-res or standard"):
        read_rules("no sensors")


def test_a_file_may_name_its_rules_or_their_options_but_not_disagree():
    def chosen(**more):
        return begun(ship("R1"), ship("B1"), **more).state.field.rule_choice

    assert chosen(rules="Standard") is chosen(options=["standard", "no_sensors"]) is RuleChoice.STANDARD
    assert chosen(rules="standard+sensors", options=["standard"]) is RuleChoice.STANDARD_SENSORS
    with refused("the option standard disagree"):
        chosen(rules="high-res", options=["standard"])
