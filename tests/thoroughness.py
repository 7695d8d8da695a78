"""`make test` samples the long random tests, to stay quick. `.ci/run` sets THOROUGH, and they run in full."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def runs(quick, thorough):
    return thorough if THOROUGH else quick
