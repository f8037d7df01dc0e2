"""The command line."""

from __future__ import annotations

import argparse
from functools import partial
from typing import NoReturn

from . import VERSION
from .errors import ReportError
from .model import HEAP

# Each format is a module of this package, imported when chosen, that has
# `write(request: Request, out: BinaryIO) -> None`.
FORMATS = {
    "text": "text.report",
    "html": "page.document",
    "json": "json_format",
    "csv": "exports.csv",
    "massif": "massif_format",
    "pprof": "exports.pprof",
    "perfetto": "exports.perfetto",
    "folded": "exports.folded",
}

_HELP_COLUMNS = 79
_TABLES = ("timeline", "phases", "libraries", "sites")

_EXAMPLES = """\
A POINT is a marker's label, label@N for its Nth use, a snapshot number,
start, peak or end.

examples:
  memmark_print memmark.out.4242             graph, markers, phases and peak
  memmark_print --at end FILE                what was never freed
  memmark_print --from load --to solve FILE  what changed between two markers
  memmark_print --space cuda:0 FILE          a GPU's memory
  memmark_print results/                     every rank of an MPI job
  memmark_print --base OLD NEW               compare two runs
  memmark_print --budget peak=2GiB FILE      fail a CI job that grew
  memmark_print --format html -o app.html FILE

exit status: 0 done, 1 over budget, 2 unusable input or options"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ReportError(f"{message} (see --help)")


def _percentage(text: str) -> float:
    try:
        value = float(text[:-1] if text.endswith("%") else text)
    except ValueError:
        value = -1
    if not 0 <= value <= 100:
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage from 0 to 100")
    return value


def _graph_size(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 4 and 4 <= int(text) <= 1000):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 4 to 1000")
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="memmark_print",
        usage="%(prog)s [options] FILE...",
        description="Reports on memory profiles from memmark or Massif.",
        epilog=_EXAMPLES,
        # With no width given, every run would import shutil and its compressors to find one.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=_HELP_COLUMNS),
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="a profile, a folder of them, or - for stdin"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")

    add = parser.add_argument_group("reports").add_argument
    add("--at", metavar="POINT", help="what was live at one point")
    add("--from", dest="first", metavar="POINT", help="what changed since a point (start)")
    add("--to", dest="second", metavar="POINT", help="what changed up to a point (end)")
    add("--hot", action="store_true", help="the sites that allocate most often")
    add("--all", action="store_true", help="every snapshot, tree and table row")
    add("--base", metavar="FILE", help="compare with another run")
    add("--follow", action="store_true", help="redraw as a running program writes")
    add(
        "--budget",
        action="append",
        default=[],
        metavar="[PHASE:]METRIC=SIZE",
        help="exit 1 if peak, net, allocated, allocations or surviving is over SIZE",
    )

    add = parser.add_argument_group("what is shown").add_argument
    add("--space", default=HEAP, metavar="NAME", help="heap, mmap, cuda:0, a pool's name, ...")
    add("--phase", metavar="NAME", help="only the blocks allocated in this phase")
    add(
        "--alloc-fn",
        action="append",
        default=[],
        metavar="NAME",
        help="charge this function's blocks to its callers; * and ? are wildcards",
    )
    add("--threshold", type=_percentage, metavar="PERCENT", help="merge smaller sites (1)")
    add("--full-stacks", action="store_true", help="keep standard-library allocator frames")
    add("--full-names", action="store_true", help="keep template arguments and paths whole")
    add("--bytes", action="store_true", help="exact bytes in every table")
    add("--x", type=_graph_size, metavar="COLUMNS", help="the graph's width")
    add("--y", type=_graph_size, metavar="ROWS", help="the graph's height (20)")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, default="text", metavar="NAME", help=", ".join(FORMATS))
    add("--table", choices=_TABLES, metavar="NAME", help=f"for csv: {', '.join(_TABLES)}")
    add("-o", "--output", metavar="FILE", help="write there instead of standard output")
    chosen = parser.parse_intermixed_args(arguments)
    _refuse_conflicts(chosen)
    return chosen


def _refuse_conflicts(chosen: argparse.Namespace) -> None:
    """An option that would be ignored is refused instead."""
    given = {
        "--at": chosen.at is not None,
        "--from": chosen.first is not None,
        "--to": chosen.second is not None,
        "--hot": chosen.hot,
        "--base": chosen.base is not None,
        "--budget": bool(chosen.budget),
        "--follow": chosen.follow,
        "--phase": chosen.phase is not None,
        "--table": chosen.table is not None,
        "--output": chosen.output is not None,
        **{f"--format={name}": chosen.format == name for name in FORMATS},
    }
    other_formats = [f"--format={name}" for name in FORMATS if name != "text"]
    reports = ["--at", "--from", "--to", "--hot"]
    conflicts = {
        "--follow": [*reports, "--base", "--budget", "--output", *other_formats],
        "--base": [*reports[1:], *(name for name in other_formats if name != "--format=json")],
        "--budget": ["--phase"],
        "--format=massif": reports,
    }
    for option, others in conflicts.items():
        for other in others:
            if given[option] and given[other]:
                raise ReportError(f"{option} does not go with {other}")
    if given["--table"] and not given["--format=csv"]:
        raise ReportError("--table needs --format=csv")
