"""Figures as people read them."""

from __future__ import annotations

_BYTE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")


def scale(number: float) -> tuple[int, str]:
    """The divisor and unit that leave a number of bytes with at most three whole digits."""
    power = 0
    while abs(number) >= 999.5 * 1024**power and power < len(_BYTE_UNITS) - 1:
        power += 1
    return 1024**power, _BYTE_UNITS[power]


def three_digits(number: float) -> str:
    magnitude = abs(number)
    return f"{number:.{2 if magnitude < 9.995 else 1 if magnitude < 99.95 else 0}f}"


def size(number: float) -> str:
    if abs(number) < 10_000:  # as short as the rounded figure, and exact
        return exact(round(number))
    divisor, unit = scale(number)
    return f"{three_digits(number / divisor)} {unit}"


def exact(number: float) -> str:
    return f"{plain(number)} B"


def both(number: int) -> str:
    return size(number) if size(number) == exact(number) else f"{size(number)} ({exact(number)})"


def signed(number: float, text: str) -> str:
    return "+" + text if number > 0 else text


def duration(nanoseconds: float) -> str:
    for limit, divisor, unit in ((999.5e3, 1e3, "us"), (999.5e6, 1e6, "ms")):
        if nanoseconds < limit:
            return f"{three_digits(nanoseconds / divisor)} {unit}" if nanoseconds else "0"
    return f"{three_digits(nanoseconds / 1e9)} s"


def moment(time: int, unit: str) -> str:
    """A time in the profile's unit: instructions, milliseconds or bytes allocated and freed."""
    if unit == "ms":
        return f"{time} ms" if time < 1000 else duration(time * 1e6)
    if unit == "B":
        return size(time)
    for divisor, prefix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if time >= divisor * 0.9995:
            return f"{three_digits(time / divisor)} {prefix}{unit}"
    return f"{time} {unit}"


def when(time: int, unit: str) -> str:
    """The same, for a sentence."""
    text = moment(time, unit)
    if unit == "i":
        return f"after {text[:-1].rstrip()} instructions"
    return f"after {text} allocated and freed" if unit == "B" else f"after {text}"


def plain(number: float) -> str:
    return f"{round(number):,}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
