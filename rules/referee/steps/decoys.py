"""S8: decoys are launched just before a turn's first leg."""

from rules.orders.families.ordnance import ReleaseDecoy
from rules.orders.order import as_ordered, of_type
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import State
from rules.referee.steps.movement import commit_plot
from rules.referee.steps.set_up import unstow_decoy
from rules.views.facts import Appeared, DecoyLaunched, Retracked
from rules.views.tracks import new_ids, renamed
from rules.views.view import PUBLIC


def release_decoys(ref: Referee) -> None:
    launches = ref.written(ReleaseDecoy)
    new_tracks = []
    for ship in [ref.state.ships[unit] for unit in dict.fromkeys(order.unit for order in launches)]:
        decoys = []
        for order in of_type(launches, ReleaseDecoy, ship.id):
            decoys.append(unstow_decoy(ref, ship, order.system))
            commit_plot(ref, decoys[-1], order.manoeuvre)
            ref.expose(decoys[-1])
        new_tracks += [decoy.id for decoy in decoys]
        if not as_ordered(ref.view(ship.side), ship, ref.orders_of(ship.side)).cloaked:
            _pass_for_one_another(ref, ship, decoys)
        for decoy in decoys:
            ref.tell(DecoyLaunched(ship.id, decoy.id))
    # In id order, so that the order in which they were written tells nothing.
    for key in sorted(new_tracks):
        ref.tell(Appeared(key))


def _pass_for_one_another(ref: Referee, ship: Ship, decoys: list[Ship]) -> None:
    """They share its trail, and each is as likely as the ship to carry on its id."""
    for decoy in decoys:
        decoy.trail = ship.trail
    if ship.id in ref.state.given_ids or ref.state.knows(PUBLIC, ship):
        return
    heir = [ship, *decoys][ref.dice.roll("track", ship.id, "heir", sides=len(decoys) + 1) - 1]
    if heir is not ship:
        change = Retracked(heir.id, ship.id)
        exchange_ids(ref.state, ship, heir, new_ids(change))
        ref.tell(change)


def exchange_ids(state: State, ship: Ship, decoy: Ship, ids: dict[str, str]) -> None:
    """Those who know the ship go on following it. The others follow its old id, wherever that goes."""
    followers = {side for side in state.sides if state.knows(side, ship)}
    ship.id, decoy.id = decoy.id, ship.id
    state.ships[ship.id], state.ships[decoy.id] = ship, decoy
    state.credit = {ids.get(key, key): boxes for key, boxes in state.credit.items()}
    for side in state.sides.values():
        side.identified = renamed(side.identified, ids)
        side.found_in = {ids.get(key, key): turn for key, turn in side.found_in.items()}
    groups = [renamed(group, ids) if group.side in followers else group for group in state.groups.values()]
    state.groups = {group.id: group for group in groups}
    state.ordnance = {key: renamed(one, ids) if one.side in followers else one for key, one in state.ordnance.items()}
    for other in state.ships.values():
        if other.side in followers:
            other.last_target, other.standing, other.now = renamed((other.last_target, other.standing, other.now), ids)
