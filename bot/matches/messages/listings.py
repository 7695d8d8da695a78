from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Row, pages
from bot.display.text.markup import code, escape, small
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.meeting import Listing
from bot.matches.model.views import MatchView
from rules.basics.text import listed
from rules.basics.windows import Moment

NOT_BEGUN = "Your battle has not begun yet."
WHICH_LOBBY = "Use that in the battle's thread, or name the battle. /battle list shows them."
NONE_HERE = "Use that in a battle's thread. /battle list shows them, and /battle new starts one."
_LISTED = 25


def _line(listing: Listing) -> str:
    stage, progress = listing.stage, "gathering"
    if isinstance(stage, Moment):
        progress = "deploying" if stage.window == "deploy" else f"turn {stage.turn}"
    thread = f" · <#{listing.thread_id}>" if listing.thread_id else ""
    return f"{listing.id}: **{escape(listing.title)}** · {progress}{thread}"


def battle_list(own: list[Listing], organised: list[Listing], server: list[Listing]) -> str:
    lines, others = [], [one for one in server if one not in own + organised]
    for title, listings in (("Yours", own), ("You organise", organised), ("Others in this server", others)):
        if listings:
            lines += [f"**{title}**", *map(_line, listings[:_LISTED])]
    return "\n".join(lines) or "No battles are open. `/battle new` starts one, and `/battle find` finds a rival."


def with_its_thread(answer: Message, listing: Listing) -> Message:
    """For someone who has joined from outside it."""
    return replace(answer, text=f"Go to <#{listing.thread_id}>.\n{answer.text}")


def still_open(match: MatchView) -> Message | None:
    """For a quiet thread, if it can still be posted in."""
    text = small(f"Battle {match.id} is still open. This message keeps Discord from archiving its thread.")
    return Message(text, silent=True) if match.has_thread else None


def label(listing: Listing) -> str:
    return f"{listing.id}: {listing.title}" + ("" if listing.open else " (over)")


def which_for_command(own: list[Listing]) -> str:
    names = listed([f"{listing.id} ({listing.title})" for listing in own], "or")
    return f"Which battle: {names}? Add the battle option, or use the command in its thread."


def which_for_orders(held: HeldOrders, live: list[Listing], checks: list[Listing]) -> Message:
    choices: Row = [
        routes.UseHeld(held.token, one.id, one.stage).button(label(one), "primary")
        for one in live
        if isinstance(one.stage, Moment)
    ]
    choices += [routes.Here(one.id).button(f"Here for {label(one)}", "success") for one in checks]
    choices.append(routes.DropHeld(held.token).button("Drop them"))
    text = "Which battle is this for? It is **not applied** yet. Replying to a battle's message saves this step."
    return Message(f"{text}\n{code(held.text, 1500)}", pages(choices, 3)[:5])
