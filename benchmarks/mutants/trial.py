"""Runs tests in this process, which must be fresh: to learn what each reaches, or to try them on a mutant."""

import os
import resource
import signal
import sys
import time
from collections.abc import Generator, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType

import coverage
import msgspec
import pytest
from pytest_asyncio import is_async_test

_OPTIONS = ["-x", "-q", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
_PASSED = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
_MOST_MEMORY = 4 * 2**30
_LONGEST_TEST, _SPARE_CPU, _HUNG_AFTER = 3, 20, 600
"""Seconds. Work is limited by processor time, which other load on the machine does not use up."""


class Test(msgspec.Struct):
    id: str
    seconds: float
    lines: dict[str, set[int]]

    @property
    def file(self) -> str:
        return self.id.partition("::")[0]


class _Tracer:
    def __init__(self) -> None:
        self.tests: list[Test] = []
        self._coverage = coverage.Coverage(data_file=None, include=["bot/*", "rules/*"], config_file=False)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # Those on an event loop are slow, and run the bot's actions in worker processes, which never see a mutant.
        items[:] = [item for item in items if not is_async_test(item)]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        # Afresh for each test, since stopping a long one can switch tracing off.
        with self._coverage.collect():
            self._coverage.switch_context(item.nodeid)
            began = time.process_time()
            result = yield
            self.tests.append(Test(item.nodeid, time.process_time() - began, {}))
        return result

    def finish(self) -> list[Test]:
        data, tests = self._coverage.get_data(), {test.id: test for test in self.tests}
        for file in data.measured_files():
            path = Path(file).relative_to(Path.cwd()).as_posix()
            for line, contexts in data.contexts_by_lineno(file).items():
                for context in tests.keys() & contexts:
                    tests[context].lines.setdefault(path, set()).add(line)
        return self.tests


class _TimeBox:
    """A long property test gets through its first cases only."""

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        signal.signal(signal.SIGPROF, lambda *_: pytest.skip())
        signal.setitimer(signal.ITIMER_PROF, _LONGEST_TEST)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


class _Chosen:
    """Keeps these tests alone, in their order."""

    def __init__(self, ids: Sequence[str]) -> None:
        self._ids = ids

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        collected = {item.nodeid: item for item in items}
        items[:] = [collected[one] for one in self._ids if one in collected]


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class _Mutated(SourceFileLoader):
    """Serves one module from other text, so that the checkout is never changed."""

    def __init__(self, path: str, source: str) -> None:
        super().__init__(_module_name(path), str(Path(path).resolve()))
        self._source = source

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return spec_from_file_location(name, self.path, loader=self) if name == self.name else None

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._source, self.path, "exec")


def _be_quiet() -> None:
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def trace(file: str, mutable: list[str]) -> list[Test]:
    _be_quiet()
    # Or whichever test first imported a module would seem to be the only one that its tables matter to.
    for path in mutable:
        import_module(_module_name(path))
    tracer = _Tracer()
    if pytest.main([*_OPTIONS, file], [tracer, _TimeBox()]) not in _PASSED:
        raise RuntimeError(f"{file} fails with no mutant. To see why: pytest {file}")
    return tracer.finish()


def is_caught(path: str, source: str, seconds_by_test: dict[str, float]) -> bool:
    """The system ends a process that runs away."""
    _be_quiet()
    resource.setrlimit(resource.RLIMIT_CPU, (round(3 * sum(seconds_by_test.values())) + _SPARE_CPU,) * 2)
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY,) * 2)
    signal.alarm(_HUNG_AFTER)
    sys.meta_path.insert(0, _Mutated(path, source))
    ids = list(seconds_by_test)
    # Most mutants die at once, so few files are collected at first.
    for batch in filter(None, (ids[:5], ids[5:50], ids[50:])):
        files = sorted({one.partition("::")[0] for one in batch})
        status = pytest.main([*_OPTIONS, *files], [_Chosen(batch), _TimeBox()])
        if status not in _PASSED:
            return True
    return False
