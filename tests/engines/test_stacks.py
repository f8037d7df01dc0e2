"""Call stacks are right, and their frames have names, files and lines."""

import os
import shutil
import signal
import subprocess

import pytest
from support.build import line_of


def inlined_frames():
    return [
        (function, "inlined.c", line_of("inlined.c", f"/* in {function} */"), "inlined")
        for function in ("inner", "outer", "build", "main")
    ]


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [(None, "-g"), (None, "-gdwarf-4 -gz -no-pie"), (None, "-O0"), ("clang", "-gdwarf-4")],
)
def test_inlined_functions_have_frames(engine, build, compiler, flags):
    profile = engine.record(build("inlined.c", *flags.split(), compiler=compiler))
    assert profile.end.sites[0].frames == inlined_frames()


def test_default_debug_information_of_clang(native, build):
    assert (
        native.record(build("inlined.c", compiler="clang")).end.sites[0].frames == inlined_frames()
    )


def test_names_come_from_the_symbol_table_without_debug_information(engine, build):
    frames = engine.record(build("inlined.c", "-g0")).end.sites[0].frames
    assert frames == [("build", None, 0, "inlined"), ("main", None, 0, "inlined")]


def test_stripped_program_keeps_its_bytes_and_its_object(engine, build):
    site = engine.record(build("inlined.c", "-s")).end.sites[0]
    assert (site.bytes, site.frames[0]) == (50_000, (None, None, 0, "inlined"))


def test_names_from_a_separate_debug_file_survive_a_kill(engine, build, tmp_path):
    folder = tmp_path / "bin"
    folder.mkdir()
    shutil.copy(build("inlined.c"), folder)
    for step in (
        ["--only-keep-debug", "inlined", "inlined.debug"],
        ["--strip-all", "--add-gnu-debuglink=inlined.debug", "inlined"],
    ):
        subprocess.run([os.environ.get("OBJCOPY", "objcopy"), *step], cwd=folder, check=True)
    with engine.start(folder / "inlined", "built") as process:
        assert process.read_line() == "built"
        os.kill(process.pid, signal.SIGKILL)
        profile = process.finish().profile
    assert profile.at("built").sites[0].frames == inlined_frames()
    shutil.rmtree(folder)
    assert "build (inlined.c:" in profile.text()


def own_frame(site, source):
    return next(frame for frame in site.frames if frame.file == source)


def test_templates_and_lambdas(engine):
    method, closure = (
        own_frame(site, "lambdas.cpp") for site in engine.record("lambdas.cpp").peak.sites[:2]
    )
    assert method.function == "mesh::Grid<double>::refine(unsigned long)"
    assert method.line == line_of("lambdas.cpp", "in refine")
    assert closure.function.startswith("main::{lambda(unsigned long)#1}::operator()")
    assert closure.line == line_of("lambdas.cpp", "in the lambda")


def test_fortran_module_procedure(engine, build):
    profile = engine.record(build("grid_module.f90", "-fopenmp"))
    assert profile.run.stdout == "3600000.0\n"
    sites = profile.report["peak"]["sites"]
    sites = [site for site in sites if site["frames"][0]["function"] == "grids::make_column"]
    assert sum(site["bytes"] for site in sites) == 8 * 800_000
    assert sites[0]["frames"][0]["line"] == line_of("grid_module.f90", "! in make_column")


def test_rust_function(engine):
    profile = engine.record("words.rs")
    assert profile.run.stdout == f"{9 * 1 + 90 * 2 + 900 * 3 + 4}\n"
    site = profile.peak.sites[0]
    assert site.bytes == 4_000_000
    line = line_of("words.rs", "in make_table")
    assert own_frame(site, "words.rs") == ("words::index::make_table", "words.rs", line, "words")


def test_deep_recursion_is_exact_and_shown_as_cut(engine):
    end = engine.record("recursion.c").end
    whole = [site.functions for site in end.sites if not site.cut]
    assert sorted(whole, key=len) == [["descend"] * depth + ["main"] for depth in range(1, 30)]
    cut = [site for site in end.sites if site.cut]
    assert {tuple(site.functions) for site in cut} == {("descend",) * 30}
    assert sum(site.bytes for site in cut) == 100 * (1000 - 29)


def test_greatest_depth(engine):
    end = engine.record("recursion.c", options=["--depth=200"]).end
    assert end.bytes == 100_000
    assert (end.sites[0].bytes, len(end.sites[0].frames)) == (100 * (1000 - 199), 200)


@pytest.mark.parametrize(
    ("size", "callers"),
    [
        (1001, ["after_longjmp", "main"]),
        (1002, ["throw_through_cleanup", "after_catch", "main"]),
        (1003, ["after_catch", "main"]),
        (1004, ["coroutine"]),
        (1005, ["between_switches", "main"]),
        (1006, ["coroutine"]),
        (1007, ["on_signal", "interrupted", "main"]),
        (1009, ["key_destructor"]),
        (1010, ["local_destructor"]),
        (1011, ["with_alloca", "small_caller", "main"]),
        (1012, ["with_alloca", "large_caller", "main"]),
        (1013, ["at_exit"]),
    ],
)
def test_stack_after_an_unusual_transfer_of_control(engine, size, callers):
    (site,) = (site for site in engine.record("control_flow.cpp").end.sites if site.bytes == size)
    own = [
        function
        for function, frame in zip(site.functions, site.frames)
        if frame.file == "control_flow.cpp" and "~" not in function
    ]
    assert own == ["allocate", *callers]


def test_handler_on_an_alternate_stack(engine):
    """Valgrind's own unwinder cannot leave that stack; then the stack must not pass as whole."""
    (site,) = (site for site in engine.record("control_flow.cpp").end.sites if site.bytes == 1008)
    assert site.functions[:2] == ["allocate", "on_signal"]
    assert site.functions[-2:] == ["interrupted", "main"] or (
        engine.name == "valgrind" and site.cut
    )
