"""Cells and tables. A run that was left out is a dash, and one that failed says how."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Sequence

from runner import Result

ABSENT = "-"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def seconds(result: Result | None) -> str:
    return (result.problem or figure(result.seconds)) if result else ABSENT


def rss_mb(result: Result | None) -> str:
    return f"{result.rss_B / 1e6:,.0f}" if result and not result.problem else ABSENT


def output_mb(result: Result | None) -> str:
    return figure(result.output.stat().st_size / 1e6) if result and not result.problem else ABSENT


def time_ratio(above: Result | None, below: Result | None) -> float | None:
    if above and below and not above.problem and not below.problem:
        return above.seconds / below.seconds
    return None


def times(ratio: float | None) -> str:
    return ABSENT if ratio is None else f"{figure(ratio)}x"


def geometric_mean(ratios: Iterable[float | None]) -> float | None:
    """None when any is missing: a mean of the others would flatter."""
    values = list(ratios)
    return None if None in values else statistics.geometric_mean(values)


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        rule = ["---"] + ["--:"] * (len(header) - 1)
        lines = (f"| {' | '.join(row)} |" for row in (header, rule, *rows))
        print(f"### {title}\n", *lines, "", sep="\n", flush=True)
