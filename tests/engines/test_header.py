"""The header suits any build, and costs a program nothing without a recorder."""

import subprocess

import pytest
from support.build import INCLUDES
from support.paths import PROGRAMS

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wcast-qual", "-Wundef"]
STANDARDS = ["c99", "c11", "c17", "c2x", "c++11", "c++14", "c++17", "c++20"]
NO_FIGURES = "live 0 in 0, peak 0, allocated 0 in 0, freed 0\n"


@pytest.mark.parametrize("mode", ["-UNVALGRIND", "-DNVALGRIND"])
@pytest.mark.parametrize("standard", STANDARDS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_header_compiles_without_warnings(tmp_path, compiler, standard, mode):
    language = ["-xc++", "-Wold-style-cast"] if "++" in standard else ["-Wstrict-prototypes"]
    command = [compiler, *language, f"-std={standard}", mode, "-O2", *WARNINGS, *INCLUDES]
    command += ["-c", PROGRAMS / "every_macro.c"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("flags", ["-fPIE -pie -O0", "-fno-PIE -no-pie", "-flto"])
@pytest.mark.parametrize("compiler", [None, "clang"], ids=["cc", "clang"])
def test_macros_reach_the_recorder_from_any_executable(engine, build, compiler, flags):
    profile = engine.record(build("every_macro.c", *flags.split(), compiler=compiler))
    assert profile.labels == ["plain", "no arguments", "1 argument"]
    assert {marker.frames[0].function for marker in profile.file.markers} == {"main"}
    assert profile.file.totals("arena") == (0, 0, 72, 2, 72)
    assert profile.file.totals().allocations == 0
    assert profile.file.notes == []


def test_nvalgrind_removes_the_macros(engine, build):
    profile = engine.record(build("three_phases.c", "-DNVALGRIND"))
    assert profile.labels == []
    assert profile.phases("region") == {}
    assert profile.heap["peak_B"] == 2_541_000


def test_stats_are_the_programs_own_figures(engine):
    expected = "live 1300 in 2, peak 21000, allocated 21300 in 3, freed 20000\n"
    assert engine.run_once("stats.c").stdout == expected


@pytest.mark.parametrize("flags", ["-pie", "-no-pie", "-static", "-DNVALGRIND"])
def test_stats_are_zero_without_a_recorder(alone, build, flags):
    assert alone.run_once(build("stats.c", flags)).stdout == NO_FIGURES


def test_another_valgrind_tool_counts_as_no_recorder(stock_tool):
    run = stock_tool("none").run_once("stats.c", options=["-q"])
    assert run.stdout == NO_FIGURES
