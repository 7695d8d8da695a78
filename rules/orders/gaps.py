"""What lies between the words of orders: spaces, marks, `and`, `then` and courtesy. Any gap may end a clause."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.orders import vocabulary
from rules.orders.vocabulary import any_of

_THIS_TURN = re.compile(any_of(vocabulary.THIS_TURN))
_INTERJECTION = rf"(?:no|wait)(?=,)|{vocabulary.NEVER_MIND}"
_TAKING_BACK = re.compile(rf"{any_of(vocabulary.TAKING_BACK)}|no(?=,)")
_CORRECTION = re.compile(rf"{any_of(vocabulary.CORRECTIONS)}|{_INTERJECTION}")
_TOO = re.compile(r",? (?:too|as well|also)\b")
_ENDS_AN_ORDER = re.compile(r"[,.!&]|\b(?:and|then)\b")
_MAY_BE_NAMES = frozenset((*vocabulary.COURTESY, *vocabulary.JOINERS)) - {"and", "then"}
_NEW_NAME = re.compile(r"(?<=\brename )[^,.!]+")
_ENDS_A_NAME = ("and", "then", "please", "thanks")
_MARKS = (
    r"[ !&…]|,(?![0-9])|(?<![0-9]),|\.(?![0-9])|(?<![0-9 ])\."
    r"|(?<= )(?:[-+/]|->)(?= [a-z+])|(?<=[0-9])/(?=[a-z]{3})"
)
_SMILES = r"[:=]-?\)|[👍👌🙏🙂😀😁😃😄😉😊😎🫡🖖🚀\U0001f3fb-\U0001f3ff]"
_AS_BEFORE = r"(?<=as )before"
_NOT_YET = r"(?:(?<=fire )|(?<=shoot )|(?<=attack |engage ))yet"
_BEFORE_A_SHIP = r"(?<!\bi )(?<!we )(?<!you )have(?= )"
_UNAIDED = r"(?:(?<=enemy )|(?<=them ))(?:by yourself|by yourselves|on your own)"
_PURPOSES = "attack|screen|intercept|protect|escort|fire|shoot|engage"
_BEFORE_A_VERB = rf"(?<!clear )(?<!ready )(?<!stop )to(?= (?:{_PURPOSES})\b)"


class Gap(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def is_bare(self) -> bool:
        return self.text == " "

    @property
    def says_this_turn(self) -> bool:
        return bool(_THIS_TURN.search(self.text))

    def says_too(self, is_last: bool) -> bool:
        """Of what comes before it, unlike the `also` of `R2 also fires`."""
        found = _TOO.match(self.text)
        return bool(found and (is_last or _ENDS_AN_ORDER.search(self.text, found.end())))

    @property
    def taking_back(self) -> str:
        """Its words that do, if any."""
        found = _TAKING_BACK.search(self.text)
        return found[0] if found else ""

    @property
    def corrects(self) -> bool:
        return bool(_CORRECTION.search(self.text))


@lru_cache(maxsize=16)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    said = (*vocabulary.JOINERS, *vocabulary.COURTESY, *vocabulary.THIS_TURN)
    listed = any_of(phrase for phrase in said if phrase not in names)
    filler = f"{listed}|{_BEFORE_A_VERB}|{_BEFORE_A_SHIP}|{_INTERJECTION}|{_UNAIDED}"
    word = rf"(?<![\w'-])(?!{_AS_BEFORE}|{_NOT_YET})(?:{filler})(?![\w'-])"
    return re.compile(rf"(?:{_MARKS}|{_SMILES}|{word})+")


def _masked(name: re.Match[str]) -> str:
    """A ship may be renamed Good Luck."""
    return re.sub("[a-z]+", lambda word: word[0] if word[0] in _ENDS_A_NAME else word[0].upper(), name[0])


def gaps_in(text: str, name_words: frozenset[str]) -> list[Gap]:
    """The first and last are at the ends of the text, and may be empty. A word of a ship's name is never courtesy."""
    pattern = _pattern(name_words & _MAY_BE_NAMES)
    gaps = [Gap(*found.span(), found[0]) for found in pattern.finditer(_NEW_NAME.sub(_masked, text))]
    first = [] if gaps and gaps[0].start == 0 else [Gap(0, 0, "")]
    last = [] if gaps and gaps[-1].end == len(text) else [Gap(len(text), len(text), "")]
    return [*first, *gaps, *last]
