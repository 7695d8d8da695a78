from bot.display.hooks import Phrase, features, taker
from bot.display.text.builds import build_words
from bot.display.text.courses import course_phrase
from bot.display.text.credit import weapon_words
from bot.display.text.markup import escape
from bot.display.text.rule_sets import turn_words
from bot.display.text.words import a, call, manoeuvre_words, place, side_name, system_name, system_names, weapons_named
from rules.basics.text import count, listed
from rules.designs.weapon import COVER_RADIUS
from rules.orders.families import doctrine
from rules.orders.families.courses import SetCourse
from rules.orders.families.cover import Cover
from rules.orders.families.deployment import Deploy, DeploymentOrder, Tune
from rules.orders.families.gunnery import AutoDefend, DefenceOrder, Defend, Fire, FireAtWill, GunneryOrder, Hold
from rules.orders.families.moves import Move, Next, spell_manoeuvre
from rules.orders.families.ordnance import LaunchOrdnance, ReleaseDecoy, aim_point
from rules.orders.families.repairs import AutoDump, Dump, Emergency, Repair, RepairFirst, RepairOrder
from rules.orders.families.ship_names import Rename
from rules.orders.listing import Order
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.ship import Ship
from rules.views.view import View

_CoreOrder = (
    DeploymentOrder | Move | Next | ReleaseDecoy | LaunchOrdnance | GunneryOrder | DefenceOrder | RepairOrder
    | doctrine.DoctrineOrder | doctrine.SquadronOrder | Cover | Rename | SetCourse
)  # fmt: skip


def phrase(view: View, order: Order) -> Phrase:
    """Of a checked order of the open window."""
    kind = type(order)
    fixed = next((feature.fixed_phrases[kind] for feature in features() if kind in feature.fixed_phrases), None)
    return fixed or taker(kind, [core_phrase, *(feature.phrase for feature in features())])(view, order)


def early_phrase(view: View, order: Order) -> Phrase:
    """Of an order for a later window. It is not checked yet, so only what was written can be said."""
    match order:
        case Move():
            return Phrase(manoeuvre_words(order.manoeuvre, None), spell_manoeuvre(order.manoeuvre))
        case Repair():
            parties = f", with {count(order.parties, 'party', 'parties')}" if order.parties else ""
            return Phrase("works", "Work", f"on {system_name(order.system, view.ships[order.unit].design)}{parties}")
        case LaunchOrdnance():
            aim = place(order.at) if order.at else call(view, order.target)
            return Phrase("launches", "Launch", f"{a(weapon_words(order.kind))} at {aim}")
    return phrase(view, order)


def describe(view: View, order: Order, is_early: bool = False) -> str:
    said = early_phrase(view, order) if is_early else phrase(view, order)
    return f"{said.subject or call(view, order.unit)} {said.does} {said.rest}".rstrip()


def command(view: View, order: Order) -> str:
    said = phrase(view, order)
    return f"{said.do} {said.rest}".rstrip()


def _has_a_twin(ship: Ship, system: str) -> bool:
    """Only then is its id of any use."""
    kinds = {one.id: one.kind for one in ship.design.systems}
    return list(kinds.values()).count(kinds.get(system, "")) > 1


def core_phrase(view: View, order: _CoreOrder) -> Phrase:
    if isinstance(order, doctrine.DoctrineOrder):
        return _doctrine(view, order)
    ship = view.ships.get(order.unit) or view.ships[view.groups[order.unit].carrier]
    match order:
        case Deploy():
            start = f"at {place(order.at or (0, 0))}, heading {order.heading}, speed {order.velocity}"
            if order.decoy:
                return Phrase("places", "Place", f"{order.decoy} {start}")
            cloaked = f", cloaked for {count(order.cloaked, 'turn')}" if order.cloaked else ""
            return Phrase("starts", "Start", start + cloaked)
        case Tune():
            return Phrase("sets", "Set", f"{order.system} to {order.setting.upper()}")
        case Move():
            return Phrase(manoeuvre_words(order.manoeuvre, ship.velocity), spell_manoeuvre(order.manoeuvre))
        case Next():
            return Phrase("next turn", "Next turn", manoeuvre_words(order.manoeuvre, None))
        case ReleaseDecoy():
            manoeuvre = manoeuvre_words(order.manoeuvre, ship.velocity)
            decoy = order.system if _has_a_twin(ship, order.system) else "a decoy"
            return Phrase("launches", "Launch", f"{decoy}, which {manoeuvre}")
        case LaunchOrdnance(kind="missile"):
            missile = system_name(order.launcher, ship.design)
            system = f", for {order.system}" if order.system else ""
            return Phrase("launches", "Launch", f"{missile} at {call(view, order.target)}{system}")
        case LaunchOrdnance():
            shot = a(weapon_words(order.kind)) + (f" ({order.launcher})" if _has_a_twin(ship, order.launcher) else "")
            lead = f", where {call(view, order.target)} will be if it holds course" if order.target else ""
            return Phrase("fires", "Fire", f"{shot} at {place(aim_point(view, order))}{lead}")
        case Fire():
            weapons = weapons_named(ship.design, order.weapons) or "all that bears"
            load = build_words(ship.design).load(order)
            system = f", needling {order.system}" if order.system else ""
            return Phrase("fires", "Fire", f"{weapons}{load} at {call(view, order.target)}{system}")
        case FireAtWill():
            return Phrase("fires", "Fire", "every free gun at will")
        case Hold():
            return Phrase("holds", "Hold", "its fire")
        case Defend():
            weapons = weapons_named(ship.design, order.weapons) or "its PDS"
            return Phrase("defends", "Defend", f"with {weapons} against {order.threat}")
        case AutoDefend():
            return Phrase("defends", "Defend", "by itself" if order.on else "only when ordered")
        case Cover():
            wards = listed([call(view, ward) for ward in order.wards])
            return Phrase("covers", "Cover", f"{wards or 'the nearest friend'} by ADFC, when within {COVER_RADIUS} mu")
        case Rename():
            name = escape(order.name or ship.name)
            return Phrase("is", "Be", f"called {name}{', on your side only' if order.name else ''}", subject=ship.id)
        case RepairFirst():
            but = "" if order.systems[:1] == ("power",) or not ship.design.crewed else ", after only its power core"
            first = f"{system_names(order.systems)} first{but}"
            return Phrase("mends", "Mend", first if order.systems else "its systems in the usual order")
        case Repair():
            return build_words(ship.design).repair(ship, order)
        case Dump():
            return Phrase("dumps", "Dump", "its core, leaving a hulk, unless the repair succeeds")
        case Emergency(crew=0):
            return Phrase("makes", "Make", "no emergency repairs")
        case Emergency():
            scope = f"a hit on {system_names(order.systems)}" if order.systems else "any core hit"
            return Phrase("keeps", "Keep", f"{order.crew} crew standing by for {scope}")
        case AutoDump(on=True):
            return Phrase("dumps", "Dump", "its core whenever the repair fails")
        case AutoDump():
            return Phrase("keeps", "Keep", "its core unless told to dump")
        case SetCourse():
            return course_phrase(view, order.course)
        case doctrine.Follow():
            return Phrase("follows", "Follow", call(view, order.leader) if order.leader else "nobody")
        case doctrine.Enlist():
            return Phrase("joins", "Join", f"squadron {escape(order.squadron)}" if order.squadron else "no squadron")


def _doctrine(view: View, order: doctrine.DoctrineOrder) -> Phrase:
    match order:
        case doctrine.AutoFire():
            return Phrase("fires", "Fire", "by itself when it has no fire order" if order.on else "only when ordered")
        case doctrine.Prefer():
            names = [f"the {one}" if one in PREFERENCES else call(view, one) for one in order.targets]
            return Phrase("goes", "Go", f"for {', then '.join(names) or 'whatever it can hurt most'}")
        case doctrine.OpenWithin():
            limit = "at any range" if order.mu is None else f"only within {order.mu} mu"
            return Phrase("opens", "Open", f"fire {limit}")
        case doctrine.Expend():
            does, do = ("spends", "Spend") if order.on else ("keeps", "Keep")
            return Phrase(does, do, f"ordnance and limited shots {'by itself' if order.on else 'until ordered'}")
        case doctrine.Ask():
            does, do = ("will", "Ask") if order.on else ("will not", "Do not ask")
            return Phrase(
                does, do, f"be asked before firing, in this {turn_words(view.field.rules).phase}", subject="You"
            )
        case doctrine.Truce():
            does, do = ("spares", "Spare") if order.on else ("no longer spares", "No longer spare")
            return Phrase(does, do, side_name(order.unit), subject="Auto fire")
        case doctrine.Clear():
            return Phrase("has no", "Clear its", "orders for the rest of this turn")
