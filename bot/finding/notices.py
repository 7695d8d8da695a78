"""What is said of an offer: its notice in the channel, and the answers to those who make or take it."""

from collections.abc import Iterable
from typing import Literal

from bot.display.message import Button, Message, Row
from bot.display.text.limits import limit_phrases
from bot.display.text.markup import mention, small, when
from bot.display.text.rule_sets import pace_words, rules_name
from bot.display.text.words import duration, some_of
from bot.finding import routes
from bot.finding.offer import EVENING_LIFE, MOST_OFFERS, Fit, Offer
from bot.finding.wishes import USUAL_SIZE
from bot.matches.messages.deadline_words import next_due_lines, time_allowed
from bot.matches.model.meeting import Listing
from rules.basics.text import listed
from rules.files.stock import stock_choices

Lapse = Literal["gone", "no room", "no thread"]
"""Why an offer cannot be played: its maker cannot see its channel or has too many battles, or it can have no thread."""

ENDED = "That offer has ended. /battle find leaves one of your own."
TAKEN = "Someone has just taken that offer. /battle find leaves one of your own."
YOUR_OWN = "That is your own offer. It needs someone else to accept it."
ONLY_MAKER_WITHDRAWS = "Only whoever made that offer, or a server manager, can withdraw it."
ONLY_MAKER_PLAYS = "That is for whoever made the offer. To play the computer yourself, use /battle new computer:True"
NONE_TO_WITHDRAW = "You have no offer in this server."
WITHDRAW_ALONE = "Withdraw your offer, or make a new one, which replaces it. Nothing has changed."
STILL_OPENING = "I am already opening a battle for you, and will tell you in its thread."
MAKER_IS_BUSY = "I am opening another battle for them, so that offer is about to end."
TOO_MANY = f"This server has {MOST_OFFERS} offers, which is the limit, and none fits yours. /battle list shows them."
TOO_OFTEN = "That is too many offers in a short time, so nothing has changed. Try again in a few minutes."
NOBODY_FITS = "Nobody fits any longer. Your offer stands."
OUT_OF_SIGHT = "You can no longer see the channel where that offer was made."
WITHDRAWN = "Your offer is withdrawn."
WITHDRAWN_BY_MANAGER = "That offer is withdrawn."
DELAYED = "You have a game, but I have not been able to open it yet. I will keep trying, and call you to its thread."
WHY_LAPSED: dict[Lapse, str] = {
    "gone": "whoever made it is no longer here",
    "no room": "whoever made it has as many open battles as are allowed",
    "no thread": "I cannot open a battle in its channel",
}


def _size(offer: Offer) -> str:
    size = offer.wishes.size or USUAL_SIZE
    return f"Our own fleets, of {size} points" if isinstance(size, int) else stock_choices()[size].name


def _term_lines(offer: Offer) -> list[str]:
    """What **Accept** would play."""
    wishes, usual = offer.wishes, offer.usual
    rules = wishes.rules or usual.rules
    pace = pace_words(wishes.pace or usual.pace, rules.rules).capitalize()
    terms = [_size(offer), rules_name(rules), time_allowed(wishes.deadline or usual.deadline), pace]
    if wishes.limits and (limits := limit_phrases(wishes.limits)):
        terms.append(f"Limits on own fleets: {some_of(limits, 4)}")
    return [f"- {term}" for term in terms]


def _small_print(offer: Offer) -> str:
    wishes = offer.wishes
    asked = {"size": wishes.size, "rule set": wishes.rules, "deadline": wishes.deadline, "pace": wishes.pace}
    open_to = [name for name, wish in asked.items() if not wish]
    other = f"They would also play another {listed(open_to, 'or')}: ask with `/battle find`. " if open_to else ""
    return small(f"{other}The offer ends {when(offer.expires_at)}.")


def _game(offer: Offer) -> str:
    if not offer.is_live:
        return "a game"
    return "a live game tonight" if offer.for_the_evening else "a live game"


def _how_long_lines(offer: Offer) -> list[str]:
    if not offer.is_live:
        return []
    if offer.for_the_evening:
        return [small("You need not wait here: the battle begins only once you press **Here**.")]
    return [small(f"`/battle find deadline:tonight` keeps it open for {duration(EVENING_LIFE)}.")]


def _withdraw(offer: Offer) -> Button:
    return routes.WithdrawOffer(offer.id).button("Withdraw")


def _computer(offer: Offer) -> Button:
    return routes.PlayComputerInstead(offer.id).button("Play the computer")


def notice(offer: Offer) -> Message:
    if offer.stage == "expired":
        text = f"{mention(offer.user)} was looking for {_game(offer)}, and nobody came. `/battle find` looks again."
        return Message(text, [[_computer(offer)]], silent=True)
    heading = f"{mention(offer.user)} is looking for {_game(offer)}."
    text = "\n".join([heading, *_term_lines(offer), _small_print(offer)])
    accept = routes.AcceptOffer(offer.id).button("Accept", "success")
    instead = [_computer(offer)] if offer.stage == "unanswered" else []
    return Message(text, [[accept, _withdraw(offer), *instead]])


def _ended(text: str) -> Message:
    return Message(text, silent=True)


def withdrawn_notice() -> Message:
    """It names nobody, since an erasure withdraws an offer too."""
    return _ended("An offer of a game was withdrawn.")


def lapsed_notice(lapse: Lapse) -> Message:
    return _ended(f"An offer of a game has ended: {WHY_LAPSED[lapse]}.")


def matched_notice(people: list[int], thread: int) -> Message:
    maker, *others = map(mention, people)
    return _ended(f"{maker} found a game against {others[0] if others else 'the computer'}, in <#{thread}>.")


def matched_elsewhere_notice(offer: Offer) -> Message:
    """Its readers may be unable to see where."""
    return _ended(f"{mention(offer.user)} found a game.")


def left(offer: Offer, replaces: bool, far: Fit | None) -> Message:
    """`far` fits in all but rating."""
    lead = (
        "This offer replaces your last. It" if replaces else "Your offer" if far else "Nobody fits yet, so your offer"
    )
    standing = f"{lead} stands in <#{offer.channel}>, and ends {when(offer.expires_at)}."
    dates = next_due_lines(offer.wishes.deadline or offer.usual.deadline, offer.made_at)
    buttons: Row = [_withdraw(offer), _computer(offer)]
    if far and far.waits_until:
        outlook = (
            f"{mention(far.offer.user)} fits, but your ratings are {far.rating_gap} apart. "
            f"Unless someone nearer comes, I will match you {when(far.waits_until)}."
        )
        buttons.insert(0, routes.PlayAnyRating(offer.id).button("Match me now", "success"))
    else:
        outlook = "When someone accepts it or asks for the like, I will open your battle and call you."
    return Message("\n".join([f"{standing} {outlook}", *dates, *_how_long_lines(offer)]), [buttons])


def nobody_came(offer: Offer) -> Message:
    is_over = offer.stage == "expired"
    news = "has ended, and nobody came" if is_over else f"has had no answer yet, and ends {when(offer.expires_at)}"
    text = f"Your offer of {_game(offer)} in <#{offer.channel}> {news}. The computer will play you on the same terms."
    return Message(text, [[_computer(offer)] if is_over else [_computer(offer), _withdraw(offer)]])


def lapsed_for_maker(offer: Offer, lapse: Lapse) -> Message:
    why = "you have as many open battles as are allowed" if lapse == "no room" else WHY_LAPSED[lapse]
    return Message(f"Your offer of a game in <#{offer.channel}> has ended: {why}.")


def lapsed_for_taker(lapse: Lapse) -> str:
    return f"That offer has ended: {WHY_LAPSED[lapse]}. Nothing was started."


def not_opened(offer: Offer, why: str) -> Message:
    return Message(f"The game that you found in <#{offer.channel}> could not be opened. {why}")


def thread_names(title: str, names: list[str], offer: Offer) -> list[str]:
    """The second is for when a thread that has had a battle already has the first."""
    name = f"{title} · {' v '.join(names)}"
    return [name[:100], f"{name[:92]} ({offer.id % 9973})"]


def opened(offer: Offer, battle: Listing, needs_fleet: bool) -> Message:
    rival = mention(offer.user) if len(offer.people) > 1 else "the computer"
    text = f"You play {rival} in battle {battle.id}, in <#{battle.thread_id}>."
    if needs_fleet:
        return Message(f"{text} Press **Pick a fleet** there.")
    is_checking = battle.stage == "lobby" and len(offer.people) > 1
    return Message(f"{text} I have called them, and it begins when they press **Here**." if is_checking else text)


def listing(offers: Iterable[Offer]) -> list[str]:
    lines = [f"{mention(one.user)} · {_game(one)} · <#{one.channel}>" for one in offers]
    return ["**Looking for a game**", *lines] if lines else []
