"""What the user asked for, as handed to the module of an output format."""

from __future__ import annotations

from typing import NamedTuple

from .job import Job
from .view import Selection


class Request(NamedTuple):
    job: Job
    selection: Selection
    at: str | None = None
    between: tuple[str, str] | None = None  # --from and --to
    base: str | None = None
    everything: bool = False  # --all
    hot: bool = False
    exact_bytes: bool = False
    graph_columns: int | None = None
    graph_rows: int | None = None
    width: int = 100
    colour: bool = False
