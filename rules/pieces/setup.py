"""Everything that is fixed before the first roll, and how it becomes ships."""

import math
from collections import Counter

import msgspec
from msgspec.structs import replace

from rules.basics.geometry import Box, Point, shifted
from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import RuleSet
from rules.designs.design import Design
from rules.designs.wear import Tally, Wear
from rules.pieces.battlefield import Battlefield
from rules.pieces.motion import Motion
from rules.pieces.objective import FLAGSHIP, FLEET, Objective
from rules.pieces.ship import DECOY_CEF, DECOY_THRUST, Arrival, Ship, Standing, Stores

START_WITHOUT_SENSORS = 6
MAX_FLEET = 40


class SideSetup(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    zone: Box | None = None
    score: int | None = None
    budget: int = 0
    """In a mission: the points of the fleet that it brings."""


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    """A ship, or a decoy in flight, whose design's mass is its signature."""

    side: str
    design: Design
    id: str | None = None
    """Left out, it is drawn at random."""
    at: Point | None = None
    heading: int = 12
    velocity: int = 0
    damage: int = 0
    down: tuple[str, ...] = ()
    cloaked: int = 0
    decoy: bool = False
    wrecked: tuple[str, ...] = ()
    armour_lost: tuple[int, ...] = ()
    """From each layer, innermost first."""
    crew_lost: tuple[int, ...] = ()
    """The box of each unit that has died, besides those that `damage` takes."""
    shots_spent: tuple[tuple[str, int], ...] = ()
    course: float | None = None
    """In degrees, where it is not the heading."""
    arrival: Arrival | None = None
    biomass_spent: int = 0
    fighters_lost: Tally = ()
    roles: tuple[str, ...] = ()
    scales: bool = False
    """It is rebuilt to suit the size of its mission."""

    @property
    def wear(self) -> Wear:
        """The reverse of `worn`."""
        return replace(
            self.design.wear,
            damage=self.damage,
            armour_lost=self.armour_lost,
            down=self.down,
            wrecked=self.wrecked,
            crew_lost=self.design.crew_within(self.damage) + len(self.crew_lost),
            shots_spent=self.shots_spent,
            fighters_lost=self.fighters_lost,
            biomass_spent=self.biomass_spent,
        )

    def under(self, rules: RuleSet) -> "Piece":
        if rules is self.design.rules:
            return self
        ship = replace(self.design, carried=self.wear or None).under(rules)
        return worn(self, ship.wear)


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    field: Battlefield
    sides: tuple[SideSetup, ...]
    pieces: tuple[Piece, ...]
    initiative: tuple[str, ...] = ()
    objectives: tuple[Objective, ...] = ()

    def under(self, choice: RuleChoice) -> "Setup":
        """With every piece laid out under those rules, and its damage converted."""
        pieces = tuple(piece.under(choice.rules) for piece in self.pieces)
        return replace(self, field=self.field.under(choice), pieces=pieces)

    def gives_flagship(self, side: str) -> bool:
        return any(piece.side == side and FLAGSHIP in piece.roles for piece in self.pieces)

    def roles_for(self, objective: Objective) -> list[str]:
        """Those that it may name, which some ship is sure to hold once the fleets are brought."""
        given = [role for piece in self.pieces if objective.concerns(piece.side) for role in piece.roles]
        brings = any(side.budget for side in self.sides if objective.concerns(side.name))
        return list(dict.fromkeys([*given, *((FLAGSHIP, FLEET) if brings else ())]))


def decoy_design(signature: int) -> Design:
    return Design("decoy", signature, hull=1, thrust=DECOY_THRUST)


def new_ship(track: str, side: str, design: Design, field: Battlefield) -> Ship:
    """D2 to D4: the design, made ready for play."""
    design = design.under(field.rules)
    return Ship(
        id=track,
        side=side,
        design=design,
        armour=[design.rules.doubling * boxes for boxes in design.armour],
        crew=list(design.crew_boxes),
        stores=Stores(dict(design.full_loads)),
        standing=Standing(auto_fire=field.standing_orders),
    )


def new_decoy(track: str, side: str, signature: int, field: Battlefield) -> Ship:
    decoy = new_ship(track, side, decoy_design(signature), field)
    decoy.decoy = True
    decoy.stores.decoy_cef = DECOY_CEF if "decoy_endurance" in field.options else None
    return decoy


def ship_from(piece: Piece, track: str, field: Battlefield) -> Ship:
    """With what it lost in earlier battles. Its failed systems have consequences, so the referee adds those."""
    if piece.decoy:
        ship = new_decoy(track, piece.side, piece.design.mass, field)
    else:
        ship = new_ship(track, piece.side, piece.design, field)
    ship.roles = piece.roles
    ship.placed, ship.motion = piece.at is not None, Motion(piece.at or ship.at, piece.heading, piece.velocity)
    if piece.course is not None:
        angle = math.radians(piece.course)
        ship.motion = replace(ship.motion, drift=shifted((0, 0), (math.sin(angle), math.cos(angle)), piece.velocity))
    ship.cloak.turns, ship.damage, ship.wrecked = piece.cloaked, piece.damage, list(piece.wrecked)
    ship.crew = [box for box in (Counter(ship.crew) - Counter(piece.crew_lost)).elements() if box > ship.damage]
    ship.spent = ship.spent_before = piece.biomass_spent
    for layer, lost in enumerate(piece.armour_lost):
        ship.armour[layer] -= lost
    for system, spent in piece.shots_spent:
        ship.stores.shots[system] -= spent
    if piece.arrival:
        ship.status, ship.arrival = "due", piece.arrival
    return ship


def worn(piece: Piece, wear: Wear) -> Piece:
    """Laid out as that wear was counted."""
    design = replace(piece.design, standard=wear.standard)
    return replace(
        piece,
        design=design,
        damage=wear.damage,
        down=wear.down,
        wrecked=wear.wrecked,
        armour_lost=wear.armour_lost,
        crew_lost=tuple(box for box in design.crew_boxes[: wear.crew_lost] if box > wear.damage),
        shots_spent=wear.shots_spent,
        biomass_spent=wear.biomass_spent,
        fighters_lost=wear.fighters_lost,
    )


def top_start(field: Battlefield, thrust: int, score: int, lowest_score: int) -> int:
    """S3 and R2: the highest starting velocity."""
    if not field.has_sensors:
        return START_WITHOUT_SENSORS if field.start_velocity is None else field.start_velocity
    if field.start_velocity is None:
        return score * thrust // 2
    return field.start_velocity + thrust * ((score - lowest_score) // 2)
