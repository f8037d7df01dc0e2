"""Damaged input never makes the parsers read astray, overflow or hang."""

import subprocess

import pytest
from core_build import CHECKED, ENVIRONMENT, HERE, SOURCE

PARSERS = ["core/options.c", "core/label_groups.c", "core/function_names.c"]
PARSERS += ["core/text.c", "core/memory.c", "unwind/eh_frame.c", "unwind/cfi.c"]


@pytest.mark.parametrize("seed", range(2))
def test_parsers_survive_damaged_input(build, seed):
    sources = [SOURCE / name for name in PARSERS]
    program = build(HERE / "fuzz.c", HERE / "fake_host.c", *sources, *CHECKED)
    done = subprocess.run([program, str(seed)], env=ENVIRONMENT, capture_output=True, check=False)
    assert (done.returncode, done.stderr.decode()) == (0, "")
