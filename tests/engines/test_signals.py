"""Faults and handlers behave as they do without a recorder."""

import signal

from support.build import line_of


def test_resumed_fault_repeats_nothing(engine):
    assert engine.run_once("faults.c").stdout == f"{1 + 10}\n"


def test_crash_is_reported_at_its_line_on_request(valgrind):
    options = ["--px-file-backed=unwindregs-at-mem-access"]
    run = valgrind.run_once("faults.c", "fatal", options=options, status=-signal.SIGSEGV)
    assert f"store (faults.c:{line_of('faults.c', '/* faults */')})" in run.stderr


def test_valgrind_still_says_where_a_program_aborted(valgrind):
    run = valgrind.run_once("endings.c", "abort", status=-signal.SIGABRT)
    assert "default action of signal 6" in run.stderr


def test_allocation_fits_on_a_small_alternate_stack(native, alone):
    needed = int(alone.run_once("handlers.c", 32768).stdout)
    size = needed + 5000  # what SIGSTKSZ leaves on a processor with AVX-512
    run = native.run_once("handlers.c", size)
    assert int(run.stdout) <= size
    assert run.profile.end.by_function == {"in_handler": 100}


def test_jumps_out_of_the_recorder_leak_nothing(native):
    run = native.run_once("handlers.c", "jump")
    assert int(run.stdout) < 32 << 20  # a channel for each of the 200 would be 300 MB
    assert run.profile.end.by_function == {"in_handler": 100}
