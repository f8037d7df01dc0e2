"""Memory outside malloc: named spaces, pools, mappings, resident memory and stacks."""

import pytest
from support.profile import cells
from support.profile_file import numbers


def test_named_spaces_are_kept_apart(engine):
    spaces = engine.record("spaces.c").report["spaces"]
    columns = ("peak_B", "end_B", "allocated_B", "allocations")
    assert cells(spaces["heap"], *columns) == (1000, 1000, 1000, 1)
    assert cells(spaces["device"], *columns) == (900_000_000, 300_000_000, 900_000_000, 2)
    assert cells(spaces["my arena"], *columns) == (5000, 70, 5070, 11)


def test_space_has_its_own_peak_and_sites(engine):
    profile = engine.record("spaces.c")
    assert profile.at_peak("device").by_function == {"upload": 900_000_000}
    assert profile.at("reset", "device").by_function == {"upload": 300_000_000}
    assert profile.at_end("my arena").sites[0].functions == ["carve", "main"]


def test_space_has_its_own_phase_figures(engine):
    profile = engine.record("spaces.c")
    columns = ("net_B", "peak_B", "allocations", "surviving_B")
    transfer = profile.phases("region", "device")["transfer"]
    assert cells(transfer, *columns) == (300_000_000, 900_000_000, 2, 300_000_000)
    assert cells(profile.phases("interval", "my arena")["reset"], *columns) == (-4930, 5000, 1, 70)


def test_space_has_its_own_timeline(engine):
    file = engine.record("spaces.c").file
    levels = [
        row[1:] for row in map(numbers, file.lines("level")) if row[0] == file.spaces["device"]
    ]
    assert max(high for _, _, high in levels) == 900_000_000
    assert levels[-1][0] == 300_000_000


def test_mempool_requests_fill_the_pool_space(valgrind):
    profile = valgrind.record("mempools.c")
    expected = {
        "pool filled": 50_000,
        "one freed": 40_000,
        "one changed": 55_000,
        "trimmed": 25_000 + 10_000 + 4000,
        "destroyed": 0,
    }
    assert {label: profile.at(label, "pool").bytes for label in expected} == expected
    assert {profile.marker(label).heap for label in expected} == {16_000_000}
    assert profile.at("pool filled", "pool").by_function == {"from_pool": 50_000}


@pytest.mark.parametrize(
    ("label", "pool", "heap"),
    [("custom", 3_000_000, 30_000), ("resized", 3_500_000, 70_000), ("released", 0, 0)],
)
def test_custom_blocks_are_pool_inside_a_heap_block_and_heap_outside(valgrind, label, pool, heap):
    profile = valgrind.record("mempools.c")
    assert profile.at(label, "pool").bytes == pool
    assert profile.at(label).bytes == 16_000_000 + heap
    assert (profile.heap["end_B"], profile.file.notes) == (0, [])


def test_own_anonymous_mappings_count_in_whole_pages(engine):
    profile = engine.record("mappings.c")
    page = int(profile.run.stdout)
    assert {label: profile.at(label, "mmap").bytes / page for label in profile.labels} == {
        "others mapped": 0,
        "mapped": 100,
        "hole": 90,
        "head gone": 85,
        "overlaid": 85,
        "grown": 535,
        "shrunk": 55,
        "several gone": 20,
    }
    assert profile.at_peak("mmap").by_function == {"map": 35 * page, "remap": 500 * page}


def resident_at(profile, label):
    return int(profile.file.records[profile.marker(label).record].lines["at"][0].split()[3])


def test_resident_memory_shows_what_the_heap_does_not(engine):
    profile = engine.record("resident.c", "touch")
    assert resident_at(profile, "before") < 10_000_000
    assert 100_000_000 <= resident_at(profile, "after") < 110_000_000
    assert 100_000_000 <= int(profile.file.lines("resident")[-1]) < 110_000_000


def test_resident_memory_leaves_out_the_profilers_tables(engine):
    """glibc puts 24 bytes in a chunk of 32; the table of a million blocks is 16 MB or more."""
    profile = engine.record("resident.c", "small-blocks")
    assert 32_000_000 <= resident_at(profile, "after") < 40_000_000


@pytest.mark.parametrize(
    ("arguments", "caller"), [([], "main"), (["in-thread"], "digger")], ids=["main", "thread"]
)
def test_stack_peak_names_its_thread_and_call_stack(valgrind, arguments, caller):
    options = ["--stacks=yes", "--depth=200"]
    file = valgrind.record("deep_stack.c", *arguments, options=options).file
    _, _, size, thread, stack = numbers(file.lines("stackpeak")[-1])
    assert 1_000_000 <= size < 1_020_000
    functions = [frame.function for frame in file.frames(stack) if frame.file != "support.h"]
    assert functions[:101] == ["dig"] * 100 + [caller]
    assert file.thread_name(thread) == "digger" if arguments else thread == 1
