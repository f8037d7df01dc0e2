"""Programs annotated with NVIDIA's own NVTX headers."""

from pathlib import Path

import pytest

SOURCES = Path(__file__).parent / "toolkit"


@pytest.fixture
def annotated(build, toolkit):
    return build(SOURCES / "annotated.c", *toolkit, "-ldl")


def calls_and_bytes(profile):
    rows = profile.phases("region").items()
    return {name: (row["calls"], row["allocated_B"]) for name, row in rows}


def test_shim_agrees_with_nvidias_headers(build, toolkit):
    shim_folder = SOURCES.parents[2] / "memmark"
    assert build(SOURCES / "interface.c", *toolkit, f"-I{shim_folder}", "-c").exists()


def test_marks_become_markers(engine, annotated):
    profile = engine.record(annotated, "marks")
    assert profile.labels == [
        "narrow",
        "wide \u00e9\u20ac\U0001f600",
        "event",
        "in a domain",
        "registered",
        "registered wide",
        "(unnamed)",
    ]
    for marker in profile.file.markers:
        functions = [frame.function for frame in marker.frames]
        assert [name for name in functions if not name.startswith("nvtx")] == ["marks", "main"]


def test_attaching_allocates_nothing(engine, annotated):
    file = engine.record(annotated, "marks").file
    assert (file.totals("heap").allocations, file.totals("mmap").allocations) == (0, 0)


def test_ranges_become_regions(engine, annotated):
    profile = engine.record(annotated, "ranges")
    assert calls_and_bytes(profile) == {
        "worker": (2, 0),
        "outer": (1, 321),
        "middle": (1, 320),
        "inner": (1, 300),
        "first domain": (1, 54),
        "second domain": (1, 650),
        "early": (1, 87),
        "late": (1, 980),
        "started event": (1, 11),
        "started in a domain": (1, 12),
    }
    assert profile.file.notes == []


def test_cpp_ranges_become_regions(engine, build, toolkit):
    profile = engine.record(build(SOURCES / "scoped.cpp", *toolkit, "-ldl"))
    assert calls_and_bytes(profile) == {"step": (1, 620), "assemble": (2, 600)}
    assert profile.labels == ["done"]


def test_misuse_keeps_the_markers_and_leaves_notes(engine, annotated):
    profile = engine.record(annotated, "misuse")
    assert len(profile.labels) == 4
    assert profile.labels[3].startswith("x" * 4096)
    assert len(profile.file.notes) == 3  # the pop, the null labels and the cut


def test_forked_child_keeps_its_strings_and_open_ranges(engine, annotated):
    run = engine.run(annotated, "fork")
    (child,) = (each for each in run.profiles if each.file.process["origin"] == "fork")
    assert (run.status, child.labels, child.file.notes) == (0, ["registered by the parent"], [])


def test_users_injection_library_is_left_in_place(engine, build, annotated):
    other_tool = build.library(SOURCES / "other_tool.c", "libother_tool.so")
    profile = engine.record(annotated, "marks", env={"NVTX_INJECTION64_PATH": other_tool})
    assert profile.run.stdout == "the other tool is attached\n"
    assert profile.labels == []


def test_marks_through_libnvtoolsext(engine, build, toolkit):
    name = "libnvToolsExt.so.1"
    library = build.library(SOURCES / "library.c", name, f"-Wl,-soname,{name}", *toolkit, "-ldl")
    program = build(SOURCES / "through_library.c", library, f"-Wl,-rpath,{library.parent}")
    assert engine.record(program).labels == ["through the library"]
