"""The memmark command."""

import os
import shutil

import pytest
from support.paths import LAUNCHER, PREFIX, VALGRIND

WITH_VALGRIND = {"PATH": f"{VALGRIND.parent}{os.pathsep}{os.environ['PATH']}"}


def test_one_line_gives_the_peak_its_phase_and_the_file(native):
    run = native.run_once("three_phases.c")
    (line,) = run.stderr.splitlines()
    assert any(size in line for size in ("2,541,000", "2.54 MB", "2.42 MiB", "2.4 MiB"))
    assert "solve" in line
    assert run.profile.path.name in line


def test_quiet(engine):
    run = engine.run_once("three_phases.c", options=["-q"])
    assert (run.stdout, run.stderr) == ("", "")
    assert run.profile.heap["peak_B"] == 2_541_000


def test_file_is_whole_when_the_command_returns(native):
    with native.start("three_phases.c") as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        text = (process.folder / f"memmark.out.{process.pid}").read_text()
    assert text.endswith("#end exit\n#.\n")


def test_double_dash_ends_the_options(native):
    assert native.record("stats.c", options=["--depth=5", "--"]).file.process["depth"] == "5"


def test_help_lists_the_options(alone):
    text = alone.run_once(LAUNCHER, "--help").stdout
    for option in ("--valgrind", "--mark=", "--memmark-out-file", "--alloc-fn", "--time-unit"):
        assert option in text


def test_no_program_is_an_error(alone):
    run = alone.run(LAUNCHER)
    assert run.status > 0
    assert "memmark" in run.stderr


def test_valgrind_option_runs_the_other_engine(native, build):
    options = ["--valgrind", "--stacks=yes"]
    profile = native.record(build("three_phases.c", "-static"), options=options, env=WITH_VALGRIND)
    assert profile.file.process["engine"] == "valgrind"
    assert profile.peak.by_function["helper"] == 2_541_000
    assert profile.file.lines("stackpeak")


@pytest.mark.parametrize("options", [[], ["--valgrind"]], ids=["native", "valgrind"])
def test_works_from_any_prefix_and_through_a_link(alone, build, tmp_path, options):
    shutil.copytree(PREFIX, tmp_path / "moved", symlinks=True, copy_function=shutil.copy)
    link = tmp_path / "memmark"
    link.symlink_to(tmp_path / "moved" / "bin" / "memmark")
    run = alone.run(link, *options, build("three_phases.c"), env=WITH_VALGRIND)
    assert run.profile.heap["peak_B"] == 2_541_000
