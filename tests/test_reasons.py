"""Reasons are values, and display has one sentence for each."""

import ast
import inspect
import pickle
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from bot.display.text.reasons import every_sentence, worded
from bot.display.text.templates import filled
from bot.runtime.refusal import BotFault, Refused

ROOT = Path(__file__).parent.parent
WITHOUT_SENTENCES = ("rules/",)
VOCABULARIES = (
    "rules/designs/synonyms.py",
    "rules/files/line_labels.py",
    "rules/orders/vocabulary.py",
    "rules/orders/verb_words.py",
)
SMALL_WORDS = re.compile(r"\b(an?|the|is|are|was|has|have|not?|cannot|can|must|needs?|its?|of|to|for|and|or|with)\b")
READERS_OF_TEXT = {"startswith", "endswith", "removeprefix", "removesuffix", "partition", "split"}
OUR_OWN_FAULTS = {"AssertionError", "ValueError", "TypeError", "LookupError", "NotImplementedError"}


@cache
def source() -> dict[str, list[ast.AST]]:
    paths = [path for folder in ("bot", "rules") for path in (ROOT / folder).rglob("*.py")]
    return {path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_text()))) for path in paths}


def declared() -> list[str]:
    classes = [node for nodes in source().values() for node in nodes if isinstance(node, ast.ClassDef)]
    whys = [node for node in classes if "Why" in map(ast.unparse, node.bases)]
    return [f"{why.name}.{line.targets[0].id}" for why in whys for line in why.body if isinstance(line, ast.Assign)]


def fields(sentence) -> tuple[set[str], set[str]]:
    """Those that it needs, and those that it takes."""
    if isinstance(sentence, str):
        names = {re.match(r"\w+", name)[0] for _, name, _, _ in Formatter().parse(sentence) if name}
        return names, names
    parameters = inspect.signature(sentence).parameters
    return {name for name, parameter in parameters.items() if parameter.default is parameter.empty}, set(parameters)


def kinds_called(callee: ast.AST) -> list[str]:
    if isinstance(callee, ast.IfExp):
        return kinds_called(callee.body) + kinds_called(callee.orelse)
    return [ast.unparse(callee)] if isinstance(callee, ast.Attribute) and callee.attr.isupper() else []


def test_every_reason_has_one_sentence():
    assert sorted(declared()) == sorted(map(str, every_sentence()))


def test_every_reason_is_given_somewhere():
    used = {
        f"{node.value.id}.{node.attr}"
        for path, nodes in source().items()
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and not path.startswith("bot/display")
    }
    assert set(declared()) - used == set()


def test_every_reason_is_given_the_details_that_its_sentence_uses():
    by_name = {str(kind): fields(sentence) for kind, sentence in every_sentence().items()}
    calls = [(path, node) for path, nodes in source().items() for node in nodes if isinstance(node, ast.Call)]
    wrong = []
    for path, call in calls:
        for kind in by_name.keys() & kinds_called(call.func):
            needed, taken = by_name[kind]
            if not needed <= {keyword.arg for keyword in call.keywords} <= taken:
                wrong.append(f"{path}:{call.lineno} {kind} takes {sorted(taken)}")
    assert wrong == []


def never_shown(node: ast.AST) -> list[ast.AST | None]:
    """Its parts that are documentation, a fault of ours, or words that input is matched against."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Compare() | ast.Set() | ast.MatchValue():
            return [node]
        case ast.Assert():
            return [node.msg]
        case ast.Dict():
            return node.keys
        case ast.Call(ast.Name(name)) if name in OUR_OWN_FAULTS:
            return [node]
        case ast.Call(ast.Attribute(ast.Name("re"))):
            return node.args[:1]
        case ast.Call(ast.Attribute(text, name)) if name in READERS_OF_TEXT:
            return [text, *node.args]
    return []


def reads_as_prose(node: ast.AST) -> bool:
    if not isinstance(node, ast.Constant | ast.JoinedStr):
        return False
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(str(part.value) if isinstance(part, ast.Constant) else "_" for part in parts)
    is_pattern = re.search(r"\\[bdsw]|\(\?|\w\|\w", text)
    return len(text.split()) >= 3 and bool(SMALL_WORDS.search(text)) and not is_pattern


def test_the_rules_hold_no_sentences():
    found = []
    for path, nodes in source().items():
        if path.startswith(WITHOUT_SENTENCES) and path not in VOCABULARIES:
            exempt = {inner for node in nodes for part in never_shown(node) if part for inner in ast.walk(part)}
            prose = [node for node in nodes if node not in exempt and reads_as_prose(node)]
            found += [f"{path}:{node.lineno} {ast.unparse(node)}" for node in prose]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("template", "value", "sentence"),
    [
        ("{it:quoted|or}", ("a", "b", "c"), '"a", "b" or "c"'),
        ("{it:.2|commas} {it:is/are}", ("abc", "def"), "ab, de are"),
        ("{it:#ship} {it:is/are}", 1, "1 ship is"),
        ("{it:#die/dice}, {it:,}", 1000, "1000 dice, 1,000"),
        ("{it:capital}", "an FTL drive", "An FTL drive"),
        ("no{it:?; try %}", "", "no"),
        ("no{it:?; try %}", "{it} 5%|or", "no; try {it} 5%|or"),
    ],
)
def test_a_template_is_filled_in(template, value, sentence):
    assert filled(template, it=value) == sentence


def test_a_reason_is_a_value_that_can_hold_another():
    reason = BotFault.WORDED(sentence=BotFault.WORDED(sentence="{0} stays text"))
    assert {pickle.loads(pickle.dumps(reason))} == {reason}
    assert worded(reason) == "{0} stays text"
    assert pickle.loads(pickle.dumps(Refused("No."))).reason == Refused("No.").reason
