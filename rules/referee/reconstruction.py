"""The states of a battle that older rules played, pieced together from what its record says happened.

They are fit to show, and not to play on. Places after fire, hits and who knew what are as recorded. All else is an
estimate: it is worked out from those or, like a magazine's load, stays as it last was.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.basics.dice import Dice
from rules.basics.geometry import Point, distance
from rules.basics.windows import MOVING, Moment
from rules.designs.weapon import outside_in
from rules.mechanics.sensors import SIZES
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.motion import Motion
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.record import Resolution
from rules.referee.state import Ordnance, State
from rules.referee.steps import decoys, victory
from rules.referee.steps.movement import TRAIL
from rules.views import facts as f
from rules.views.fact import with_launches
from rules.views.listing import Fact
from rules.views.tracks import new_ids
from rules.views.view import LIFTED, PUBLIC, LastKnown

_Frames = dict[str, dict[str, f.MapMark]]
"""Each viewer's marks, by id."""


def reconstruct(state: State, history: Sequence[Resolution]) -> Iterator[State]:
    """The state that each resolution left, from the one before the first."""
    for place, done in enumerate(history):
        state = state.copy()
        facts = [event.fact for event in done.events]
        window = done.occasion.window if isinstance(done.occasion, Moment) else None
        frames, wrecks = _next_frames(history[place:])
        _add_decoys(state, facts, frames, window == "deploy")
        if window in MOVING or window == "deploy":
            _move_ships(state, frames, wrecks)
        _apply_all(state, facts)
        state.origins = with_launches(state.origins, done.facts(PUBLIC))
        if frames and (window in MOVING or any(isinstance(fact, f.Frame) for fact in facts)):
            _place_pieces(state, frames[LIFTED])
        if window == "repair":
            victory.score_holds(Referee(state, Dice(b"", done.occasion)))
        coming = (later.occasion for later in history[place + 1 :])
        opened = next((occasion for occasion in coming if isinstance(occasion, Moment)), state.moment)
        state.turn, state.window, state.deploying = opened.turn, opened.window, opened.deploying
        yield state


def _next_frames(history: Sequence[Resolution]) -> tuple[_Frames, dict[str, Point]]:
    """A move has no frame, so it takes that of the fire which follows, and the places of the ships lost by then."""
    wrecks: dict[str, Point] = {}
    for done in history:
        facts = [event.fact for event in done.events]
        wrecks |= {fact.ship: fact.at for fact in facts if isinstance(fact, f.Destroyed)}
        if frames := [fact for fact in facts if isinstance(fact, f.Frame)]:
            return {frame.viewer: {mark.id: mark for mark in frame.marks} for frame in frames}, wrecks
    return {}, wrecks


def _add_decoys(state: State, facts: Sequence[Fact], frames: _Frames, is_deployment: bool) -> None:
    """Only an enemy's frame says how large one looked."""
    launched = {fact.decoy: fact.ship for fact in facts if isinstance(fact, f.DecoyLaunched)}
    changes = [fact for fact in facts if isinstance(fact, f.Retracked)]
    # The facts use the ids that a ship and its decoy have after any exchange.
    ids = {change.was: change.ship for change in changes} | {change.ship: change.was for change in changes}
    parents = {key: state.ships[ids.get(ship, ship)] for key, ship in launched.items()}
    sides = {key: parent.side for key, parent in parents.items()}
    if is_deployment:
        marks = frames.get(state.deploying or "", {}).values()
        sides |= {mark.id: mark.side for mark in marks if mark.kind == "decoy" and mark.id not in state.ships}
    for key, side in sides.items():
        looks = [marks[key].size for marks in frames.values() if key in marks and marks[key].size]
        mass = SIZES.get(looks[0] or "", max(SIZES.values()) + 1) if looks else min(SIZES.values())
        track = ids.get(key, key)
        state.ships[track] = new_decoy(track, side, mass, state.field)
        if key in parents:
            state.ships[track].motion = parents[key].motion
    for change in changes:
        decoys.exchange_ids(state, state.ships[change.was], state.ships[change.ship], new_ids(change))


def _move_ships(state: State, frames: _Frames, wrecks: dict[str, Point]) -> None:
    for key, ship in state.ships.items():
        mark = frames.get(ship.side, {}).get(key)
        if ship.status == "due" or state.deploying not in (None, ship.side):
            continue
        if mark:
            _set_cloak(state, ship, mark.kind == "cloaked")
            _move(state, ship, mark.at, mark.heading or ship.heading)
        elif key in wrecks:
            _move(state, ship, wrecks[key], ship.heading)


def _move(state: State, ship: Ship, at: Point, heading: int) -> None:
    if state.deploying:
        ship.motion, ship.placed = replace(ship.motion, at=at, heading=heading), True
        return
    moves = state.field.rules.moves_a_turn
    drift = ship.motion.drift and ((at[0] - ship.at[0]) * moves, (at[1] - ship.at[1]) * moves)
    speed = round(distance(ship.at, at) * moves)
    # A half-move is rounded, so two speeds can give the same one.
    velocity = ship.velocity if abs(speed - ship.velocity) < moves else speed
    ship.trail = (*ship.trail, ship.at)[-TRAIL:]
    ship.motion = Motion(at, heading, velocity, drift)


def _set_cloak(state: State, ship: Ship, is_cloaked: bool) -> None:
    if is_cloaked and not ship.cloaked and not state.deploying:
        state.cloak_markers[ship.id] = LastKnown(ship.id, ship.side, ship.at, state.move_number - 1, ship.motion)
    ship.cloak.turns = int(is_cloaked)
    if not is_cloaked:
        _forget_cloak(state, ship)
    for side in state.sides.values():
        side.located = [key for key in side.located if key != ship.id]


def _forget_cloak(state: State, ship: Ship) -> None:
    if ship.cloaked:
        ship.cloak.turns, ship.trail = 0, ()
    for memory in (state.cloak_markers, *(side.last_known for side in state.sides.values())):
        memory.pop(ship.id, None)


def _place_pieces(state: State, marks: dict[str, f.MapMark]) -> None:
    for group in state.groups.values():
        group.flying = False
    state.ordnance = {}
    for key, mark in marks.items():
        if mark.kind == "group":
            carrier = state.origins[key].ship if key in state.origins else ""
            grown = FighterGroup(
                id=key, side=mark.side, carrier=carrier, bay="", kind=mark.name, fighters=0, full_strength=6, cef=0
            )
            group = state.groups.get(key, grown)
            state.groups[key] = replace(group, flying=True, at=mark.at, fighters=int(mark.size or 0), engaged=[])
        elif mark.kind == "salvo" or mark.kind == "missile" or mark.kind == "plasma":
            state.ordnance[key] = Ordnance(key, mark.side, mark.kind, mark.at, mark.heading or 12)


def _apply_all(state: State, facts: Sequence[Fact]) -> None:
    dealt: dict[str, Counter[str]] = defaultdict(Counter)
    for fact in facts:
        match fact:
            case f.Attack(target=target, side=side, damage=damage) if damage:
                dealt[target][side] += damage
            case f.Damaged():
                _wound(state, fact, dealt.pop(fact.ship, Counter([state.ships[fact.ship].side])))
            case f.Frame(viewer=viewer) if viewer != LIFTED:
                _learn(state, fact)
            case _:
                _apply_to_systems(state, fact)
                _apply_to_presence(state, fact)


def _wound(state: State, wound: f.Damaged, dealt: Counter[str]) -> None:
    ship, armour = state.ships[wound.ship], wound.armour
    for layer in outside_in(ship.armour):
        lost = min(armour, ship.armour[layer])
        ship.armour[layer] -= lost
        armour -= lost
    ship.damage += wound.hull
    ship.spent = wound.boxes - ship.damage - wound.left
    ship.crew = [box for box in ship.crew if box > ship.damage]
    credit = state.credit.setdefault(ship.id, {})
    for side, damage in dealt.items():
        credit[side] = credit.get(side, 0) + wound.hull * damage / dealt.total()


def _learn(state: State, frame: f.Frame) -> None:
    side = state.sides[frame.viewer]
    others = [mark for mark in frame.marks if mark.side != side.name and mark.id in state.ships]
    side.identified += [mark.id for mark in others if mark.name and mark.id not in side.identified]
    side.located = [mark.id for mark in others if mark.kind == "cloaked"]
    for key in side.located:
        side.last_known[key] = LastKnown(key, state.ships[key].side, state.ships[key].at, state.move_number)


def _apply_to_systems(state: State, fact: Fact) -> None:
    match fact:
        case f.Threshold(ship=key):
            _fail(state.ships[key], [name for name, _ in fact.failed])
        case f.KnockedOut(ship=key):
            _fail(state.ships[key], fact.systems)
        case f.CoreHit(ship=key):
            _fail(state.ships[key], [fact.system])
        case f.Mended(ship=key, system=name) | f.EmergencyRepair(ship=key, system=name, mended=True):
            _mend(state.ships[key], name)
        case f.BridgeRecovered(ship=key):
            _mend(state.ships[key], "bridge")
    if isinstance(fact, f.EmergencyRepair):
        del state.ships[fact.ship].crew[: fact.killed]


def _fail(ship: Ship, systems: Sequence[str]) -> None:
    ship.down += [name for name in systems if ship.down.count(name) < 1 + (name == "drive")]


def _mend(ship: Ship, system: str) -> None:
    if system in ship.down:
        ship.down.remove(system)


def _apply_to_presence(state: State, fact: Fact) -> None:
    match fact:
        case f.Identified(viewer=viewer) if viewer != PUBLIC:
            state.sides[viewer].identified.append(fact.ship)
        case f.Appeared(ship=key):
            _forget_cloak(state, state.ships[key])
        case f.Arrived(ship=key):
            ship = state.ships[key]
            ship.status, ship.arrival, ship.motion = "active", None, replace(ship.motion, at=fact.at)
        case f.Hulked(ship=key):
            state.ships[key].status = "hulk"
        case f.Destroyed(ship=key):
            ship = state.ships[key]
            ship.status, ship.motion = "destroyed", replace(ship.motion, at=fact.at)
        case f.Departed(ship=key) if state.ships[key].status == "hulk":
            state.ships[key].placed = False
        case f.Departed(ship=key):
            state.ships[key].status = "departed"
        case f.GotThrough(ship=key):
            exits = (one for one in state.objectives if one.kind == "exit" and one.names(state.ships[key]))
            state.left_by[key] = tuple(one.edge for one in exits if one.edge)
        case f.Beaten(side=side, conceded=conceded):
            victory.withdraw(Referee(state, Dice(b"", state.moment)), side, conceded)
        case f.Ended(result=result):
            state.result = result
