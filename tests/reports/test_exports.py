"""The csv, folded, pprof and Perfetto exports, read back by each format's specification."""

import csv
import gzip
import io
import json
from collections import defaultdict

import pytest
from exporting import (
    HOSTILE,
    MASSIF,
    export,
    hostile_profile,
    run_print,
    two_ranks,
    with_device,
    with_lasting_pool,
    with_unsnapped_peak,
)
from profile_builder import Builder, three_phases

PHASES = three_phases().finish()


def csv_rows(folder, profiles, *options, columns):
    text = export(folder, profiles, "--format=csv", *options).decode()
    rows = csv.DictReader(io.StringIO(text, newline=""), strict=True)
    return [tuple(row[column] for column in columns.split()) for row in rows]


def folded(folder, profiles, *options):
    return export(folder, profiles, "--format=folded", *options).decode().splitlines()


def trace(folder, profiles, kind):
    events = json.loads(export(folder, profiles, "--format=perfetto"))["traceEvents"]
    return [event for event in events if event["ph"] in kind]


def varints(stream):
    value = shift = 0
    for (byte,) in iter(lambda: stream.read(1), b""):
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield value - (value >> 63 << 64)
            value = shift = 0


def message(data):
    fields, stream = defaultdict(list), io.BytesIO(data)
    for key in varints(stream):
        assert key & 7 in (0, 2)
        value = next(varints(stream))
        fields[key >> 3].append(stream.read(value) if key & 7 else value)
    return fields


def pprof(folder, profiles, *options):
    """The sample types, and each sample's values by its labels and its calls, leaf first."""
    profile = message(gzip.decompress(export(folder, profiles, "--format=pprof", *options)))
    strings = [string.decode() for string in profile[6]]
    assert strings[0] == ""
    mappings, locations, functions = (
        {entry[1][0]: entry for entry in map(message, profile[field])} for field in (3, 4, 5)
    )

    def call(location):
        assert all(mapping in mappings for mapping in location[2])
        line = message(location[4][0])
        return ":".join([strings[functions[line[1][0]][2][0]], *map(str, line[2])])

    samples = {}
    for sample in map(message, profile[2]):
        labels = [strings[message(label)[2][0]] for label in sample[3]]
        calls = [call(locations[key]) for key in varints(io.BytesIO(sample[1][0]))]
        samples[" ".join(labels + calls)] = list(varints(io.BytesIO(sample[2][0])))
    types = [f"{strings[t[1][0]]}/{strings[t[2][0]]}" for t in map(message, profile[1])]
    return types, samples


def test_csv_timeline_has_each_marker_with_its_size_and_phase(tmp_path):
    rows = csv_rows(tmp_path, PHASES, columns="kind label phase time wall_s live_B")
    assert [row[1:] for row in rows if row[0] in ("marker", "end")] == [
        ("load", "load", "100", "0.001", "100"),
        ("solve", "solve", "5100", "0.004", "4100"),
        ("write", "write", "13100", "0.007", "6100"),
        ("", "write", "21100", "0.009", "6100"),
    ]


def test_csv_timeline_bounds_a_spike_of_another_space(tmp_path):
    rows = csv_rows(tmp_path, with_device(), "--space=cuda:0", columns="live_B high_B resident_B")
    assert rows[-1] == ("2000", "7000", "50000")


def test_csv_phases(tmp_path):
    columns = "phase kind net_B peak_B allocated_B allocations surviving_B"
    assert [",".join(r) for r in csv_rows(tmp_path, PHASES, "--table=phases", columns=columns)] == [
        "(start),interval,100,100,100,1,100",
        "load,interval,4000,4600,4500,2,0",
        "solve,interval,2000,9100,5000,2,2000",
        "write,interval,0,6100,4000,1,4000",
        "solver,region,2000,9100,5000,2,2000",
        "factor,region,0,9100,3000,1,0",
    ]


def test_csv_libraries(tmp_path):
    assert csv_rows(tmp_path, PHASES, "--table=libraries", columns="point library live_B") == [
        ("peak", "app", "6100"),
        ("peak", "liblapack.so", "3000"),
        ("end", "app", "6100"),
    ]


def test_csv_change_between_points_is_a_plain_signed_number(tmp_path):
    assert csv_rows(tmp_path, PHASES, "--from=write", columns="live_B blocks stack") == [
        ("4000", "1", "helper (app.c:3) < write (app.c:40) < main (app.c:16)"),
        ("-4000", "-1", "helper (app.c:3) < load (app.c:20) < main (app.c:12)"),
    ]


def test_csv_of_a_job_has_one_heading_and_every_rank(tmp_path):
    rows = csv_rows(tmp_path, two_ranks(), "--at=load", columns="profile rank live_B")
    assert rows == [("out0", "0", "100"), ("out1", "1", "200")]


def test_csv_text_is_never_a_formula(tmp_path):
    shown = ["'" * text.startswith("=") + text for text in HOSTILE.values()]
    labels = csv_rows(tmp_path, hostile_profile(), columns="label")
    functions = csv_rows(
        tmp_path, hostile_profile(), "--at=end", "--full-names", columns="function"
    )
    assert [label for (label,) in labels if label] == shown
    assert [function for (function,) in functions] == shown[::-1]


def test_csv_guards_every_start_of_a_formula(tmp_path):
    run = Builder()
    for label in ("+1", "-1", "@SUM(1)", " =1", "\t=1"):
        run.mark(label)
    labels = [label for (label,) in csv_rows(tmp_path, run.finish(), columns="label") if label]
    assert labels == ["'+1", "'-1", "'@SUM(1)", "' =1", r"\x09=1"]


def test_folded_is_the_peak_with_callers_first(tmp_path):
    assert folded(tmp_path, PHASES) == [
        "main;helper 100",
        "main;load;helper 4000",
        "main;solve;dgetrf;memalign 3000",
        "main;solve;helper 2000",
    ]


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("--at=solve --alloc-fn=helper", ["main 100", "main;load 4000"]),
        ("--at=end --phase=solver", ["main;solve;helper 2000"]),
        ("--from=solve --to=end", ["main;solve;helper 2000", "main;write;helper 4000"]),
        ("--hot --phase=load", ["main;load;helper 1", "main;load;parse 1"]),
    ],
)
def test_folded_follows_the_options(tmp_path, options, lines):
    assert folded(tmp_path, PHASES, *options.split()) == lines


def test_folded_keeps_processes_apart(tmp_path):
    lines = folded(tmp_path, two_ranks(), "--at=load")
    assert lines == ["out0;main;helper 100", "out1;main;helper 200"]


def test_folded_names_cannot_add_frames_lines_or_counts(tmp_path):
    run = Builder()
    run.alloc(5, ["size 12", "[u8; 4]", "two\nlines"])
    assert folded(tmp_path, run.finish()) == [r"two\x0alines;[u8\x3b 4];size\x2012 5"]


def test_folded_massif_tree_keeps_what_is_below_its_threshold(tmp_path):
    lines = folded(tmp_path, MASSIF)
    assert lines == ["(below the recorder's threshold) 20", "main;grow 4980", "main;inflate 3000"]


def test_pprof_has_the_whole_run_and_the_peak(tmp_path):
    types, samples = pprof(tmp_path, PHASES)
    assert " ".join(types) == (
        "alloc_objects/count alloc_space/bytes inuse_objects/count inuse_space/bytes"
    )
    assert samples == {
        "helper:3 main:10": [1, 100, 1, 100],
        "helper:3 load:20 main:12": [1, 4000, 1, 4000],
        "parse load:21 main:12": [1, 500, 0, 0],
        "helper:3 solve:30 main:14": [1, 2000, 1, 2000],
        "memalign dgetrf solve:31 main:14": [1, 3000, 1, 3000],
        "helper:3 write:40 main:16": [1, 4000, 0, 0],
    }


def test_pprof_change_of_a_job_is_signed_and_over_4_gib(tmp_path):
    profiles = [PHASES, three_phases(1 << 30).finish()]
    _, samples = pprof(tmp_path, profiles, "--from=write")
    assert samples["out0 helper:3 load:20 main:12"][2:] == [-1, -4000]
    assert samples["out1 helper:3 write:40 main:16"][2:] == [1, 4000 << 30]


def test_pprof_of_a_massif_file_claims_only_bytes(tmp_path):
    types, samples = pprof(tmp_path, MASSIF)
    assert (types, samples["grow:3 main:9"]) == (["inuse_space/bytes"], [4980])


def test_pprof_names_stay_text(tmp_path):
    _, samples = pprof(tmp_path, hostile_profile(), "--full-names")
    assert set(samples) == {f"{text} main:1" for text in HOSTILE.values()}


def test_perfetto_has_counters_instants_and_slices_in_microseconds(tmp_path):
    events = trace(tmp_path, PHASES, "CiX")
    heap = [(e["ts"], e["args"]["bytes"]) for e in events if e["name"] == "heap"]
    assert heap[:4] == [(0, 0), (1000, 100), (3000, 4600), (4000, 4100)]
    assert heap[4:] == [(5000, 6100), (6000, 9100), (7000, 6100), (9000, 6100)]
    instants = [(e["ts"], e["name"]) for e in events if e["ph"] == "i"]
    assert instants == [(1000, "load"), (4000, "solve"), (6000, "peak of heap"), (7000, "write")]
    slices = [(e["ts"], e["dur"], e["name"]) for e in events if e["ph"] == "X"]
    assert slices == [(4000, 3000, "solver"), (5000, 2000, "factor")]


def test_perfetto_counter_reaches_a_peak_that_is_no_snapshot(tmp_path):
    counters = trace(tmp_path, with_device(), "C")
    device = [(e["ts"], e["args"]["bytes"]) for e in counters if e["name"] == "cuda:0"]
    assert device == [(0, 0), (3000, 7000), (4000, 2000)]
    assert max(e["args"]["bytes"] for e in counters if e["name"] == "resident") == 50_000


def test_perfetto_counter_reaches_a_heap_peak_that_has_no_snapshot(tmp_path):
    counters = trace(tmp_path, with_unsnapped_peak(), "C")
    heap = [(e["ts"], e["args"]["bytes"]) for e in counters if e["name"] == "heap"]
    assert heap == [(0, 0), (1000, 1000), (2000, 1030), (3000, 1000)]


def test_other_space_does_not_dip_at_a_peak_of_the_heap(tmp_path):
    counters = trace(tmp_path, with_lasting_pool(), "C")
    pool = [(e["ts"], e["args"]["bytes"]) for e in counters if e["name"] == "pool"]
    assert pool == [(0, 0), (1000, 4000), (5000, 4000)]
    table = export(tmp_path, with_lasting_pool(), "--format=csv", "--space=pool")
    assert b",peak," not in table


def test_perfetto_slices_nest_and_a_crossing_range_is_asynchronous(tmp_path):
    run = Builder()
    phases = [f"#phase {n} region 0 {name}" for n, name in enumerate(("in", "out", "across"), 7)]
    spans = ["#span 7 1 0 0 1000 5000", "#span 8 1 0 0 1000 5000", "#span 9 1 0 0 3000 8000"]
    events = trace(tmp_path, run.finish(*phases, *spans), "Xbe")
    assert [(e["ph"], e["name"], e["ts"]) for e in events] == [
        ("X", "out", 1),
        ("X", "in", 1),
        ("b", "across", 3),
        ("e", "across", 8),
    ]


def test_perfetto_parts_processes_that_share_an_id(tmp_path):
    titles = [e for e in trace(tmp_path, two_ranks(), "M") if e["name"] == "process_name"]
    assert [(e["pid"], e["args"]["name"]) for e in titles] == [
        (71, "rank 0: ./app"),
        (72, "rank 1: ./app"),
    ]


def test_perfetto_names_stay_text(tmp_path):
    events = trace(tmp_path, hostile_profile(), "iX")
    for category in ("marker", "region"):
        assert [e["name"] for e in events if e["cat"] == category] == list(HOSTILE.values())


def test_perfetto_of_a_massif_file_says_what_time_is(tmp_path):
    title, *counters = trace(tmp_path, MASSIF, "MC")
    assert title["args"]["name"] == "./old (1 ns is 1 i)"
    heap = [(e["ts"], e["args"]["bytes"]) for e in counters if e["name"] == "heap"]
    assert heap == [(0, 0), (2, 5000), (4, 8000)]


@pytest.mark.parametrize(
    ("profile", "options", "cause"),
    [
        (MASSIF, "--format=csv --table=phases", b"a Massif file does not record phases"),
        (MASSIF, "--format=folded --hot", b"a Massif file does not"),
        (PHASES, "--format=pprof --at=nowhere", b"no point 'nowhere'"),
        (PHASES, "--format=html --at=nowhere", b"no point 'nowhere'"),
        (PHASES, "--format=html --phase=nothing", b"no phase is called 'nothing'"),
        (PHASES, "--format=html --space=void", b"no space is called 'void'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_file_cannot_say_is_refused(tmp_path, profile, options, cause):
    done = run_print(tmp_path, profile, *options.split())
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr
