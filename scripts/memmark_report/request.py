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
    table: str | None = None  # for csv
    threshold_chosen: bool = False  # then trees are not abridged
    exact_bytes: bool = False
    graph_columns: int | None = None
    graph_rows: int | None = None
    width: int = 100
    colour: bool = False

    @property
    def asks_for_details(self) -> bool:
        """Whether another report takes the default one's place."""
        return self.at is not None or self.between is not None or self.hot
