"""The `halfturn` command. Each command loads what it needs when it runs, so that the small ones start at once."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.display.text.rule_sets import rules_line
from rules.basics.errors import InputError
from rules.basics.lesson_names import Lesson
from rules.basics.points import LEAST_POINTS, MOST_POINTS
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import Pace

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
FleetFiles = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A fleet file with designs that it names; repeatable.")
]
MapFile = Annotated[
    Path | None, typer.Option("--map", metavar="PNG", help="Where to draw; NAME-table.png beside it by default.")
]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="The loopback port; any free one by default.")]
SidePace = Annotated[Pace, typer.Option(help="The windows in which that side is asked.")]
Player = Annotated[str, typer.Option(help="captain (which is hard), normal, easy, drifter, or module:function.")]
_EACH_SET = "\n\n".join(f"{choice.value}: {rules_line(choice)}." for choice in RuleChoice)
Rules = Annotated[
    str | None,
    typer.Option(metavar="SET", help=f"By default the scenario's own, or {DEFAULT_RULES.value}.\n\n{_EACH_SET}"),
]
Size = Annotated[
    int | None, typer.Option(min=LEAST_POINTS, max=MOST_POINTS, help="A mission's size. Each game drafts new fleets.")
]


class _Group(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Bad input gets one clear line, and exit 2."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            from bot.cli.files import complain

            complain(error)
            raise typer.Exit(2) from None


app = typer.Typer(
    cls=_Group,
    help="A game master for Full Thrust.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    # Typer would load Pydantic to check an absent --help, and the bot would carry its megabytes for good.
    context_settings={"default_map": {"help": False, "run": {"help": False}}},
)
fleet_app = typer.Typer(help="Work with fleet files.", no_args_is_help=True)
app.add_typer(fleet_app, name="fleet")
scenario_app = typer.Typer(help="Work with scenario files.", no_args_is_help=True)
app.add_typer(scenario_app, name="scenario")


@fleet_app.command("check")
def fleet_check(
    file: Path,
    as_json: AsJson = False,
    fleet: FleetFiles = None,
    limits: Annotated[
        str | None, typer.Option(help='Judge each fleet by these, as in "no fighters, max mass 120".')
    ] = None,
    points: Annotated[int | None, typer.Option(min=1, help="The budget; by default, what the fleet costs.")] = None,
) -> None:
    """Price and check designs: a fleet file, a plain list, or another tool's export."""
    from bot.cli.checks import check_fleets

    raise typer.Exit(0 if check_fleets(file, fleet or [], as_json, limits, points) else 1)


@scenario_app.command("check")
def scenario_check(file: Path, fleet: FleetFiles = None, picture: MapFile = None) -> None:
    """Check a scenario file, sum it up and draw its table, secrets and all."""
    from bot.cli.checks import check_scenario

    check_scenario(file, fleet or [], picture or file.with_name(f"{file.stem}-table.png"))


@app.command()
def referee(
    files: list[Path],
    view: Annotated[str, typer.Option(metavar="SIDE", help="Report what this side knows.")] = "public",
    maps: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw a map of each window there.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play battle files, or finished battles' records, and print the report."""
    from bot.cli.referee import play_files

    raise typer.Exit(0 if play_files(files, view, maps, as_json) else 2)


@app.command()
def verify(record: Path) -> None:
    """Check a finished battle's record: its seed, every die and the outcome."""
    from bot.cli.verify import check_record

    raise typer.Exit(0 if check_record(record) else 1)


@app.command()
def replay(
    record: Path,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.html", help="Beside the record by default.")
    ] = None,
    view: Annotated[str | None, typer.Option(metavar="SIDE", help="Put in only what this side could see.")] = None,
    title: Annotated[str | None, typer.Option(help="Its heading; by default, who fought.")] = None,
) -> None:
    """Make a finished battle's record into one web page, which plays it back offline, and a write-up."""
    from bot.cli.replay import write_replay

    write_replay(record, output, view, title)


@app.command()
def sim(
    scenario: Annotated[str, typer.Option(help="A built-in scenario or mission, or a scenario file.")] = "duel",
    rules: Rules = None,
    points: Size = None,
    games: Annotated[int, typer.Option(min=1, max=100_000)] = 100,
    seed: str = "0",
    red: Player = "captain",
    blue: Player = "captain",
    others: Player = "captain",
    red_pace: SidePace = "full",
    blue_pace: SidePace = "full",
    as_json: AsJson = False,
) -> None:
    """Play computer against computer."""
    from bot.cli.sim import play_games, scenario_to_play

    chosen, players = scenario_to_play(scenario, rules, points), {"red": red, "blue": blue}
    play_games(chosen, games, seed, players, others, {"red": red_pace, "blue": blue_pace}, as_json)


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    from bot.cli import hosting

    hosting.run()


@app.command()
def demo(
    scenario: Annotated[str | None, typer.Option(help="A built-in scenario, in place of the tutorial.")] = None,
    lesson: Annotated[Lesson | None, typer.Option(help="The tutorial's lesson; otherwise the basics.")] = None,
    rules: Rules = None,
    lobby: Annotated[bool, typer.Option("--lobby", help="Begin at the set-up panel, as the organiser.")] = False,
    two_seats: Annotated[bool, typer.Option("--two-seats", help="Play both sides, instead of the computer.")] = False,
    dm: Annotated[bool, typer.Option("--dm", help="Show one seat's DM instead of the thread.")] = False,
    channel: Annotated[bool, typer.Option("--channel", help="Show the channel: greeting, offers, Join.")] = False,
    port: Port = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in the browser, on a simulated Discord, with no token."""
    try:
        from bot.cli.demo import run_demo
    except ModuleNotFoundError as error:
        print(f'The demo needs {error.name}. In the checkout, run: pip install ".[demo]"', file=sys.stderr)
        raise typer.Exit(2) from None
    run_demo(scenario, lesson, rules, lobby, two_seats, dm, channel, port, browser)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new FILE, even while the bot runs."""
    from bot.cli import database

    database.operate(database.backup(file))
    print(f"Saved {file}. It holds every secret, so keep it private.")


@app.command()
def restore(file: Path) -> None:
    """Fill a new, empty database from a backup FILE."""
    from bot.cli import database

    database.operate(database.restore(file))
    print("Restored. Start the bot with halfturn run.")


@app.command()
def move_to(application_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1)]) -> None:
    """Hand the database to the Discord application with that id. Stop the bot first."""
    from bot.cli import database, moving

    database.operate(moving.move(application_id))


@app.command()
def health() -> None:
    """Exit 0 if the bot on this database is connected and working."""
    from bot.cli import database

    raise typer.Exit(0 if database.operate(database.healthy()) else 1)
