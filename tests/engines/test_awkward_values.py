"""Correct programs whose labels, addresses or allocators are easy to misread."""

import pytest


def test_formatted_labels_are_grouped_by_whole_numbers(engine):
    rows = engine.record("awkward_values.c").phases("interval")
    groups = {"level 1 %d", "level 2 %d", "mesh fine %g", "mesh %g", "read %dMB", "step %d"}
    assert rows.keys() == {"(start)", "leak", *groups}


def test_addresses_at_the_ends_of_the_range_are_distinct_blocks(engine):
    profile = engine.record("awkward_values.c")
    assert (profile.at_end("edges").bytes, profile.file.notes) == (1 + 20 + 300, [])


def test_interval_that_is_open_at_exit_counts_as_grown(engine):
    file = engine.record("awkward_values.c").file
    (phase,) = {line.split()[0] for line in file.lines("phase") if line.endswith(" leak")}
    uses = [line.split() for line in file.lines("use") if line.startswith(f"{phase} 0 ")]
    assert (uses[-1][2], uses[-1][-1]) == (str(5 * 16), "5")


def test_malloc_that_adds_a_header_draws_no_warning(valgrind):
    profile = valgrind.record("sized_malloc.c")
    assert (profile.peak.bytes, profile.end.bytes, profile.file.notes) == (1000, 77, [])


@pytest.mark.parametrize("option", ["--peak-inaccuracy=150", "--alloc-fn="])
def test_odd_option_that_massif_takes(valgrind, stock_tool, option):
    stock_tool("massif").run_once("stats.c", options=[option])
    assert valgrind.record("stats.c", options=[option]).peak.bytes == 21_000


def test_show_below_main_is_honoured_or_refused(valgrind):
    run = valgrind.run("stats.c", options=["--show-below-main=yes"])
    if run.status:
        assert "--show-below-main" in run.stderr
    else:
        assert "main" in run.profile.peak.sites[0].functions[:-1]
