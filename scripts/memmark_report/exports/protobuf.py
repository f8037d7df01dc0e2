"""The little of the Protocol Buffers wire format that pprof needs."""

from __future__ import annotations

_VARINT, _LENGTH_DELIMITED = 0, 2


def varint(value: int) -> bytes:
    """A negative number is its 64-bit two's complement."""
    value &= (1 << 64) - 1
    digits = bytearray()
    while value > 0x7F:
        digits.append(value & 0x7F | 0x80)
        value >>= 7
    digits.append(value)
    return bytes(digits)


def number(field: int, value: int) -> bytes:
    return varint(field << 3 | _VARINT) + varint(value)


def numbers(*values: int) -> bytes:
    """A message whose fields from 1 on are these integers."""
    return b"".join(number(field, value) for field, value in enumerate(values, 1) if value)


def nested(field: int, data: bytes) -> bytes:
    """A string, a message, or packed varints."""
    return varint(field << 3 | _LENGTH_DELIMITED) + varint(len(data)) + data
