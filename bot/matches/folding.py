"""Which play gets a post in the thread, and which waits for the next. It goes by what spectators saw alone."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.display.text.lines import Weight
from bot.display.text.story import story
from bot.matches.model.match import Told
from bot.matches.model.views import Folded, Phase, Post, Standing
from rules.advice.running_on import MOST_TURNS, has_fighting
from rules.basics.windows import MOVING
from rules.views.facts import Launched
from rules.views.scores import KnownScore
from rules.views.tracks import followed_by
from rules.views.view import View

_MOST_LAUNCHES = 3


def posts_of(told: Told, phases: Sequence[Phase]) -> list[Post]:
    """Whatever is quiet at the end is left in `told`."""
    posts = []
    for phase in phases:
        folded, standing = told.folded or Folded([], []), _standing(phase, told.standing)
        played, facts = [*folded.played, *phase.played], followed_by(folded.facts, phase.facts)
        post = Post(phase, played, facts, told.standing or replace(standing, has_shown_doubt=False), standing)
        if _is_quiet(phase) and not (post.new_leader and post.scored) and not _is_long(post):
            told.folded = Folded(played, facts)
        else:
            posts.append(post)
            told.folded, told.standing = None, standing
    return posts


def launches(public: View, folded: Folded) -> list[str]:
    """The latest, which a spectator should not have to wait for."""
    lines = [line.text for line in story(public, folded.facts) if isinstance(line.facts[0], Launched)]
    return lines[-_MOST_LAUNCHES:]


def _standing(phase: Phase, before: Standing | None) -> Standing:
    """A side that is only caught up with has not lost the lead."""
    leader = _leader(phase.scores) or (before.leader if before else None)
    known = {key: contact.known for key, contact in phase.view.contacts.items() if contact.known}
    spent = {key: ship.spent for key, ship in known.items() if ship.design.build.repair_hull_cost}
    shows_doubt = any(round(score.points) > 0 and not score.is_whole for score in phase.scores.values())
    has_shown_doubt = shows_doubt or bool(before and before.has_shown_doubt)
    return Standing(leader, [one.points for one in phase.view.objectives], spent, has_shown_doubt)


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


def _is_long(post: Post) -> bool:
    """As long as a run, and as a ship's trail."""
    moves = sum(moment.window in MOVING for moment in post.played)
    return moves >= MOST_TURNS * post.phase.view.field.rules.moves_a_turn
