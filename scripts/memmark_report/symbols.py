"""Names, frames, stacks and sites, parsed only when a report asks for them.

A *path* is a call stack as a string with one character per frame, innermost first. Strings hash,
sort and slice in C, which is what keeps a profile of 100,000 stacks quick."""

from __future__ import annotations

import re
from operator import itemgetter
from typing import Callable, Dict, NamedTuple, Tuple, TypeVar

from .errors import MAX_FRAMES, MAX_STACK_DEPTH, ReportError

Key = TypeVar("Key")
Value = TypeVar("Value")

Row = Tuple[bytes, ...]
SITE_STACK, SITE_THREAD, SITE_REGION, SITE_BIRTH = 1, 2, 3, 4  # the columns of a site's row

_ESCAPE = re.compile(rb"\\x([0-9a-fA-F]{2})")


def decode(raw: bytes) -> str:
    """Bytes that are not UTF-8 survive as lone surrogates; each output escapes them its own way."""
    return raw.decode("utf-8", "surrogateescape")


def unescape(raw: bytes) -> str:
    if b"\\" in raw:
        raw = _ESCAPE.sub(lambda match: bytes([int(match[1], 16)]), raw)
    return decode(raw)


def _readable(function: str) -> str:
    """Undoes what demanglers leave: gfortran's module procedures and program, and Rust's hashes."""
    if function == "MAIN__":
        return "MAIN"
    if "_MOD_" in function:
        return re.sub(r"^__(\w+?)_MOD_", r"\1::", function)
    return re.sub(r"::h[0-9a-f]{16}$", "", function) if "::h" in function else function


class Frame(NamedTuple):
    """A source position. What is unknown is empty or 0."""

    function: str
    file: str = ""
    line: int = 0
    object: str = ""
    address: int = 0


# Characters that stand in a path for something other than a call.
CUT, SMALL, NO_STACK = "\0", "\1", "\2"
_STAND_INS = ("(outer frames cut off)", "(below the recorder's threshold)", "(no call stack)")


class Memo(Dict[Key, Value]):
    """A function's results by argument. Unlike a cached function, a hit never leaves C."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        super().__init__()
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


class _Definitions(Dict[bytes, Value]):
    """The lines of one kind by id, indexed in bulk when an id is first missed.

    A line of one field is that field. Any other is a row, which starts with its id."""

    def __init__(self, file: str, blocks: list[bytes], kind: str, fields: bytes) -> None:
        super().__init__()
        self._file, self._blocks, self._kind = file, blocks, kind
        word = b"#%b " % kind.encode()
        # The test for the start of a line comes second, since a literal is found far faster.
        self._line = rb"%b(?<![^\n]%b)(\d+)%b" % (word, word, fields)
        self._indexed = 0

    def __missing__(self, key: bytes) -> Value:
        line = re.compile(self._line)
        for block in self._blocks[self._indexed :]:
            rows = line.findall(block)
            self.update(rows if line.groups == 2 else zip(map(itemgetter(0), rows), rows))
        self._indexed = len(self._blocks)
        if key not in self:
            raise ReportError(
                f"{self._file}: damaged: {self._kind} {decode(key[:20])} is used but not defined"
            )
        return self[key]


class Symbols:
    def __init__(self, file: str) -> None:
        self._file = file
        self.blocks: list[bytes] = []  # the file's text, in whole lines
        self.sites: _Definitions[Row] = _Definitions(
            file, self.blocks, "site", rb" (\d+) (\d{1,20}) (\d+) (-?\d{1,18}) *\n"
        )
        self.stacks: _Definitions[bytes] = _Definitions(file, self.blocks, "stack", rb" ([01].*)")
        self.stacks[b"0"] = b"0"
        self._strings: _Definitions[bytes] = _Definitions(file, self.blocks, "str", rb" ?(.*)")
        self._calls: _Definitions[Row] = _Definitions(
            file, self.blocks, "frame", rb" 0x([0-9a-fA-F]{1,16}) (\d+)((?: \d+ \d+ \d{1,18})+) *\n"
        )
        self.frames = {chr(code): Frame(name) for code, name in enumerate(_STAND_INS)}
        self._codes: dict[Frame, str] = {}
        self._texts: Memo[bytes, str] = Memo(lambda key: unescape(self._strings[key]))
        self._texts[b"0"] = ""
        self.call_paths: Memo[bytes, str] = Memo(self._call_path)  # by frame id
        self.paths: Memo[bytes, str] = Memo(self._stack_path)  # by stack id

    def code(self, frame: Frame) -> str:
        """The frame's character. Calls from one source position share it, whatever the address."""
        position = Frame(*frame[:4]) if frame.function else frame
        code = self._codes.get(position)
        if code is None:
            if len(self.frames) > MAX_FRAMES:
                raise ReportError(f"{self._file}: more than {MAX_FRAMES:,} distinct frames")
            code = self._codes[position] = chr(len(self.frames))
            function = _readable(frame.function)
            self.frames[code] = frame if function is frame.function else Frame(function, *frame[1:])
        return code

    def frames_of(self, path: str) -> list[Frame]:
        """The real calls of a path, without stand-ins."""
        return [self.frames[code] for code in path if code > NO_STACK]

    def check_depth(self, depth: int) -> None:
        if depth > MAX_STACK_DEPTH:
            raise ReportError(f"{self._file}: a call stack is over {MAX_STACK_DEPTH:,} frames deep")

    def _call_path(self, key: bytes) -> str:
        _, address, owner, triples = self._calls[key]
        texts, fields = self._texts, iter(triples.split())
        return "".join(
            [
                self.code(
                    Frame(texts[name], texts[file], int(line), texts[owner], int(address, 16))
                )
                for name, file, line in zip(fields, fields, fields)
            ]
        )

    def _stack_path(self, key: bytes) -> str:
        cut, *calls = self.stacks[key].split()
        path = "".join(map(self.call_paths.__getitem__, calls))
        self.check_depth(len(path))
        return path + CUT if path and cut == b"1" else path or NO_STACK
