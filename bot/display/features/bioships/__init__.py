from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.features.bioships import panel
from bot.display.hooks import Chip, Deed, Feature, Harm, Offer, Phrase, ShelfWords, SystemWords, Telling
from bot.display.message import pages
from bot.display.text.builds import BuildWords
from bot.display.text.credit import of_kind, shot_down
from bot.display.text.lines import Weight
from bot.display.text.words import described, marked, several, system_name
from rules.advice.forecast import Forecast
from rules.basics.text import count, listed, tenths_up
from rules.designs.design import Design
from rules.designs.system import System
from rules.designs.wear import Wear
from rules.features.bioships import facts as f
from rules.features.bioships import model, orders, systems
from rules.features.bioships.orders import BadBioshipOrder, BioshipOrder, Grow, Power
from rules.files.design_file import WearFault
from rules.files.reasons import Assumed, Foreign, Typed
from rules.mechanics.repairs import MOST_PARTIES, jobs, repair_number
from rules.orders.families.gunnery import Fire
from rules.orders.families.repairs import Repair
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.facts import Attack, Mended
from rules.views.listing import Fact
from rules.views.view import View


def _phrase(view: View, order: BioshipOrder) -> Phrase:
    match order:
        case Power():
            return Phrase("shares", "Share", f"its power: {panel.split_words(view.ships[order.unit], order.pools)}")
        case Grow():
            return Phrase("grows", "Grow", f"drones in {order.womb or 'an empty womb'}")


def _split(view: View, sheet: Sheet, ship: Ship) -> str:
    return panel.split_words(ship, orders.intended_pools(view, ship, sheet.get("plot", [])))


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    if grown := sum(fact.ship == ship.id for fact in of_kind(ahead.facts, f.DronesGrown)):
        yield "grows drones" if grown == 1 else f"grows {grown} groups of drones"
    if view.window == "plot" and of_type(sheet.get("plot", []), Power, ship.id):
        yield f"splits its power ({_split(view, sheet, ship)})"


def _usual_splits(ahead: Forecast, only: str | None) -> Iterator[str]:
    """One that is written is told with the ship's move."""
    view = ahead.view
    for fact in of_kind(ahead.facts, f.PowerShared):
        is_wanted = fact.ship in view.ships and view.commands(fact.ship) and only in (None, fact.ship)
        if is_wanted and not of_type(ahead.sheet.get("plot", []), Power, fact.ship):
            whose = "Its" if only else f"{described(view, fact.ship)}'s"
            yield f"{whose} power: {panel.split_words(view.ships[fact.ship], fact.pools)}."


def _outlook(ahead: Forecast, only: str | None) -> Iterator[str]:
    """A ship's own page has its dice beside their menu."""
    yield from _usual_splits(ahead, only)
    for ship in [] if only else ahead.view.own_fleet:
        if dice := panel.dice_words(ahead, ship):
            yield f"{described(ahead.view, ship.id)}'s stingers: {dice}."


def _tell(view: View, facts: Sequence[Fact], fact: f.BioshipFact) -> Telling:
    if isinstance(fact, f.LeechFed):
        return Telling(harm=Harm(fact.ship, "leeches", fact.damage))
    if fact.ship in shot_down(facts):
        return Telling()
    ship = marked(view, fact.ship)
    match fact:
        case f.PowerShared():
            return Telling(f"{ship} last shared its power as {panel.pool_words(fact.pools)}.", Weight.ASIDE)
        case f.DronesGrown():
            return Telling(f"{ship} grows a group of drones from its own hull.")
        case f.DronesAbsorbed():
            return Telling(f"{ship} absorbs a group of drones, and regains {fact.biomass or 'no'} biomass.")
        case f.GeneratorLost():
            lost = [one for one in of_kind(facts, f.GeneratorLost) if one.ship == fact.ship]
            left = f"is down to {fact.power_left} power" if fact.power_left else "has no power left"
            line = f"{ship} loses {several(len(lost), 'generator', 'a ')}, and {left}."
            return Telling(line if fact is lost[-1] else "", Weight.IMPORTANT)
        case f.LeechClung():
            return Telling(f"**A leech clings to {ship}**, and feeds until a repair removes it.", Weight.IMPORTANT)


def _states(view: View, ship: Ship) -> Iterator[str]:
    if drones := sum(one.fighters for one in view.groups.values() if one.carrier == ship.id and one.drones):
        yield f"{model.drones_biomass(ship.design, drones)} of its hull grown into drones"
    if systems.is_bioship(ship.design):
        pools = ship.now.pools
        yield f"power: {panel.split_words(ship, pools)}" if pools else f"power {model.power_of(ship)}"


class _GrownWords(BuildWords):
    build = systems.Grown
    hull = "biomass"
    craft = "drone"
    armour = "shell"
    launch_note = ", made of its own hull, which its enemies score"
    unplotted_thrust = "could buy thrust"
    replaces_groups = True
    drawn_apart = ("generator", "drivenode")

    def drive(self, design: Design) -> str:
        return f"power {sum(systems.generators(design).values())}"

    def complement(self, ship: Condition) -> str:
        return f"power {model.power_of(ship)}"

    def thrust(self, ship: Condition) -> str:
        return f"up to {systems.thrust_bought(ship.design, model.power_of(ship), ship.down.count('drive'))}"

    def hull_lost(self, wear: Wear) -> int:
        return wear.damage + wear.biomass_spent

    def system_state(self, ship: Condition, system: System) -> str:
        return "powered" if system.id in ship.powered else ""

    def blocks(self, ship: Condition) -> dict[str, list[list[Chip]]]:
        chips = [Chip(name, name, f"power {power}") for name, power in systems.generators(ship.design).items()]
        rows = listed([str(row) for row in ship.design.part_rows.values()])
        return {f"generators: lost with rows {rows}": pages(chips, 2)}

    def repair(self, ship: Ship, order: Repair) -> Phrase:
        cost, job = model.repair_cost(ship, order.system), system_name(order.system, ship.design)
        return Phrase("spends", "Spend", f"{cost} power on {job}, needing {repair_number(MOST_PARTIES)}+")

    def repair_offers(self, ship: Ship) -> Iterator[Offer]:
        return (Offer(Repair(ship.id, job)) for job in jobs(ship))

    def shortcomings(self, design: Design, unarmed: bool, cannot_aim: bool) -> Iterator[str]:
        power = sum(systems.generators(design).values())
        if not design.has_drive:
            yield "It cannot change speed or course without a drive node."
        elif not design.top_thrust:
            yield f"Its drive node needs {systems.thrust_cost(design, 1)} power, and it has {power}."
        if unarmed:
            yield "It has no weapon: give it a stinger, a pod or a womb."
        if cannot_aim:
            yield "It cannot aim without a cortex."
        for kind, title, needed in (
            ("pod", "pod", model.ATTACK_POWER["pod"]),
            ("womb", "womb", model.GROW_POWER),
            ("screennode", "screen node", systems.organ_mass(design, "screennode")),
        ):
            if design.fitted(kind) and power < needed:
                yield f"Its {title} needs {needed} power, and it has {power}."
        if design.fitted("womb") and design.boxes <= model.drones_biomass(design):
            least = model.drones_biomass(design) // design.rules.doubling + 1
            yield f"Its womb needs a hull of at least {least} to grow drones from."

    def load(self, order: Fire) -> str:
        dice = f" ({count(order.dice, 'die', 'dice')})" if orders.stinger_power(order) else ""
        return dice + (" with a leech" if order.special_load else "")

    def loadings(self, order: Fire, weapon: System) -> list[Fire]:
        """A stinger has a menu of its own."""
        if weapon.kind == "stinger":
            return []
        return [order, replace(order, special_load=True)] if weapon.kind == "pod" else [order]


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    """A leech's feeding counts for the ship that fired it."""
    firer = ""
    clinging: dict[tuple[str, str], str] = {}
    for fact in facts:
        if isinstance(fact, Attack):
            firer = fact.source
        elif isinstance(fact, f.LeechClung):
            clinging[fact.ship, fact.leech] = firer
        elif isinstance(fact, Mended):
            clinging.pop((fact.ship, fact.system), None)
        elif isinstance(fact, f.LeechFed):
            firers = [by for (ship, _), by in clinging.items() if ship == fact.ship]
            yield from ((fact, Deed(fact.ship, by, systems.LEECH_DAMAGE)) for by in firers)


FEATURE = Feature(
    sentences={
        systems.Unnatural.NO_BIOMASS: "biomass_spent is given, but only a bioship has biomass",
        systems.Unnatural.BIOMASS_USED_UP: "biomass_spent of {spent} would use up the {boxes} hull boxes left",
        WearFault.WRITTEN_DRIVE: "under {key}, a drive node is written drive, once for each hit",
        Typed.POWER_TWICE: "gives its power and also lists generators; keep one or the other",
        Typed.POWER_UNEVEN: lambda even: (
            f"shares its power unevenly; its four generators would be {'/'.join(map(str, even))}"
        ),
        Assumed.NO_DRIVE: "no drive node, as none is listed, so it cannot move",
        Foreign.GROWN_IN_BATTLE: "starts with its wombs empty, and grows its drones in battle",
        Foreign.NOT_GROWN: "has {kind:.40} fighters in a womb, which holds only drones",
        systems.Unnatural.ORGAN_IN_A_MACHINE: "is only for a bioship, which needs a generator",
        systems.Unnatural.MACHINERY: "{system} cannot be carried by a bioship",
        systems.Unnatural.THRUST: "a bioship has thrust 0, not {thrust}: its power drives it",
        model.Powerless.NONE_FOR_FTL: "its move pool has too little power for its FTL drive",
        BadBioshipOrder.NOT_A_BIOSHIP: "{ship} is not a bioship",
        BadBioshipOrder.NO_POOLS: "that needs pools and amounts: move, attack, defence, repair",
        BadBioshipOrder.POOL_TWICE: "that names a pool twice",
        BadBioshipOrder.TOO_MUCH_SHARED: "{ship} has {power} power, and that shares out {total}",
        BadBioshipOrder.PLOT_UNPAID: "{ship}'s plot takes {cost} from the move pool, which has {pool}",
        BadBioshipOrder.JUMP_UNPAID: "{ship}'s jump takes {cost} from the move pool, which has {pool}",
        BadBioshipOrder.TOO_WEAK_TO_JUMP: "a jump takes {cost} power, and {ship} has {power}",
        BadBioshipOrder.WOMB_FULL: "{womb} is not empty",
        BadBioshipOrder.NO_EMPTY_WOMB: "{ship} has no empty womb that works",
        BadBioshipOrder.NO_BIOMASS_TO_GROW: "a group takes {cost} biomass, and {ship} cannot spend its last",
        BadBioshipOrder.NO_POWER_TO_GROW: (
            "a group takes {cost} from the repair pool, and {ship} has too little for that"
        ),
        BadBioshipOrder.MIXED_LOADS: "give each stinger's dice, and each kind of pod, an order of its own",
        BadBioshipOrder.NO_DICE: "a stinger fires at least 1 die",
        BadBioshipOrder.ATTACK_UNPAID: "that takes {cost} attack power, and {ship} has {left} left",
        BadBioshipOrder.NO_ATTACK_POWER: "{ship} has {left} attack power left",
        BadBioshipOrder.TOO_FEW_DICE: lambda ship, left, dice, length: (
            f"{ship} has {left or 'no'} attack power left, which buys "
            f"{count(dice, 'die', 'dice') if dice else 'no dice'} at {tenths_up(length):.1f} mu"
        ),
        BadBioshipOrder.REPAIR_UNPAID: "{job} takes {cost} repair power, and {ship} has {left} left",
        BadBioshipOrder.LAST_BIOMASS: "{ship} cannot spend its last biomass",
    },
    phrase=_phrase,
    menus=panel.pool_menus,
    page_lines=panel.pool_lines,
    gun_rows=panel.dice_rows,
    sections=panel.power_section,
    under_way={Grow: "Growing drones"},
    acts=_acts,
    outlook=_outlook,
    deeds=_deeds,
    tell=_tell,
    routine=(f.PowerShared, f.DronesAbsorbed),
    troubles=lambda ship: [f"**{count(len(ship.leeches), 'leech', 'leeches')}**"] if ship.leeches else [],
    states=_states,
    job_titles={"leech": "leech wound"},
    build=_GrownWords(),
    chips=lambda ship: [Chip(name, name, "feeding") for name, _ in ship.leeches],
    systems={
        "generator": SystemWords("Makes it a bioship, and powers all the rest", "power"),
        "drivenode": SystemWords("Turns power into thrust"),
        "stinger": SystemWords("Turns power into beam dice"),
        "pod": SystemWords("Spits lances and leeches, for biomass"),
        "spicule": SystemWords("Point defence, for 1 power"),
        "cortex": SystemWords("Its fire control"),
        "screennode": SystemWords("A screen, while it is powered"),
        "womb": SystemWords("Grows drones from biomass"),
    },
    shelves={"living": ShelfWords("Bioship organs", "For a living ship of thrust 0, with a generator")},
)
