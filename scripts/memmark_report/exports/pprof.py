"""--format=pprof: a gzipped perftools.profiles.Profile, with the sample types of a Go heap profile.

Field numbers are those of pprof's profile.proto."""

from __future__ import annotations

import gzip
from itertools import compress
from typing import BinaryIO, NamedTuple

from .. import names
from ..numbering import Numbering
from ..request import Request
from ..symbols import Frame, Memo
from ..terminal import safe
from ..view import View
from . import chosen
from .protobuf import nested, number, numbers, varint

_SAMPLE_TYPE, _SAMPLE, _MAPPING, _LOCATION, _FUNCTION, _STRING = 1, 2, 3, 4, 5, 6
_TIME_NANOS, _DURATION_NANOS, _COMMENT, _DEFAULT_SAMPLE_TYPE = 9, 10, 13, 14
_SAMPLE_LOCATIONS, _SAMPLE_VALUES, _SAMPLE_LABEL = 1, 2, 3
_LOCATION_LINE = 4

_TYPES = (
    ("alloc_objects", "count"),
    ("alloc_space", "bytes"),
    ("inuse_objects", "count"),
    ("inuse_space", "bytes"),
)
_ALL_ADDRESSES = (1 << 64) - 1


class _Sample(NamedTuple):
    locations: bytes
    values: tuple[int, int, int, int]  # by _TYPES
    label: bytes


def write(request: Request, out: BinaryIO) -> None:
    export = _Export(request)
    for profile in request.job:
        export.add(View(profile, request.selection))
    out.write(gzip.compress(export.message(), 4, mtime=0))


class _Export:
    """Ids count from 1; strings count from 0, which is the empty one."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._strings: Numbering[str] = Numbering({"": 0})
        self._objects: Numbering[str] = Numbering()
        self._functions: Numbering[tuple[str, str, str]] = Numbering()
        self._frames: Numbering[Frame] = Numbering()
        self._samples: list[_Sample] = []
        self._comments: list[str] = []
        self._known = [False, False, False, True]  # by _TYPES
        self._started = self._duration = 0

    def add(self, view: View) -> None:
        profile, frames = view.profile, view.symbols.frames
        sites, churn = chosen.sites(view, self._request), view.churn()
        blocks = sites.blocks or {}
        self._known[0] = self._known[1] = self._known[1] or bool(churn)
        self._known[2] |= sites.blocks is not None
        self._comments.append(f"{profile.cmd}: {view.space.name} at {sites.moment}")
        self._started = self._started or profile.number("started") or 0
        self._duration = max(self._duration, profile.snapshots[-1].wall)

        # pprof takes the first mapping for the program's.
        program = names.base_name(profile.cmd.partition(" ")[0])
        owners = (frame.object for frame in frames.values())
        self._objects[next((o for o in owners if names.base_name(o) == program), program)]

        label = b""
        if len(self._request.job.paths) > 1:
            texts = (self._strings["profile"], self._strings[profile.path])
            label = nested(_SAMPLE_LABEL, numbers(*texts))
        ids: Memo[str, bytes] = Memo(lambda code: varint(self._frames[frames[code]] + 1))
        for path in dict.fromkeys([*sites.sizes, *blocks, *churn]):
            allocated, allocations, _ = churn.get(path, (0, 0, 0))
            values = (allocations, allocated, blocks.get(path, 0), sites.sizes.get(path, 0))
            self._samples.append(_Sample(b"".join(map(ids.__getitem__, path)), values, label))

    def message(self) -> bytes:
        text = self._strings.__getitem__
        types = list(compress(_TYPES, self._known))
        default = "alloc_objects" if self._request.hot and self._known[0] else "inuse_space"
        fields = [nested(_SAMPLE_TYPE, numbers(text(kind), text(unit))) for kind, unit in types]
        fields += self._sample_fields()
        fields += [self._location(key + 1, frame) for frame, key in self._frames.items()]
        for texts, key in self._functions.items():
            fields.append(nested(_FUNCTION, numbers(key + 1, *map(text, texts))))
        for owner, key in self._objects.items():
            # The last three say that names are resolved, so that pprof looks for no binary.
            mapping = numbers(key + 1, 0, _ALL_ADDRESSES, 0, text(owner), 0, True, True, True)
            fields.append(nested(_MAPPING, mapping))
        fields += [number(_COMMENT, text(comment)) for comment in self._comments]
        fields.append(number(_TIME_NANOS, self._started * 10**9))
        fields.append(number(_DURATION_NANOS, self._duration))
        fields.append(number(_DEFAULT_SAMPLE_TYPE, text(default)))
        fields += [nested(_STRING, safe(string).encode()) for string in self._strings]
        return b"".join(fields)

    def _sample_fields(self) -> list[bytes]:
        varints: Memo[int, bytes] = Memo(varint)
        packed: Memo[tuple[int, ...], bytes] = Memo(
            lambda values: nested(
                _SAMPLE_VALUES, b"".join(map(varints.__getitem__, compress(values, self._known)))
            )
        )
        return [
            nested(_SAMPLE, nested(_SAMPLE_LOCATIONS, locations) + packed[values] + label)
            for locations, values, label in self._samples
        ]

    def _location(self, key: int, frame: Frame) -> bytes:
        name = names.function_name(frame, self._request.selection.full_names)
        # pprof would shorten a name that equals its system name.
        system_name = "" if frame.function == name else frame.function
        function = self._functions[name, system_name, frame.file] + 1
        mapping = self._objects[frame.object] + 1 if frame.object else 0
        line = nested(_LOCATION_LINE, numbers(function, frame.line))
        return nested(_LOCATION, numbers(key, mapping, frame.address) + line)
