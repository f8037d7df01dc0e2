"""A recorded program behaves as it does alone."""

import platform
import signal
from pathlib import Path

import pytest


def test_failing_new_runs_its_handler_and_throws(engine):
    profile = engine.record("new_fails.cpp")
    assert profile.run.stdout == "bad_alloc after 1 handler call\n"
    assert profile.end.under("main").by_function == {
        "in_handler": 1000,
        "after_throw": 2000,
        "after_nothrow": 3000,
        "after_longjmp": 4000,
        "on_signal": 5000,
    }


def test_programs_own_operator_new_runs_and_counts_once(engine):
    profile = engine.record("own_new.cpp")
    assert profile.run.stdout == "3 calls\n"
    assert profile.peak.under("main").by_function == {"make_object": 2 * 1016}
    assert profile.end.under("main").by_function == {"make_object": 1016}


@pytest.fixture
def judge(engine, alone, stock_tool):
    """Runs a program as the engine should: some of what it sees is Valgrind's own doing."""
    return alone if engine.name == "native" else stock_tool("none")


def test_errno_usable_size_and_mallinfo_are_unchanged(engine, judge):
    program = "observes_allocator.c"
    assert engine.run_once(program).stdout == judge.run_once(program).stdout


def test_alignment_of_32_mib(engine):
    assert engine.record("observes_allocator.c").end.by_function["widely_aligned"] == 1000


def test_untouched_calloc_stays_non_resident(engine):
    profile = engine.record("resident.c", "calloc")
    assert int(profile.run.stdout) < 30_000_000
    assert profile.end.largest_site == ("main", 300_000_000)


def test_output_of_a_large_heap_has_no_brk_warning(valgrind):
    assert "brk segment" not in valgrind.run_once("resident.c", "small-blocks").stderr


def inherit_unusual_signals():
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])


def test_streams_arguments_signals_descriptors_and_status_are_the_programs(engine, judge):
    command = ["surroundings.c", "-q", "", "two words", "--depth=3"]
    how = {"stdin": "typed", "preexec_fn": inherit_unusual_signals}
    expected = judge.run(*command, **how)
    run = engine.run(*command, options=["-q"], **how)
    assert "signal 1 is ignored\n" in expected.stdout
    assert (run.status, run.stdout, run.stderr) == (42, expected.stdout, "to standard error\n")
    assert run.profile.report["complete"]


def test_600_threads_run_natively(native):
    workers = native.record("many_threads.c").end.under("worker")
    assert (len(workers.sites), workers.bytes) == (600, 600_000)


def assert_kept_so_far_and_points_to_the_native_engine(run, label, function):
    assert run.profile.at(label).by_function == {function: 2_000_000}
    advice = [line for line in (run.stderr + run.profile.warnings).splitlines() if "nativ" in line]
    assert any("memmark" in line for line in advice), run.stderr


def test_600_threads_under_valgrind_keep_the_profile(valgrind):
    run = valgrind.run("many_threads.c")
    assert_kept_so_far_and_points_to_the_native_engine(run, "threads", "before_threads")


@pytest.mark.skipif("avx512f" not in Path("/proc/cpuinfo").read_text(), reason="needs AVX-512")
def test_avx512_runs_natively(native):
    assert native.record("avx512.c").end.by_function == {"before_vectors": 2_000_000}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="AVX-512 is x86-64's")
def test_avx512_under_valgrind_keeps_the_profile(valgrind):
    run = valgrind.run_once("avx512.c", status=-signal.SIGILL)
    assert_kept_so_far_and_points_to_the_native_engine(run, "vectors", "before_vectors")


def test_handler_that_allocates_may_interrupt_the_recorder(engine):
    profile = engine.record("interrupted.c", "handler")
    assert profile.end.by_function == {"on_timer": 50 * 100}
    assert profile.phases("region")["round"]["calls"] == int(profile.run.stdout)


def test_handler_that_sets_a_marker_may_interrupt_the_recorder(engine):
    profile = engine.record("interrupted.c", "loop")
    assert profile.labels == ["tick"] * 50
    rounds = int(profile.run.stdout)
    assert profile.file.totals() == (0, 0, 10 * rounds, rounds, 10 * rounds)
