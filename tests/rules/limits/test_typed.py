import pytest

from bot.display.text.limits import limit_lines, limit_phrases
from bot.display.text.reasons import worded
from rules.basics.errors import InputError
from rules.limits.model import NO_LIMITS
from rules.limits.names import things_by_name
from rules.limits.typed import read_limits, write_limits

READINGS = {
    "no fighters": ("No Fighters.", "fighters banned", "no fighters allowed", "fighters 0%", "ban  fighters!"),
    "no nova cannons or wave guns": ("no nova, wave guns", "no nova/wavegun", "no spinal mounts", "no nova no wave"),
    "no salvo launchers or salvo racks": ("no salvo missiles", "no SMLs or SMRs", "without salvos"),
    "no heavy missiles, salvo launchers or salvo racks": ("no missiles",),
    "no heavy missiles": ("no MT missiles",),
    "no beam-4": ("no beam‑4", "no B4s", "no class 4 beams", "no beam 4"),
    "no beam-4 or beam-5": ("no beam-4+", "no class-4 beams and up", "no beams above class 3", "max beam-3"),
    "no beams": ("no beam-4, no beams",),
    "no graser-3 or long-range torpedoes": ("no long range torps or class 3 grasers", "no LRPT, no graser 3"),
    "no torpedo fighters": ("no torpedo fighters",),
    "no advanced drives or 3-row hulls": ("no 3 row hulls; no advanced drive",),
    "no Kra'Vak technology": ("no Kra’Vak", "no kravak ships", "no Gorrum Clans"),
    "no Phalon or Sa'Vasku technology": ("no bioships or Nacre", "only humans and Kra'Vak", "no Sa Vasku\nno phalons"),
    "human technology only": ("humans only", "no aliens", "human tech only"),
    "no later systems": ("no later systems", "FT2.5 only"),
    "no ship over mass 90": (
        *("max mass 90", "mass<=90", "Max ship mass: 90", "no ships over 90 mass", "mass under 91", "90 mass max"),
        "nothing bigger than a heavy cruiser",
    ),
    "no ship over mass 1000": ("max mass 1,000",),
    "at most 50% of the budget in capital ships (over mass 90)": (
        *(
            "capitals 50%",
            "capital ships max 50 %",
            "capitals under 50%",
            "no more than half the points in capital ships",
        ),
        *("50 percent capitals", "limit capitals to 50% of the budget"),
    ),
    "no nova cannons; no ship over mass 80; at most 25% of the budget in fighters": (
        "no nova and fighters 25% max mass 80",
    ),
    "": ("none", "No limits", " "),
}


def test_limits_are_read_as_people_type_them():
    meant = {text: words for words, texts in READINGS.items() for text in texts}
    assert {text: "; ".join(limit_phrases(read_limits(text))) for text in meant} == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("no nova, no fighers", 'cannot read the limit "no fighers". Did you mean "no fighters"?'),
        ("no carriers", 'Did you mean "no fighters"?'),
        ("fighters", 'Write "no fighters" to bar it'),
        ("max mass 90, nova", 'Write "no nova" to bar it'),
        ("no fighters, nova allowed", 'cannot read the limit "nova allowed"'),
        ("at least 25% fighters", "cannot read"),
        ("no nova, no human fighters", "cannot read"),
        ("no fighters on capital ships", "cannot read"),
        ("no fighters on ships up to mass 100", "cannot read"),
        ("no fighters under mass 100", "cannot read"),
        ("no nova, capital ships max mass 100", "cannot read"),
        ("max fleet mass 300", "cannot read"),
        ("no nova, ships", "cannot read"),
        ("no battleships", "cannot read"),
        ("no beam-9", "cannot read"),
        ("no pulser-L", "cannot read"),
        ("no pds+", "cannot read"),
        ("beams only", "cannot read"),
        ("no @0", "cannot read"),
        ("-", "cannot read"),
        ("no nova, fighters ok", '"fighters ok". Write'),
        ("no NAC", "names a human navy"),
        ("no sensors", "under rules, not limits"),
        ("no ships over 100", "needs its unit"),
        ("fighters 200 points", "needs its unit"),
        ("fighters 120%", "whole percentage"),
        ("beams 20%", "whole percentage"),
        ("max mass 0", "from 1 to 1,000"),
        ("max mass 100, max mass 80", "contradicts"),
        ("no fighters, fighters 20%", "contradicts"),
        ("no nova, humans, Phalons only", "not clear which races"),
        ("no humans, no aliens", "bar every race"),
        ("no plasma-1+, kgun-1+, beam-1+, missiles, ecm, spinal mounts, pds, ftl, fc", "40 systems at most"),
        ("no nova, " * 300, "2,000 characters at most"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        read_limits(text)
    assert cause in worded(refusal.value.reason)


def test_whatever_can_be_named_is_written_so_that_it_is_read_back():
    things = {*things_by_name().values(), NO_LIMITS, read_limits("no nova, mass 90, capitals 40%, fighters 5%")}
    assert [one for one in things if read_limits(", ".join(write_limits(one))) != one] == []


def test_a_lobbys_line_of_limits_can_be_pasted():
    for text in ("humans only, no nova, no later, max mass 120, no capitals over 50%", "no kv, no capitals"):
        (line,) = limit_lines(read_limits(text), 1000)
        assert read_limits(line) == read_limits(text)
