"""The tutorial: one idea for each window."""

from bot.matches.model.tutorial import Lesson

LESSONS = {
    Lesson.DEPLOYING: (
        "You command the red cruiser. The blue outline is an enemy: too far off to identify, so you see only its size. "
        "Your starting place is filled in already. Press **Ready**."
    ),
    Lesson.DRIFT: (
        "**Ships drift.** Velocity is how far you move in a turn, and it stays until you spend thrust. "
        "Press **Orders**, choose **Speed up by 2**, watch the dashed course grow, then press **Ready**."
    ),
    Lesson.FIRING: (
        "**Guns fire twice a turn**: half-way, and at the end. Press **Orders**: the shaded area is where yours "
        "reach, and the target menu gives the odds. Choose a target, then press **Ready**."
    ),
    Lesson.CHANGES: (
        "**You can change your mind at mid-turn**, with thrust that the plot left over, at a small risk to the drive. "
        "No need now: press **Ready**."
    ),
    Lesson.RANGE: (
        "**Closer is deadlier.** A beam gains a die for every 12 mu nearer; a 4 or 5 scores 1, and a 6 scores 2 and "
        "rolls again. With no order your ship picks a target by itself, so just press **Ready**."
    ),
    Lesson.DAMAGE: (
        "**Damage breaks things.** Each hull row lost rolls for every system, and now your crews mend what they can, "
        "by themselves. `/ship` shows your status display. Press **Ready**."
    ),
    Lesson.TURNING: (
        "**Keep the enemy ahead of you.** Most of your guns face forward, and turning takes thrust too. "
        "Press **Orders**, try **Turn 1 to port** and watch the arcs swing; slowing down keeps it in front for longer. "
        "Then press **Ready for the turn**, which skips ahead unless you are badly hit."
    ),
    Lesson.FINISHING: (
        "**Finish it.** From here on you are asked only when there is something to decide. "
        "If it gets behind you, **Suggest** in the Orders panel drafts a move. You can type too: `lantern P1-2`."
    ),
}

GRADUATION = (
    "That is the whole game. Next, try `/battle new computer:True` for a duel with a captain who manoeuvres, "
    "or challenge a friend with `/battle new opponent:`."
)
