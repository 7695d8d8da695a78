"""The players of `halfturn sim`: built in, or a function of the user's."""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name

from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.captain.commanders import COMMANDERS, Commander
from rules.views.view import View


def _asked(name: str, function: Callable[[View], object], view: View, _secret: bytes) -> str:
    try:
        orders = function(view)
    except Exception as error:
        raise InputError(f"{name} failed in {view.moment}: {error!r}") from None
    if not isinstance(orders, str):
        raise InputError(f"{name} must return its orders as text, and gave {type(orders).__name__} in {view.moment}")
    return orders


@cache
def player(name: str) -> Commander:
    if fold(name) in COMMANDERS:
        return COMMANDERS[fold(name)]
    module, _, function_name = name.strip().partition(":")
    if not function_name:
        raise InputError(f'a player is {listed([*COMMANDERS, "module:function"], "or")}, not "{name}"')
    # As `python -m` does, so that a file in the working folder is found.
    sys.path.insert(0, str(Path.cwd()))
    try:
        function = resolve_name(f"{module.removesuffix('.py')}:{function_name}")
    except Exception as error:
        raise InputError(f"{name} could not be loaded: {error}") from None
    if not callable(function):
        raise InputError(f"{name} is not a function")
    return partial(_asked, name, function)
