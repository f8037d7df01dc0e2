"""Profiles that each recorder wrote in format version 1 still open. They are never rewritten."""

from pathlib import Path

import pytest
from printing import process, sizes, text

FOLDER = Path(__file__).parent / "format-1"
MESH, MATRIX, SCRATCH, LEAK, STEPS = 4_000_000, 3_000_000, 500_000, 64, 20


@pytest.fixture(params=["valgrind", "native"])
def engine(request):
    return request.param


def test_figures(engine):
    report = process("--threshold=0", "--hot", "--from=solve", FOLDER / f"{engine}.profile")
    assert (report["engine"], report["complete"], report["warnings"]) == (engine, True, [])
    assert report["peak"]["heap_B"] == MESH + MATRIX + SCRATCH + STEPS * LEAK
    assert report["peak"]["regions"] == ["solver", "step"]
    assert [site["bytes"] for site in report["peak"]["sites"]] == [
        MESH,
        MATRIX,
        SCRATCH,
        STEPS * LEAK,
    ]
    assert [(m["label"], m["phase"], m["line"], m["heap_B"]) for m in report["markers"]] == [
        ("load", "load", 29, 0),
        ("solve", "solve", 32, MESH),
        ("write part 1", "write part %d", 34, MESH + STEPS * LEAK),
    ]
    (step,) = [phase for phase in report["phases"] if phase["name"] == "step"]
    assert (step["calls"], step["allocated_B"]) == (STEPS, STEPS * (SCRATCH + LEAK))
    assert sizes(report["changes"]["surviving"]) == {"reserve solve main": STEPS * LEAK}
    assert sum(site["short_lived"] for site in report["hot"]) == STEPS + 1
    assert (report["spaces"]["arena"]["peak_B"], report["spaces"]["arena"]["end_B"]) == (4096, 0)


def test_recorded_trees(engine):
    assert "4,000,000 B  reserve (example.c:11)" in text("--all", FOLDER / f"{engine}.profile")
