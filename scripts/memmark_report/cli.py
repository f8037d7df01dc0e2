"""memmark_print's entry: options in, one output out, and an exit status."""

from __future__ import annotations

import argparse
import gc
import importlib
import io
import os
import signal
import sys
from typing import BinaryIO

from . import options, terminal
from .errors import ReportError
from .job import Job
from .request import Request
from .source import STANDARD_INPUT
from .view import Selection


def _request(chosen: argparse.Namespace) -> Request:
    if not chosen.files and sys.stdin.isatty():
        raise ReportError("give a profile, such as memmark.out.<pid> (see --help)")
    between = None
    if chosen.first is not None or chosen.second is not None:
        first, second = chosen.first, chosen.second
        between = ("start" if first is None else first, "end" if second is None else second)
    screen = None if chosen.output else sys.stdout.fileno()
    return Request(
        job=Job(chosen.files or [STANDARD_INPUT]),
        selection=Selection(
            chosen.space,
            chosen.phase,
            tuple(chosen.alloc_fn),
            1.0 if chosen.threshold is None else chosen.threshold,
            chosen.full_stacks,
            chosen.full_names,
        ),
        at=chosen.at,
        between=between,
        base=chosen.base,
        everything=chosen.all,
        hot=chosen.hot,
        table=chosen.table,
        threshold_chosen=chosen.threshold is not None,
        exact_bytes=chosen.bytes,
        graph_columns=chosen.x,
        graph_rows=chosen.y,
        width=terminal.screen_size(screen)[0],
        colour=screen is not None and terminal.wants_colour(screen),
    )


def _write(chosen: argparse.Namespace, request: Request, out: BinaryIO) -> int:
    if chosen.follow:
        from .text import follow

        follow.run(request, out)
        return 0
    module = importlib.import_module(f".{options.FORMATS[chosen.format]}", __package__)
    if not chosen.budget:
        module.write(request, out)
        return 0
    from . import budgets
    from .text import verdict

    limits = [budgets.parse(text) for text in chosen.budget]
    if chosen.format != "text":
        module.write(request, out)
        return verdict.write(request._replace(colour=False), limits, sys.stderr.buffer)
    if request.asks_for_details or request.everything or request.base:
        module.write(request, out)
        out.write(b"\n")
    return verdict.write(request, limits, out)


def _run(chosen: argparse.Namespace) -> int:
    request = _request(chosen)
    if chosen.output is None:
        if chosen.format == "pprof" and sys.stdout.isatty():
            raise ReportError("--format=pprof is binary; give -o FILE")
        with open(sys.stdout.fileno(), "wb", closefd=False) as out:
            return _write(chosen, request, out)
    inputs = [path for path in [*request.job.paths, request.base] if path and os.path.exists(path)]
    if os.path.exists(chosen.output) and any(os.path.samefile(chosen.output, p) for p in inputs):
        raise ReportError(f"-o {chosen.output} would overwrite a profile that is being read")
    whole = io.BytesIO()  # an earlier file stays as it is unless the report succeeds
    status = _write(chosen, request, whole)
    with open(chosen.output, "wb") as out:
        out.write(whole.getbuffer())
    return status


def main(arguments: list[str]) -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    gc.disable()  # the model is millions of small objects that all stay alive
    try:
        return _run(options.parse(arguments))
    except ReportError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'output'}: {os.strerror(error.errno or 0)}"
    except MemoryError:
        message = "out of memory"
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    print(f"memmark_print: {terminal.safe(message)}", file=sys.stderr)
    return 2
