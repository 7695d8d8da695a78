"""How newcomers ask for each topic, where the manual uses other words or uses theirs in many places.

A section about one weapon or feature lists its own phrases, in the manual.
"""

from bot.display.text.manual import GLOSSARY, listed_phrases

_ASKED_AS = {
    "House rules": (
        "edition, version, full thrust, standard full thrust, normal full thrust, vanilla, variant, optional, "
        "high resolution, high res, hrft, really simple sensors, disable, disable sensors, disable fog, "
        "disable fog war, without sensors, no sensors, without fog, no fog, doubled, hull doubled, rules, rules bot, "
        "differences, different tabletop"
    ),
    GLOSSARY: "glossary, jargon, terms",
    "Measuring and dice": "distance, inches, units, d12, rounding",
    "The turn": "turn order, turn sequence, phases, goes first, initiative, simultaneous",
    "Victory": (
        "win, won, know won, lose, score, scoring, goal, game end, battle end, game over, turn limit, long, winning"
    ),
    "Movement": (
        "move, fly, steer, speed up, slow down, go faster, accelerate, brake, stop, fast go, top speed, backwards, "
        "reverse, turn around, steer left, steer right, roll, collide, collision, crash, off table, off map, edge, "
        "retreat, run away, flee, line sight"
    ),
    "Mid-turn changes": "mid turn, change course",
    "Arcs and fire controls": (
        "aim, bear, behind, shoot behind, fire backwards, fire aft, two targets, several targets, split fire, firecon"
    ),
    "When a gun does not fire": "not fire, not shoot, not attack, no shots, out ammo, ammo, ammunition",
    "Beams and screens": "shields, lasers, beam range, beam damage, batteries, reroll",
    "Armour and shell": "armor",
    "Hull, crew and thresholds": (
        "damage, health, hit points, hp, destroyed, threshold check, critical hits, crits, stars hull"
    ),
    "Core systems": "out control, bridge, life support, power core, blew up, explode, reactor",
    "Damage control and repairs": "fix, heal, mend, broken, engine broken",
    "Sensor score and deployment": "sensors, sensor roll, deploys first",
    "Signatures and identification": (
        "not see, sensor range, far sensors see, identify, scan, detect, unidentified, question mark, blip"
    ),
    "Design and prices": "cost, points cost, points value, mass, illegal, overweight",
    "What is not refereed": "continuum, cross dimensions, grasers, planets, orbit, gravity",
    "Writing orders": "orders, give orders, type orders, commands, syntax, undo, mistake, talk, chat, message opponent",
    "Changing and early orders": "change orders, cancel order, change mind, orders advance",
    "Deployment orders": "deploy, place, set up, starting position",
    "Fire orders": "fire, shoot, attack, fire weapons, target, auto fire, hold fire",
    "Doctrine and squadrons": "disable auto fire, disable point defence",
    "Repairs and readiness": "ready, done, end turn, finish turn, pass, skip turn, submit",
    "What everyone sees": "fog, fog war, enemy see, opponent see, spectators, watch",
    "What only you know": "secret, see orders",
    "Starting a battle": (
        "play, start, begin, new, join, challenge, invite, friend, play computer, computer opponent, ai, solo, alone, "
        "single player, difficulty, easier, harder, players, people play, add bot, scenarios, tutorial, learn, help"
    ),
    "A window": "whose turn, prompt, buttons, dms, notifications",
    "Pace": "too slow, faster game, fewer messages",
    "Reading the map": (
        "map, measure range, odds, status, see damage, picture, symbols, legend, key, colours, colors, icons, ring, "
        "circle, arrow, yellow number"
    ),
    "Teams": "play team, teammate, ally, coop, 2v2",
    "Deadlines and absence": (
        "surrender, resign, quit, leave, give up, concede, holiday, vacation, away, time limit, more time, pause, "
        "miss deadline, afk, not responding, not answering, reminders, take over seat, draw, cancel"
    ),
    "Afterwards": "replay, rematch, dice fair, rigged, cheat, random, verify",
    "Refits": "repair between",
    "A server's library": "share, share fleet",
    "Ratings": "elo, rank, leaderboard, stats",
    "Your own fleet": "build, build fleet, import, export, own, custom, pick fleet, ftshipbuilder",
    "Designing a ship": "design, make, create",
    "Your data, and limits": "privacy, delete data, erase, gdpr",
    "Running a league": "league, tournament, knockout, round robin",
}


def asked_as(title: str) -> list[str]:
    return _ASKED_AS[title].split(", ") if title in _ASKED_AS else listed_phrases(title)
