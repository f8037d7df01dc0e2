"""What happened between two points of one run."""

from __future__ import annotations

from operator import itemgetter
from typing import Mapping, NamedTuple

from .errors import ReportError
from .points import Point
from .replay import Replay
from .symbols import SITE_BIRTH, SITE_STACK, Key
from .view import View


class Changes(NamedTuple):
    """Bytes by folded path, all above zero."""

    grew: dict[str, int]
    shrank: dict[str, int]
    surviving: dict[str, int] | None  # allocated after the first point, live at the second


def difference(before: Mapping[Key, int], after: Mapping[Key, int]) -> dict[Key, int]:
    """`after` less `before`, without the keys that did not change."""
    growth = {key: size - before.get(key, 0) for key, size in after.items()}
    growth.update({key: -size for key, size in before.items() if key not in after})
    return {key: size for key, size in growth.items() if size}


def between(view: View, first: Point, second: Point) -> Changes:
    if (first.time, first.markers) > (second.time, second.markers):
        raise ReportError(
            f"{view.profile.path}: '{first.name}' comes after '{second.name}'; swap --from and --to"
        )
    growth = _growth(view, first, second)
    return Changes(
        {path: size for path, size in growth.items() if size > 0},
        {path: -size for path, size in growth.items() if size < 0},
        _surviving(view, first, second),
    )


def _growth(view: View, first: Point, second: Point) -> dict[str, int]:
    if first.record is None or second.record is None:
        return difference(view.paths(first), view.paths(second))
    # By stack first, so that those which did not change are never parsed.
    stacks: Replay[bytes] = view.replay(itemgetter(SITE_STACK))
    return view.folded(difference(dict(stacks.at(first.record)), stacks.at(second.record)))


def _surviving(view: View, first: Point, second: Point) -> dict[str, int] | None:
    """A block's age is known to the marker, so the first point must be one, or the start."""
    on_boundary = first.record == -1 or (first.snapshot and first.snapshot.kind == "marker")
    if second.record is None or not on_boundary:
        return None
    born_since = view.replay(
        lambda row: row[SITE_STACK] if int(row[SITE_BIRTH]) >= first.markers else None
    )
    return view.folded(born_since.at(second.record))
