"""--budget passes only what it has checked."""

import json

import pytest
from printing import massif, prose, refusal, run, text, write
from profile_builder import Builder, three_phases

WHOLE = three_phases().finish()


@pytest.mark.parametrize(
    ("subject", "figure", "culprit"),
    [
        ("peak", 9100, "dgetrf"),
        ("net", 6100, "write (app.c:40)"),
        ("allocations", 6, "parse"),
        ("load:peak", 4600, "parse"),
        ("load:net", 4000, "load (app.c:20)"),
        ("solver:allocated", 5000, "dgetrf"),
        ("write:surviving", 4000, "write (app.c:40)"),
    ],
)
def test_budget_holds_to_the_byte_and_names_the_sites(subject, figure, culprit):
    budgets = ["--budget", f"{subject}={figure}", "--budget", f"{subject}={figure - 1}"]
    within, over = text(*budgets, data=WHOLE, status=1).split("OVER BUDGET")
    assert f"Within budget  {subject}={figure}" in within
    assert f"{subject}={figure - 1}: {figure:,}" in over
    assert culprit in over


def test_sizes():
    limits = {
        "10kB": "10,000",
        "10K": "10,240",
        "1.5MiB": "1,572,864",
        "2 GB": "2,000,000,000",
        "20,000": "20,000",
    }
    lines = text(*(f"--budget=peak={size}" for size in limits), data=WHOLE).splitlines()
    assert [line.rpartition("(")[2] for line in lines] == [f"{n} B)" for n in limits.values()]


def test_phase_name_may_hold_colons_and_equals_signs():
    profile = Builder()
    profile.mark("a::b=c")
    profile.alloc(5)
    assert "OVER" in text("--budget", "a::b=c:net=4", data=profile.finish(), status=1)


@pytest.mark.parametrize(
    ("budget", "data", "cause"),
    [
        ("slove:peak=1G", WHOLE, "no phase is called 'slove'; try 'solve'"),
        ("peak=1G", three_phases().data(), "incomplete"),
        ("allocated=1G", massif((0, 1, 0, 0, "empty")), "stock Massif"),
        ("size=1G", WHOLE, "METRIC"),
        ("peak=1,5G", WHOLE, "not a size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_checked_never_passes(budget, data, cause):
    assert cause in refusal("--budget", budget, data=data)


def test_every_rank_is_held_to_it_and_none_may_be_missing(tmp_path):
    for rank in (0, 2):
        write(tmp_path, f"out.rank{rank}", three_phases(rank + 1, rank=rank).finish())
    assert "(27,300 B) in rank 2" in prose(text("--budget=peak=20000", tmp_path, status=1))
    assert "no file from rank 1" in refusal("--budget=peak=1G", tmp_path)


def test_with_another_format_the_verdict_goes_to_standard_error():
    result = run("--budget=peak=1", "--format=json", data=WHOLE)
    assert (result.returncode, json.loads(result.stdout)["format"]) == (1, 1)
    assert b"OVER BUDGET" in result.stderr


def test_peak_of_a_region_names_what_was_live_before_it():
    profile = Builder()
    profile.alloc(9000, "mesh:1")
    profile.mark("loaded")
    profile.begin("small")
    profile.alloc(10, "scratch:2")
    profile.end()
    profile.alloc(5, "later:3")
    report = text("--budget=small:peak=1K", data=profile.finish(), status=1)
    assert "9,010 B" in report
    assert "marker 'loaded', the last before the region began: 100.0% 9,000 B mesh" in prose(report)
