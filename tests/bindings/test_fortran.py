"""Markers and regions from Fortran."""

import subprocess
from pathlib import Path

import pytest
from support.build import compiler_for
from support.paths import PREFIX
from support.process import run

HERE = Path(__file__).parent
LIBRARY = (f"-L{PREFIX / 'lib'}", "-lmemmark")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """The module is compiled first, in the same command, as docs/languages.md has it."""
    folder = tmp_path_factory.mktemp("fortran")
    sources = (PREFIX / "include" / "memmark.F90", HERE / "phases.f90")
    command = [
        *compiler_for(".f90"),
        "-g",
        "-O2",
        "-fno-inline",
        *sources,
        *LIBRARY,
        "-o",
        "phases",
    ]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "phases"


def line_of(text, name="phases.f90"):
    lines = (HERE / name).read_text().splitlines()
    return name, next(number for number, line in enumerate(lines, 1) if text in line)


def source_of(marker):
    return marker.frames[0].file, marker.frames[0].line


def test_labels_lose_only_their_trailing_blanks(engine, program):
    assert engine.record(program).labels == [" set up", "sol", "", "short", "last statement"]


def test_region_ends_whatever_its_names_padding(engine, program):
    profile = engine.record(program)
    solve = profile.phases("region")["solve"]
    assert (solve["calls"], solve["allocated_B"], solve["net_B"]) == (1, 50 * 8, 0)
    assert profile.file.notes == []


def test_marker_has_the_fortran_callers_line(engine, program):
    assert source_of(engine.record(program).marker(" set up")) == line_of("set up")


def test_marker_that_ends_a_procedure_keeps_its_line(engine, program):
    if int(subprocess.check_output([*compiler_for(".f90"), "-dumpversion"]).split(b".")[0]) < 12:
        pytest.skip("needs gfortran 12")
    assert source_of(engine.record(program).marker("last statement")) == line_of("last statement")


def test_subroutines_work_without_the_module(engine, build):
    profile = engine.record(build(HERE / "without_module.f90", *LIBRARY))
    assert source_of(profile.marker("external")) == line_of('"external', "without_module.f90")
    assert profile.labels[1].startswith("x" * 4096)
    assert len(profile.file.notes) == 1


def test_calls_do_nothing_with_no_recorder(program, tmp_path):
    finished = run([program], tmp_path)
    assert (finished.status, finished.stdout, finished.stderr) == (0, "", "")
    assert not list(tmp_path.iterdir())
