"""The Pythons that Halfturn runs on. Any Python 3 can run this file, which is how `make` asks."""

import sys

OLDEST, NEWEST = (3, 11), (3, 14)
"""The pins in constraints.txt have wheels for these. pyproject.toml tells pip the same."""


def refuse_other_pythons() -> None:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        oldest, newest, this = (".".join(map(str, version)) for version in (OLDEST, NEWEST, sys.version_info[:2]))
        sys.exit(f"Halfturn needs Python {oldest} to {newest}, and this is {this}")


if __name__ == "__main__":
    refuse_other_pythons()
