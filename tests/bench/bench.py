#!/usr/bin/env python3
"""Times memmark beside its peers, as Markdown tables. docs/performance.md has the method."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import cases
import recording_tables
import report_tables
from runner import HERE, Engine, Runner

BUILD = HERE.parents[1] / "build"
GROUPS = {
    "main": (recording_tables.print_main, cases.MAIN),
    "threads": (recording_tables.print_threads, (cases.THREADS,)),
    "markers": (recording_tables.print_markers, (cases.MARKERS, cases.BARE_MARKERS, cases.REGIONS)),
    "wide": (recording_tables.print_wide, cases.WIDE),
    "profiles": (report_tables.print_profiles, cases.MAIN),
    "massif-files": (report_tables.print_massif_files, (cases.MASSIF_FILE,)),
    "ranks": (report_tables.print_ranks, (cases.RANK,)),
    "formats": (report_tables.print_formats, (cases.PYTHON, cases.MARKERS)),
}


def engine_list(text: str) -> list[Engine]:
    return [Engine(name) for name in text.split(",")]


def parse_arguments() -> argparse.Namespace:
    listing = (
        f"  {name}: {' '.join(c.name for c in group)}" for name, (_, group) in GROUPS.items()
    )
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="groups and their cases:\n" + "\n".join(listing),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, setting = parser.add_argument, os.environ.get
    add("chosen", nargs="*", metavar="GROUP[/CASE]", help="what to run (default: everything)")
    add(
        "--engines",
        type=engine_list,
        default=list(Engine),
        help="some of " + ",".join(engine.value for engine in Engine),
    )
    add("--commands", action="store_true", help="print each case's command lines, and run none")
    add("--scale", type=float, default=1, help="multiplies every size")
    add(
        "--repeats",
        type=int,
        default=3,
        help="the most runs of a command; none starts after REPEATS - 1 seconds (default: 3)",
    )
    add("--timeout", type=float, default=120, help="seconds for one run (default: 120)")
    add("--cpu", action="store_true", help="report CPU time, for a machine that is not quiet")
    add(
        "--prefix",
        type=Path,
        default=setting("MEMMARK_PREFIX", BUILD / "stage"),
        help="the memmark to measure (default: $MEMMARK_PREFIX or build/stage)",
    )
    add(
        "--heaptrack",
        default=setting("MEMMARK_HEAPTRACK", "heaptrack"),
        help="its command (default: $MEMMARK_HEAPTRACK or heaptrack)",
    )
    add(
        "--work",
        type=Path,
        default=BUILD / "bench",
        help="keeps each run's command, output and profile (default: build/bench)",
    )
    arguments = parser.parse_args()
    known = {*GROUPS, *(f"{name}/{c.name}" for name, (_, group) in GROUPS.items() for c in group)}
    for name in set(arguments.chosen) - known:
        parser.error(f"there is no {name}; --help lists the groups and cases")
    if not (arguments.prefix / "share/pkgconfig/memmark.pc").exists():
        parser.error(f"memmark is not in {arguments.prefix}; use tests/bench/run.sh or --prefix")
    if Engine.HEAPTRACK in arguments.engines and not shutil.which(arguments.heaptrack):
        parser.error(f"{arguments.heaptrack} was not found; use --heaptrack or --engines")
    return arguments


def configured_valgrind(prefix: Path) -> str:
    return re.findall("^valgrind=(.*)", (prefix / "share/pkgconfig/memmark.pc").read_text(), re.M)[
        0
    ]


def print_machine(runner: Runner) -> None:
    models = re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    facts = [
        f"{len(os.sched_getaffinity(0))} cores of {models[0] if models else os.uname().machine}"
    ]
    tools = [runner.valgrind] + [runner.heaptrack] * (Engine.HEAPTRACK in runner.engines)
    facts += [subprocess.check_output([tool, "--version"], text=True).strip() for tool in tools]
    facts.append("CPU seconds" if runner.cpu_time else "wall seconds")
    print("; ".join(facts) + ".\n")


def print_commands(runner: Runner, chosen: list[cases.Case]) -> None:
    for case in chosen:
        print(f"# {case.name}")
        for engine in runner.engines:
            environment, words = runner.command(case, engine, runner.size(case))
            print(shlex.join(environment + words))


def main() -> int:
    arguments = parse_arguments()
    prefix = arguments.prefix.resolve()
    runner = Runner(
        prefix=prefix,
        valgrind=configured_valgrind(prefix),
        heaptrack=os.path.abspath(shutil.which(arguments.heaptrack) or arguments.heaptrack),
        work=arguments.work.resolve(),
        engines=arguments.engines,
        scale=arguments.scale,
        repeats=arguments.repeats,
        timeout_s=arguments.timeout,
        cpu_time=arguments.cpu,
    )
    # heaptrack falls back on the slower gzip unless it finds the zstd that came with it.
    os.environ["PATH"] += os.pathsep + os.path.dirname(runner.heaptrack)
    runner.build()
    if not arguments.commands:
        print_machine(runner)
    wanted = set(arguments.chosen or GROUPS)
    for name, (print_group, group) in GROUPS.items():
        chosen = [case for case in group if {name, f"{name}/{case.name}"} & wanted]
        (print_commands if arguments.commands else print_group)(runner, chosen)
    for failure in runner.failures:
        print(failure, file=sys.stderr)
    return 1 if runner.failures else 0


if __name__ == "__main__":
    sys.exit(main())
