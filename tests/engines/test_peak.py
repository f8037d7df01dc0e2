"""The peak is exact, wherever it falls."""

import pytest


def test_peak_that_is_never_freed_is_the_peak(engine):
    profile = engine.record("grows_until_exit.c")
    assert profile.peak.largest_site == ("last_big_block", 50_000_000)
    assert profile.heap["peak_B"] == 50_000_000
    assert "last_big_block" in profile.file.records[profile.file.peak_record()].tree[1]


@pytest.mark.parametrize("more", [50_000, 1])
def test_spike_just_above_an_earlier_one_is_the_peak(engine, more):
    profile = engine.record("narrow_spike.c", more)
    assert profile.peak.by_function == {"second_spike": 10_000_000 + more}
    assert profile.report["peak"]["phase"] == "second"


def test_of_two_equal_spikes_the_first_is_the_peak(engine):
    profile = engine.record("narrow_spike.c", 0)
    assert profile.peak.by_function == {"first_spike": 10_000_000}


def test_peak_is_exact_across_threads(engine):
    peak = engine.record("shared_peak.c").peak.under("worker")
    assert [(site.function, site.bytes) for site in peak.sites] == [("worker", 1_000_000)] * 8


def test_threads_that_end_draw_no_warning(engine):
    assert engine.record("shared_peak.c").file.notes == []
