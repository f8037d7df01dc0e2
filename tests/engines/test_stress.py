"""Threads that share blocks, fork, load code and take signals. $MEMMARK_STRESS_REPEATS raises the
number of runs."""

import os

import pytest

REPEATS = int(os.environ.get("MEMMARK_STRESS_REPEATS", "2"))


@pytest.mark.parametrize("repeat", range(REPEATS))
def test_totals_are_exact_under_stress(engine, build, repeat):
    plugin = build.library("plugin.c", "libalpha.so", "-DALLOCATOR=alpha_block")
    run = engine.run("stress.c", plugin)
    assert run.status == 0, f"run {repeat}: {run.stdout}{run.stderr}"
    profile = run.profile

    activity = profile.file.activity("stress_malloc", "stress_realloc")
    assert f"{activity.allocated} {activity.allocations}\n" == run.stdout
    assert activity.allocations == 6 * 20_000
    assert profile.end.under("work").bytes == 0
    assert profile.end.by_function["alpha_block"] == 20 * 1000
    assert profile.labels == [f"signal {number}" for number in range(200)]
    assert profile.file.notes == []

    children = [child for child in run.profiles if child.path != profile.path]
    assert [child.at("child").by_function["fork_children"] for child in children] == [12_345] * 5
