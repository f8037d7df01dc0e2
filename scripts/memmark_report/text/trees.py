"""Call trees and lists of sites as text."""

from __future__ import annotations

import heapq
from itertools import groupby
from typing import Mapping

from .. import units
from ..symbols import CUT, SMALL
from ..terminal import DIM, safe, width_of
from ..tree import Node
from ..view import View
from .sheet import Sheet

HOW_TO_READ = "The functions that allocated, largest first, each followed by its callers."

_DEPTH_DISCOUNT = 0.75  # how much less a caller is worth showing than what it calls
_NARROWEST_NAME = 30


def _abridge(root: Node, most_lines: int, least: float) -> set[Node]:
    """The nodes whose callers are shown: the large and the shallow first. Drops tiny remainders."""
    opened, lines = set(), 0
    candidates = [(0.0, 0, 0, root)]
    while candidates:
        _, _, depth, node = heapq.heappop(candidates)
        node.children = [c for c in node.children if c.code != SMALL or c.size >= least]
        if node is not root and [child.code for child in node.children] == [SMALL]:
            node.children = []
        if node is root or lines + len(node.children) <= most_lines:
            opened.add(node)
            for child in node.children:
                lines += 1
                worth = child.size * _DEPTH_DISCOUNT**depth
                heapq.heappush(candidates, (-worth, lines, depth + 1, _outermost_repeat(child)[0]))
    return opened


def _outermost_repeat(node: Node) -> tuple[Node, int]:
    """Follows a function that only calls itself, and counts its frames."""
    times = 1
    while len(node.children) == 1 and node.children[0].code == node.code:
        if node.children[0].size != node.size:
            break
        node, times = node.children[0], times + 1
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
        node, times = _outermost_repeat(node)
        children = node.children
        label = _rest_label(node, threshold) if node.code == SMALL else labels[node.code]
        if times > 1:
            label += f" x{times}"
        if opened is not None and children and node not in opened:
            label, children, whole = label + " ...", [], False
        figures = no_figures
        if has_figures:
            figures = f"{node.size / root.size:8.1%}  {node.size:{digits},}{unit}"
        room = sheet.width - len(figures) - 2
        if len(stem) + len(label) > room or not (label.isascii() and label.isprintable()):
            stem, label = _fitted(sheet, stem, label, room)
        if node.code in (SMALL, CUT):
            label = sheet.paint(label, DIM)
        sheet.lines.append(f"{figures}  {stem}{label}")
        if len(children) == 1 and children[0].size == node.size:
            pending.append((children[0], indent, indent, False))
        elif children:
            pending.append((children[-1], indent + "`- ", indent + "   ", True))
            pending += [(c, indent + "|- ", indent + "|  ", True) for c in children[-2::-1]]
    return whole


def _fitted(sheet: Sheet, stem: str, label: str, room: int) -> tuple[str, str]:
    """Deep in a tree the indentation gives way, so that the name stays readable."""
    widest = max(room - _NARROWEST_NAME, 3)
    if len(stem) > widest and not sheet.request.selection.full_names:
        stem = "~" + stem[1 - widest :]
    return stem, sheet.fit(label, max(room - len(stem), 4))


def chain(view: View, path: str, width: int) -> str:
    """A site on one line, `inner < caller < ...`, with as many callers as fit."""
    text = safe(view.labels[path[0]])
    for code in path[1:]:
        longer = f"{text} < {'...' if code in (CUT, SMALL) else safe(view.labels[code])}"
        if width_of(longer) > width - 6 and not view.selection.full_names:
            return text + " < ..."
        text = longer
    return text


def without_repeats(path: str) -> list[tuple[str, int]]:
    """Each frame of a path, and how many times in a row it stands there."""
    return [(code, len(list(run))) for code, run in groupby(path)]
