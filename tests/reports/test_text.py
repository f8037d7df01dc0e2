"""What the text reports say."""

import re

import pytest
from printing import prose, section, text
from profile_builder import Builder, three_phases

WHOLE = three_phases().finish()


@pytest.fixture(scope="module")
def report():
    return text("--bytes", data=WHOLE)


def test_marker_table(report):
    assert section(report, "Markers")[1:] == [
        ["load", "100 B", "100 B", "+100 B", "main (app.c:11)"],
        ["solve", "5,100 B", "4,100 B", "+4,000 B", "main (app.c:13)"],
        ["write", "12.8 KiB", "6,100 B", "+2,000 B", "main (app.c:15)"],
    ]


def test_phase_table_nests_and_totals(report):
    rows = {row[0]: row[1:] for row in section(report, "Phases")}
    assert rows["write"] == ["1", "2.00 ms", "4.00 ms", "0 B", "6,100 B", "4,000 B", "1", "4,000 B"]
    assert rows["total"] == [
        "9.00 ms",
        "18.0 ms",
        "+6,100 B",
        "9,100 B",
        "13,600 B",
        "6",
        "6,100 B",
    ]
    assert re.search(r"\n  solver .*\n    factor ", report)


def test_peak_tree_and_its_markers(report):
    assert "between markers 'solve' and 'write', in region 'solver > factor'" in prose(report)
    assert (
        "   67.0%  6,100 B  helper (app.c:3)\n"
        "   44.0%  4,000 B  |- load (app.c:20)\n"
        "                   |  main (app.c:12)\n"
        "   22.0%  2,000 B  |- solve (app.c:30)\n"
        "                   |  main (app.c:14)\n"
        "    1.1%    100 B  `- main (app.c:10)\n"
    ) in report


def test_threshold_merges_small_sites():
    assert ["23.1%", "2,100 B", "`- (2 places below 25%)"] in section(
        text("--threshold=25%", data=WHOLE), "At the peak"
    )


def test_small_leak_in_a_loop_stands_out_despite_the_teardown():
    run = Builder()
    table = run.alloc(10_000_000)
    for step in range(100):
        run.mark(f"step {step}", phase="step %d")
        run.alloc(16)
    run.free(table)
    report = text(data=run.finish(), env={"COLUMNS": "120"})
    (row,) = [row for row in section(report, "Phases") if row[0] == "step %d"]
    assert (row[1], row[-2], row[-1]) == ("100", "1,600 B", "+16 B/call")
    assert "'step %d' grew in 99 of 100 calls" in report


def test_end_lists_what_was_never_freed_by_site_and_phase():
    report = text("--at", "end", data=WHOLE)
    assert "Never freed: 6,100 B" in report
    assert section(report, "By site and phase")[1:3] == [
        ["write", "4,000 B", "1", "helper (app.c:3) < write (app.c:40) < main (app.c:16)"],
        ["solve / solver", "2,000 B", "1", "helper (app.c:3) < solve (app.c:30) < main (app.c:14)"],
    ]


def test_between_two_points():
    report = text("--from", "write", data=WHOLE)
    assert "From marker 'write' to the end: 0 B" in report
    for title, caller in (
        ("Sites that grew", "write"),
        ("Sites that shrank", "load"),
        ("Allocated after", "write"),
    ):
        assert section(report, title)[0] == ["100.0%", "4,000 B", "helper (app.c:3)"]
        assert section(report, title)[1][0].startswith(caller)


def test_hot_sites():
    run = Builder()
    for _ in range(3):
        run.free(run.alloc(8, "temporary:1"))
    run.alloc(1, "kept:2")
    rows = section(text("--hot", data=run.finish()), "Sites that allocate most")
    assert rows[-2] == ["3", "75.0%", "24 B", "100.0%", "temporary (app.c:1)"]


def test_all_lists_every_snapshot_and_rebuilds_marker_trees():
    rows = section(text("--all", data=WHOLE), "Snapshots")
    assert [row[0] for row in rows if row[0].isdigit()] == [str(n) for n in range(9)]
    solve = rows.index(["4", "5,100", "4,100", "4,100", "0", "0", "solve"])
    assert rows[solve + 1] == ["100.0%", "4,100 B", "helper (app.c:3)"]


def test_recursion_is_one_line_and_a_cut_stack_is_shown_as_cut():
    run = Builder()
    run.alloc(5, "descend:4 " * 30 + "...")
    rows = section(text(data=run.finish()), "At the peak")
    assert rows[2:4] == [["100.0%", "5 B", "descend (app.c:4) x30"], ["(outer frames cut off)"]]


def test_large_tree_is_abridged_by_default_and_whole_on_request():
    run = Builder()
    for site in range(20):
        run.alloc(100, " ".join(f"f{site}_{depth}:1" for depth in range(20)))
    data = run.finish()
    assert len(re.findall(r"f\d+_\d+", text(data=data))) == 50
    assert len(re.findall(r"f\d+_\d+", text("--at", "peak", data=data))) == 400


def test_cuda_space_is_drawn_described_and_has_phase_columns():
    run = three_phases()
    run.alloc(8 << 20, "upload:3 main:4", "cuda:0")
    report = text(data=run.finish(), env={"COLUMNS": "140"})
    assert "Space 'cuda:0' peaks at 8.00 MiB, which dwarfs the heap's 9,100 B" in report
    assert "Memory obtained from the CUDA driver" in report
    assert len({line for line in report.splitlines() if line.startswith("   0 +")}) == 1
    assert report.count("   0 +") == 2
    assert ["100.0%", "8,388,608 B", "upload (app.c:3)"] in section(report, "At the peak of cuda:0")
    (row,) = [row for row in section(report, "Phases") if row[0] == "write"]
    assert row[-2:] == ["+8.00 MiB", "8.00 MiB"]


@pytest.mark.parametrize(("resident", "noted"), [(8 << 20, False), (500 << 20, True)])
def test_resident_memory_is_noted_when_it_dwarfs_the_heap(resident, noted):
    report = text(data=three_phases().finish(f"#resident {resident}"))
    assert ("Resident memory reaches 500 MiB, which dwarfs" in report) is noted
    assert ("dwarfs" in report) is noted


def test_stack_peak_names_its_thread_and_stack():
    run = three_phases()
    run.thread(2, "worker")
    report = text(data=run.finish(f"#stackpeak 50 0 70000 2 {run.stack('deep:1 deep:1 work:2')}"))
    assert "Stack peak: 68.4 KiB (70,000 B)" in report
    assert "reached by thread 2 (worker)" in prose(report)
    assert section(report, "Stack peak")[1:3] == [["deep (app.c:1)", "2 times"], ["work (app.c:2)"]]


@pytest.mark.parametrize(
    "arguments",
    [["--all"], ["--at=end", "--from=start", "--hot"], ["--budget=peak=0"], ["--format=massif"]],
)
def test_text_that_would_act_on_a_terminal_is_spelled_out(arguments):
    hostile = "é\x1b[2J\r\x9b\u202e\udcff"
    run = Builder(cmd=hostile)
    run.thread(2, hostile)
    run.mark(hostile, [hostile + ":1"])
    run.begin(hostile)
    run.alloc(5, [f"{hostile}@{hostile}"], thread=2)
    run.alloc(5, space=hostile)
    run.end()
    report = text(*arguments, data=run.finish(), status=int("--budget=peak=0" in arguments))
    assert "é\\x1b[2J\\x0d\\u009b\\u202e\\xff" in report
    assert report.replace("\n", "").isprintable()


@pytest.mark.parametrize("width", [40, 60, 80])
def test_every_line_fits_and_no_figure_is_lost(width):
    run = three_phases()
    run.mark("日本語" * 40)
    run.alloc(1, ["関数" * 90 + ":1"])
    data = run.finish()
    for arguments in (["--all", "--threshold=0"], ["--at=end", "--from=load", "--hot"]):
        report = text(*arguments, data=data, env={"COLUMNS": str(width)})
        for line in report.splitlines():
            assert len(line) + len(re.findall("[日本語関数]", line)) <= width, line
        assert "surviving" in report or "short-lived" in report
