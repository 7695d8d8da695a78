"""The tutorial's lessons. Each has a scenario in `data/tutorial/`."""

from typing import Literal

Lesson = Literal["basics", "fighters", "sensors", "vector"]
