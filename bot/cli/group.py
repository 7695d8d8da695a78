"""A group of commands that load only when they are asked for. Bad input gets one clear line, and exit 2."""

import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from rules.basics.errors import InputError


def complain(error: InputError | OSError) -> str:
    """Writes one line to standard error, and returns what it said."""
    from bot.display.text.reasons import worded

    if isinstance(error, InputError):
        text = worded(error.reason)
    else:
        text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    print(f"halfturn: {line}", file=sys.stderr)
    return line


def on_demand(**modules: str) -> type[TyperGroup]:
    """A group that also has those commands. Each is the function of the same name in its module."""

    class Group(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(dict.fromkeys([*modules, *super().list_commands(ctx)]))

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            # A mistyped name is compared with them all, for a suggestion.
            for name in [cmd_name] if cmd_name in self.list_commands(ctx) else modules:
                if name not in self.commands:
                    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
                    holder.command()(getattr(import_module(modules[name]), name))
                    self.add_command(typer.main.get_command(holder))
            return super().get_command(ctx, cmd_name)

        def invoke(self, ctx: Any) -> Any:
            try:
                return super().invoke(ctx)
            except BrokenPipeError:
                raise
            except (InputError, OSError) as error:
                complain(error)
                raise typer.Exit(2) from None

    return Group
