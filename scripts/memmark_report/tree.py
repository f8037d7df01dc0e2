"""Call trees, from the allocating function outwards, as Massif draws them."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from typing import Iterator, Mapping

from .symbols import SMALL


class Node:
    """`code` is the frame's character in `Symbols.frames`; the root's is empty. A node whose code
    is SMALL stands for its siblings below the threshold, and `places` counts them if known."""

    __slots__ = ("children", "code", "places", "size")

    def __init__(self, code: str, size: int, places: int = 0) -> None:
        self.code = code
        self.size = size
        self.places = places
        self.children: list[Node] = []

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Each node with its depth, parents first."""
        pending = [(0, self)]
        while pending:
            depth, node = pending.pop()
            yield depth, node
            pending += [(depth + 1, child) for child in reversed(node.children)]


def build(sizes: Mapping[str, int], least: float) -> Node:
    """The tree of these paths, largest first, down to nodes of size `least`.

    Once the paths are sorted a node is a range of them, so the cost follows what is shown."""
    paths = sorted(sizes)
    sums = [0, *accumulate(map(sizes.__getitem__, paths))]
    root = Node("", sums[-1])
    pending = [(root, 0, len(paths), 0)] if paths else []
    while pending:
        node, low, end, depth = pending.pop()
        if end - low == 1 and node is not root:
            for code in paths[low][depth:]:
                node.children.append(Node(code, node.size))
                node = node.children[0]
            continue
        if len(paths[low]) == depth:
            low += 1
        rest = Node(SMALL, 0)
        counted = True
        while low < end:
            prefix = paths[low][: depth + 1]
            code = prefix[-1]
            high = bisect_left(paths, prefix[:-1] + chr(ord(code) + 1), low, end)
            size = sums[high] - sums[low]
            if size >= least and code != SMALL:
                node.children.append(Node(code, size))
                pending.append((node.children[-1], low, high, depth + 1))
            else:
                rest.size += size
                rest.places += 1
                counted &= code != SMALL
            low = high
        node.children.sort(key=lambda child: -child.size)
        if rest.size:
            rest.places *= counted
            node.children.append(rest)
    return root
