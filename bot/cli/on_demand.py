"""Commands whose modules are loaded only when they are asked for."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup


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

    return Group
