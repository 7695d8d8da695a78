import re

from bot.display.text.manual import glossary, topics
from rules.basics.rule_choice import RuleChoice
from rules.files.stock import stock_missions, stock_scenarios
from rules.orders import grammar
from tests.fixtures import ROOT
from tests.rules.table import play, ship


def test_every_order_in_the_manual_is_understood():
    systems = "2x beam-1", "torpedo F", "needle F", "pds", "2x sml FP F FS", "2x bay standard", "decoy 9", "pulser F"
    ships = ship("R14", *systems, "wave", "fc", "missile", "bay interceptor"), ship("R27"), ship("B52"), ship("G1")
    manual = (ROOT / "docs" / "orders.md").read_text(encoding="utf-8")
    examples = re.findall(r"`((?:R14a?,?|all|truce) [^`]+)`", manual)
    assert len(examples) > 40

    def unread(*options):
        lines = grammar.read(play(*ships, options=options).battle.view("red"), "\n".join(examples))
        return {line.text for line in lines if isinstance(line.meaning, Exception)}

    assert unread() == {"R14 brake"} and "R14 brake" not in unread("vector")


def test_the_manual_lists_every_scenario_and_fits_the_autocomplete():
    guide = (ROOT / "docs" / "battles.md").read_text(encoding="utf-8")
    assert [key for key in stock_scenarios() if f"`{key}`" not in guide] == []
    guide = (ROOT / "docs" / "missions.md").read_text(encoding="utf-8")
    assert [key for key in stock_missions() if f"`{key}`" not in guide] == []
    for title, body in (topic for choice in RuleChoice for topic in topics(choice).items()):
        assert len(title) <= 100 and not re.search(r"\||<!--|\(standard:|(?<!· )\*[\w -]+(?::| only\.)\*(?!\*)", body)


def test_each_word_in_the_glossary_leads_to_a_topic():
    assert [one.topic for choice in RuleChoice for one in glossary(choice) if one.topic not in topics(choice)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_moves_on_the_first_page_need_no_ships_name():
    page = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    moves = re.findall(r"^\| `([^a-z`]+)` \|", page, re.MULTILINE)
    view = play(ship("R14", velocity=6), ship("B52")).battle.view("red")
    meanings = [line.meaning for move in moves for line in grammar.read(view, move)]
    assert [type(meaning).__name__ for meaning in meanings] == ["Move"] * 3
