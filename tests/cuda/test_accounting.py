"""Exact bytes for every kind of driver memory, by every route to the driver."""

import pytest

# What a context holds after fill_context().
ONE_CONTEXT = {"0": 110, "managed": 2, "pinned": 3}
# A created context on device 1, and the pool and virtual memory that outlive its primary context.
SURVIVORS = {"1": 110 + 1000 + 10_000, "managed": 2, "pinned": 3}
SURVIVORS_AND_ONE_CONTEXT = {**SURVIVORS, "0": 110, "managed": 4, "pinned": 6}

LIVE_AT_MARKER = {
    "1D array and a byte": {"0": 100 * 2 * 4 + 1},
    "3D array": {"0": 10 * 20 * 30 * 4 * 2},
    "compressed array": {"0": 3 * 2 * 8},
    "video array": {"0": 64 * 32 * 3 // 2},
    "sparse array": {},
    "3D mipmap": {"0": 8 * 4 * 2 + 4 * 2 + 2 + 1},
    "layered mipmap": {"0": (8 * 8 + 4 * 4) * 5 * 4},
    "arrays freed": {},
    "linear": {"0": (5 << 30) + 1024 * 10, "11": 700, "managed": 3000},
    "linear freed": {},
    "pinned": {"pinned": 120},
    "pinned freed": {},
    "failed calls": {"0": 100},
    "pools": {"0": 21, "1": 4300, "pinned": 50, "managed": 60},
    "pools freed": {},
    "capture": {"0": 7},
    "created": {"1": 4096, "pinned": 8192},
    "held by a mapping": {"1": 4096},
    "held by a retained handle": {"1": 4096},
    "no longer held": {},
    "four of five unmapped at once": {"0": 4096},
    "imports": {},
    "one of three destroyed": {"0": 220, "managed": 4, "pinned": 6},
    "two destroyed, one detached but in use": ONE_CONTEXT,
    "all three gone": {},
    "device 1 reset": SURVIVORS_AND_ONE_CONTEXT,
    "device 0 reset": SURVIVORS,
    "released but retained": SURVIVORS_AND_ONE_CONTEXT,
    "released for good": SURVIVORS,
    "released by the old name": SURVIVORS,
    "released by a green context": SURVIVORS,
}


def live_at_markers(profile):
    spaces = [name for name in profile.file.spaces if name.startswith("cuda:")]
    return {
        label: {
            space.partition(":")[2]: size
            for space in spaces
            if (size := profile.at(label, space).bytes)
        }
        for label in profile.labels
    }


# Like NVIDIA's, a -Bsymbolic driver knows its functions by their own addresses.
@pytest.fixture(params=["LINKING", "DLSYM", "PROC_ADDRESS"])
def profile(request, engine, stand_in, with_driver):
    driver = stand_in("-Wl,-Bsymbolic") if request.param == "PROC_ADDRESS" else stand_in()
    return engine.record(with_driver("every_call.c", driver, f"-DBY_{request.param}"))


def test_live_bytes_at_every_marker(profile):
    assert live_at_markers(profile) == LIVE_AT_MARKER


def test_calls_that_nest_in_the_driver_count_once(profile):
    filled_contexts = 9
    totals = profile.file.totals("cuda:pinned")
    assert totals.allocations == 2 + 1 + 1 + filled_contexts
    assert totals.allocated == 120 + 50 + 8192 + 3 * filled_contexts


def test_stack_starts_in_the_code_that_called_the_driver(profile):
    stacks = {tuple(site.functions) for site in profile.at("linear", "cuda:0").sites}
    assert stacks == {("device_block", "linear", "main"), ("linear", "main")}


def test_imports_and_failed_frees_leave_no_note(profile):
    assert profile.file.notes == []


def test_report_shows_each_space_with_its_peak(engine, stand_in, with_driver):
    profile = engine.record(with_driver("every_call.c", stand_in(), "-DBY_LINKING"))
    peaks = {"cuda:0": (5 << 30) + 10_240, "cuda:1": 11_220, "cuda:11": 700}
    peaks.update({"cuda:managed": 3000, "cuda:pinned": 8192})
    assert {name: profile.report["spaces"][name]["peak_B"] for name in peaks} == peaks
    text = profile.text()
    assert all(name in text for name in peaks)


def test_same_figures_with_nvidias_declarations(engine, stand_in, with_driver, toolkit):
    flags = ("-DWITH_TOOLKIT", "-Wno-deprecated-declarations", *toolkit)
    profile = engine.record(with_driver("every_call.c", stand_in(*flags), *flags))
    assert live_at_markers(profile) == LIVE_AT_MARKER
