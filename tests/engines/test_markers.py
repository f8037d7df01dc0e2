"""Markers: what they record, that none is lost, and that any text survives."""

import os
import re

import pytest
from support.build import line_of
from support.profile import cells

AWKWARD_TEXTS = [
    "two\nlines",
    "# not a comment",
    "  spaces  around ",
    "Größe 内存",
    os.fsdecode(b"not \xff\xc3 UTF-8"),
    "back\\x41slash",
    "\x1b[31mred\r",
    "100%s %n",
]


def test_marker_is_a_detailed_snapshot_with_a_label(engine):
    profile = engine.record("three_phases.c")
    assert [cells(marker, "label", "heap_B") for marker in profile.report["markers"]] == [
        ("load", 1000),
        ("solve", 501_000),
        ("write", 241_000),
    ]
    assert "\nheap_tree=detailed\ndesc=solve\nn1: 501000 " in profile.file.text


def test_marker_records_where_it_was_set(engine):
    (frame,) = engine.record("inlined.c").marker("built").frames
    assert frame == ("main", "inlined.c", line_of("inlined.c", "at the marker"), "inlined")


def test_marker_records_its_thread(engine):
    marker = engine.record("named_threads.c").marker("produced")
    assert (marker.thread, marker.frames[0].function) == ("producer", "producer")


def test_formatted_marker_records_its_caller(engine):
    marker = engine.record("marker_loop.c", "markers", 2000).marker("step 7 of mesh")
    assert [frame.function for frame in marker.frames] == ["main"]


def test_100000_markers_are_all_kept_in_a_small_file(engine):
    path = engine.run_once("marker_loop.c", "markers", 100_000).files[0]
    assert path.stat().st_size < 50_000_000
    marker = r"mem_heap_B=(\d+)\n.*\n.*\nheap_tree=detailed\ndesc=step (\d+) of mesh\n"
    assert re.findall(marker, path.read_text()) == [(str(8 * n), str(n)) for n in range(100_000)]


def test_markers_past_the_tree_budget_keep_exact_sites(engine):
    profile = engine.record("marker_loop.c", "markers", 2000)
    assert profile.at("step 1999 of mesh").by_function == {"step": 8 * 1999}


def test_any_text_round_trips(engine):
    profile = engine.record("labels.c", *AWKWARD_TEXTS)
    assert profile.labels == AWKWARD_TEXTS
    assert {site.region for site in profile.end.sites} == set(AWKWARD_TEXTS)
    for size, text in enumerate(AWKWARD_TEXTS, 1):
        assert profile.file.totals(text).live == size
    assert profile.file.command.endswith(" ".join(["labels", *AWKWARD_TEXTS]))


def test_control_characters_reach_no_terminal(engine):
    profile = engine.record("labels.c", *AWKWARD_TEXTS)
    for output in (profile.run.stderr, profile.text()):
        assert not re.search(r"[\x1b\r]", output)


def test_any_path_round_trips(engine, build, tmp_path):
    name = os.fsdecode(b"a b#\n\xc3\xa9\xff")
    program = build("grows_until_exit.c", name=name)
    run = engine.run(program, options=[f"--memmark-out-file={name}.out"], folder=tmp_path)
    (site,) = run.profile_named(f"{name}.out").peak.sites
    assert (site.function, site.frames[0].object) == ("last_big_block", name)


@pytest.mark.parametrize(
    ("mistake", "markers", "note"),
    [
        ("none", 0, None),
        ("null-label", 1, "label"),
        ("unreadable-label", 1, "label"),
        ("unterminated-label", 1, "label"),
        ("long-label", 1, "4,?096"),
        ("long-formatted-label", 1, "4,?096"),
        ("end-without-begin", 0, "never begun"),
        ("open-at-exit", 0, "last region"),
        ("unknown-block", 0, "free"),
    ],
)
def test_mistake_gets_a_note_and_disturbs_nothing(engine, mistake, markers, note):
    profile = engine.record("misuse.c", mistake)
    assert re.search(note, profile.warnings, re.IGNORECASE) if note else not profile.warnings
    assert len(profile.labels) == markers
    regions = profile.phases("region")
    assert {name: cells(row, "calls", "net_B") for name, row in regions.items()} == {
        "outer": (1, 1200),
        "last region": (1, 30),
    }
    assert profile.file.totals("arena").live == 50


@pytest.mark.parametrize("mistake", ["long-label", "long-formatted-label"])
def test_long_label_is_cut_at_the_limit(engine, mistake):
    assert engine.record("misuse.c", mistake).labels == ["x" * 4096]
