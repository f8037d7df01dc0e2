"""Past a limit the reader refuses within a cap on memory, and no damage gives a traceback."""

import gzip
import importlib
import io
import lzma
import os
import random
import re
import resource
import sys

import pytest
from printing import SCRIPTS, massif, process, refusal, text, write
from profile_builder import Builder, three_phases

sys.path.insert(0, str(SCRIPTS))

from memmark_report import budgets, options
from memmark_report.errors import ReportError
from memmark_report.job import Job
from memmark_report.reader import Reader
from memmark_report.request import Request
from memmark_report.text import verdict
from memmark_report.view import Selection

HEADER = Builder().data()


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))


@pytest.mark.parametrize("compress", [gzip.compress, lambda data: lzma.compress(data, preset=0)])
def test_decompression_bomb_is_refused(compress):
    bomb = compress(HEADER) + compress(b"#\n" * (1 << 20)) * 2000  # 4 GB
    assert "unpacks to over 250 times" in refusal(data=bomb, preexec_fn=cap_memory)


def test_endless_line_is_refused():
    data = HEADER + b"#str 1 " + b"x" * (18 << 20)
    assert "longer than the limit of 16 MiB" in refusal(data=data, preexec_fn=cap_memory)


def test_endless_input_is_refused_at_its_start():
    assert "binary" in refusal("/dev/zero", preexec_fn=cap_memory)


def test_job_larger_than_memory_is_read_a_file_at_a_time(tmp_path):
    first = write(tmp_path, "out.rank0", three_phases().finish("#pad " + "x" * (2 << 20)))
    for rank in range(1, 200):
        os.link(first, tmp_path / f"out.rank{rank}")
    assert "200 processes" in text(tmp_path, preexec_fn=cap_memory)


def deep_tree(depth):
    lines = [
        f"{' ' * min(n, 9)}n{int(n < depth)}: 5 0x{n:X}: f (a.c:{n})" for n in range(depth + 1)
    ]
    return massif((0, 5, 0, 0, "peak", *lines))


def test_tree_at_the_depth_limit_is_read_and_a_deeper_one_refused():
    assert "f (a.c:10000)" in text("--at", "peak", data=deep_tree(10_000), preexec_fn=cap_memory)
    assert "10,000 frames" in refusal(data=deep_tree(100_000), preexec_fn=cap_memory)


def test_regions_nest_a_thousand_deep_and_not_past_the_limit():
    run = Builder()
    for depth in range(1000):
        run.begin(f"r{depth}")
    run.alloc(7)
    assert {phase["surviving_B"] for phase in process(data=run.finish())["phases"]} == {7}
    deeper = "".join(f"#phase {n + 2} region {n and n + 1} r\n" for n in range(10_001))
    assert "nest more than 10,000" in refusal(data=HEADER + deeper.encode() + b"#.\n")


def test_profile_fed_a_few_bytes_at_a_time_reads_the_same():
    data = b"\xef\xbb\xbf" + three_phases().finish().replace(b"\n", b"\r\n")
    reader = Reader("test")
    for start in range(0, len(data), 3):
        reader.feed(data[start : start + 3])
    profile = reader.finish()
    assert [(marker.label, marker.snapshot.heap) for marker in profile.markers] == [
        ("load", 100),
        ("solve", 4100),
        ("write", 6100),
    ]
    assert profile.complete


def seeds():
    run = three_phases(rank=0, ranks=1)
    run.thread(2, "worker")
    run.free(run.alloc(50, "std::f<int>(a):1+g:2 ...", "cuda:0", thread=2))
    for _ in range(4):
        run.mark("step")
        run.alloc(16)
    tree = ["n2: 90 (heap)", " n1: 80 0x1: f (a.c:1)", "  n0: 80 0x2: ??? (in /a)"]
    tree.append(" n0: 10 in 2 places, all below massif's threshold (1.00%)")
    return [
        run.finish("#stackpeak 1 1 64 1 1", "#resident 99999999", "#note 1 2 hello"),
        massif(
            (0, 0, 0, 0, "empty"), (5, 90, 8, 4, "peak", *tree), (9, 90, 0, 0, "detailed", *tree)
        ),
    ]


def mutate(data, chance):
    lines = data.split(b"\n")
    odd = [
        b"0",
        b"1",
        b"2",
        b"3",
        b"-1",
        b"",
        b"9" * 19,
        b"9" * 5000,
        b"x",
        b"1 1",
        b"\xff",
        b"\\x0",
    ]
    for _ in range(chance.randint(1, 3)):
        at, kind = chance.randrange(len(lines)), chance.randrange(8)
        if kind == 0:
            del lines[at : at + chance.randint(1, 12)]
        elif kind == 1:
            lines.insert(at, chance.choice(lines))
        elif kind == 2:
            lines[at] = lines[at][: chance.randrange(len(lines[at]) + 1)]
        else:
            words = re.split(rb"(\w+)", lines[at])
            words[chance.randrange(len(words)) // 2 * 2 - 1] = chance.choice(odd)
            lines[at] = b"".join(words)
        lines = lines or [b""]
    return b"\n".join(lines)


def reports(path):
    """Every output of this package's own, as functions of where to write."""
    job = Job([path])
    plain = Request(job, Selection())
    detailed = plain._replace(at="end", between=("start", "peak"), hot=True)
    requests = [plain, detailed, plain._replace(everything=True), plain._replace(base=path)]
    requests += [Request(job, Selection(space="cuda:0")), Request(job, Selection(phase="solve"))]
    for name in ("text", "json", "massif"):
        module = importlib.import_module(f"memmark_report.{options.FORMATS[name]}")
        for request in requests:
            yield lambda out, module=module, request=request: module.write(request, out)
    limits = [budgets.parse(f"solve:{metric}=1") for metric in budgets.METRICS]
    yield lambda out: verdict.write(plain, limits, out)


def fuzz(folder, seed, rounds):
    """How many reports were written and how many refused."""
    chance, path, outcomes = random.Random(seed), folder / "damaged", [0, 0]
    originals = seeds()
    for _ in range(rounds):
        path.write_bytes(mutate(chance.choice(originals), chance))
        for report in reports(str(path)):
            try:
                report(io.BytesIO())
                outcomes[0] += 1
            except ReportError:
                outcomes[1] += 1
    return outcomes


def test_damaged_profiles_are_read_or_refused(tmp_path):
    written, refused = fuzz(tmp_path, seed=1, rounds=150)
    assert written > 500
    assert refused > 500
