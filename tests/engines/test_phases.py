"""Phase tables, with every cell worked out from the program's source."""

import pytest
from support.profile import cells

COLUMNS = ("calls", "net_B", "peak_B", "allocated_B", "allocations", "surviving_B")
WITHOUT_PEAK = tuple(column for column in COLUMNS if column != "peak_B")

THREE_PHASES = {
    "load": (1, 500_000, 551_000, 550_000, 3, 200_000),
    "solve": (1, -260_000, 2_541_000, 2_040_000, 2, 0),
    "write": (1, -39_300, 249_000, 8700, 2, 700),
}


def table(profile, kind, columns=COLUMNS):
    return {name: cells(row, *columns) for name, row in profile.phases(kind).items()}


def test_intervals_of_three_phases_with_one_helper(engine):
    start = {"(start)": (1, 1000, 1000, 1000, 1, 1000)}
    assert table(engine.record("three_phases.c"), "interval") == {**start, **THREE_PHASES}


def test_regions_of_three_phases_with_one_helper(engine):
    profile = engine.record("three_phases.c")
    assert table(profile, "region") == THREE_PHASES
    figures = cells(profile.heap, "peak_B", "end_B", "allocated_B", "allocations")
    assert figures == (2_541_000, 201_700, 2_599_700, 8)


def test_blocks_remember_their_interval_and_region(engine):
    profile = engine.record("three_phases.c")
    assert profile.peak.bytes_by("birth") == {0: 1000, 1: 500_000, 2: 2_040_000}
    assert profile.at("write").bytes_by("region") == {None: 1000, "load": 200_000, "solve": 40_000}


def test_openmp_workers_count_under_the_main_threads_region(engine, build):
    program = build("openmp_phases.c", "-fopenmp")
    profile = engine.record(program, env={"OMP_WAIT_POLICY": "passive"})
    runtime = profile.marker("team ready").heap
    assert table(profile, "region") == {
        "assemble": (1, 64_000, runtime + 64_000, 64_000, 64, 32_000),
        "solve": (1, 0, runtime + 464_000, 400_000, 4, 0),
        "coarsen": (1, -31_680, runtime + 64_000, 320, 32, 320),
    }


@pytest.fixture
def regions(engine):
    return table(engine.record("regions.cpp"), "region", WITHOUT_PEAK)


def test_region_includes_those_nested_in_it(regions):
    assert regions["outer"] == (1, 123, 5123, 4, 123)
    assert regions["inner"] == (1, 20, 5020, 2, 20)


def test_one_name_on_two_paths_adds_up(regions):
    assert regions["shared"] == (2, 23, 23, 2, 23)


def test_recursive_region_counts_its_bytes_once(regions):
    assert regions["recursive"] == (50, 550, 550, 100, 550)


def test_zero_net_growth_with_survivors(regions):
    assert regions["swap"] == (1, 0, 6000, 1, 6000)


def test_exception_ends_a_scope(regions):
    assert regions["throws"][-1] == 400


def test_regions_belong_to_their_threads(regions):
    assert regions["worker's"] == (1, 70_000, 70_000, 1, 70_000)
    assert regions["main's"] == (1, 900, 900, 1, 900)


@pytest.mark.parametrize("kind", ["interval", "region"])
def test_sleep_takes_wall_time_and_work_takes_cpu_time(engine, kind):
    phases = engine.record("regions.cpp").phases(kind)
    assert phases["sleep"]["wall_s"] >= 0.29
    assert phases["sleep"]["cpu_s"] < 0.15
    assert 0.09 <= phases["compute"]["cpu_s"] <= phases["compute"]["wall_s"] + 0.02


def test_labels_that_differ_in_a_number_share_a_row(engine):
    intervals = table(engine.record("marker_loop.c", "markers", 2000), "interval")
    assert intervals["step %ld of mesh"] == (2000, 16_000, 16_992, 2_016_000, 4000, 16_000)
    assert len(intervals) == 2


def test_million_regions_are_accounted_for_in_a_small_file(engine):
    profile = engine.record("marker_loop.c", "regions", 10**6)
    expected = (10**6, 8 * 10**6, 8 * 10**6 + 992, 1008 * 10**6, 2 * 10**6, 8 * 10**6)
    assert table(profile, "region") == {"step": expected}
    assert profile.path.stat().st_size < 1_000_000


def test_mark_fn_across_recursion_exceptions_and_longjmp(valgrind):
    options = ["--mark-fn=api_*", "--mark-fn=solver::ste?(int)"]
    profile = valgrind.record("unmarked.cpp", options=options)
    assert table(profile, "region", ("calls", "surviving_B")) == {
        "api_plain": (2, 200),
        "api_outer": (1, 2100),
        "api_recursive": (20, 200),
        "api_throws": (1, 30_000),
        "api_jumps": (3, 1200),
        "api_loops": (1, 0),
        "solver::step(int)": (1, 77),
    }
    assert profile.file.notes == []


def test_mark_fn_on_a_stripped_librarys_entry_points(valgrind, build):
    library = build.library("closed_library.c", "libvendor.so", "-g0", "-s")
    program = build("uses_closed_library.c", library)
    profile = valgrind.record(program, options=["--mark-fn=vendor_*", "--mark-fn=misspelt"])
    assert table(profile, "region") == {
        "vendor_start": (1, 10_000_000, 10_040_000, 10_000_000, 200, 10_000_000),
        "vendor_call": (1, 3000, 10_743_000, 703_000, 2, 3000),
    }
    assert "misspelt" in profile.warnings
