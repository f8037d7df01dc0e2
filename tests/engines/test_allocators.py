"""Every way of allocating is counted once, whoever's allocator serves it."""

import pytest
from support.profile import cells

C_BLOCKS = {
    "by_malloc": 1001,
    "by_calloc": 1002,
    "by_realloc": 1003,
    "by_reallocarray": 1004,
    "by_memalign": 1005,
    "by_aligned_alloc": 1024,
    "by_valloc": 1007,
    "by_pvalloc": 65536,
    "by_posix_memalign": 1008,
}
CXX_BLOCKS = {
    "by_new": 1009,
    "by_new_array": 1010,
    "by_nothrow_new": 1011,
    "by_nothrow_new_array": 1012,
    "by_aligned_new": 1280,
    "by_aligned_new_array": 1536,
    "by_aligned_nothrow_new": 1792,
}
LINK_FLAGS = {
    "glibc": [],
    "jemalloc": ["-ljemalloc", "-DWITHOUT_PVALLOC"],
    "tcmalloc": ["-ltcmalloc_minimal"],
    "mimalloc": ["-lmimalloc"],
}
HUGE = 4 * 2**30 + 12345


def assert_each_entry_point_counted_once(profile):
    assert profile.at("c").under("main").by_function == C_BLOCKS
    assert profile.at("c++").under("main").by_function == CXX_BLOCKS
    size = sum(C_BLOCKS.values()) + sum(CXX_BLOCKS.values())
    calls = profile.phases("region")["calls"]
    assert cells(calls, "allocated_B", "allocations", "net_B") == (size, 16, 0)
    assert profile.file.notes == []


@pytest.mark.parametrize("allocator", LINK_FLAGS)
def test_standard_entry_points_of_a_linked_allocator(engine, alone, build, allocator):
    program = build("entry_points.cpp", *LINK_FLAGS[allocator])
    profile = engine.record(program)
    assert_each_entry_point_counted_once(profile)
    assert profile.run.stdout == alone.run_once(program).stdout
    assert profile.file.totals("mmap").allocated == 0


def test_allocator_that_the_user_preloads_stays_in_use(engine, alone):
    preload = {"LD_PRELOAD": "libtcmalloc_minimal.so.4"}
    profile = engine.record("entry_points.cpp", env=preload)
    assert_each_entry_point_counted_once(profile)
    assert profile.run.stdout == alone.run_once("entry_points.cpp", env=preload).stdout
    assert profile.run.stdout != alone.run_once("entry_points.cpp").stdout


def test_standard_entry_points_of_a_static_program(valgrind, build):
    assert_each_entry_point_counted_once(valgrind.record(build("entry_points.cpp", "-static")))


@pytest.mark.parametrize("allocator", ["jemalloc", "tcmalloc", "mimalloc"])
def test_allocators_own_entry_points(engine, build, allocator):
    program = build("own_entry_points.c", f"-D{allocator.upper()}", *LINK_FLAGS[allocator])
    profile = engine.record(program)
    expected = {"plain": 1000, "zeroed": 2000, "aligned": 3000, "resized": 40_000_000}
    assert profile.at("held").under("main").by_function == expected
    calls = profile.phases("region")["calls"]
    assert cells(calls, "allocated_B", "allocations", "net_B") == (40_006_100, 5, 0)
    assert profile.file.totals("mmap").allocated == 0


def test_malloc_that_the_executable_defines(valgrind):
    assert valgrind.record("own_malloc.c").end.by_function == {"make_block": 30_000}


def test_block_over_4_gib(engine):
    assert engine.record("edge_sizes.c").peak.by_function == {"huge_block": HUGE}


def test_failed_requests_change_nothing(engine):
    profile = engine.record("edge_sizes.c")
    assert profile.at("failed").sites == profile.at("failing").sites
    assert profile.at("failed").by_function == {"small_block": 1000}
    assert cells(profile.phases("interval")["failing"], "allocations", "net_B") == (0, 0)


def test_realloc_moves_a_block_to_its_own_site(engine):
    profile = engine.record("edge_sizes.c")
    assert profile.at("grown").by_function == {"grown_block": 300_000}
    assert profile.at("shrunk").by_function == {"shrunk_block": 20}
    assert profile.phases("interval")["failed"]["peak_B"] == 300_000


def test_realloc_to_zero_frees_and_malloc_of_zero_allocates(engine):
    profile = engine.record("edge_sizes.c")
    assert profile.at("resized to nothing").sites == []
    size = HUGE + 1000 + 300_000 + 20
    assert profile.file.totals() == (0, 1, size, 5, size)


def test_short_lived_blocks_are_told_from_others(engine):
    file = engine.record("lifetimes.c").file
    assert file.activity("temporary") == (120_000, 3000, 3000)
    assert file.activity("overlapping") == (100_000, 2000, 0)


def test_run_that_shows_no_allocation_says_why_that_may_be(engine):
    profile = engine.record("allocates_nothing.c")
    assert profile.heap["allocations"] == 0
    assert "own allocator" in profile.warnings


def test_static_stripped_program_gets_the_cause_named(valgrind, build):
    profile = valgrind.record(build("grows_until_exit.c", "-static", "-s"))
    for output in (profile.run.stderr, profile.text()):
        assert "static" in output
        assert "strip" in output
