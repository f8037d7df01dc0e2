"""What cannot work is refused before the program starts, with the cause."""

import os
import shutil

import pytest


def assert_refused(run, *words):
    assert run.status > 0
    assert run.stdout == ""
    assert run.files == []
    for word in words:
        assert word in run.stderr


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--no-such-option=1", "--no-such-option"),
        ("--trace-malloc=yes", "--trace-malloc"),
        ("--depth=0", "--depth"),
        ("--depth=201", "--depth"),
        ("--depth=3x", "--depth"),
        ("--depth=18446744073709551646", "--depth"),
        ("--heap=maybe", "--heap"),
        ("--heap-admin=1025", "--heap-admin"),
        ("--alignment=24", "--alignment"),
        ("--threshold=100.1", "--threshold"),
        ("--time-unit=s", "--time-unit"),
        ("--detailed-freq=0", "--detailed-freq"),
        ("--max-snapshots=9", "--max-snapshots"),
        ("--memmark-out-file=%q{NOT_SET_ANYWHERE}", "NOT_SET_ANYWHERE"),
        ("--memmark-out-file=out.%z", "%z"),
        ("--memmark-out-file=no/such/folder", "no/such/folder"),
    ],
)
def test_bad_option(engine, option, cause):
    assert_refused(engine.run("stats.c", options=[option]), cause)


def test_pages_as_heap_with_stacks(valgrind):
    run = valgrind.run("stats.c", options=["--pages-as-heap=yes", "--stacks=yes"])
    assert_refused(run, "--pages-as-heap", "--stacks")


@pytest.mark.parametrize(
    "option", ["--time-unit=i", "--stacks=yes", "--pages-as-heap=yes", "--mark-fn=main"]
)
def test_option_that_needs_valgrind(native, option):
    run = native.run("stats.c", options=[option])
    assert_refused(run, option.partition("=")[0], "memmark --valgrind")


@pytest.mark.parametrize("flag", ["-static", "-static-pie"])
def test_static_program(native, build, flag):
    assert_refused(native.run(build("stats.c", flag)), "static", "memmark --valgrind")


def test_executable_that_defines_malloc(native, build):
    assert_refused(native.run(build("own_malloc.c", name="app")), "malloc", "memmark --valgrind")


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to give a file to another user")
@pytest.mark.parametrize("bit", [0o4000, 0o2000], ids=["user", "group"])
def test_setuid_program(native, build, tmp_path, bit):
    program = tmp_path / "app"
    shutil.copy(build("stats.c"), program)
    os.chown(program, 65534, 65534)
    program.chmod(0o755 | bit)
    run = native.run(program)
    run.stderr = run.stderr.replace(str(program), "")
    assert_refused(run, "setuid")


def test_missing_program_gets_the_shells_status(native):
    run = native.run("no-such-program")
    assert_refused(run, "no-such-program")
    assert run.status == 127
