"""Samples thin out as a run grows, and hide nothing that happened between them."""

import math
import re
import subprocess

import pytest
from support.paths import MS_PRINT

BYTE_TIME = ["--time-unit=B"]
SPIKE_TOTAL = 100_000 + 8
# A block of 1,000 bytes counts as 1,008 + 8, and time moves when it is freed too.
SPIKE_PERIOD = 2 * SPIKE_TOTAL + 1000 * 2 * 1016


def test_byte_time_is_what_was_allocated_and_freed(engine):
    profile = engine.record("equal_spikes.c", 100, options=BYTE_TIME)
    assert profile.file.snapshots[-1]["time"] == 100 * SPIKE_PERIOD


def test_no_spike_falls_between_samples(engine):
    snapshots = engine.record("equal_spikes.c", 100, options=BYTE_TIME).file.snapshots
    spikes = [SPIKE_TOTAL + number * SPIKE_PERIOD for number in range(100)]
    for time in spikes:
        covering = next(snapshot for snapshot in snapshots if snapshot["time"] >= time)
        assert covering.bounds[1] == SPIKE_TOTAL


def test_equal_spikes_draw_an_even_graph(engine):
    text = engine.record("equal_spikes.c", 100, options=BYTE_TIME).text("--x=40")
    (top_row,) = re.findall(r"(?m)^ *[\d.]+\^(.*)$", text)
    assert len(top_row.rstrip()) >= 39
    assert " " not in top_row.rstrip()


@pytest.mark.parametrize("limit", [10, 100])
def test_samples_grow_by_half_the_limit_at_most_when_the_run_doubles(engine, limit):
    options = BYTE_TIME if limit == 100 else [*BYTE_TIME, f"--max-snapshots={limit}"]
    short, long = (
        engine.record("equal_spikes.c", spikes, options=options).file for spikes in (100, 800)
    )
    assert len(short.samples) >= limit / 2
    assert len(long.samples) - len(short.samples) <= 3 * limit / 2 + 1
    doublings = math.log2(2 * 1001 * 800 / limit)
    assert len(long.samples) <= limit + doublings * limit / 2


def test_samples_cover_the_whole_run(engine):
    snapshots = engine.record("equal_spikes.c", 800, options=BYTE_TIME).file.snapshots
    times = [snapshot["time"] for snapshot in snapshots]
    assert max(later - earlier for earlier, later in zip(times, times[1:])) < times[-1] / 25


def test_file_size_does_not_follow_the_number_of_allocations(engine):
    short, long = (
        engine.record("equal_spikes.c", spikes, options=BYTE_TIME).path.stat().st_size
        for spikes in (100, 800)
    )
    assert long < 2 * short


@pytest.mark.parametrize(
    ("program", "arguments", "function"),
    [
        ("three_phases.c", [], "helper"),
        ("spaces.c", [], "main"),
        ("labels.c", ["two\nlines", "snapshot=9", "#."], "main"),
        ("marker_loop.c", ["markers", 2000], "step"),
    ],
)
def test_stock_ms_print_reads_a_profile_without_its_labels(
    engine, tmp_path, program, arguments, function
):
    profile = engine.record(program, *arguments)
    plain = tmp_path / "plain"
    plain.write_text(re.sub(r"(?m)^desc=.*\n", "", profile.file.text))
    done = subprocess.run([MS_PRINT, plain], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Number of snapshots: {len(profile.file.snapshots)}\n" in done.stdout
    assert f": {function} ({program}:" in done.stdout
