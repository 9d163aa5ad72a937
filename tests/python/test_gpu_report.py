"""tests/cuda/report says what happened. Its compilers and programs are mocks."""
import os
import re
import subprocess
import sys

import pytest
from conftest import TESTS

# It needs its sources, and makes a program that obeys the variable of its own name.
COMPILER = """#!/bin/sh
for word; do
    case $word in *.c | *.cu) test -f "$word" || exit 1 ;; esac
    test "$last" = -o && target=$word
    last=$word
done
test -z "$target" || { echo "#!/bin/sh
eval \\"\\$${target##*/}\\"" >"$target" && chmod +x "$target"; }
"""


@pytest.fixture
def report(tmp_path):
    for name, script in ("nvcc", COMPILER), ("compute-sanitizer", '#!/bin/sh\neval "$sanitizer"'):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    def run(*options, **behaviours):
        compiler = str(tmp_path / "nvcc")
        ended = subprocess.run(
            [sys.executable, "-B", TESTS / "cuda/report", "--build", tmp_path / "build", *options],
            env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "NVCC": compiler,
                 "CC": compiler, **behaviours}, capture_output=True, text=True)
        assert ended.stdout == (tmp_path / "build/report.md").read_text()
        steps = dict(re.findall(r"^\| (.*) \| (.*) \| \d+ \|$", ended.stdout, re.M))
        return ended.returncode, steps, ended.stdout
    return run


def test_with_no_gpu_only_the_build_passes(report):
    status, steps, text = report(shipped="echo no driver; exit 77")
    assert status == 77 and steps.pop("build") == "passed" and "no driver" in text
    assert list(steps.values()) == ["NOT RUN: there is no usable GPU"] * 6


def test_a_missing_compiler_is_named(report):
    status, steps, text = report(NVCC="absent-nvcc")
    assert (status, steps) == (1, {"build": "NOT RUN: a program is missing"})
    assert "absent-nvcc" in text.partition("## build")[2]


def test_a_failure_is_shown_and_the_later_steps_still_run(report):
    status, steps, text = report(on_gpu="echo a hash differs; exit 3",
                                 sanitizer='test "$2" != racecheck')
    assert status == 1 and "a hash differs" in text
    assert steps["golden hashes and the suite"] == "FAILED with status 3"
    assert [steps[tool] for tool in ("memcheck", "racecheck", "synccheck")] == [
        "passed", "FAILED with status 1", "passed"]


def test_a_step_with_no_time_left_does_not_pass(report):
    assert report("--seconds", "0")[:2] == (1, {"build": "UNFINISHED: out of time"})
