"""One binary gives the same figures under both engines."""

import pytest
from support.profile import cells

PROGRAMS = [
    "three_phases.c",
    "entry_points.cpp",
    "edge_sizes.c",
    "inlined.c",
    "lambdas.cpp",
    "own_new.cpp",
    "recursion.c",
    "spaces.c",
    "lifetimes.c",
]


def own_sites(point, source):
    """Frames in system libraries are left out: the engines may choose different aliases there."""
    return sorted(
        (
            site.bytes,
            site.blocks,
            site.birth,
            site.cut,
            [f for f in site.frames if f.file == source],
        )
        for site in point.sites
    )


def figures(profile, source):
    columns = ("name", "kind", "calls", "net_B", "peak_B", "allocated_B", "surviving_B")
    return {
        "spaces": {space: profile.file.totals(space) for space in profile.file.spaces},
        "phases": [cells(row, *columns) for row in profile.report["phases"]],
        "libraries": profile.libraries.keys(),
        "markers": {label: own_sites(profile.at(label), source) for label in profile.labels},
        "peak": own_sites(profile.peak, source),
        "end": own_sites(profile.end, source),
    }


@pytest.mark.parametrize("source", PROGRAMS)
def test_same_figures(valgrind, native, source):
    assert figures(valgrind.record(source), source) == figures(native.record(source), source)


def test_same_markers_in_byte_time(valgrind, native):
    def timeline(engine):
        file = engine.record("entry_points.cpp", options=["--time-unit=B"]).file
        records = [file.records[marker.record] for marker in file.markers] + file.snapshots[-1:]
        return [(record["time"], record.total) for record in records]

    assert timeline(valgrind) == timeline(native)
