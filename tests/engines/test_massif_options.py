"""Massif's options mean what they mean to Massif, which is the judge wherever it can be."""

import pytest
from support.massif_file import peak_snapshot, snapshots, tree_without_addresses

EXACT = ["--time-unit=B", "--peak-inaccuracy=0.0"]


@pytest.fixture
def massif(stock_tool):
    def record(program, *arguments, options):
        run = stock_tool("massif").run_once(program, *arguments, options=options)
        return run.folder / f"massif.out.{run.pid}"

    return record


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--heap-admin=40",
        "--heap-admin=0 --threshold=0",
        "--threshold=20.5",
        "--depth=2",
        "--alloc-fn=checked_malloc --alloc-fn=new_buffer",
        "--alloc-fn=new_buffer --ignore-fn=parse",
        "--ignore-fn=new_cache",
        "--alloc-fn=checked_malloc --ignore-fn=new_buffer --depth=1",
    ],
)
def test_peak_snapshot_equals_massifs(engine, massif, options):
    options = [*EXACT, *options.split()]
    ours = peak_snapshot(engine.record("call_tree.c", options=options).path)
    theirs = peak_snapshot(massif("call_tree.c", options=options))
    for field in ("time", "mem_heap_B", "mem_heap_extra_B", "mem_stacks_B"):
        assert ours[field] == theirs[field], field
    assert tree_without_addresses(ours) == tree_without_addresses(theirs)


def test_heap_no_records_no_heap(engine):
    profile = engine.record("three_phases.c", options=["--heap=no"])
    assert {snapshot.total for snapshot in profile.file.snapshots} == {0}
    assert profile.labels == ["load", "solve", "write"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--alloc-fn=inner", {"outer": 50_000, "scratch": 7000}),
        ("--alloc-fn=inner --alloc-fn=outer --alloc-fn=build", {"main": 50_000, "scratch": 7000}),
        ("--ignore-fn=scratch", {"inner": 50_000}),
        ("--alloc-fn=inner --ignore-fn=outer", {"scratch": 7000}),
    ],
)
def test_alloc_fn_and_ignore_fn_match_inlined_functions(engine, options, expected):
    assert engine.record("inlined.c", options=options.split()).end.by_function == expected


def test_ignored_block_stays_ignored_when_it_is_resized_and_freed(engine):
    """As Massif's manual says. Its trees show such a block all the same."""
    profile = engine.record("call_tree.c", options=["--ignore-fn=seed"])
    expected = {"checked_malloc": 172_015, "new_cache": 70_007, "tiny": 301}
    assert profile.peak.by_function == expected
    assert (profile.end.bytes, profile.file.notes) == (0, [])


def test_alignment_rounds_each_block_in_the_accounts(engine):
    profile = engine.record("three_phases.c", options=["--alignment=4096", "--heap-admin=1"])
    blocks = [1000, 300_000, 200_000, 2_000_000, 40_000]
    peak = peak_snapshot(profile.path)
    assert peak["mem_heap_B"] == sum(blocks)
    assert peak["mem_heap_extra_B"] == sum(-size % 4096 + 1 for size in blocks)


@pytest.mark.parametrize(("options", "every"), [([], 10), (["--detailed-freq=1"], 1)])
def test_detailed_freq(engine, options, every):
    samples = engine.record("equal_spikes.c", 100, options=["--time-unit=B", *options]).file.samples
    detailed = [sample for sample in samples if sample.fields["heap_tree"] == "detailed"]
    assert len(samples) >= 50
    assert len(detailed) == pytest.approx(len(samples) / every, rel=0.4 if every > 1 else 0)


def test_header_holds_the_options_and_the_command(engine, build):
    header = engine.record("equal_spikes.c", 100, options=["--time-unit=B"]).file.records[0].fields
    command = f"{build('equal_spikes.c')} 100"
    assert header == {"desc": "--time-unit=B", "cmd": command, "time_unit": "B"}


def test_default_time_unit(engine):
    unit = engine.record("stats.c").file.records[0].fields["time_unit"]
    assert unit == {"valgrind": "i", "native": "ms"}[engine.name]


def test_time_in_milliseconds(engine):
    profile = engine.record("resident.c", "calloc", options=["--time-unit=ms"])
    before, after = profile.report["markers"]
    wall_ms = 1000 * profile.phases("interval")["before"]["wall_s"]
    assert 199 <= after["time"] - before["time"] == pytest.approx(wall_ms, abs=5)


def test_time_in_instructions_is_massifs(valgrind, massif):
    ours = valgrind.record("pages.c", options=["--time-unit=i"]).file.snapshots[-1]["time"]
    theirs = snapshots(massif("pages.c", options=["--time-unit=i"]))[-1]["time"]
    assert ours == pytest.approx(theirs, rel=0.01)


@pytest.mark.parametrize("heap", ["--heap=yes", "--heap=no"])
def test_stacks_reach_massifs_height(valgrind, massif, heap):
    options = [*EXACT, "--stacks=yes", heap]
    ours = valgrind.record("deep_stack.c", options=options).file.snapshots
    theirs = peak_snapshot(massif("deep_stack.c", options=[*EXACT, "--stacks=yes"]))["mem_stacks_B"]
    assert max(snapshot.bounds[1] for snapshot in ours) == pytest.approx(theirs, abs=1000)
    assert max(snapshot["mem_stacks_B"] for snapshot in ours) > 0.9 * theirs


def test_pages_as_heap(valgrind, massif):
    options = [*EXACT, "--pages-as-heap=yes"]
    profile = valgrind.record("pages.c", options=options)
    start, mapped, half = (marker.heap for marker in profile.file.markers)
    assert (mapped - start, half - start) == (200 * 2**20, 100 * 2**20)
    assert profile.peak.under("reserve").bytes == 200 * 2**20
    theirs = peak_snapshot(massif("pages.c", options=options))
    # Massif counts a library's pages twice, as the loader maps its segments over a reservation.
    assert 0.99 * theirs["mem_heap_B"] < profile.peak.bytes <= theirs["mem_heap_B"]
    assert profile.peak.bytes % 4096 == 0
    assert peak_snapshot(profile.path)["mem_heap_extra_B"] == 0
