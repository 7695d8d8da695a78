from bot.display.text.rule_sets import rules_name, turn_words
from rules.basics.rule_choice import RuleChoice

NO_BATTLE = (
    "You have no battle under way. Try `/tutorial` or `/battle new` here, or `/battle find` in a server. "
    "To import ships, send me a fleet file."
)

_HELP = """**Halfturn** referees Full Thrust starship battles.
New to it? `/tutorial` teaches you as you play.

**Start**
`/battle new` in a server channel. Add `opponent:` or `computer:True`.
`/battle find` finds you an opponent there. In a DM, you play the computer.
`/battle new points:600` is for your own fleets: see `/fleet`.
`/battle new rules:` picks your club's rules.
`/battle new play:False` is for organising other people's.
`/league new` runs a round robin, a knockout or a campaign for your club.

**{how_often}** you get a DM with your picture. Press **Orders** to tap, or type:
`lantern S1+2` turn 1 to starboard, speed up by 2
`lantern P2-1` turn 2 to port, slow by 1
`lantern fire B52` fire everything that bears
`all +2` one order for every ship
`all close on B52` the helm steers, turn after turn
`suggest` a draft from the computer captain
`say Well flown` a signal in the thread
`undo`, `status`, `table`, and `ready` when you are done
`run on` skips ahead until there is something to decide
With no orders, ships fly straight on and fire by themselves.

**Look**
`/picture`, `/briefing`, `/ship`, `/odds`, `/range`, `/battle status`
Or just ask: `how far is B52?`, `what can I do?`
`/rules` looks up any rule or order. Your rules: {rules}.

**Time and trouble**
`/battle extend`, `pause`, `replace`, `draw`, `concede`
`/quiet` keeps deadlines out of your nights and days away.
-# Also `/stats`, `/battle replay` and `/privacy`."""


def help_text(choice: RuleChoice) -> str:
    return _HELP.format(how_often=turn_words(choice.rules).how_often.capitalize(), rules=rules_name(choice))
