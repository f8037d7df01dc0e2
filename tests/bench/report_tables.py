"""The tables that time memmark_print."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import cases
from cases import Case
from markdown import figure, output_mb, print_table, rss_mb, seconds, time_ratio, times
from runner import MEMMARK_ENGINES, Engine, Result, Runner

FORMATS = ("text", "html", "json", "csv", "massif", "pprof", "perfetto", "folded")
VIEWS = {f"--format={name}": [f"--format={name}"] for name in FORMATS} | {
    "--all": ["--all"],
    "--at end": ["--at", "end"],
    "--from peak --to end": ["--from", "peak", "--to", "end"],
    "--base": ["--base", "{profile}"],
    "--budget": ["--budget", "peak=100G"],
}
HEAPTRACK_VIEWS = {
    "--format=text": [],
    "--format=massif": ["--print-massif", "export"],
    "--format=folded": ["--print-flamegraph", "export"],
    "--base": ["--diff", "{profile}"],
}


def read(runner: Runner, reader: str, options: Sequence[str], made: Result | None) -> Result | None:
    """Times a reader on what a recording made."""
    if not made or made.problem:
        return None
    name = re.sub(r"\W+", "-", " ".join([made.output.parent.name, Path(reader).name, *options]))
    words = [option.format(profile=made.output) for option in options]
    return runner.measure(name, [reader, *words, str(made.output)])


def report(runner: Runner, options: Sequence[str], made: Result | None) -> Result | None:
    return read(runner, str(runner.prefix / "bin/memmark_print"), options, made)


def heaptrack_report(runner: Runner, options: Sequence[str], case: Case) -> Result | None:
    return read(runner, runner.heaptrack + "_print", options, runner.record(case, Engine.HEAPTRACK))


def any_profile(runner: Runner, case: Case, size: float = 1) -> Result | None:
    return runner.record(case, Engine.NATIVE, size) or runner.record(case, Engine.VALGRIND, size)


def print_profiles(runner: Runner, chosen: Sequence[Case]) -> None:
    rows = []
    for case in chosen:
        row = [case.title]
        for engine in MEMMARK_ENGINES:
            made = runner.record(case, engine)
            row += [output_mb(made), seconds(report(runner, [], made))]
        rows.append([*row, seconds(heaptrack_report(runner, [], case))])
    header = ["Valgrind's file, MB", "Report, s", "Native file, MB", "Report, s"]
    print_table("The default report", ["Workload", *header, "`heaptrack_print`, s"], rows)


def print_massif_files(runner: Runner, chosen: Sequence[Case]) -> None:
    beside_valgrind = Path(runner.valgrind).with_name("ms_print")
    ms_print = str(beside_valgrind) if beside_valgrind.exists() else "ms_print"
    rows = []
    for case in chosen:
        for size in (1, 10):
            made = runner.record(case, Engine.MASSIF, size)
            peer = read(runner, ms_print, [], made)
            row = [output_mb(made), seconds(peer)]
            for options in ([], ["--all"]):
                ours = report(runner, options, made)
                row += [seconds(ours), times(time_ratio(peer, ours))]
            rows.append(row)
    header = ["`ms_print`, s", "`memmark_print`, s", "Speed-up", "With `--all`, s", "Speed-up"]
    print_table("Stock Massif files", ["File, MB", *header], rows)


def copy_as_ranks(profile: Path, folder: Path, ranks: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    text = profile.read_bytes()
    for rank in range(ranks):
        facts = b"#process rank %d\n#process ranks %d\n" % (rank, ranks)
        (folder / f"memmark.out.rank{rank}").write_bytes(text.replace(b"#process rank 0\n", facts))


def print_ranks(runner: Runner, chosen: Sequence[Case]) -> None:
    rows = []
    for case in chosen:
        made = any_profile(runner, case)
        if not made or made.problem:
            continue
        for full_size in (100, 1000):
            ranks = max(2, round(full_size * runner.scale))
            folder = runner.work / "job"
            copy_as_ranks(made.output, folder, ranks)
            command = [str(runner.prefix / "bin/memmark_print"), str(folder)]
            merged = runner.measure(f"ranks-{ranks}", command)
            total_mb = figure(ranks * made.output.stat().st_size / 1e6)
            rows.append([f"{ranks:,}", total_mb, seconds(merged), rss_mb(merged)])
            shutil.rmtree(folder)
    print_table("A whole job", ["Ranks", "Files, MB", "Report, s", "RSS, MB"], rows)


def print_formats(runner: Runner, chosen: Sequence[Case]) -> None:
    for case in chosen:
        profiles = [any_profile(runner, case, size) for size in (0.1, 1)]
        rows = []
        for view, options in VIEWS.items():
            small, large = (report(runner, options, made) for made in profiles)
            peer = None
            if view in HEAPTRACK_VIEWS and case is not cases.MARKERS:
                peer = heaptrack_report(runner, HEAPTRACK_VIEWS[view], case)
            cells = [seconds(small), seconds(large), times(time_ratio(large, small))]
            rows.append([f"`{view}`", *cells, output_mb(large), rss_mb(large), seconds(peer)])
        header = [f"{output_mb(made)} MB file, s" for made in profiles]
        header += ["Growth", "Output, MB", "RSS, MB", "`heaptrack_print`, s"]
        print_table(f"Every report: {case.title}", ["Report", *header], rows)
