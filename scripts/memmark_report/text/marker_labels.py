"""Lays out markers' names under a graph's axis, so that no name or line crosses another."""

from __future__ import annotations

from ..terminal import clip, width_of

_SHORTEST_CLIP = 14


def layout(labels: dict[int, str], width: int, most_rows: int) -> tuple[list[int], list[str]]:
    """`labels` is by column, most wanted first. Gives the columns that were named, and the rows."""
    chosen: dict[int, str] = {}
    rows: list[str] = []
    for column, label in labels.items():
        trial = {**chosen, column: label}
        attempt = _rows(trial, width, most_rows)
        if attempt is not None:
            chosen, rows = trial, attempt
    return list(chosen), rows


def _rows(labels: dict[int, str], width: int, most_rows: int) -> list[str] | None:
    """Each row names those that fit between their neighbours' lines; the others' lines go on."""
    waiting = sorted(labels)
    rows: list[str] = []
    while waiting:
        placed = _place_whole(labels, waiting, width) or _place_clipped(labels, waiting, width)
        if not placed or len(rows) == most_rows:
            return None
        waiting = [column for column in waiting if column not in placed]
        rows.append(join([*placed.values(), *((column, "|") for column in waiting)]))
    return rows


def _place_whole(
    labels: dict[int, str], waiting: list[int], width: int
) -> dict[int, tuple[int, str]]:
    """A name starts at its line. The outermost two may slide left, since nothing lies beyond."""
    placed = {}
    right = width
    for index in reversed(range(len(waiting))):
        column, left = waiting[index], waiting[index - 1] + 2 if index else 0
        start = min(column, right - width_of(labels[column]))
        slid_clear = column < right and start >= left and index in (0, len(waiting) - 1)
        if start == column or slid_clear:
            placed[column] = (start, labels[column])
            right = start - 2
        else:
            right = column - 1
    return placed


def _place_clipped(
    labels: dict[int, str], waiting: list[int], width: int
) -> dict[int, tuple[int, str]]:
    """Clips the one name that has most room."""
    edges = [-2, *waiting, width + 1]
    room, left, column = max(
        (after - before - 3, before + 2, column)
        for before, column, after in zip(edges, waiting, edges[2:])
    )
    if room < min(_SHORTEST_CLIP, width_of(labels[column])) or not left <= column < left + room:
        return {}
    label = clip(labels[column], room)
    return {column: (min(column, left + room - width_of(label)), label)}


def join(pieces: list[tuple[int, str]]) -> str:
    """One row from texts and the columns at which they start."""
    row = ""
    for start, text in sorted(pieces):
        row += " " * (start - width_of(row)) + text
    return row
