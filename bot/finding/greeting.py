"""What the bot says to those who have yet to meet it."""

from bot.display.message import Message, Row
from bot.display.routes import OpenPanel
from bot.display.text.markup import mention, small
from bot.display.text.words import duration
from bot.finding.offer import EVENING_LIFE
from bot.finding.routes import Begin, FindGame
from bot.matches.model.meeting import Listing
from rules.basics.windows import Moment

NOT_IN_THIS_SERVER = (
    "I am installed for you, but not in this server. **Send me a DM**, and use `/tutorial` there, or `/battle new` to "
    "play the computer. For battles between people here, someone who manages the server can add me from my profile."
)
_GREETING = (
    "I am **Halfturn**, and I referee Full Thrust: starship battles that you play here, live or a turn a day. "
    "I keep the map, roll the dice and hide what your enemy cannot see.\n"
    "New to it? **Tutorial** teaches you as you play. `/battle new` challenges a friend."
)
_NOT_HERE = (
    "If that was an order, **it did not count**, and everyone can read it here. "
    "Send orders to me by DM, or use `/orders`, which only you see."
)


def greeting() -> Message:
    alone: Row = [Begin("tutorial").button("Tutorial", "primary"), Begin("computer").button("Play the computer")]
    return Message(_GREETING, [alone, [Begin("find").button("Find a game"), Begin("help").button("Help")]], silent=True)


def live_or_slow() -> Message:
    lines = [
        "When do you want to play?",
        "- **Live now**: at one sitting, with a few minutes for each answer.",
        f"- **Live tonight**: the same, with whoever comes in the next {duration(EVENING_LIFE)}.",
        "- **Slow**: an answer a day.",
        small("If nobody is looking for the same, I post your offer in this channel."),
    ]
    live: Row = [FindGame("live").button("Live now"), FindGame("tonight").button("Live tonight")]
    return Message("\n".join(lines), [[*live, FindGame("daily").button("Slow")]])


def where_orders_go(user: int, battle: Listing) -> Message:
    rows: list[Row] = []
    if isinstance(battle.stage, Moment):
        rows.append([OpenPanel(battle.id, battle.stage, "thread").button("Orders", "primary")])
    return Message(f"{mention(user)}: {_NOT_HERE}", rows, mentions=(user,))
