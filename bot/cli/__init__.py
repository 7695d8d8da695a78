"""The `halfturn` command. Each command loads what it needs when it runs, so that the small ones start at once."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.group import on_demand

app = typer.Typer(
    cls=on_demand(referee="bot.cli.referee", verify="bot.cli.verify", sim="bot.cli.sim"),
    help="A game master for High Resolution Full Thrust.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
fleet = typer.Typer(cls=on_demand(check="bot.cli.fleets"), help="Work with fleet files.", no_args_is_help=True)
app.add_typer(fleet, name="fleet")
scenario = typer.Typer(cls=on_demand(check="bot.cli.scenarios"), help="Work with scenario files.", no_args_is_help=True)
app.add_typer(scenario, name="scenario")


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    from bot.cli import hosting

    hosting.run()


@app.command()
def demo(
    scenario: Annotated[str | None, typer.Option(help="A built-in scenario, in place of the tutorial.")] = None,
    two_seats: Annotated[bool, typer.Option("--two-seats", help="Play both sides, instead of the computer.")] = False,
    dm: Annotated[bool, typer.Option("--dm", help="Show one seat's DM instead of the thread.")] = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The loopback port; any free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in the browser, on a simulated Discord, with no token."""
    try:
        from bot.cli.demo import run_demo
    except ModuleNotFoundError as error:
        print(f'The demo needs {error.name}. In the checkout, run: pip install ".[demo]"', file=sys.stderr)
        raise typer.Exit(2) from None
    run_demo(scenario, two_seats, dm, port, browser)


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
