"""Call trees and lists of sites as text."""

from __future__ import annotations

import heapq
import re
from itertools import groupby
from typing import Mapping

from .. import units
from ..symbols import CUT, SMALL
from ..terminal import DIM, clip, safe, width_of
from ..tree import Node
from ..view import View
from .sheet import Sheet

HOW_TO_READ = "The functions that allocated, largest first, each followed by its callers."

_DEPTH_DISCOUNT = 0.75  # how much less a caller is worth showing than what it calls
_NARROWEST_NAME = 30
_NEARLY_ALL = 0.98
_SITE_LINES = 3


def _abridge(root: Node, most_lines: int, least: float) -> set[Node]:
    """The nodes whose callers are shown: the large and the shallow first."""
    for _, node in root.walk():
        _drop_crumbs(node, least, node is root)
    opened, lines = set(), 0
    candidates = [(0.0, 0, 0, root)]
    while candidates:
        _, _, depth, node = heapq.heappop(candidates)
        if node is root or lines + len(node.children) <= most_lines:
            opened.add(node)
            for child in node.children:
                lines += 1
                worth = child.size * _DEPTH_DISCOUNT**depth
                heapq.heappush(candidates, (-worth, lines, depth + 1, _outermost_repeat(child)[0]))
    return opened


def _drop_crumbs(node: Node, least: float, is_root: bool) -> None:
    """Leaves out a remainder that is itself below the threshold, or is all that there is."""
    children = node.children
    has_rest = children and children[-1].code == SMALL
    if has_rest and (children[-1].size < least or (len(children) == 1 and not is_root)):
        children.pop()


def _sole_caller(node: Node) -> Node | None:
    """The caller that accounts for a node, but for any crumbs that were dropped."""
    children = node.children
    return (
        children[0] if len(children) == 1 and children[0].size >= _NEARLY_ALL * node.size else None
    )


def _outermost_repeat(node: Node) -> tuple[Node, int]:
    """Follows a function that only calls itself, and counts its frames."""
    times = 1
    while (caller := _sole_caller(node)) and caller.code == node.code:
        node, times = caller, times + 1
    return node, times


def _rest_label(node: Node, threshold: float) -> str:
    if not node.places:
        return "(other places, each below the threshold)"
    return f"({units.count(node.places, 'place')} below {threshold:g}%)"


def draw(
    sheet: Sheet,
    root: Node,
    labels: Mapping[str, str],
    most_lines: int | None = None,
    unit: str = " B",
) -> bool:
    """Whether the tree is whole. A caller that accounts for all of its callee is not indented.

    `most_lines` holds only while the user has chosen neither --all nor a threshold."""
    request, threshold = sheet.request, sheet.request.selection.threshold
    opened = None
    if most_lines is not None and not (request.everything or request.threshold_chosen):
        opened = _abridge(root, most_lines, root.size * threshold / 100)
    digits = len(f"{root.size:,}")
    no_figures = " " * (digits + 12)
    whole = True
    pending = [(child, "", "", True) for child in reversed(root.children)]
    while pending:
        node, stem, indent, has_figures = pending.pop()
        size = node.size
        node, times = _outermost_repeat(node)
        children = node.children
        label = _rest_label(node, threshold) if node.code == SMALL else labels[node.code]
        if times > 1:
            label += f" x{times}"
        if opened is not None and children and node not in opened:
            label, children, whole = label + " ...", [], False
        figures = no_figures
        if has_figures:
            figures = f"{size / root.size:8.1%}  {size:{digits},}{unit}"
        room = sheet.width - len(figures) - 2
        if len(stem) + len(label) > room or not (label.isascii() and label.isprintable()):
            stem, label = _fitted(sheet, stem, label, room)
        if node.code in (SMALL, CUT):
            label = sheet.paint(label, DIM)
        sheet.lines.append(f"{figures}  {stem}{label}")
        if children and _sole_caller(node):
            pending.append((children[0], indent, indent, False))
        elif children:
            pending.append((children[-1], indent + "`- ", indent + "   ", True))
            pending += [(c, indent + "|- ", indent + "|  ", True) for c in children[-2::-1]]
    return whole


def _fitted(sheet: Sheet, stem: str, label: str, room: int) -> tuple[str, str]:
    """Deep in a tree the indentation gives way, so that the name stays readable."""
    widest = max(room - _NARROWEST_NAME, 3)
    full = sheet.request.selection.full_names
    if len(stem) > widest and not full:
        stem = "~" + stem[1 - widest :]
    return stem, safe(label) if full else _clipped(safe(label), max(room - len(stem), 4))


def _clipped(label: str, width: int) -> str:
    """The parameters go first, then the object; the function and its line matter most."""
    for least_missed in (r"\(\.\.\.\)(?: const)?", r" \(in [^()]*\)"):
        if width_of(label) > width:
            label = re.sub(least_missed, "", label)
    return clip(label, width)


def chain(view: View, path: str, width: int, most_lines: int = 1) -> list[str]:
    """A site as `inner < caller < ...`, with as many callers as fit on so many lines."""
    lines: list[str] = []
    for code, run in groupby(path):
        times = len(list(run))
        label = "..." if lines and code in (CUT, SMALL) else safe(view.labels[code])
        label += f" x{times}" * (times > 1)
        if lines and width_of(f"{lines[-1]} < {label} < ...") <= width:
            lines[-1] += f" < {label}"
        elif len(lines) < most_lines:
            lines.append(f"< {label}" if lines else label)
        else:
            lines[-1] += " < ..."
            break
    return lines if view.selection.full_names else [_clipped(line, width) for line in lines]


def site_rows(figures: list[str], view: View, path: str, width: int) -> list[list[str]]:
    """A site's rows in a table whose last column is its call stack."""
    first, *callers = chain(view, path, width, _SITE_LINES)
    return [[*figures, first], *([*[""] * len(figures), line] for line in callers)]
