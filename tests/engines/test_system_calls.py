"""System calls after which a recorder could no longer see or write what came before."""

import pytest
from support.process import wait_until
from support.profile_file import ProfileFile


def test_program_that_lowers_its_own_file_size_limit(engine):
    run = engine.run_once("system_calls.c", "file-size-limit", options=["-q"])
    assert run.stdout == "done\n"
    assert len(run.stderr.splitlines()) <= 1
    assert run.profile.peak.by_function["held"] == 300_000


def test_resident_memory_is_read_before_it_is_given_back(valgrind):
    highest = valgrind.record("system_calls.c", "touch").file.lines("resident")[-1]
    assert 64 << 20 <= int(highest) < 80 << 20


def test_reservation_that_was_moved_counts_once_it_is_usable(engine):
    assert engine.record("system_calls.c", "reservation").at_end("mmap").bytes == 8 << 20


@pytest.mark.parametrize("call", ["read", "recv"])
def test_heap_reaches_the_file_while_the_program_is_blocked(engine, call):
    with engine.start("system_calls.c", call) as process:
        path = process.folder / f"memmark.out.{process.pid}"
        wait_until(path.exists, "the profile")
        wait_until(
            lambda: any(
                s["mem_heap_B"] == 300_000 for s in ProfileFile(path, wait=False).snapshots
            ),
            "a snapshot of the block",
        )
