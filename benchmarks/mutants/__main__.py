import argparse
import difflib
import hashlib
import multiprocessing
import pickle
import random
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import loky

from benchmarks.mutants import trial
from benchmarks.mutants.sample import Lines, Mutant, count_mutants, make_mutants, mentions, source
from benchmarks.mutants.trial import Test

T = TypeVar("T")

TARGETS = {"rules": 0.85, "bot/leagues": 0.75, "bot/matches": 0.75}
_CACHE = Path(".mutants_cache")
_LEFT_OUT = (
    "tests/bot/runtime",
    "tests/test_",
    *(f"tests/bot/cli/test_{name}" for name in ("loading", "memory", "running", "starting")),
)
"""These read the source, or run it in other processes."""
_ELSEWHERE = 4
"""In a mutant's queue, a test of another package counts as so many times slower."""
_PRELOADED = [
    "benchmarks.mutants.sample",
    "benchmarks.mutants.trial",
    "asyncpg",
    "discord",
    "hypothesis",
    "numpy",
    "openskill.models",
    "PIL.Image",
    "pytest_asyncio",
    "simcord",
    "sqlalchemy.ext.asyncio",
    "alembic.command",
]
_FRESH = multiprocessing.get_context("forkserver")

Outcome = Literal["killed", "ran away", "survived", "survived the tests that there was time for", "reached by no test"]


class Verdict(NamedTuple):
    mutant: Mutant
    outcome: Outcome

    @property
    def caught(self) -> bool:
        return self.outcome in ("killed", "ran away")


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def _version(test_file: str) -> str:
    """Of all that its tests depend on."""
    return _digest(_shared_version(), Path(test_file).read_bytes())


@cache
def _shared_version() -> str:
    helpers = [path for path in Path("tests").rglob("*.py") if not path.name.startswith("test_")]
    return _digest(source(), [path.read_bytes() for path in sorted([*helpers, *Path("rules").rglob("*.toml")])])


def _remembered(key: object, work: Callable[[], T]) -> T:
    """On disk, so that a run that is stopped carries on from where it was."""
    path = _CACHE / _digest(key)
    if not path.exists():
        draft = path.with_suffix(f".{threading.get_ident()}")
        draft.write_bytes(pickle.dumps(work()))
        draft.replace(path)
    result: T = pickle.loads(path.read_bytes())
    return result


def _in_a_fresh_process(work: Callable[[], T]) -> T:
    """Raises BrokenProcessPool if the system ends it."""
    with ProcessPoolExecutor(1, _FRESH) as fresh:
        return fresh.submit(work).result()


def _trace(file: str) -> list[Test]:
    work = partial(trial.trace, file, [path for path in source() if path.startswith(tuple(TARGETS))])
    return _remembered(("trace", _version(file)), partial(_in_a_fresh_process, work))


def _count(path: str) -> int:
    return _remembered(("count", source()[path]), partial(_in_a_fresh_process, partial(count_mutants, path)))


def _make(path: str, numbers: list[int]) -> list[Mutant]:
    make = partial(_in_a_fresh_process, partial(make_mutants, path, numbers))
    return _remembered(("make", path, source()[path], numbers), make)


def _draw(area: str, seed: str, size: int, pool: Executor) -> tuple[list[Mutant], int]:
    """The sample, and how many mutants the area has."""
    paths = [path for path in source() if path.startswith(f"{area}/")]
    counts = zip(paths, pool.map(_count, paths), strict=True)
    every = [(path, number) for path, count in counts for number in range(count)]
    drawn = defaultdict(list)
    for path, number in sorted(random.Random(seed).sample(every, min(size, len(every)))):
        drawn[path].append(number)
    return list(chain.from_iterable(pool.map(_make, drawn, drawn.values()))), len(every)


def _reaching(mutant: Mutant, tests: list[Test]) -> list[Test]:
    """In the order given, except that those which name a table come before those which only run near it."""

    def through(places: Lines) -> list[Test]:
        return [test for test in tests if any(places[path] & test.lines.get(path, set()) for path in places)]

    # A default value, like a table, is worked out before any test begins.
    if found := through({mutant.path: mutant.lines}) or through({mutant.path: mutant.function}):
        return found
    places = mentions(mutant)
    nearby = [test for test in tests if places.keys() & test.lines.keys()]
    return list({test.id: test for test in through(places) + nearby}.values()) or ([] if mutant.function else tests)


def _queue(mutant: Mutant, tests: list[Test]) -> list[Test]:
    """The quickest first, favouring the tests of its own package."""
    package = f"tests/{mutant.path.partition('/')[0]}/"
    tests = sorted(tests, key=lambda test: test.seconds * (1 if test.file.startswith(package) else _ELSEWHERE))
    # A test that only inspects declarations runs no line of the source.
    inspecting = [] if mutant.function else [test for test in tests if not test.lines and test.file.startswith(package)]
    return list({test.id: test for test in inspecting + _reaching(mutant, tests)}.values())


def _judge(tests: list[Test], patience: float, mutant: Mutant) -> Verdict:
    reaching = _queue(mutant, tests)
    begin_at = accumulate((test.seconds for test in reaching), initial=0)
    chosen = [test for test, start in zip(reaching, begin_at, strict=False) if start < patience]

    def outcome() -> Outcome:
        try:
            if _in_a_fresh_process(
                partial(trial.is_caught, mutant.path, mutant.source, {one.id: one.seconds for one in chosen})
            ):
                return "killed"
        except BrokenProcessPool:
            return "ran away"
        return "survived" if len(chosen) == len(reaching) else "survived the tests that there was time for"

    if not chosen:
        return Verdict(mutant, "reached by no test")
    key = ("verdict", mutant.path, mutant.source, [(test.id, _version(test.file)) for test in chosen])
    return Verdict(mutant, _remembered(key, outcome))


def _survivor(verdict: Verdict) -> str:
    mutant = verdict.mutant
    diff = difflib.unified_diff(source()[mutant.path], mutant.source.splitlines(), n=0, lineterm="")
    changes = [line for line in diff if not line.startswith(("@@", "---", "+++"))]
    return "\n".join([f"{mutant.path}:{min(mutant.lines)} {verdict.outcome}", *changes, ""])


def _rate(verdicts: list[Verdict]) -> str:
    caught = sum(verdict.caught for verdict in verdicts)
    return f"{caught} of {len(verdicts)} ({caught / max(1, len(verdicts)):.1%})"


def _summary(area: str, verdicts: list[Verdict], population: int) -> str:
    outcomes = Counter(verdict.outcome for verdict in verdicts).most_common()
    in_functions = [verdict for verdict in verdicts if verdict.mutant.function]
    return (
        f"{area}: {_rate(verdicts)} caught, and it needs {TARGETS[area]:.0%}. It has {population:,} mutants.\n"
        f"  Inside functions, as against tables and declarations: {_rate(in_functions)}.\n"
        f"  {', '.join(f'{number} {outcome}' for outcome, number in outcomes)}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.mutants", description="Prints the survivors, and each area's rate."
    )
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"{', '.join(TARGETS)}; all of them by default")
    parser.add_argument("--seed", default="report", help="draws the sample; write tests from any seed but the default")
    parser.add_argument("--size", type=int, default=200, help="mutants in each area")
    parser.add_argument(
        "--patience", type=float, default=60, help="seconds of tests, after which a mutant has survived"
    )
    parser.add_argument("--jobs", type=int, default=loky.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.areas) - TARGETS.keys():
        parser.error(f"there is no area called {unknown.pop()}; there are {', '.join(TARGETS)}")
    if min(options.size, options.patience, options.jobs) <= 0:
        parser.error("--size, --patience and --jobs must be above 0")
    _CACHE.mkdir(exist_ok=True)
    _FRESH.set_forkserver_preload(_PRELOADED)
    files = [path.as_posix() for path in sorted(Path("tests").rglob("test_*.py")) if b"\ndef test" in path.read_bytes()]
    summaries, passed = [], True
    with ThreadPoolExecutor(options.jobs) as pool:
        traces = pool.map(_trace, [file for file in files if not file.startswith(_LEFT_OUT)])
        tests = list(chain.from_iterable(traces))
        for area in options.areas or TARGETS:
            mutants, population = _draw(area, options.seed, options.size, pool)
            verdicts = []
            for verdict in pool.map(partial(_judge, tests, options.patience), mutants):
                verdicts.append(verdict)
                if not verdict.caught:
                    print(_survivor(verdict), flush=True)
            summaries.append(_summary(area, verdicts, population))
            passed &= sum(one.caught for one in verdicts) / len(verdicts) >= TARGETS[area]
    print("\n".join(summaries))
    sys.exit(not passed)


if __name__ == "__main__":
    main()
