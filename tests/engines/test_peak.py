"""The peak is exact, wherever it falls."""


def test_peak_that_is_never_freed_is_the_peak(engine):
    profile = engine.record("grows_until_exit.c")
    assert profile.peak.largest_site == ("last_big_block", 50_000_000)
