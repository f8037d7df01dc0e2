"""The fast unwinder against libunwind, on every malloc of real programs."""

import os
import subprocess
import sys

import pytest
from core_build import FLAGS, HERE, UNWIND

SQL = """with recursive n(i) as (select 1 union all select i + 1 from n where i < 20000)
select count(*) from (select hex(randomblob(i % 50)) as h from n group by h)"""

PROGRAMS = {
    "python": [
        sys.executable,
        "-c",
        "import argparse, ast; ast.parse(open(argparse.__file__).read())",
    ],
    "perl": ["perl", "-e", 'my %h; $h{$_ % 500}{"k$_"} = [1 .. 5] for 1 .. 20000'],
    "sqlite": ["sqlite3", ":memory:", SQL],
}


@pytest.mark.parametrize("name", [*PROGRAMS, "odd_frames"])
def test_fast_unwinder_finds_libunwinds_stacks(build, name):
    library = build.library(HERE / "compare_unwinders.c", "compare.so", *UNWIND, *FLAGS, "-lunwind")
    command = PROGRAMS.get(name) or [build(HERE / "odd_frames.c")]
    environment = {**os.environ, "LD_PRELOAD": str(library), "PYTHONMALLOC": "malloc"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    equal, different, recalled, stuck = map(int, done.stderr.split())
    assert different == 0
    assert equal > 10_000
    assert recalled > 1000
    assert stuck < equal / 100
