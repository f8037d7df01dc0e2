"""Stock Massif files as input, and --format=massif as ms_print's input."""

import re
import subprocess

import pytest
from exporting import MASSIF
from printing import massif, process, prose, refusal, section, sizes, text, write
from profile_builder import Builder, three_phases

TREE = (
    "n3: 1000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.",
    " n2: 700 0x4005A1: std::allocator<int>::allocate(unsigned long) (new_allocator.h:104)",
    "  n0: 400 0x4005B2: main::{lambda()#1}::operator()() const (my file (2).cpp:12)",
    "  n0: 300 0x4005C3: ??? (in /usr/lib/libclosed.so.1)",
    " n0: 295 0x4005D4: parse (in /usr/bin/app)",
    " n0: 5 in 2 places, all below massif's threshold (01.00%)",
)
START = (0, 0, 0, 0, "empty")
PEAK = (10, 1000, 24, 0, "peak", *TREE)


def test_stock_file_has_sites_and_null_for_what_it_cannot_say():
    report = process(data=massif(START, PEAK, (20, 400, 8, 0, "empty")))
    heap = report["spaces"]["heap"]
    assert (heap["peak_B"], heap["end_B"], heap["allocations"]) == (1000, 400, None)
    assert [report[key] for key in ("pid", "phases", "libraries", "complete")] == [
        None,
        None,
        None,
        True,
    ]
    frames = [site["frames"][0] for site in report["peak"]["sites"]]
    assert [(f["function"], f["file"], f["line"], f["object"]) for f in frames] == [
        ("main::{lambda()#1}::operator()() const", "my file (2).cpp", 12, None),
        (None, None, None, "libclosed.so.1"),
        ("parse", None, None, "app"),
    ]


def test_peak_below_the_highest_snapshot_is_corrected():
    data = massif(START, PEAK, (20, 3000, 72, 0, "empty"))
    assert process(data=data)["peak"]["heap_B"] == 3000
    report = prose(text(data=data))
    assert "true maximum is snapshot 2, with 3,072 B" in report
    assert "This is snapshot 1's" in report


def test_peak_without_a_tree_is_read():
    report = text(data=massif(START, (10, 1000, 0, 0, "peak", ""), (20, 5, 0, 0, "empty")))
    assert "Peak heap:  1,000 B" in report
    assert "no tree" in report
    assert "incomplete" not in report


def test_cut_anywhere_in_the_last_snapshot_is_reported():
    data = massif(START, PEAK, (20, 1000, 0, 0, "detailed", *TREE))
    for end in (b"snapshot=2", b"time=20", b"heap_tree=deta", b"(2).cpp:12)\n", b"parse (in"):
        report = process(data=data[: data.rindex(end) + len(end)])
        assert (report["complete"], report["peak"]["sites"][0]["bytes"]) == (False, 400), end


def test_stacks_alone_and_time_running_backwards():
    data = massif(START, (30, 0, 0, 6400, "peak", "n0: 0 (heap)"), (20, 0, 0, 64, "empty"))
    report = text(data=data)
    assert "Stack peak: 6,400 B" in report
    assert "Time runs backwards at snapshot 2" in report
    assert "No heap allocation" not in report


def test_graph_top_away_from_the_peak_is_explained():
    report = prose(text(data=massif(START, PEAK, (20, 900, 5000, 0, "empty"))))
    assert "its top, 5,900 B after 20 instructions, is not at the peak" in report


def test_newline_and_backslash_in_the_command_stay():
    cmd = "perl -e print\n'\\x41'"
    assert process(data=massif(START, PEAK, cmd=cmd))["cmd"] == cmd


def test_snapshot_without_a_tree_and_counts_are_refused():
    data = massif(START, PEAK, (20, 400, 8, 0, "empty"))
    assert "snapshot 2 has no sites" in refusal("--at", "2", data=data)
    assert "stock Massif" in refusal("--hot", data=data)


def ms_print(folder, exported):
    path = write(folder, "exported", exported.encode())
    return subprocess.run(["ms_print", path], capture_output=True, check=True, text=True).stdout


def test_ms_print_reads_the_export_with_labels_lambdas_and_one_peak(tmp_path):
    run = three_phases()
    run.alloc(900, ["main::{lambda()#1}:4"])
    run.mark("pass #2")
    printed = ms_print(tmp_path, text("--format=massif", data=run.finish()))
    assert "100.00% (4,100B) [solve] (heap allocation functions)" in printed
    assert "(7,000B) [pass \\x232] " in printed
    assert "(900B) 0x1010: main::{lambda()\\x231} (app.c:4)" in printed
    assert printed.count("(peak)") == 1
    assert re.search(r"\(9,100B\) \(heap.*\n->67.03% \(6,100B\) 0x1000: helper", printed)


@pytest.mark.parametrize("killed", [False, True])
def test_peak_with_no_snapshot_of_its_own_is_the_peak(killed):
    run = Builder()
    run.alloc(1000, "early:1")
    run.mark("last tree")
    run.peaks_have_snapshots = False
    run.free(run.alloc(30, "late:2"))
    data = run.data() if killed else run.finish()
    for report in (process(data=data), process(data=text("--format=massif", data=data).encode())):
        assert (report["peak"]["heap_B"], report["total_peak_B"]) == (1030, 1030)
        assert sizes(report["peak"]["sites"]) == {"early": 1000, "late": 30}
    report = text(data=data)
    assert re.search(r"\n1.006\^.*#", report)
    assert "not at the peak" not in report


def test_export_of_another_space_reads_back_with_its_peak(tmp_path):
    run = Builder()
    run.free(run.alloc(900, "upload:3", "pool"))
    run.mark("after")
    exported = text("--format=massif", "--space=pool", data=run.finish())
    assert "(900B) 0x1000: upload" in ms_print(tmp_path, exported)
    report = process(data=exported.encode())
    assert (sizes(report["peak"]["sites"]), report["warnings"]) == ({"upload": 900}, [])


def test_all_prints_each_tree():
    rows = section(text("--all", "--full-stacks", data=massif(START, PEAK)), "Snapshots")
    assert [row[1] for row in rows if row[0].endswith("%")] == [
        "700 B",
        "400 B",
        "300 B",
        "295 B",
        "5 B",
    ]


def test_last_snapshot_of_massif_is_not_called_the_end_of_the_program():
    report = text("--at=end", data=MASSIF)
    assert "Last seen:  8,000 B" in report
    assert "Never freed" not in report
