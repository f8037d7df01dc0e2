"""A real job of four ranks, one of which allocates double. $MPICC and $MPIRUN choose the MPI."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support.cache import once
from support.paths import MEMMARK_PRINT
from support.process import run

MPICC = os.environ.get("MPICC", "mpicc")
MPIRUN = shlex.split(os.environ.get("MPIRUN", "mpirun"))
SOLVE_BYTES = {0: 8_000_000, 1: 8_000_000, 2: 16_000_000, 3: 8_000_000}


@pytest.fixture
def job(engine, build, shared_folder):
    program = build(Path(__file__).with_name("uneven_job.c"), compiler=MPICC)
    command = [*MPIRUN, "-n", "4", *engine.command(program)]
    finished = once(shared_folder, command, lambda folder: run(command, folder, engine.environment))
    assert (finished.status, finished.stdout) == (0, "total 40000000\n"), finished.stderr
    return finished


def report(*arguments):
    return subprocess.check_output([MEMMARK_PRINT, *arguments], text=True)


def test_each_rank_writes_a_file_of_its_own(job):
    assert len(job.files) == 4
    for profile in job.profiles:
        rank = int(profile.file.process["rank"])
        assert profile.path.name.endswith(f".rank{rank}")
        assert profile.labels == [f"rank {rank} is ready"]
        assert profile.peak.by_function["allocate_field"] == SOLVE_BYTES[rank]


def test_four_ranks_do_not_print_four_banners(engine, job):
    assert job.stderr.count("Command:") == (engine.name == "valgrind")
    assert len(re.findall("(?m)^memmark", job.stderr)) == (engine.name == "native")


def test_merged_report_names_the_worst_rank(job):
    summary, _, own_report = report(job.folder).partition("The report of rank 2")
    ranking = re.findall(r"(?m)^  rank (\d) +[\d.]+ MiB", summary)
    assert (ranking[0], sorted(ranking)) == ("2", ["0", "1", "2", "3"])
    least_mean_most = r" +".join(rf"\+{size / 2**20:.3g} MiB" for size in (8e6, 10e6, 16e6))
    assert re.search(rf"solve +region +4 +{least_mean_most} +rank 2", summary)
    assert "allocate_field" in own_report


def test_rank_that_wrote_nothing_is_named(job):
    others = [path for path in job.files if path.suffix != ".rank1"]
    assert re.search(r"(?i)no file.*rank 1\b|rank 1\b.*no file", report(*others))


def test_json_of_the_folder_holds_every_rank(job):
    processes = json.loads(report("--format=json", job.folder))["processes"]
    assert all(process["complete"] for process in processes)
    assert {
        process["rank"]: row["net_B"]
        for process in processes
        for row in process["phases"]
        if row["name"] == "solve"
    } == SOLVE_BYTES
    assert max(processes, key=lambda process: process["peak"]["heap_B"])["rank"] == 2
