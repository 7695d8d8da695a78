"""Why something cannot be done. They are plain text, and escaped when they are shown."""

from bot.matches.model.meeting import ACTS_A_DAY, LONGEST_POST, LONGEST_SIGNAL, MAX_TEAM

ONLY_ORGANISER_ADDS = "Only the organiser can add the computer."
ONLY_ORGANISER_STARTS = "Only the organiser can start the battle."
ONLY_ORGANISER_CANCELS = "Only the organiser can cancel a battle that has not begun."
ONLY_ORGANISER_CHANGES = "Only the organiser can change the terms."
ONLY_ORGANISER_SEATS = "Only the organiser can seat people."
ORGANISER_IS_PLAYING = "You have played in this battle, so you have only a player's say in it."
GUEST_IS_A_PERSON = "Name another person. To take a seat yourself, use /battle join."
NAME_A_GUEST = "Name a player to seat. Or name only a side that is kept for someone, to open it again."
NO_SEAT_TO_KEEP = "Every side is taken or kept for someone. Name a kept side to offer it to this player instead."
NO_ABANDONED_SEAT = "Once a battle has begun, you can seat someone only on a side that is abandoned."
NO_SEAT_IS_KEPT = "No seat here is kept for you."
NEEDS_A_PERSON = "A battle needs at least one person to play it. Seat someone before the computer."
TOO_MUCH_ORGANISING = (
    f"An organiser may invite, post, extend or pause {ACTS_A_DAY} times a day in one battle. Try again later."
)
POST_TOO_LONG = f"An organiser's post is at most {LONGEST_POST:,} characters. Nothing was posted."
NO_DEADLINE_RUNS = "No deadline is running: the battle waits until one of its players comes back."
EVERY_SIDE_TAKEN = "Every side is taken."
OPPONENT_IS_A_PERSON = "Your opponent must be another person. To play alone, choose computer:True."
FLEETS_ARE_GIVEN = "This scenario brings its own fleets."
ONLY_LEAD_PICKS = "Your side's first player picks its fleet."
LEAGUE_SEATS_ARE_FIXED = "A league battle is played by its two players alone, so no seat can be shared or handed on."
LEAGUE_CANNOT_WAIT = (
    "You have none of those left, and the rest of the league is waiting. Only an organiser who is not playing can give "
    "more time."
)

NO_OPEN_SEAT = "No seat is open. To join a team, name its side: /battle join side:red"
COMPUTER_PLAYS_ALONE = "The computer takes no teammates."
TEAM_IS_FULL = f"A side has at most {MAX_TEAM} players."
ALREADY_ASKED = "You have already asked to join a side in this battle."
ALREADY_ANSWERED = "That request has already been answered."
ONLY_PLAYER = "You are your side's only player. Use /battle concede, or /battle replace to hand the seat on."
ONLY_LEAD_OFFERS = "Your side's first player decides who sees its picture. They can join; you can /battle leave."
ALREADY_OFFERED = "You have already offered it to them."
TEAM_STILL_PLAYS = "Your teammates still play this side. Use /battle leave."
NOBODY_ELSE_PLAYS = "Nobody else is playing. Use /battle cancel or /battle concede."
NAME_AN_HEIR = "To hand your seat on, name a player, or choose computer:True."
NO_SEAT_TO_TAKE = "No seat here is abandoned or offered to you."

SIGNAL_TOO_LONG = f"A signal is at most {LONGEST_SIGNAL} characters. Nothing in that message counted."
TOO_MANY_SIGNALS = "That is enough signals for one window. The thread is open for talk."
NO_TEAMMATE = "You have no teammate to hand a ship to."
NAME_A_TEAMMATE = "Name one of your teammates, with /battle give."
ONLY_OWN_SHIPS = "You can hand over only ships that you command."
NOT_RUNNING = "You are not running on, so that did nothing."
NOTHING_TO_STEER = "No ship of yours needs a safer move now."
PAGE_IS_PAST = "That step is over. Carry on from the newest message."
NOT_YOUR_LESSON = "That button is for the player here. `/tutorial` begins a lesson of your own."
NO_SENSORS_TO_TEACH = "Those rules have no sensors. For that lesson, choose high-res+sensors or standard+sensors."
NOTHING_TO_UNDO = "You have changed nothing in this window."
MANAGER_IS_PLAYING = "You are a player in that battle, so another manager must close it. Or use /battle cancel."
OFFER_LAPSED = "That offer has lapsed."
NO_DEADLINES = "This battle has no deadlines."
ALREADY_PAUSED = "This battle is already paused."

NO_ORDERS = "That holds no orders, so nothing has changed. To see what works now, ask: what can I do?"
BOX_OUT_OF_DATE = "That box was out of date, so nothing has changed."


def no_such_battle(battle: int) -> str:
    return f"There is no battle {battle} here."


def too_many_battles(limit: int) -> str:
    return f"You are in {limit} open battles, which is the limit. /battle list shows them."


def too_few_sides(sides: int, taken: int) -> str:
    return f"That has {sides} sides, and {taken} are taken or kept. Nobody is unseated, so someone must leave first."


def side_is_taken(side: str) -> str:
    return f"{side.capitalize()} is taken. A teammate asks to join it with /battle join side:{side}"


def applicant_has_no_room(limit: int) -> str:
    return f"They are in {limit} open battles, which is the limit. Let them join once they have finished one."


def rival_has_no_room(limit: int) -> str:
    return f"They are in {limit} open battles, which is the limit."


def seat_is_kept(side: str) -> str:
    return f"{side.capitalize()} is kept for someone else."


def only_lead_answers(side: str) -> str:
    return f"Only {side}'s first player can answer that."
