"""A battle's resolutions, gathered into the deployment and then each move with the fire that follows it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.display.text.rule_sets import turn_words
from bot.display.text.side_marks import hue
from rules.basics.windows import MOVING, Moment, second_half
from rules.viewed_step import ViewedStep
from rules.views.facts import Attack, Damaged
from rules.views.listing import Fact
from rules.views.scores import KnownScore
from rules.views.view import LIFTED, View


class HalfTurn(NamedTuple):
    """As one viewer saw it. Under rules with one move, it is a whole turn."""

    steps: list[ViewedStep]

    @property
    def move(self) -> Moment | None:
        """None for the deployment."""
        occasion = self.steps[0].occasion
        return occasion if isinstance(occasion, Moment) else None

    @property
    def moved(self) -> View:
        return self.steps[0].after if self.move else self.ended

    @property
    def ended(self) -> View:
        return self.steps[-1].after

    @property
    def sides(self) -> list[str]:
        """Red first, as in a post."""
        return sorted((side.name for side in self.ended.sides), key=hue)

    @property
    def facts(self) -> list[Fact]:
        return [fact for step in self.steps for fact in step.facts]

    @property
    def is_reconstructed(self) -> bool:
        return self.steps[-1].is_reconstructed

    @property
    def turns_unopposed(self) -> dict[str, int]:
        return self.steps[-1].turns_unopposed

    @property
    def has_final_scores(self) -> bool:
        return bool(self.ended.result and self.ended.result.scores)

    @property
    def has_estimated_scores(self) -> bool:
        return self.is_reconstructed and not self.has_final_scores

    @property
    def scores(self) -> dict[str, KnownScore]:
        """The final ones, where the viewer is given them. Otherwise as far as the viewer could be sure."""
        result, known = self.ended.result, self.steps[-1].scores
        if result and result.scores:
            return {side: KnownScore(points) for side, points in result.scores.items()}
        return {side: KnownScore(one.points) for side, one in known.items()} if self.ended.viewer == LIFTED else known

    def dealt_by(self, side: str) -> float:
        """Without overkill, where the viewer could tell."""
        aimed, taken, ours = Counter[str](), Counter[str](), Counter[str]()
        for fact in self.facts:
            if isinstance(fact, Attack):
                aimed[fact.target] += fact.damage
                ours[fact.target] += fact.damage if fact.side == side else 0
            elif isinstance(fact, Damaged):
                taken[fact.ship] += fact.armour + fact.hull
        shares = [min(taken.get(key, total), total) * ours[key] / total for key, total in aimed.items() if total]
        return round(sum(shares), 1)

    @property
    def title(self) -> str:
        if not self.move:
            return "Deployment"
        rules = self.ended.field.rules
        fire = rules.fire_windows[-1 if second_half(self.move.window) else 0]
        return turn_words(rules).titles[fire].format(turn=self.move.turn)


def half_turns(seen: Mapping[str, Iterable[ViewedStep]]) -> Iterator[dict[str, HalfTurn]]:
    """Each for every viewer at once, so that no more than one is in memory."""
    current = {viewer: HalfTurn([]) for viewer in seen}
    for steps in zip(*seen.values(), strict=True):
        occasion = steps[0].occasion
        if isinstance(occasion, Moment) and occasion.window in MOVING:
            yield current
            current = {viewer: HalfTurn([]) for viewer in seen}
        for viewer, step in zip(seen, steps, strict=True):
            current[viewer].steps.append(step)
    yield current
