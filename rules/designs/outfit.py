"""A ship's systems as they were listed, with what had to be assumed about them."""

from collections import deque

from rules.basics.errors import InputError
from rules.designs.book_words import GROUP, Fitting, read_fittings
from rules.designs.notation import MAX_SYSTEMS


class Outfit:
    def __init__(self) -> None:
        self.assumed: list[str] = []
        self._fitted: list[Fitting] = []

    def add(self, entry: str) -> None:
        for fitting in read_fittings(entry):
            if len(self._fitted) + fitting.number > MAX_SYSTEMS:
                raise InputError(f"a ship may carry at most {MAX_SYSTEMS} systems")
            self._fitted += [fitting] * fitting.number
            self.assumed += [f'{what} for "{entry[:60]}"' for what in fitting.assumed]

    def has(self, kind: str) -> bool:
        return any(fitting.kind == kind for fitting in self._fitted)

    def entries(self) -> list[str]:
        """In our notation. Groups fill the empty bays, or bring their own if no bay is listed."""
        groups = deque(fitting.text for fitting in self._fitted if fitting.kind == GROUP)
        entries = [
            f"bay {groups.popleft()}" if fitting.text == "bay" and groups else fitting.text
            for fitting in self._fitted
            if fitting.kind != GROUP
        ]
        if groups and self.has("bay"):
            raise InputError("there are more fighter groups than empty bays")
        return entries + [f"bay {group}" for group in groups]
