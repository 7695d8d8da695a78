"""A child process that runs one function at a time. `python -m` on this module is the child's end."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

T = TypeVar("T")

_FRUGAL = {
    # NumPy would start a thread for each of the machine's cores, whatever a container's limit.
    "OPENBLAS_NUM_THREADS": "1",
    # Pictures in large blocks leave 10 MB of gaps.
    "PILLOW_BLOCK_SIZE": "64k",
    # glibc would hand small blocks back after each picture, and fetching them again slows the next by a tenth.
    "MALLOC_TRIM_THRESHOLD_": str(32 * 2**20),
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
}


class OverBudget(Exception):
    """The work was stopped for taking too long."""


class WorkerProcess:
    """Not `multiprocessing`'s: those run their parent's script again, and outlive a parent that is killed."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._child: subprocess.Popen[bytes] | None = None
        self._in_use = threading.Lock()

    def _started(self) -> subprocess.Popen[bytes]:
        if not self._child or self._child.poll() is not None:
            self._child = subprocess.Popen(
                # -P keeps the working folder, where a bot.py may lie, off its path.
                [sys.executable, "-P", "-m", __name__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_FRUGAL, "PYTHONPATH": os.pathsep.join(sys.path)},
                # Ctrl-C is the parent's to handle: it lets work in hand finish. The flag is Windows's way to say so.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        return self._child

    def call(self, work: Callable[[], T], seconds: float) -> T:
        """Blocks. The work and its result must pickle."""
        with self._in_use:
            request, child = pickle.dumps(work), self._started()
            assert child.stdin and child.stdout
            began = time.monotonic()
            timer = threading.Timer(seconds, child.kill)
            timer.start()
            try:
                child.stdin.write(request)
                child.stdin.flush()
                error, result = pickle.load(child.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                self.stop()
                if time.monotonic() - began >= seconds:
                    raise OverBudget from None
                raise ChildProcessError("a worker died") from None
            finally:
                timer.cancel()
        if error:
            raise error
        return cast(T, result)

    def stop(self) -> None:
        """At once, whatever it is doing."""
        if self._child:
            self._child.kill()
            self._child.wait()


def _serve() -> None:
    """It ends with an error when the parent's end of the pipe closes."""
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while True:
        work = pickle.load(requests)
        try:
            answer = pickle.dumps((None, work()))
        except Exception as error:
            # A traceback does not pickle, and the log needs the place.
            error.__dict__["worker_frames"] = traceback.format_tb(error.__traceback__)
            answer = pickle.dumps((error, None))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    # A supervisor may signal every process at once, and the parent lets work in hand finish.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    with suppress(EOFError, BrokenPipeError):
        _serve()
