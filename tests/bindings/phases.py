"""Markers and regions through the Python module, round blocks of known size."""

import contextlib
import ctypes

import memmark

malloc = ctypes.CDLL(None).malloc
MB = 1_000_000


@memmark.region("decorated")
def decorated():
    malloc(2 * MB)


def generator():
    with memmark.region("generator"):
        yield


@memmark.region("decorated generator")
def echo():
    malloc((yield))
    return "returned"


@memmark.region("decorated coroutine")
async def coroutine(size):
    malloc(size)
    return "returned"


def result_of_sending(suspended, value):
    try:
        suspended.send(value)
    except StopIteration as stop:
        return stop.value


memmark.mark("caf\u00e9 100% \ud800")
with memmark.region("outer"):
    malloc(10 * MB)
    decorated()
    decorated()
with contextlib.suppress(KeyError), memmark.region("raises"):
    malloc(3 * MB)
    raise KeyError
suspended = generator()
with memmark.region("overlaps"):
    next(suspended)
    malloc(5 * MB)
malloc(20 * MB)
suspended.close()
malloc(40 * MB)
suspended = echo()
next(suspended)
assert result_of_sending(suspended, 6 * MB) == "returned"
assert result_of_sending(coroutine(7 * MB), None) == "returned"
memmark.mark("done")
print("finished")
