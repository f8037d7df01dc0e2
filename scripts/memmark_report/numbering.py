"""Dense numbers for the tables of the page and of pprof."""

from __future__ import annotations

from typing import Dict

from .symbols import Key


class Numbering(Dict[Key, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Key) -> int:
        number = self[key] = len(self)
        return number
