"""The JSON report's figures, against sums worked out by hand."""

import random
from collections import Counter

import pytest
from printing import functions, process, refusal, sizes
from profile_builder import Builder, three_phases

WHOLE = three_phases().finish()
COLUMNS = ("calls", "net_B", "peak_B", "allocated_B", "allocations", "surviving_B")


def phase_rows(report):
    return {row["name"]: tuple(row[column] for column in COLUMNS) for row in report["phases"]}


def test_default_report():
    report = process(data=WHOLE)
    heap = report["spaces"]["heap"]
    assert [heap[key] for key in ("peak_B", "end_B", "allocated_B", "allocations")] == [
        9100,
        6100,
        13600,
        6,
    ]
    assert (report["peak"]["phase"], report["peak"]["interval"]) == ("factor", "solve")
    assert [site["bytes"] for site in report["peak"]["sites"]] == [4000, 3000, 2000, 100]
    frame = report["peak"]["sites"][0]["frames"][0]
    assert [frame[key] for key in ("function", "file", "line", "object")] == [
        "helper",
        "app.c",
        3,
        "app",
    ]
    assert phase_rows(report) == {
        "(start)": (1, 100, 100, 100, 1, 100),
        "load": (1, 4000, 4600, 4500, 2, 0),
        "solve": (1, 2000, 9100, 5000, 2, 2000),
        "write": (1, 0, 6100, 4000, 1, 4000),
        "solver": (1, 2000, 9100, 5000, 2, 2000),
        "factor": (1, 0, 9100, 3000, 1, 0),
    }
    libraries = [(row["object"], row["at_peak_B"], row["end_B"]) for row in report["libraries"]]
    assert libraries == [("app", 6100, 6100), ("liblapack.so", 3000, 0)]
    markers = [(m["label"], m["heap_B"], m["line"], m["thread"]) for m in report["markers"]]
    assert markers == [("load", 100, 11, 1), ("solve", 4100, 13, 1), ("write", 6100, 15, 1)]


def test_region_under_two_parents_adds_up():
    run = Builder()
    for parent, size in (("a", 10), ("b", 200)):
        run.begin(parent)
        run.begin("inner")
        run.alloc(size)
        run.end()
        run.end()
    assert phase_rows(process(data=run.finish()))["inner"] == (2, 210, 210, 210, 2, 210)


def test_library_of_many_small_sites_is_one_exact_row():
    run = Builder()
    for site in range(200):
        run.alloc(50_000, f"strdup@libc.so.6 f{site}@libclosed.so.2 main:1")
    run.alloc(1, "setup@libc.so.6")
    rows = process(data=run.finish())["libraries"]
    assert {row["object"]: row["at_peak_B"] for row in rows} == {
        "libclosed.so.2": 10_000_000,
        "libc.so.6": 1,
    }


def test_libraries_of_one_name_stay_apart():
    run = Builder()
    run.alloc(1, "f@a/libplugin.so")
    run.alloc(2, "f@b/libplugin.so")
    rows = process(data=run.finish())["libraries"]
    assert [row["object"] for row in rows] == ["/bin/b/libplugin.so", "/bin/a/libplugin.so"]


def test_threads_hold_what_they_allocated():
    run = Builder()
    run.thread(2, "worker")
    run.alloc(10)
    run.free(run.alloc(500, thread=2))
    threads = process(data=run.finish())["threads"]
    assert [(t["name"], t["at_peak_B"], t["end_B"]) for t in threads] == [
        ("app", 10, 10),
        ("worker", 500, 0),
    ]


def test_each_space_has_its_own_peak_sites_and_phases():
    run = Builder()
    run.mark("up")
    block = run.alloc(900, "cudaMalloc@libcudart.so.12 upload:3 main:4", "cuda:0")
    run.mark("down")
    run.free(block)
    run.alloc(5, "cuInit@libcuda.so.1 main:5")
    data = run.finish()
    report = process(data=data)
    device = report["spaces"]["cuda:0"]
    assert (device["peak_B"], device["end_B"], device["peak"]["phase"]) == (900, 0, "up")
    assert sizes(device["peak"]["sites"]) == {"upload main": 900}
    assert [row["object"] for row in device["libraries"]] == ["app"]
    assert [row["object"] for row in report["libraries"]] == ["libcuda.so.1"]
    assert [marker["spaces"]["cuda:0"] for marker in report["markers"]] == [0, 900]
    assert phase_rows(process("--space", "cuda:0", data=data))["down"] == (1, -900, 900, 0, 0, 0)
    assert "it has heap, cuda:0" in refusal("--space", "cuda:1", data=data)


def test_changes_tell_growth_from_survival():
    run = Builder()
    old = run.alloc(100, "cache:1")
    gone = run.alloc(30, "scratch:2")
    run.mark("a")
    run.free(old)
    run.free(gone)
    run.alloc(100, "cache:1")
    run.alloc(7, "log:3")
    run.mark("b")
    run.alloc(1000, "later:4")
    changes = process("--from", "a", "--to", "b", data=run.finish())["changes"]
    assert (sizes(changes["grew"]), sizes(changes["shrank"])) == ({"log": 7}, {"scratch": 30})
    assert sizes(changes["surviving"]) == {"cache": 100, "log": 7}
    assert changes["net_B"] == -23


def test_survival_since_the_peak_is_not_guessed():
    assert process("--from", "peak", data=WHOLE)["changes"]["surviving"] is None


def test_phase_keeps_only_its_own_blocks_nested_regions_included():
    sites = process("--phase", "solver", data=WHOLE)["peak"]["sites"]
    assert sizes(sites) == {"memalign dgetrf solve main": 3000, "helper solve main": 2000}


def test_hot_sites_count_short_lived_blocks():
    run = Builder()
    for _ in range(5):
        run.free(run.alloc(8, "temporary:1"))
    run.alloc(100, "kept:2")
    hot = process("--hot", data=run.finish())["hot"]
    rows = [(functions(s), s["allocations"], s["allocated_B"], s["short_lived"]) for s in hot]
    assert rows == [("temporary", 5, 40, 5), ("kept", 1, 100, 0)]


def repeated():
    run = Builder()
    for label in ("go", "go", "1", "peak", "a@1"):
        run.alloc(10)
        run.mark(label)
    run.alloc(10)
    return run.finish()


@pytest.mark.parametrize(
    ("point", "size"),
    [("go", 10), ("go@2", 20), ("1", 30), ("4", 20), ("peak", 60), ("peak@1", 40), ("a@1", 50)],
)
def test_points(point, size):
    assert process("--at", point, data=repeated())["at"]["bytes"] == size


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--at", "go@3"], "1 to 2"),
        (["--at", "og"], "'go'"),
        (["--from", "go@2", "--to", "go@1"], "swap --from and --to"),
        (["--phase", "goo"], "'go'"),
    ],
)
def test_unknown_point_or_phase_is_refused_with_advice(arguments, advice):
    assert advice in refusal(*arguments, data=repeated())


def random_stack(chance):
    """The text for the builder, and the functions that a report should show."""
    names = chance.choices(["a", "b", "c", "std::grow"], [5, 2, 1, 3], k=chance.randint(1, 5))
    text = "".join(name + chance.choice(" +") for name in names)[:-1]
    while len(names) > 1 and names[0] == "std::grow":
        names.pop(0)
    cut = chance.random() < 0.2
    return text + " ..." * cut, (" ".join(names), cut)


@pytest.mark.parametrize(("seed", "threshold"), [(0, 0), (1, 0.1), (2, 1), (3, 2)])
def test_sites_at_a_marker_equal_a_plain_list_of_live_blocks(seed, threshold):
    chance, run, live = random.Random(seed), Builder(), []
    held, blocks = Counter(), Counter()
    for step in range(2000):
        if live and chance.random() < 0.4:
            run.free(live.pop(chance.randrange(len(live)))[0])
        else:
            (stack, site), size = random_stack(chance), chance.randint(1, 999)
            live.append((run.alloc(size, stack), site, size))
        if step % 100 == 0:
            run.mark(f"m{step}")
        for _, site, size in live if step == 1500 else ():
            held[site] += size
            blocks[site] += 1
    least = sum(held.values()) * threshold / 100
    sites = process("--at=m1500", f"--threshold={threshold}", data=run.finish())["at"]["sites"]
    assert len(sites) > 3
    assert {(functions(s), s["cut"]): (s["bytes"], s["blocks"]) for s in sites} == {
        site: (size, blocks[site]) for site, size in held.items() if size >= least
    }
