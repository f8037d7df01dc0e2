"""Real programs behave as they do alone, and their figures are DHAT's."""

import itertools
import operator
import re
import socket
import subprocess
import sys

import pytest
from support.build import INCLUDES, compiler_for
from support.paths import PROGRAMS
from support.process import wait_until
from support.profile import cells

SQL = """
create table t(k, v);
with recursive n(i) as (select 1 union all select i + 1 from n where i < 5000)
insert into t select i % 97, printf('value %d', i) from n;
create index by_value on t(v);
select count(distinct k), max(v) from t;
"""
PERL = 'my %h; $h{$_ % 50}{"key $_"} = [1 .. $_ % 7] for 1 .. 5000; print scalar(keys %h), "\\n"'
PYTHON = """
import concurrent.futures, json, multiprocessing, subprocess
with concurrent.futures.ThreadPoolExecutor(4) as threads:
    print(sum(threads.map(len, map(json.dumps, ([n] * n for n in range(300))))))
with multiprocessing.Pool(2) as processes:
    print(processes.map(abs, [-1, -2, -3]))
    processes.close()
    processes.join()
print(subprocess.check_output(["echo", "child"]))
"""
GIT = """
git init -q . && seq 1000 > numbers && git add numbers &&
git -c user.name=test -c user.email=test@example.invalid commit -q -m numbers &&
git gc -q && git fsck && git rev-parse 'HEAD^{tree}' && git grep -c 7
"""


def compiler_proper():
    command = [*compiler_for(".c"), "-print-prog-name=cc1"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def dhat_figures(stderr):
    found = re.search(r"(?s)Total: +(\S+) bytes in (\S+).*t-gmax: (\S+) bytes", stderr)
    return tuple(int(number.replace(",", "")) for number in found.groups())


def gcc_page_tables():
    """Differences that addresses alone make. GCC's collector allocates a table of 32,768 bytes for
    each 16 MiB of address space that its pages fall in, and one of 2,064 for each 4 GiB."""
    for small, large in itertools.product(range(-1, 2), range(-3, 4)):
        size = 2064 * small + 32_768 * large
        yield size, small + large, size


@pytest.mark.parametrize("program", ["sqlite3", "perl", "cc1"])
def test_figures_equal_dhats(engine, stock_tool, build, program):
    command = {
        "sqlite3": ["sqlite3", "-init", "/dev/null", ":memory:", SQL],
        "perl": ["perl", "-e", PERL],
        "cc1": [compiler_proper(), "-quiet", "-frandom-seed=1", "-o", "-"],
    }[program]
    how = {
        "env": {
            "LD_PRELOAD": build.library("fixed_environment.c", "libfixed.so"),
            "FIXED_PROGRAM": program,
        },
        "stdin": "int sum(int n) { int s = 0; while (n) s += n--; return s; }\n",
    }
    judged = stock_tool("dhat").run_once(*command, **how)
    profile = engine.record(*command, **how)
    assert profile.run.stdout == judged.stdout != ""
    ours = cells(profile.heap, "allocated_B", "allocations", "peak_B")
    difference = tuple(map(operator.sub, ours, dhat_figures(judged.stderr)))
    assert difference in (list(gcc_page_tables()) if program == "cc1" else [(0, 0, 0)])


@pytest.mark.parametrize(
    ("command", "worker"),
    [
        ([sys.executable, "-c", PYTHON], "python"),
        (["perl", "-e", PERL], "perl"),
        (["sqlite3", ":memory:", SQL], "sqlite3"),
        (["sh", "-c", GIT], "fsck"),
        ([*compiler_for(".cpp"), *INCLUDES, "-S", "-o-", PROGRAMS / "lambdas.cpp"], "cc1plus"),
    ],
    ids=["python3", "perl", "sqlite3", "git", "g++"],
)
def test_behaves_as_it_does_alone(native, alone, command, worker):
    expected = alone.run_once(*command)
    run = native.run_once(*command, options=["-q"])
    assert (run.stdout, run.stderr) == (expected.stdout, expected.stderr)
    files = [profile.file for profile in run.profiles]
    assert all(file.end_reason in ("exit", "exec", "signal") for file in files)
    assert any(worker in file.command and file.totals().allocations > 100 for file in files)


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_redis_under_load(engine, alone):
    port = unused_port()
    address = ["-h", "127.0.0.1", "-p", port]

    def ask(*words):
        return alone.run("redis-cli", *address, *words).stdout.strip()

    settings = ["--bind", "127.0.0.1", "--port", port, "--save", ""]
    with engine.start("redis-server", *settings) as server:
        while "Ready to accept connections" not in server.read_line():
            pass
        load = ["-q", "-t", "incr,lpush", "-n", 4000, "-c", 8, "-P", 10, "-d", 2000]
        assert alone.run("redis-benchmark", *address, *load).status == 0
        assert (ask("get", "counter:__rand_int__"), ask("llen", "mylist")) == ("4000", "4000")
        ask("bgsave")
        wait_until(lambda: "rdb_bgsave_in_progress:0" in ask("info", "persistence"), "the save")
        own_count = int(re.search(r"used_memory:(\d+)", ask("info", "memory"))[1])
        ask("shutdown", "nosave")
        run = server.finish()
    assert run.status == 0
    assert (run.folder / "dump.rdb").stat().st_size > 0
    # Redis counts jemalloc's size classes, which round a request up by a quarter at most.
    assert max(4000 * 2000, own_count / 1.25) < run.profile.heap["end_B"] < own_count * 1.05
