"""Bad input gets one clear line on standard error, and exit 2."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot.display.text.reasons import worded
from rules.basics.errors import InputError


def one_line(error: InputError | OSError) -> str:
    if isinstance(error, InputError):
        text = worded(error.reason)
    else:
        text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return "".join(letter if letter.isprintable() else " " for letter in text)


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        print(f"halfturn: {one_line(error)}", file=sys.stderr)
        raise typer.Exit(2) from None
