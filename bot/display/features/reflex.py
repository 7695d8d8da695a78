from collections.abc import Iterator, Sequence

from bot.display.hooks import AttackWords, Feature, Offer, Phrase, SystemWords, Telling
from bot.display.text.credit import is_gun
from bot.display.text.dice_keys import by_face
from bot.display.text.lines import Weight
from bot.display.text.words import marked
from rules.designs.notation import kind_of
from rules.features.reflex.facts import Reflected
from rules.features.reflex.model import Reflecting, is_reflected, reflect
from rules.features.reflex.orders import Reflex
from rules.views.facts import Attack
from rules.views.listing import Fact
from rules.views.view import View

_FATES = {(1, 0): "lets half through", (0, 0): "stops it", (0, 1): "throws half back", (0, 2): "throws it all back"}


def _odds() -> str:
    stops = next(face for face in range(1, 7) if not reflect(2, face)[0])
    returns = next(face for face in range(1, 7) if reflect(2, face)[1])
    return f"stops beams on {stops}+, and throws them back on {returns}+ · it cannot fire in this turn"


def _tell(view: View, facts: Sequence[Fact], fact: Reflected) -> Telling:
    taken, returned = reflect(fact.scored, fact.die)
    ship, fire = marked(view, fact.ship), f"the {fact.scored} damage from {marked(view, fact.firer)}"
    if not fact.scored:
        does = "has no damage to stop"
    elif returned:
        does = f"stops {fire}, and throws {returned} back"
    else:
        does = f"lets through {taken} of {fire}" if taken else f"stops {fire}"
    dice = f"{ship}'s reflex field rolls {fact.die}: it {does}."
    key = f"A reflex field: {by_face(lambda face: _FATES.get(reflect(2, face), 'lets it all through'))}."
    line = f"{ship}'s **reflex field** {does}." if fact.scored else ""
    return Telling(line, Weight.VITAL - 4, dice, [key])


def _blunted(facts: Sequence[Fact]) -> Iterator[tuple[Attack, str]]:
    """A field's die comes straight after the shots that it is rolled against."""
    shots: list[Attack] = []
    for fact in facts:
        if isinstance(fact, Reflected):
            against = (shot for shot in shots if (shot.source, shot.target) == (fact.firer, fact.ship))
            yield from ((shot, "the reflex field") for shot in against if is_reflected(kind_of(shot.weapon)))
        if not isinstance(fact, Attack):
            shots = []
        elif is_gun(fact.weapon):
            shots.append(fact)


FEATURE = Feature(
    sentences={Reflecting.FIELD_UP: "its reflex field is up"},
    fixed_phrases={Reflex: Phrase("raises", "Raise", "its reflex field, and will not fire in this turn")},
    offers=lambda view, sheet, ship: [Offer(Reflex(ship.id), "Raise its reflex field", _odds())],
    under_way={Reflex: "Reflex field"},
    tell=_tell,
    # What it throws back is told with the field's own die.
    attacks={"reflex": AttackWords("reflex field", dice="")},
    blunted=_blunted,
    states=lambda _, ship: ["reflex field up"] if ship.stance == "reflex" else [],
    systems={"reflex": SystemWords("May throw beams back at the firer")},
)
