"""Which play gets a post in the thread, and which waits for the next. It goes by what spectators saw alone."""

from collections.abc import Mapping, Sequence

from bot.display.text.lines import Weight
from bot.display.text.story import story
from bot.matches.model.match import Told
from bot.matches.model.views import Folded, Phase, Post
from rules.advice.running_on import MOST_TURNS, has_fighting
from rules.basics.windows import MOVING
from rules.pieces.objective import Objective
from rules.views.scores import KnownScore
from rules.views.tracks import followed_by


def posts_of(told: Told, phases: Sequence[Phase]) -> list[Post]:
    """Whatever is quiet at the end is left in `told`."""
    posts = []
    for phase in phases:
        folded = told.folded or Folded([], [])
        whole = Folded([*folded.played, *phase.played], followed_by(folded.facts, phase.facts))
        leader, scored = _leader(phase.scores) or told.leader, _scored(phase, told.mission_points)
        new_leader = leader if leader != told.leader else None
        if _is_quiet(phase) and not (new_leader and scored) and not _is_long(phase, whole):
            told.folded = whole
            continue
        posts.append(Post(phase, whole.played, whole.facts, scored, new_leader, told.leader))
        told.folded, told.leader = None, leader
        told.mission_points = [one.points for one in phase.view.objectives]
    return posts


def _scored(phase: Phase, points_before: Sequence[int]) -> list[tuple[Objective, int]]:
    """Nothing, where no score is shown."""
    progress = zip(phase.view.objectives if phase.scores else (), points_before, strict=False)
    return [(one.objective, one.points - before) for one, before in progress if one.points > before]


def _leader(scores: Mapping[str, KnownScore]) -> str | None:
    """By the figures that are shown."""
    shown = {side: round(score.points) for side, score in scores.items()}
    best = [side for side, points in shown.items() if points == max(shown.values())]
    return best[0] if len(best) == 1 else None


def _is_quiet(phase: Phase) -> bool:
    """Deployment, a withdrawal, and a ship that is lost, leaves or arrives are news without a shot."""
    if phase.played != phase.occasions or has_fighting(phase.facts):
        return False
    return all(line.weight < Weight.VITAL for line in story(phase.view, phase.facts))


def _is_long(phase: Phase, whole: Folded) -> bool:
    """As long as a run, and as a ship's trail."""
    moves = sum(moment.window in MOVING for moment in whole.played)
    return moves >= MOST_TURNS * phase.view.field.rules.moves_a_turn
