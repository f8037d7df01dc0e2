"""The programs that the benchmark runs, and their sizes."""

from __future__ import annotations

import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """In `command`, {n} is the size, and {src} and {bin} hold the sources and programs."""

    name: str
    title: str
    command: tuple[str, ...]
    size: int
    environment: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # for Massif and memmark
    memmark_options: tuple[str, ...] = ()
    valgrind_only: bool = False
    grows: bool = True


def allocations(pattern: str) -> tuple[str, ...]:
    return ("{bin}/allocations", pattern, "{n}")


def macros(pattern: str) -> tuple[str, ...]:
    return ("{bin}/macros", pattern, "{n}")


PYTHON = Case(
    "python",
    "CPython parsing source",
    (sys.executable, "-S", "{src}/parse.py", "{n}"),
    1_200_000,
    environment=("PYTHONMALLOC=malloc", "PYTHONHASHSEED=0"),
)
MAIN = (
    PYTHON,
    Case(
        "sqlite",
        "SQLite load, index, group",
        ("sqlite3", ":memory:", ".parameter set $rows {n}", ".read '{src}/load.sql'"),
        140_000,
    ),
    Case("perl", "Perl nested hashes", ("perl", "{src}/hashes.pl", "{n}"), 120_000),
    Case(
        "clang",
        "clang compiling C++",
        ("clang++", "-fintegrated-cc1", "-std=c++17", "-DCOPIES={n}", "-c", "{src}/compiled.cpp"),
        2,
    ),
    Case("tree", "C++ tree of strings and maps", ("{bin}/tree", "{n}"), 20),
    Case("churn", "malloc/free churn, 13 calls deep", allocations("churn"), 10_000_000),
)

THREADS = Case("lists", "8 threads, each a `std::list`", ("{bin}/lists", "8", "{n}"), 1000)

MARKERS = Case("markers", "markers in a loop", macros("markers"), 100_000)
BARE_MARKERS = Case("no-recorder", "markers, no recorder", macros("bare-markers"), 1_000_000_000)
REGIONS = Case("regions", "region pairs", macros("regions"), 1_000_000)
NO_REGIONS = Case("no-regions", "the same without regions", macros("no-regions"), REGIONS.size)

RANK = Case("rank", "one rank", macros("solver"), 100, environment=("PMI_RANK=0",))
MASSIF_FILE = Case(
    "massif-file",
    "a stock Massif file",
    allocations("stacks"),
    1000,
    options=("--detailed-freq=1", "--threshold=0", "--time-unit=B", "--max-snapshots=20"),
)

# Each also runs at ten times its size.
WIDE = (
    Case("start-up", "start-up (`true`)", ("/bin/true",), 1, grows=False),
    Case(
        "stacks",
        "`--stacks=yes`",
        allocations("churn"),
        50_000,
        options=("--stacks=yes",),
        valgrind_only=True,
    ),
    Case(
        "pages",
        "`--pages-as-heap=yes`",
        allocations("mmap"),
        5000,
        options=("--pages-as-heap=yes",),
        valgrind_only=True,
    ),
    Case("depth", "`--depth=200`", allocations("deep"), 30_000, options=("--depth=200",)),
    Case(
        "alloc-fn",
        "`--alloc-fn`",
        allocations("churn"),
        200_000,
        options=("--alloc-fn=wrapped_malloc",),
    ),
    Case(
        "mark-fn",
        "`--mark-fn` on every call",
        allocations("churn"),
        200_000,
        memmark_options=("--mark-fn=replace_block*",),
        valgrind_only=True,
    ),
    Case("realloc", "`realloc` calls", allocations("realloc"), 300_000),
    Case("live-blocks", "live blocks", allocations("live"), 2_000_000),
    Case("distinct-stacks", "distinct stacks", allocations("stacks"), 100_000),
    Case("large-heap", "markers, with 1,000 live blocks for each", macros("large-heap"), 200),
    Case("many-threads", "threads", ("{bin}/lists", "{n}", "5"), 40),
    Case("mmap", "`mmap` calls", allocations("mmap"), 10_000),
    Case("pool", "blocks in a named space", macros("pool"), 300_000),
    Case("stats", "`STATS` calls", macros("stats"), 300_000),
)
