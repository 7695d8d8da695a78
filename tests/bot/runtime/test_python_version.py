import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.runtime.python_version import NEWEST, OLDEST, refuse_other_pythons

ROOT = Path(__file__).parents[3]


def test_pip_is_told_the_same_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">=3.{OLDEST[1]},<3.{NEWEST[1] + 1}"


@pytest.mark.parametrize(("inside", "outside"), [(11, 10), (14, 15)])
def test_the_command_refuses_a_python_just_outside_the_range(monkeypatch, inside, outside):
    monkeypatch.setattr(sys, "version_info", (3, inside, 9))
    refuse_other_pythons()
    monkeypatch.setattr(sys, "version_info", (3, outside, 0))
    with pytest.raises(SystemExit, match=rf"^Halfturn needs Python 3\.11 to 3\.14, and this is 3\.{outside}$"):
        main()


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_refuses_in_one_line_before_it_installs_anything(tmp_path):
    newer = tmp_path / "newer.py"
    newer.write_text("import runpy, sys; sys.version_info = (3, 15); runpy.run_path(sys.argv[-1], None, '__main__')")
    command = ["make", "--dry-run", "--no-print-directory", f"BIN={tmp_path}", f"PYTHON={sys.executable} {newer}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    (line,) = [line for line in done.stderr.splitlines() if "jobserver" not in line]
    assert (done.returncode, done.stdout, "3.11 to 3.14, and this is 3.15" in line) == (2, "", True)
