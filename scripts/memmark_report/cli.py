"""memmark_print's entry: options in, one output out, and an exit status."""

from __future__ import annotations

import argparse
import gc
import importlib
import os
import signal
import sys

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
        between = (chosen.first or "start", chosen.second or "end")
    screen = None if chosen.output else sys.stdout.fileno()
    return Request(
        job=Job(chosen.files or [STANDARD_INPUT]),
        selection=Selection(
            chosen.space,
            chosen.phase,
            tuple(chosen.alloc_fn),
            chosen.threshold,
            chosen.full_stacks,
            chosen.full_names,
        ),
        at=chosen.at,
        between=between,
        base=chosen.base,
        everything=chosen.all,
        hot=chosen.hot,
        exact_bytes=chosen.bytes,
        graph_columns=chosen.x,
        graph_rows=chosen.y,
        width=terminal.screen_size(screen)[0],
        colour=screen is not None and terminal.wants_colour(screen),
    )


def _run(chosen: argparse.Namespace) -> int:
    request = _request(chosen)
    module = importlib.import_module(f".{options.FORMATS[chosen.format]}", __package__)
    if chosen.output:
        with open(chosen.output, "wb") as out:
            module.write(request, out)
    else:
        module.write(request, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    return 0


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
