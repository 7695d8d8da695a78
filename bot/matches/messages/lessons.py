"""The tutorial's words. Each is in bold where it is explained."""

from bot.matches.model.match import Lesson

LESSONS: dict[Lesson, str] = {
    "start": (
        "You command Lantern, in red. The bar is its **hull**. "
        "In blue are two **contacts**, too far off to identify; each seems to be a **destroyer**, a small warship.\n"
        "Ships drift: **speed** is the distance that you go in a turn, in **mu**, and **thrust** is how much you can "
        "change it or turn. **Mid-turn** is half-way.\n"
        "Press **Orders**, tap **+2**, and then **Ready**."
    ),
    "halves": (
        "A turn has **two halves**, and guns fire after each. Now, at mid-turn, you can spend any thrust that you "
        "have left, at a small risk to your **drive** (the engine). There is no need now, so press **Ready**."
    ),
    "decoy": (
        "Within 36 mu, a contact is **identified**. One of those was a **decoy**: a drone that only looks like a ship. "
        "Enemies can also seem bigger or smaller than they are, and so can you."
    ),
    "fire": (
        "Guns fire by themselves at whatever is in their **reach**, the shaded fan on the map. "
        "**Beams** roll more dice the closer you are, and the **torpedo** fires only straight ahead. "
        "**Dice** shows every roll. Press **Ready** to keep closing."
    ),
    "armour": "**Armour** soaks up damage before the hull does.",
    "failures": (
        "Each hull row lost can break things: any system, such as the drive, a gun (a higher **class** reaches "
        "further), or a "
        "**fire control**, which aims the guns. Crews try to mend them at the end of each turn."
    ),
    "core": "A hit on the **bridge**, **power core** or another vital system cripples a ship until it is mended.",
    "turning": (
        "Most of your guns face forward, so keep the enemy ahead. In **Orders**, ↺ turns to **port** (left) and ↻ to "
        "**starboard**, "
        "one clock hour for each step. Slowing down keeps it in front for longer."
    ),
    "finish": "Destroy it to win. If you are stuck, **More** has **Suggest**, which drafts your orders.",
}

GRADUATION = "That is the whole game. The computer manoeuvres in these, and `/battle new` challenges a friend."
